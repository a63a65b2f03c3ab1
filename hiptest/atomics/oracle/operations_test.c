#include "hiptest/atomics/oracle/operations.h"

#include <math.h>

#include "hiptest/common/shim/unit.h"

static uint64_t after(operation_id id, type_id type, uint64_t old, uint64_t operand) {
  return value_after((atomic_call){id, type, FORM_PLAIN}, old, &(atomic_step){.operand = operand});
}

static bool permits(operation_id id, type_id type, double old, double operand, double actual) {
  return may_leave((atomic_call){id, type, FORM_PLAIN}, bits_of_number(type, old),
                   &(atomic_step){.operand = bits_of_number(type, operand)},
                   bits_of_number(type, actual));
}

UNIT_TEST(integers_wrap_at_their_own_width) {
  ASSERT_EQ(after(OP_ADD, TYPE_UINT, 0xffffffff, 2), 1);
  ASSERT_EQ(after(OP_ADD, TYPE_ULLONG, 0xffffffff, 2), 0x100000001);
  ASSERT_EQ(after(OP_SUB, TYPE_INT, 0, 1), 0xffffffff);
}

UNIT_TEST(order_follows_the_type) {
  ASSERT_EQ(after(OP_MAX, TYPE_UINT, 0x7fffffff, 0x80000001), 0x80000001);
  ASSERT_EQ(after(OP_MAX, TYPE_INT, 0x7fffffff, 0x80000001), 0x7fffffff);
  ASSERT(permits(OP_MIN, TYPE_FLOAT, -1, -2, -2));
  ASSERT(!permits(OP_MIN, TYPE_FLOAT, -1, -2, -1));
  ASSERT(!permits(OP_MIN, TYPE_FLOAT, -2, -1, -1));
}

UNIT_TEST(counters_turn_at_their_limit) {
  ASSERT_EQ(after(OP_INC, TYPE_UINT, 4, 5), 5);
  ASSERT_EQ(after(OP_INC, TYPE_UINT, 5, 5), 0);
  ASSERT_EQ(after(OP_DEC, TYPE_UINT, 0, 5), 5);
  ASSERT_EQ(after(OP_DEC, TYPE_UINT, 9, 5), 5);
  ASSERT_EQ(after(OP_DEC, TYPE_UINT, 5, 5), 4);
}

UNIT_TEST(only_a_float_sum_may_flush) {
  ASSERT(permits(OP_ADD, TYPE_FLOAT, 0x1p-149, 0x1p-149, 0x1p-148));
  ASSERT(permits(OP_ADD, TYPE_FLOAT, 0x1p-149, 0x1p-149, 0));
  ASSERT(!permits(OP_ADD, TYPE_FLOAT, 0x1p-149, 0x1p-149, -0.0));
  ASSERT(!permits(OP_ADD, TYPE_DOUBLE, 0x1p-1074, 0x1p-1074, 0));
  ASSERT(!permits(OP_EXCH, TYPE_FLOAT, 1, 0x1p-149, 0));
}

UNIT_TEST(a_sum_is_rounded_to_even_and_keeps_its_sign) {
  ASSERT(permits(OP_ADD, TYPE_FLOAT, 1, 0x1p-24, 1));
  ASSERT(!permits(OP_ADD, TYPE_FLOAT, 1, 0x1p-24, 1 + 0x1p-23));
  ASSERT(!permits(OP_ADD, TYPE_DOUBLE, -0.0, -0.0, 0));
}

UNIT_TEST(a_nan_is_permitted_only_where_one_can_arise) {
  ASSERT(permits(OP_SUB, TYPE_DOUBLE, INFINITY, INFINITY, NAN));
  ASSERT(!permits(OP_SUB, TYPE_DOUBLE, INFINITY, INFINITY, 0));
  ASSERT(permits(OP_MAX, TYPE_DOUBLE, NAN, 1, 1));
  ASSERT(!permits(OP_MAX, TYPE_DOUBLE, NAN, 1, 2));
  ASSERT(permits(OP_MAX, TYPE_DOUBLE, -0.0, 0, 0));
  ASSERT(!permits(OP_MAX, TYPE_DOUBLE, -0.0, 0, NAN));
}
