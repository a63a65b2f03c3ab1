// A step is an edge from the value that it returned to the value that it must then have left. A
// serial order is a path from the initial value to the final one that takes every edge once. By
// Euler's theorem there is one just when every value is left as often as it is reached, and all
// are connected. That takes linear time, where trying orders would take for ever.
#include "hiptest/atomics/oracle/serial.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "hiptest/common/noise.h"

#define REJECT(...) (snprintf(problem, problem_size, __VA_ARGS__), false)

typedef struct node {
  uint64_t value;
  uint32_t written, read;
  struct node *parent;  // Toward the root of its component. Null in a free slot.
} node;

typedef struct {
  node *slots;
  size_t size;  // A power of two, and more than there are values.
} graph;

static node *node_of(graph values, uint64_t value) {
  size_t slot = ht_noise(value, 0) & (values.size - 1);
  while (values.slots[slot].parent && values.slots[slot].value != value) {
    slot = (slot + 1) & (values.size - 1);
  }
  node *found = &values.slots[slot];
  if (!found->parent) *found = (node){.value = value, .parent = found};
  return found;
}

static node *root_of(node *member) {
  while (member->parent != member) member = member->parent = member->parent->parent;
  return member;
}

static void add_edge(graph values, uint64_t from, uint64_t to) {
  node *source = node_of(values, from);
  node *target = node_of(values, to);
  source->read++;
  target->written++;
  root_of(target)->parent = root_of(source);
}

static bool cell_fits(const update_history *history, size_t cell, graph values, char *problem,
                      size_t problem_size) {
  memset(values.slots, 0, values.size * sizeof *values.slots);
  add_edge(values, history->final[cell], history->initial[cell]);  // Makes the path a circuit.
  for (size_t i = cell; i < history->step_count; i += history->cells) {
    const atomic_step *step = &history->steps[i];
    add_edge(values, step->returned, value_after(history->call, step->returned, step));
  }
  const node *start = root_of(node_of(values, history->initial[cell]));
  for (node *each = values.slots; each < values.slots + values.size; each++) {
    if (each->read != each->written) {
      return REJECT("cell %zu went from %#" PRIx64 " to %#" PRIx64 " in no serial order: %#" PRIx64
                    " was returned or left at the end %u times, and stored %u times",
                    cell, history->initial[cell], history->final[cell], each->value, each->read,
                    each->written);
    }
    if (each->parent && root_of(each) != start) {
      return REJECT("cell %zu: %#" PRIx64 " was returned, and no steps lead to it from %#" PRIx64,
                    cell, each->value, history->initial[cell]);
    }
  }
  return true;
}

bool fits_serial_order(const update_history *history, char *problem, size_t problem_size) {
  graph values = {.size = 1};
  while (values.size <= 2 * (history->step_count / history->cells + 2)) values.size *= 2;
  values.slots = malloc(values.size * sizeof *values.slots);
  if (!values.slots) return REJECT("the host has no memory to check the history");
  bool fits = true;
  for (size_t cell = 0; fits && cell < history->cells; cell++) {
    fits = cell_fits(history, cell, values, problem, problem_size);
  }
  free(values.slots);
  return fits;
}
