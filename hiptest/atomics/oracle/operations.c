#include "hiptest/atomics/oracle/operations.h"

#include <float.h>
#include <math.h>

#define ROW(id, name, function) [id] = {name, function, id}

const operation OPERATIONS[OP_COUNT] = {
    ROW(OP_ADD, "add", "atomicAdd"), ROW(OP_SUB, "sub", "atomicSub"),
    ROW(OP_INC, "inc", "atomicInc"), ROW(OP_DEC, "dec", "atomicDec"),
    ROW(OP_MIN, "min", "atomicMin"), ROW(OP_MAX, "max", "atomicMax"),
    ROW(OP_AND, "and", "atomicAnd"), ROW(OP_OR, "or", "atomicOr"),
    ROW(OP_XOR, "xor", "atomicXor"), ROW(OP_EXCH, "exch", "atomicExch"),
    ROW(OP_CAS, "cas", "atomicCAS"),
};

uint64_t bits_of_number(type_id type, double number) {
  const float narrow = (float)number;
  return type == TYPE_FLOAT ? load_bits(&narrow, sizeof narrow) : load_bits(&number, sizeof number);
}

static double number_of(type_id type, uint64_t bits) {
  float narrow;
  double wide;
  store_bits(&narrow, sizeof narrow, bits);
  store_bits(&wide, sizeof wide, bits);
  return type == TYPE_FLOAT ? narrow : wide;
}

static uint64_t sign_bit(type_id type) {
  return (uint64_t)1 << (8 * TYPES[type].size - 1);
}

static bool is_less(type_id type, uint64_t left, uint64_t right) {
  if (TYPES[type].is_floating) return number_of(type, left) < number_of(type, right);
  const uint64_t bias = TYPES[type].is_signed ? sign_bit(type) : 0;
  return (left ^ bias) < (right ^ bias);
}

// A double is wide enough that rounding a sum of floats twice gives the right float.
static uint64_t sum(atomic_call call, uint64_t old, uint64_t operand) {
  const bool adds = call.operation == OP_ADD;
  if (!TYPES[call.type].is_floating) {
    return (adds ? old + operand : old - operand) & all_bits(TYPES[call.type].size);
  }
  const double left = number_of(call.type, old);
  const double right = number_of(call.type, operand);
  return bits_of_number(call.type, adds ? left + right : left - right);
}

uint64_t value_after(atomic_call call, uint64_t old, const atomic_step *step) {
  const uint64_t operand = step->operand;
  switch (call.operation) {
    case OP_ADD:
    case OP_SUB:
      return sum(call, old, operand);
    case OP_INC:
      return old >= operand ? 0 : old + 1;
    case OP_DEC:
      return old == 0 || old > operand ? operand : old - 1;
    case OP_MIN:
      return is_less(call.type, operand, old) ? operand : old;
    case OP_MAX:
      return is_less(call.type, old, operand) ? operand : old;
    case OP_AND:
      return old & operand;
    case OP_OR:
      return old | operand;
    case OP_XOR:
      return old ^ operand;
    case OP_CAS:
      return old == step->compare ? operand : old;
    default:
      return operand;
  }
}

static uint64_t flushed(type_id type, uint64_t bits) {
  const double least_normal = type == TYPE_FLOAT ? FLT_MIN : DBL_MIN;
  return fabs(number_of(type, bits)) < least_normal ? bits & sign_bit(type) : bits;
}

bool may_leave(atomic_call call, uint64_t old, const atomic_step *step, uint64_t actual) {
  const type_id type = call.type;
  const uint64_t exact = value_after(call, old, step);
  if (actual == exact || !TYPES[type].is_floating) return actual == exact;
  const bool is_nan = isnan(number_of(type, actual));

  // No NaN's payload is promised. NVIDIA's float adds on global memory flush denormals to zero.
  if (call.operation == OP_ADD || call.operation == OP_SUB) {
    if (isnan(number_of(type, exact))) return is_nan;
    return type == TYPE_FLOAT &&
           actual == flushed(type, sum(call, flushed(type, old), flushed(type, step->operand)));
  }

  // Nothing says which to keep of two values that have no order.
  if (call.operation == OP_MIN || call.operation == OP_MAX) {
    if (is_less(type, old, step->operand) || is_less(type, step->operand, old)) return false;
    const bool has_nan = isunordered(number_of(type, old), number_of(type, step->operand));
    return actual == step->operand || (has_nan && is_nan);
  }
  return false;
}
