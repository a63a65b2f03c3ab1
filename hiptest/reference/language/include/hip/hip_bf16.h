// Stands in for HIP's header of this name.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_BF16_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_BF16_H_

#include "hiptest/reference/language/device_narrow.h"

using __hip_bfloat16 = hip_reference::Narrow<7>;
using __hip_bfloat162 = hip_reference::NarrowPair<7>;
using __hip_bfloat16_raw = __hip_bfloat16;
using __hip_bfloat162_raw = __hip_bfloat162;

HIP_REFERENCE_NARROW_TYPE(bfloat16, __hip_bfloat16, __hip_bfloat162)

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_BF16_H_
