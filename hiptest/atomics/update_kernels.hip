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
#define SCOPES(id, function, ...)                   \
  CALL(id, FORM_PLAIN, function(cell, __VA_ARGS__)) \
  CALL(id, FORM_SYSTEM, function##_system(cell, __VA_ARGS__))
#define FLOAT_FORMS(id, name)                        \
  CALL(id, FORM_SAFE, safeAtomic##name(cell, value)) \
  CALL(id, FORM_UNSAFE, unsafeAtomic##name(cell, value))
#define BUILTIN(id, name) \
  CALL(id, FORM_BUILTIN,  \
       __hip_atomic_fetch_##name(cell, value, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT))

  // clang-format off
  SCOPES(OP_ADD, atomicAdd, value) FLOAT_FORMS(OP_ADD, Add)
  SCOPES(OP_SUB, atomicSub, value)
  SCOPES(OP_INC, atomicInc, value)
  SCOPES(OP_DEC, atomicDec, value)
  SCOPES(OP_MIN, atomicMin, value) FLOAT_FORMS(OP_MIN, Min)
  SCOPES(OP_MAX, atomicMax, value) FLOAT_FORMS(OP_MAX, Max)
  SCOPES(OP_AND, atomicAnd, value)
  SCOPES(OP_OR, atomicOr, value)
  SCOPES(OP_XOR, atomicXor, value)
  SCOPES(OP_EXCH, atomicExch, value)
  SCOPES(OP_CAS, atomicCAS, compare, value)
#ifndef __HIP_PLATFORM_NVIDIA__
  BUILTIN(OP_ADD, add) BUILTIN(OP_MIN, min) BUILTIN(OP_MAX, max)
  BUILTIN(OP_AND, and) BUILTIN(OP_OR, or) BUILTIN(OP_XOR, xor)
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
