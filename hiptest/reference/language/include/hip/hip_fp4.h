// Stands in for HIP's header of this name.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP4_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP4_H_

#include "hiptest/reference/language/device_small.h"

enum __hip_fp4_interpretation_t { __HIP_E2M1 };

namespace hip_reference {

inline SmallRequest request(__hip_fp4_interpretation_t, hipRoundMode mode = hipRoundNearest) {
  return {{4, 1, 1, SmallFormat::kNone}, 4, true, mode};
}

}  // namespace hip_reference

HIP_REFERENCE_SMALL_FUNCTIONS(fp4)
HIP_REFERENCE_SMALL_CLASS(__hip_fp4_e2m1, __HIP_E2M1)

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP4_H_
