// What the kernels that switch on a form share. For .hip files.
#ifndef HIPTEST_DEVICELIB_FORM_KERNEL_H_
#define HIPTEST_DEVICELIB_FORM_KERNEL_H_

#include "hiptest/common/kernel.h"

#include "hiptest/common/bits.h"
#include "hiptest/devicelib/operation_kernels.h"

// What a call stores in `out`.
#define OUTPUT(type, call)       \
  [=] {                          \
    type out = 0;                \
    [[maybe_unused]] type other; \
    call;                        \
    return out;                  \
  }()

namespace {

// Each .hip file defines it from its table. One copy keeps the build short.
__device__ __attribute__((noinline)) uint64_t evaluate(int form, operand_bits in);

__global__ void apply(int form, const operand_bits *operands, uint64_t *results, unsigned count) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    results[i] = evaluate(form, operands[i]);
  }
}

hipError_t launch_form(int form, const operand_bits *operands, uint64_t *results, unsigned count) {
  return ht_launch<apply>(8, 128, nullptr, form, operands, results, count);
}

}  // namespace

#endif  // HIPTEST_DEVICELIB_FORM_KERNEL_H_
