#include "hiptest/atomics/oracle/serial.h"

#include "hiptest/common/noise.h"
#include "hiptest/common/shim/unit.h"

enum { STEPS = 4 };

// The steps are {operand, compare, returned}.
static const char *judge(operation_id id, uint64_t initial, const atomic_step steps[STEPS],
                         uint64_t final) {
  static char problem[256];
  const update_history history = {{id, TYPE_UINT, FORM_PLAIN}, steps, STEPS, 1, &initial, &final};
  return fits_serial_order(&history, problem, sizeof problem) ? "right" : problem;
}

UNIT_TEST(accepts_steps_in_any_order) {
  const atomic_step steps[] = {{1, 0, 22}, {2, 0, 20}, {4, 0, 23}, {10, 0, 10}};
  ASSERT_TEXT(judge(OP_ADD, 10, steps, 27), "right");
}

UNIT_TEST(rejects_a_lost_update) {
  const atomic_step steps[] = {{1, 0, 0}, {1, 0, 1}, {1, 0, 1}, {1, 0, 2}};
  ASSERT_CONTAINS(judge(OP_ADD, 0, steps, 3), "in no serial order");
}

UNIT_TEST(rejects_new_values_although_the_sum_is_right) {
  const atomic_step steps[] = {{1, 0, 1}, {1, 0, 2}, {1, 0, 3}, {1, 0, 4}};
  ASSERT_CONTAINS(judge(OP_ADD, 0, steps, 4), "in no serial order");
}

UNIT_TEST(rejects_a_value_that_the_cell_never_held) {
  const atomic_step steps[] = {{5, 0, 1}, {3, 0, 4}, {2, 0, 5}, {1, 0, 5}};
  ASSERT_CONTAINS(judge(OP_MAX, 1, steps, 5), "0x4 was returned, and no steps lead to it");
}

UNIT_TEST(judges_each_cell_by_its_own_steps) {
  const atomic_step steps[] = {{1, 0, 0}, {1, 0, 7}, {1, 0, 1}, {1, 0, 7}};
  const update_history history = {
      {OP_ADD, TYPE_UINT, FORM_PLAIN}, steps, STEPS, 2, (uint64_t[]){0, 7}, (uint64_t[]){2, 8}};
  char problem[256];
  ASSERT(!fits_serial_order(&history, problem, sizeof problem));
  ASSERT_CONTAINS(problem, "cell 1");
}

static bool search(operation_id id, uint64_t value, const atomic_step *steps, unsigned taken,
                   uint64_t final) {
  if (taken == (1 << STEPS) - 1) return value == final;
  for (unsigned i = 0; i < STEPS; i++) {
    if (taken >> i & 1 || steps[i].returned != value) continue;
    const uint64_t next = value_after((atomic_call){id, TYPE_UINT, FORM_PLAIN}, value, &steps[i]);
    if (search(id, next, steps, taken | 1 << i, final)) return true;
  }
  return false;
}

UNIT_TEST(agrees_with_trying_every_order) {
  size_t right = 0;
  for (uint64_t seed = 0; seed < 50000; seed++) {
    const operation_id id = seed % OP_COUNT;
    atomic_step steps[STEPS];
    for (size_t i = 0; i < STEPS; i++) {
      const uint64_t noise = ht_noise(seed, i);
      steps[i] = (atomic_step){noise % 3, noise / 3 % 3, noise / 9 % 3};
    }
    const uint64_t ends = ht_noise(seed, STEPS);
    const bool expected = search(id, ends % 3, steps, 0, ends / 3 % 3);
    ASSERT_EQ(strcmp(judge(id, ends % 3, steps, ends / 3 % 3), "right") == 0, expected);
    right += expected;
  }
  ASSERT(right > 1000);
}
