// One kernel for each type holds all its calls, which keeps the build short.
#include "hiptest/common/kernel.h"

#include "hiptest/atomics/cells_device.h"
#include "hiptest/atomics/overloads.h"
#include "hiptest/atomics/update_kernels.h"

namespace {

template <typename T, typename Keep>
__device__ void make_call(atomic_call call, T *cell, T compare, T value, Keep keep) {
#define CALL(id, wanted_form, expression)                                             \
  if constexpr (has_overload<T>(id, wanted_form)) {                                   \
    if (call.operation == id && call.form == wanted_form) return keep(T(expression)); \
  }
#define SCOPES(id, function, system_function, ...)  \
  CALL(id, FORM_PLAIN, function(cell, __VA_ARGS__)) \
  CALL(id, FORM_SYSTEM, system_function(cell, __VA_ARGS__))
#define FLOAT_FORMS(id, safe, unsafe)    \
  CALL(id, FORM_SAFE, safe(cell, value)) \
  CALL(id, FORM_UNSAFE, unsafe(cell, value))
#define BUILTIN(id, function) \
  CALL(id, FORM_BUILTIN, function(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))

  // clang-format off
  SCOPES(OP_ADD, atomicAdd, atomicAdd_system, value)
  FLOAT_FORMS(OP_ADD, safeAtomicAdd, unsafeAtomicAdd)
  SCOPES(OP_SUB, atomicSub, atomicSub_system, value)
  SCOPES(OP_INC, atomicInc, atomicInc_system, value)
  SCOPES(OP_DEC, atomicDec, atomicDec_system, value)
  SCOPES(OP_MIN, atomicMin, atomicMin_system, value)
  FLOAT_FORMS(OP_MIN, safeAtomicMin, unsafeAtomicMin)
  SCOPES(OP_MAX, atomicMax, atomicMax_system, value)
  FLOAT_FORMS(OP_MAX, safeAtomicMax, unsafeAtomicMax)
  SCOPES(OP_AND, atomicAnd, atomicAnd_system, value)
  SCOPES(OP_OR, atomicOr, atomicOr_system, value)
  SCOPES(OP_XOR, atomicXor, atomicXor_system, value)
  SCOPES(OP_EXCH, atomicExch, atomicExch_system, value)
  SCOPES(OP_CAS, atomicCAS, atomicCAS_system, compare, value)
#ifndef __HIP_PLATFORM_NVIDIA__
  BUILTIN(OP_ADD, __hip_atomic_fetch_add)
  BUILTIN(OP_MIN, __hip_atomic_fetch_min)
  BUILTIN(OP_MAX, __hip_atomic_fetch_max)
  BUILTIN(OP_AND, __hip_atomic_fetch_and)
  BUILTIN(OP_OR, __hip_atomic_fetch_or)
  BUILTIN(OP_XOR, __hip_atomic_fetch_xor)
#endif
  (void)compare;
  // clang-format on
}

template <typename T, bool is_deducible>
__global__ void update(cells_view cells, atomic_call call, atomic_step *steps, bool keeps_result) {
  atomic_step *step = &steps[thread_in_grid()];
  const T compare = ht_from_bits<T>(step->compare);
  const T value = ht_from_bits<T>(step->operand);
  work_on_cell<T, is_deducible>(cells, thread_in_grid(), [=](T *cell) {
    if (keeps_result) {
      make_call(call, cell, compare, value, [=](T old) { step->returned = ht_to_bits(old); });
    } else {
      make_call(call, cell, compare, value, [](T) {});
    }
  });
}

}  // namespace

bool sdk_has(atomic_call call) {
  return hipSuccess == with_type(call.type, [&](auto zero) {
           return has_overload<decltype(zero)>(call.operation, call.form) ? hipSuccess
                                                                          : hipErrorNotSupported;
         });
}

hipError_t launch_update(cells_view cells, grid_shape grid, atomic_call call, atomic_step *steps,
                         bool keeps_result, hipStream_t stream) {
  if (!sdk_has(call)) return hipErrorNotSupported;
  return with_type(call.type, [&](auto zero) {
    using T = decltype(zero);
    return cells.is_deducible ? ht_launch<update<T, true>>(grid.blocks, grid.threads, stream, cells,
                                                           call, steps, keeps_result)
                              : ht_launch<update<T, false>>(grid.blocks, grid.threads, stream,
                                                            cells, call, steps, keeps_result);
  });
}
