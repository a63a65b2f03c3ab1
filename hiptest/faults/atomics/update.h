// Mutations of every read-modify-write atomic. update_faults.c describes them.
#ifndef HIPTEST_FAULTS_ATOMICS_UPDATE_H_
#define HIPTEST_FAULTS_ATOMICS_UPDATE_H_

#include "hiptest/faults/kit/cell_tricks.h"

namespace {
namespace ht_mutant {

enum Kind { kAdd, kSub, kInc, kDec, kMin, kMax, kAnd, kOr, kXor, kExch, kCas };
enum Form { kPlain, kSystem, kUnsafe };

template <typename T>
struct Call {
  Kind kind;
  Form form;
  T *address;
  T compare;
  T value;
};

template <typename T>
__device__ T pick(Kind kind, T old, T value) {
  return (kind == kMin ? value < old : value > old) ? value : old;
}

template <typename As, typename T>
__device__ T pick_as(Kind kind, T old, T value) {
  return value_of<T>(pick(kind, As(bits_of(old)), As(bits_of(value))));
}

template <typename T>
__device__ T right_value(Call<T> call, T old) {
  using Wrapping = std::conditional_t<std::is_integral_v<T>, Bits<T>, T>;
  const T value = call.value;
  switch (call.kind) {
    case kAdd:
      return Wrapping(old) + Wrapping(value);
    case kSub:
      return Wrapping(old) - Wrapping(value);
    case kInc:
      return old >= value ? 0 : Wrapping(old) + 1;
    case kDec:
      return old == 0 || old > value ? value : Wrapping(old) - 1;
    case kAnd:
      return value_of<T>(bits_of(old) & bits_of(value));
    case kOr:
      return value_of<T>(bits_of(old) | bits_of(value));
    case kXor:
      return value_of<T>(bits_of(old) ^ bits_of(value));
    case kCas:
      return bits_of(old) == bits_of(call.compare) ? value : old;
    case kExch:
      return value;
    default:
      return pick(call.kind, old, value);
  }
}

// If the named fault is armed and applies, `next` is what the call leaves in place of `old`.
#define WRONG_VALUE(name, applies, next) \
  if ((applies) && HT_MUTATION(name))    \
  return *result = change(call.address, [=]([[maybe_unused]] T old) { return T(next); }), true

template <typename T>
__device__ bool integer_goes_wrong(Call<T> call, T *result) {
  using B = Bits<T>;
  const Kind kind = call.kind;
  const B value = call.value;
  const bool orders = kind == kMin || kind == kMax;
  constexpr bool is_wide = sizeof(T) == 8;
  constexpr B low = B(0xffffffff);
  WRONG_VALUE(add_loses_carry, kind == kAdd && is_wide,
              ((B(old) & ~low) + (value & ~low)) | ((B(old) + value) & low));
  WRONG_VALUE(add_saturates, kind == kAdd, B(old) + value < value ? ~B(0) : B(old) + value);
  WRONG_VALUE(sub_adds, kind == kSub, B(old) + value);
  WRONG_VALUE(xor_is_or, kind == kXor, B(old) | value);
  WRONG_VALUE(inc_ignores_limit, kind == kInc, B(old) + 1);
  WRONG_VALUE(inc_wraps_early, kind == kInc, B(old) + 1 >= value ? 0 : B(old) + 1);
  WRONG_VALUE(inc_tests_for_equality, kind == kInc, B(old) == value ? 0 : B(old) + 1);
  WRONG_VALUE(dec_wraps_to_all_ones, kind == kDec, B(old) > value ? value : B(old) - 1);
  WRONG_VALUE(dec_ignores_value_above_limit, kind == kDec, old == 0 ? value : B(old) - 1);
  WRONG_VALUE(unsigned_min_max_are_signed, orders && std::is_unsigned_v<T>,
              pick_as<std::make_signed_t<B>>(kind, old, call.value));
  WRONG_VALUE(signed_min_max_are_unsigned, orders && std::is_signed_v<T>,
              pick_as<B>(kind, old, call.value));
  WRONG_VALUE(cas_compares_low_half, kind == kCas && is_wide,
              (B(old) & low) == (B(call.compare) & low) ? call.value : old);
  WRONG_VALUE(cas_compares_as_floating_point, kind == kCas && !is_wide,
              value_of<float>(old) == value_of<float>(call.compare) ? call.value : old);
  return false;
}

template <typename T>
__device__ T flush(T number) {
  return number < 0x1p-1022 && number > -0x1p-1022 ? number * 0 : number;
}

template <typename T>
__device__ bool floating_point_goes_wrong(Call<T> call, T *result) {
  using B = Bits<T>;
  const Kind kind = call.kind;
  const T value = call.value;
  const bool orders = kind == kMin || kind == kMax;
  constexpr bool is_wide = sizeof(T) == 8;
  constexpr B low = B(0xffffffff);
  WRONG_VALUE(double_add_rounds_to_float, kind == kAdd && is_wide, float(old + value));
  WRONG_VALUE(double_add_flushes_denormals, kind == kAdd && is_wide, flush(old + value));
  WRONG_VALUE(float_add_loses_sign_of_zero, kind == kAdd, old + value == 0 ? 0 : old + value);
  WRONG_VALUE(float_min_max_compare_bits, orders, pick_as<std::make_signed_t<B>>(kind, old, value));
  WRONG_VALUE(min_max_take_halves_apart, orders && is_wide,
              value_of<T>((bits_of(pick(kind, old, value)) & ~low) |
                          pick(kind, bits_of(old) & low, bits_of(value) & low)));
  WRONG_VALUE(exchange_quiets_nan, kind == kExch && !is_wide && isnan(value),
              value_of<T>(bits_of(value) | 0x400000));
  return false;
}

#undef WRONG_VALUE

// Returns whether a fault has taken the real call's place. Otherwise it may change the arguments.
template <typename T>
__device__ __attribute__((noinline)) bool replace_call(Call<T> &call, T *result) {
  const Kind kind = call.kind;
  if (HT_MUTATION(atomic_is_not_atomic) ||
      (call.form == kSystem && HT_MUTATION(system_atomic_is_not_atomic))) {
    *result = read_and_linger(call.address);
    atomicExch(bits_at(call.address), bits_of(right_value(call, *result)));
    return true;
  }
  const bool crosses_pcie = kind == kAdd || kind == kExch || kind == kCas;
  if (HT_MUTATION(atomic_is_dropped) || (!crosses_pcie && HT_MUTATION(only_pcie_atomics_work))) {
    return *result = read_cell(call.address), true;
  }
  if (kind == kCas && HT_MUTATION(cas_always_stores)) {
    return *result = value_of<T>(atomicExch(bits_at(call.address), bits_of(call.value))), true;
  }
  if (HT_MUTATION(atomic_hits_next_cell)) call.address = neighbour(call.address);
  if (sizeof(T) == 8 && HT_MUTATION(atomic_cuts_operand_to_32_bits)) {
    call.value = value_of<T>(unsigned(bits_of(call.value)));
  }
  if constexpr (std::is_integral_v<T>) {
    return integer_goes_wrong(call, result);
  } else {
    return floating_point_goes_wrong(call, result);
  }
}

template <typename T>
__device__ __attribute__((noinline)) T replace_result(Call<T> call, T old) {
  const Kind kind = call.kind;
  if (HT_MUTATION(atomic_returns_new_value)) return right_value(call, old);
  if (sizeof(T) == 8 && HT_MUTATION(atomic_returns_low_half)) {
    return value_of<T>(unsigned(bits_of(old)));
  }
  if (std::is_floating_point_v<T> && (kind == kMin || kind == kMax) &&
      HT_MUTATION(float_min_max_return_operand)) {
    return call.value;
  }
  if (kind == kCas && HT_MUTATION(cas_returns_its_guess)) return call.compare;
  return kind == kAdd && call.form == kUnsafe && HT_MUTATION(unsafe_add_returns_zero) ? 0 : old;
}

template <typename T, typename Real>
__device__ __attribute__((noinline)) T mutate(Call<T> call, Real real) {
  T old;
  if (replace_call(call, &old)) return old;
  old = real(call);
  if (call.kind == kAdd && HT_MUTATION(atomic_runs_twice)) real(call);
  return replace_result(call, old);
}

template <typename T>
__device__ Call<T> call_of(Kind kind, Form form, T *address, T value) {
  return {kind, form, address, T(), value};
}

template <typename T>
__device__ Call<T> call_of(Kind kind, Form form, T *address, T compare, T value) {
  return {kind, form, address, compare, value};
}

}  // namespace ht_mutant
}  // namespace

// A macro does not expand its own name, so the lambda calls the real function.
#define HT_MUTATE(function, kind, form, arguments, ...)                                \
  ht_mutant::mutate(ht_mutant::call_of(ht_mutant::kind, ht_mutant::form, __VA_ARGS__), \
                    [](auto made) { return function arguments; })
#define HT_MUTATE_UPDATE(function, kind, form, ...) \
  HT_MUTATE(function, kind, form, (made.address, made.value), __VA_ARGS__)
#define HT_MUTATE_CAS(function, form, ...) \
  HT_MUTATE(function, kCas, form, (made.address, made.compare, made.value), __VA_ARGS__)

#define atomicAdd(...) HT_MUTATE_UPDATE(atomicAdd, kAdd, kPlain, __VA_ARGS__)
#define atomicAdd_system(...) HT_MUTATE_UPDATE(atomicAdd_system, kAdd, kSystem, __VA_ARGS__)
#define atomicSub(...) HT_MUTATE_UPDATE(atomicSub, kSub, kPlain, __VA_ARGS__)
#define atomicSub_system(...) HT_MUTATE_UPDATE(atomicSub_system, kSub, kSystem, __VA_ARGS__)
#define atomicInc(...) HT_MUTATE_UPDATE(atomicInc, kInc, kPlain, __VA_ARGS__)
#define atomicInc_system(...) HT_MUTATE_UPDATE(atomicInc_system, kInc, kSystem, __VA_ARGS__)
#define atomicDec(...) HT_MUTATE_UPDATE(atomicDec, kDec, kPlain, __VA_ARGS__)
#define atomicDec_system(...) HT_MUTATE_UPDATE(atomicDec_system, kDec, kSystem, __VA_ARGS__)
#define atomicMin(...) HT_MUTATE_UPDATE(atomicMin, kMin, kPlain, __VA_ARGS__)
#define atomicMin_system(...) HT_MUTATE_UPDATE(atomicMin_system, kMin, kSystem, __VA_ARGS__)
#define atomicMax(...) HT_MUTATE_UPDATE(atomicMax, kMax, kPlain, __VA_ARGS__)
#define atomicMax_system(...) HT_MUTATE_UPDATE(atomicMax_system, kMax, kSystem, __VA_ARGS__)
#define atomicAnd(...) HT_MUTATE_UPDATE(atomicAnd, kAnd, kPlain, __VA_ARGS__)
#define atomicAnd_system(...) HT_MUTATE_UPDATE(atomicAnd_system, kAnd, kSystem, __VA_ARGS__)
#define atomicOr(...) HT_MUTATE_UPDATE(atomicOr, kOr, kPlain, __VA_ARGS__)
#define atomicOr_system(...) HT_MUTATE_UPDATE(atomicOr_system, kOr, kSystem, __VA_ARGS__)
#define atomicXor(...) HT_MUTATE_UPDATE(atomicXor, kXor, kPlain, __VA_ARGS__)
#define atomicXor_system(...) HT_MUTATE_UPDATE(atomicXor_system, kXor, kSystem, __VA_ARGS__)
#define atomicExch(...) HT_MUTATE_UPDATE(atomicExch, kExch, kPlain, __VA_ARGS__)
#define atomicExch_system(...) HT_MUTATE_UPDATE(atomicExch_system, kExch, kSystem, __VA_ARGS__)
#define atomicCAS(...) HT_MUTATE_CAS(atomicCAS, kPlain, __VA_ARGS__)
#define atomicCAS_system(...) HT_MUTATE_CAS(atomicCAS_system, kSystem, __VA_ARGS__)
#define safeAtomicAdd(...) HT_MUTATE_UPDATE(safeAtomicAdd, kAdd, kPlain, __VA_ARGS__)
#define unsafeAtomicAdd(...) HT_MUTATE_UPDATE(unsafeAtomicAdd, kAdd, kUnsafe, __VA_ARGS__)

#endif  // HIPTEST_FAULTS_ATOMICS_UPDATE_H_
