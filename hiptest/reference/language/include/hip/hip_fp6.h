// Stands in for HIP's header of this name.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP6_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP6_H_

#include "hiptest/reference/language/device_small.h"

enum __hip_fp6_interpretation_t { __HIP_E3M2, __HIP_E2M3 };

namespace hip_reference {

inline SmallRequest request(__hip_fp6_interpretation_t kind, hipRoundMode mode = hipRoundNearest) {
  static constexpr SmallFormat kFormats[] = {{6, 2, 3, SmallFormat::kNone},
                                             {6, 3, 1, SmallFormat::kNone}};
  return {kFormats[kind], 8, true, mode};
}

}  // namespace hip_reference

HIP_REFERENCE_SMALL_FUNCTIONS(fp6)
HIP_REFERENCE_SMALL_CLASS(__hip_fp6_e3m2, __HIP_E3M2)
HIP_REFERENCE_SMALL_CLASS(__hip_fp6_e2m3, __HIP_E2M3)

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP6_H_
