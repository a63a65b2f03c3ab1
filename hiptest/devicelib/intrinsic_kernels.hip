#include "hiptest/devicelib/form_kernel.h"

#include "hiptest/common/narrow_floats.h"

namespace {

// The second argument only chooses the type.
__device__ __half one_if(bool truth, __half) {
  return ht_from_bits<__half>(truth ? 0x3c00 : 0);
}

#if HT_HAS_BFLOAT16
__device__ __hip_bfloat16 one_if(bool truth, __hip_bfloat16) {
  return ht_from_bits<__hip_bfloat16>(truth ? 0x3f80 : 0);
}
#endif

__device__ uint64_t evaluate(int form, operand_bits in) {
  switch (form) {
#include "hiptest/devicelib/intrinsic_forms.h"
    default:
      return 0;
  }
}

}  // namespace

hipError_t launch_intrinsic(int form, const operand_bits *operands, uint64_t *results,
                            unsigned count) {
  return launch_form(form, operands, results, count);
}

bool has_intrinsic(int form) {
  switch (form) {
#include "hiptest/devicelib/intrinsic_present.h"
    return true;
    default:
      return false;
  }
}
