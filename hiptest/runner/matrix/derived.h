// Plans a trial for each derived fault, on the targets that can catch it.
#ifndef HIPTEST_RUNNER_MATRIX_DERIVED_H_
#define HIPTEST_RUNNER_MATRIX_DERIVED_H_

#include "hiptest/runner/matrix/matrix.h"

// Runs the selection once. A trial that has no target is done already.
void plan_derived_trials(struct matrix *matrix, struct testbed *testbed,
                         const struct catalogue *catalogue);

#endif  // HIPTEST_RUNNER_MATRIX_DERIVED_H_
