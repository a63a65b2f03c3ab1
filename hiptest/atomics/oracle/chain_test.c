#include "hiptest/atomics/oracle/chain.h"

#include "hiptest/atomics/oracle/token.h"
#include "hiptest/common/shim/unit.h"

enum { THREADS = 7, CELLS = 2, SEED = 0x5eed };

static uint64_t returned[THREADS];
static uint64_t final[CELLS];

static uint64_t token(size_t index) {
  return token_of(SEED, index);
}

// Cell 0 sees the threads 4, 0, 6, 2, and cell 1 sees 3, 5, 1.
static void play(size_t size) {
  static const size_t ORDER[THREADS] = {4, 3, 0, 6, 5, 1, 2};
  for (size_t cell = 0; cell < CELLS; cell++) final[cell] = token(THREADS + cell) & all_bits(size);
  for (const size_t *thread = ORDER; thread < ORDER + THREADS; thread++) {
    store_bits((char *)returned + *thread * size, size, final[*thread % CELLS]);
    final[*thread % CELLS] = token(*thread) & all_bits(size);
  }
}

static const char *judge(size_t size) {
  static char problem[256];
  const exchange_history history = {size, SEED, THREADS, CELLS, returned, final};
  return forms_chains(&history, problem, sizeof problem) ? "right" : problem;
}

UNIT_TEST(accepts_a_serial_history_of_either_width) {
  for (size_t size = 4; size <= 8; size += 4) {
    play(size);
    ASSERT_TEXT(judge(size), "right");
  }
}

UNIT_TEST(rejects_two_threads_that_got_the_same_value) {
  play(8);
  returned[6] = returned[0];
  ASSERT_CONTAINS(judge(8), "cell 0: its chain has 3 of its 4 threads");
}

// The pool of values is right here, which is all that a sort would look at.
UNIT_TEST(rejects_an_exchange_that_stores_nothing_and_returns_its_argument) {
  for (size_t thread = 0; thread < THREADS; thread++) returned[thread] = token(thread);
  for (size_t cell = 0; cell < CELLS; cell++) final[cell] = token(THREADS + cell);
  ASSERT_CONTAINS(judge(8), "has 0 of its 4 threads");
}

UNIT_TEST(rejects_a_circle) {
  play(8);
  returned[3] = token(1);
  ASSERT_CONTAINS(judge(8), "cell 1: its chain goes in a circle");
}

UNIT_TEST(rejects_a_token_of_another_cell) {
  play(8);
  returned[5] = token(4);
  ASSERT_CONTAINS(judge(8), "which is no token of cell 1");
}

UNIT_TEST(rejects_a_torn_value) {
  play(8);
  final[1] = (final[1] & UINT32_MAX) | (token(5) & ~(uint64_t)UINT32_MAX);
  ASSERT_CONTAINS(judge(8), "cell 1 ends with");
}

UNIT_TEST(rejects_every_flipped_bit) {
  for (size_t bit = 0; bit < (size_t)THREADS * 64; bit++) {
    play(8);
    returned[bit / 64] ^= (uint64_t)1 << bit % 64;
    ASSERT_CONTAINS(judge(8), "cell");
  }
}
