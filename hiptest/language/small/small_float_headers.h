// For .hip files: fp8, fp6 and fp4, as far as the SDK has them. HIP's headers for them are empty on
// CUDA, so SMALL and SMALL_CONSTANT choose between HIP's names and CUDA's.
#ifndef HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_HEADERS_H_
#define HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_HEADERS_H_

#include "hiptest/common/narrow_floats.h"

#if defined(__HIP_PLATFORM_NVIDIA__)
#include <cuda_fp8.h>
#define HIP_FP8_TYPE_OCP 1
#if __has_include(<cuda_fp4.h>)
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wunused-parameter"
#include <cuda_fp4.h>
#include <cuda_fp6.h>
#pragma GCC diagnostic pop
#define HAS_FP6_AND_FP4 1
#endif
#define SMALL(name) __nv_##name
#define SMALL_CONSTANT(name) __NV_##name
#define TO_NEAREST cudaRoundNearest

#elif defined(__HIP_REFERENCE__) || HIP_VERSION_MAJOR >= 7
#include <hip/hip_fp8.h>
#if __has_include(<hip/hip_fp4.h>)
#include <hip/hip_fp6.h>
// AMD's two headers define the same helpers, so one file can include both only under other names.
#define half_to_f16 fp4_half_to_f16
#define half2_to_f16x2 fp4_half2_to_f16x2
#define hipbf16_to_bf16 fp4_hipbf16_to_bf16
#define hipbf162_to_bf16x2 fp4_hipbf162_to_bf16x2
#include <hip/hip_fp4.h>
#define HAS_FP6_AND_FP4 1
#endif
#define SMALL(name) __hip_##name
#define SMALL_CONSTANT(name) __HIP_##name
#define TO_NEAREST hipRoundNearest
#endif

#endif  // HIPTEST_LANGUAGE_SMALL_SMALL_FLOAT_HEADERS_H_
