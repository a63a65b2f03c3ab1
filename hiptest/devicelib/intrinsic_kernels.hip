#include "hiptest/devicelib/form_kernel.h"

#include "hiptest/common/narrow_floats.h"

#if defined(__HIP_PLATFORM_NVIDIA__)
#define __fns32 __fns
#define HAS_FNS32 1
#define HAS_FNS64 0
#define HAS_HALF_EXTREMES 1
#define HAS_UNCONTRACTED_FORMS 1
#elif defined(__HIP_REFERENCE__) || HIP_VERSION_MAJOR >= 7
#define HAS_FNS32 1
#define HAS_FNS64 1
#define HAS_HALF_EXTREMES 1
#define HAS_UNCONTRACTED_FORMS (HT_HAS_ALL_OF_BFLOAT16 || HIP_VERSION >= 70200000)
#endif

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

__device__ long long read_timer(timer_kind timer) {
#if !defined(__HIP_PLATFORM_NVIDIA__) && (defined(__HIP_REFERENCE__) || __HIP_DEVICE_COMPILE__)
  if (timer == TIMER_WALL_CLOCK64) return wall_clock64();
#endif
  return timer == TIMER_CLOCK ? clock() : clock64();
}

__global__ void watch_timer(timer_kind timer, long long *readings, unsigned patience) {
  unsigned count = 0;
  for (long long before = read_timer(timer); count < TIMER_READINGS && patience > 0; patience--) {
    const long long now = read_timer(timer);
    if (now != before) readings[count++] = now;
    before = now;
  }
}

}  // namespace

hipError_t launch_timer(timer_kind timer, long long *readings, unsigned patience) {
  return ht_launch<watch_timer>(1, 1, nullptr, timer, readings, patience);
}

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
