// Stands in for HIP's header of this name.
#ifndef HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP16_H_
#define HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP16_H_

#include "hiptest/reference/language/device_narrow.h"

using __half = hip_reference::Narrow<10>;
using __half2 = hip_reference::NarrowPair<10>;
using __half_raw = __half;
using __half2_raw = __half2;

HIP_REFERENCE_NARROW_TYPE(half, __half, __half2)

#endif  // HIPTEST_REFERENCE_LANGUAGE_INCLUDE_HIP_HIP_FP16_H_
