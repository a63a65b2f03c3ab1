// Spares a fault matrix its search, by what an earlier one found.
#ifndef HIPTEST_RUNNER_MATRIX_WITNESSES_H_
#define HIPTEST_RUNNER_MATRIX_WITNESSES_H_

#include "hiptest/runner/matrix/matrix.h"

// Moves the target that caught a trial's fault in the folder's faults.json to the front of the
// trial. Only the order changes, so a file that is absent or unreadable is passed over.
void recall_witnesses(struct matrix *matrix, const char *folder);

#endif  // HIPTEST_RUNNER_MATRIX_WITNESSES_H_
