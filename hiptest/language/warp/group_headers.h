// For .hip files: cooperative groups and the warp functions with masks, as far as the SDK has them.
#ifndef HIPTEST_LANGUAGE_WARP_GROUP_HEADERS_H_
#define HIPTEST_LANGUAGE_WARP_GROUP_HEADERS_H_

#include "hiptest/common/kernel.h"

#include <hip/hip_cooperative_groups.h>

#if defined(__HIP_PLATFORM_NVIDIA__)
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#define HAS_MASKS 1
#define HAS_GROUP_SUMS 1
#define HAS_AMD_FORMS 0
#define HAS_REDUCTIONS (__CUDA_ARCH__ >= 800)
#define HAS_TILE_OF_64 0
#elif defined(__HIP_REFERENCE__) || HIP_VERSION_MAJOR >= 7
#define HAS_MASKS 1
#if defined(__HIP_REFERENCE__)
#define HAS_GROUP_SUMS 1
#elif __has_include(<hip/cooperative_groups/hip_scan.h>)
#include <hip/cooperative_groups/hip_reduce.h>
#include <hip/cooperative_groups/hip_scan.h>
#define HAS_GROUP_SUMS 1
#endif
#define HAS_AMD_FORMS 1
#define HAS_REDUCTIONS 1
#define HAS_TILE_OF_64 1
#else
#define HAS_TILE_OF_64 (__AMDGCN_WAVEFRONT_SIZE == 64)
#endif

namespace cg = cooperative_groups;

#endif  // HIPTEST_LANGUAGE_WARP_GROUP_HEADERS_H_
