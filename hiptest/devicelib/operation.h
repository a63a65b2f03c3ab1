// A row of a table, as table.bzl writes it, and the check of a device against it.
#ifndef HIPTEST_DEVICELIB_OPERATION_H_
#define HIPTEST_DEVICELIB_OPERATION_H_

#include "hiptest/common/scenario.h"
#include "hiptest/devicelib/number.h"
#include "hiptest/devicelib/operation_kernels.h"

enum { ORACLE_PRECISION = 127 };

typedef enum {
  SCALAR,
  EACH_LANE,   // Takes pairs, and gives a pair.
  BOTH_LANES,  // Takes pairs, and says whether both lanes are true.
} lane_shape;

typedef struct {
  const char *call;
  int number;
  lane_shape shape;
  const char *result_type, *operand_types[MAX_OPERANDS];  // As a kernel names them.
} operation_form;

// An operand, as each kind of oracle takes it.
typedef struct {
  format kind;
  mpfr_srcptr exact;
  double real;
  wide integer;
} operand;

typedef struct {
  const char *name;
  format result;
  int arity;
  format operands[MAX_OPERANDS];
  int (*oracle)(mpfr_ptr r, const operand *in);
  double (*bound)(double x, double y);
  mpfr_rnd_t rounding;
  double busy[2];
  bool any_zero, exact_at_zero, is_comparison, is_approximate;
  operation_form form;
} operation;

typedef struct {
  const operation *rows;
  size_t count;
} operation_table;

extern const operation_table math_table, intrinsic_table;

const operation *find_operation(ht_test *t, const operation_table *table, const char *name);

// Operands to try, with what the oracle says of each.
typedef struct sample_set sample_set;

sample_set *judge_samples(ht_test *t, const operation *row, const operand_bits *operands,
                          size_t count);

// False if every result is permitted for every sample.
bool has_a_right_answer(const sample_set *samples);

typedef struct {
  double ulps;
  operand_bits operands;
} worst_error;

// Runs their operation on the samples. A result is within the bound of the correctly rounded one.
// It is exact where the true value is a zero, an infinity or a NaN, and where such operands give a
// number that the format has.
worst_error expect_samples(ht_test *t, const sample_set *samples, form_launcher *launch);

const char *describe_operands(ht_test *t, const operation *row, operand_bits operands);

#endif  // HIPTEST_DEVICELIB_OPERATION_H_
