// A full run checks half a billion exchanges, so this takes care to read memory in order.
#include "hiptest/atomics/oracle/chain.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "hiptest/atomics/oracle/token.h"

#define REJECT(...) (snprintf(problem, problem_size, __VA_ARGS__), false)

// Finds whose token a value is: a thread of this cell, or the cell itself.
static bool find_owner(exchange_history history, size_t cell, uint64_t value, uint32_t *owner) {
  const uint64_t index = index_of_token(history.seed, value) & all_bits(history.size);
  *owner = (uint32_t)index;
  return index < history.threads ? (index & (history.cells - 1)) == cell
                                 : index == history.threads + cell;
}

// earlier[i] is whose token thread i got, and last[c] is whose token cell c was left with.
static bool find_links(exchange_history history, uint32_t *earlier, uint32_t *last, char *problem,
                       size_t problem_size) {
  for (size_t thread = 0; thread < history.threads; thread++) {
    const size_t cell = thread & (history.cells - 1);
    const uint64_t value =
        load_bits((const char *)history.returned + thread * history.size, history.size);
    if (find_owner(history, cell, value, &earlier[thread])) continue;
    return REJECT("thread %zu got %#" PRIx64 ", which is no token of cell %zu", thread, value,
                  cell);
  }
  for (size_t cell = 0; cell < history.cells; cell++) {
    if (find_owner(history, cell, history.final[cell], &last[cell])) continue;
    return REJECT("cell %zu ends with %#" PRIx64 ", which is no token of it", cell,
                  history.final[cell]);
  }
  return true;
}

// Walks back from each final value, all cells in step. A thread has one link, so a walk that comes
// to a thread twice never ends. One that ends after as many steps as its cell has threads has
// therefore seen them all.
static bool follow_links(exchange_history history, const uint32_t *earlier, uint32_t *at,
                         char *problem, size_t problem_size) {
  for (size_t step = 0; step < history.threads; step++) {
    const size_t cell = step & (history.cells - 1);
    if (at[cell] >= history.threads) {
      return REJECT("cell %zu: its chain has %zu of its %zu threads, so exchanges were lost", cell,
                    step / history.cells,
                    (history.threads + history.cells - 1 - cell) / history.cells);
    }
    at[cell] = earlier[at[cell]];
  }
  for (size_t cell = 0; cell < history.cells; cell++) {
    if (at[cell] >= history.threads) continue;
    return REJECT("cell %zu: its chain goes in a circle through thread %" PRIu32, cell, at[cell]);
  }
  return true;
}

bool forms_chains(const exchange_history *history, char *problem, size_t problem_size) {
  uint32_t *earlier = malloc((history->threads + history->cells) * sizeof *earlier);
  if (!earlier) return REJECT("the host has no memory to check the history");
  uint32_t *last = earlier + history->threads;
  const bool is_right = find_links(*history, earlier, last, problem, problem_size) &&
                        follow_links(*history, earlier, last, problem, problem_size);
  free(earlier);
  return is_right;
}
