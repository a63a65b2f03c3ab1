// Rolls the steps of a plan that repeat, and the long lists that they take, into loops over `i`.
#ifndef HIPTEST_COMMON_REPRODUCE_LOOPS_H_
#define HIPTEST_COMMON_REPRODUCE_LOOPS_H_

#include "hiptest/common/reproduce/plan.h"

// Steps that a program takes `turns` times.
typedef struct ht_passage {
  ht_step **steps;
  size_t count, turns;
  struct ht_passage *next;
} ht_passage;

typedef struct {
  ht_passage *passages;
  size_t step_count;
  const char *declarations;  // Of the arrays of objects, and of the numbers that follow no rule.
} ht_outline;

// It renames objects and gives fields their formulas, so the plan cannot be replayed afterwards.
ht_outline ht_roll(const ht_plan *plan);

#endif  // HIPTEST_COMMON_REPRODUCE_LOOPS_H_
