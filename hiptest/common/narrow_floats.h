// For .hip files: half and bfloat16, as far as the SDK has them.
#ifndef HIPTEST_COMMON_NARROW_FLOATS_H_
#define HIPTEST_COMMON_NARROW_FLOATS_H_

#include "hiptest/common/kernel.h"

// hip_bf16.h with its operators. AMD's has no rounding modes, nor unordered comparisons by lane.
#if defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIP_REFERENCE__)
#define HT_HAS_ALL_OF_BFLOAT16 1
#else
#define HT_HAS_ALL_OF_BFLOAT16 0
#endif
#define HT_HAS_BFLOAT16 (HT_HAS_ALL_OF_BFLOAT16 || HIP_VERSION_MAJOR >= 7)

// HIP 5.2's hrcp calls a function that its device library lacks.
#define HT_HAS_NARROW_RECIPROCAL (HIP_VERSION >= 50700000)

#include <hip/hip_fp16.h>
#if HT_HAS_BFLOAT16
#include <hip/hip_bf16.h>
#endif

#endif  // HIPTEST_COMMON_NARROW_FLOATS_H_
