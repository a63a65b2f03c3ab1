// Plans the trials of a fault matrix, runs them, and judges the whole.
#ifndef HIPTEST_RUNNER_MATRIX_CAMPAIGN_H_
#define HIPTEST_RUNNER_MATRIX_CAMPAIGN_H_

#include "hiptest/runner/matrix/matrix.h"
#include "hiptest/runner/supervisor/catalogue.h"

// Whether --fault names it, or names none.
bool fault_is_wanted(const struct options *options, const char *fault);
// Tries each wanted fault on each selected family that names it, writes the matrix to --out, and
// ends the workers. Fails only if it cannot start.
bool fill_matrix(struct matrix *matrix, struct testbed *testbed, const struct catalogue *catalogue,
                 struct text *error);

#endif  // HIPTEST_RUNNER_MATRIX_CAMPAIGN_H_
