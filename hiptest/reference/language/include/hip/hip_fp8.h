// Stands in for HIP's header of this name.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP8_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP8_H_

#include "hiptest/reference/language/device_small.h"

#define HIP_FP8_TYPE_OCP 1
#define HIP_FP8_TYPE_FNUZ 1

enum __hip_fp8_interpretation_t { __HIP_E4M3, __HIP_E5M2, __HIP_E4M3_FNUZ, __HIP_E5M2_FNUZ };
enum __hip_saturation_t { __HIP_NOSAT, __HIP_SATFINITE };

namespace hip_reference {

inline SmallRequest request(__hip_fp8_interpretation_t kind) {
  static constexpr SmallFormat kFormats[] = {{8, 3, 7, SmallFormat::kNan},
                                             {8, 2, 15, SmallFormat::kInfinityAndNan},
                                             {8, 3, 8, SmallFormat::kNanForNegativeZero},
                                             {8, 2, 16, SmallFormat::kNanForNegativeZero}};
  return {kFormats[kind], 8};
}

inline SmallRequest request(__hip_saturation_t saturation, __hip_fp8_interpretation_t kind) {
  return {request(kind).format, 8, saturation == __HIP_SATFINITE};
}

}  // namespace hip_reference

HIP_REFERENCE_SMALL_FUNCTIONS(fp8)
HIP_REFERENCE_SMALL_CLASS(__hip_fp8_e4m3, __HIP_E4M3)
HIP_REFERENCE_SMALL_CLASS(__hip_fp8_e5m2, __HIP_E5M2)
HIP_REFERENCE_SMALL_CLASS(__hip_fp8_e4m3_fnuz, __HIP_E4M3_FNUZ)
HIP_REFERENCE_SMALL_CLASS(__hip_fp8_e5m2_fnuz, __HIP_E5M2_FNUZ)

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP8_H_
