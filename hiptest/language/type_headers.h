// For .hip files: complex numbers and half, and whether vectors have operators.
#ifndef HIPTEST_LANGUAGE_TYPE_HEADERS_H_
#define HIPTEST_LANGUAGE_TYPE_HEADERS_H_

#include "hiptest/common/kernel.h"

#include <hip/hip_complex.h>
#include <hip/hip_fp16.h>

#if !defined(__HIP_PLATFORM_NVIDIA__) && (defined(__clang__) || HIP_VERSION_MAJOR >= 7)
#define HAS_VECTOR_OPERATORS 1
#else
#define HAS_VECTOR_OPERATORS 0
#endif

#endif  // HIPTEST_LANGUAGE_TYPE_HEADERS_H_
