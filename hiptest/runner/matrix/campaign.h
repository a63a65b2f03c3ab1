// Plans the trials of a fault matrix, runs them, and judges the whole.
#ifndef HIPTEST_RUNNER_MATRIX_CAMPAIGN_H_
#define HIPTEST_RUNNER_MATRIX_CAMPAIGN_H_

#include "hiptest/runner/matrix/matrix.h"

// Tries each wanted fault on each selected family that names it, or with --derived on the targets
// that call its function. Writes the matrix to --out, and ends the workers. Fails only if it cannot
// start.
bool fill_matrix(struct matrix *matrix, struct testbed *testbed, const struct catalogue *catalogue,
                 struct text *error);

#endif  // HIPTEST_RUNNER_MATRIX_CAMPAIGN_H_
