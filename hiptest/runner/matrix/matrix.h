// Which family catches which fault.
#ifndef HIPTEST_RUNNER_MATRIX_MATRIX_H_
#define HIPTEST_RUNNER_MATRIX_MATRIX_H_

#include "hiptest/runner/matrix/trial.h"

#define SCOPED_MATRIX SCOPED(matrix_free) struct matrix
#define MATRIX_FILE "faults.json"

struct matrix {
  struct trial *trials;  // Those of one fault are neighbours.
  size_t count;
  struct words problems;
};

// Whether --fault names it, or names none.
bool fault_is_wanted(const struct options *options, const char *fault);
// The result holds until the next is added.
struct trial *matrix_add_trial(struct matrix *matrix, struct testbed *testbed,
                               const struct fault *fault);
int matrix_exit_status(const struct matrix *matrix);
void print_matrix(const struct matrix *matrix, const struct testbed *testbed, double seconds);
// Writes MATRIX_FILE.
bool write_matrix(const struct matrix *matrix, const struct testbed *testbed, struct text *error);
void matrix_free(struct matrix *matrix);

#endif  // HIPTEST_RUNNER_MATRIX_MATRIX_H_
