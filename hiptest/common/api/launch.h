// All that a kernel's launcher needs of the routes, without the list of functions.
#ifndef HIPTEST_COMMON_API_LAUNCH_H_
#define HIPTEST_COMMON_API_LAUNCH_H_

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

#ifdef HT_HARNESS
#define HT_ROUTE(name) ht_direct_##name
#else
#define HT_ROUTE(name) ht_call_##name
#endif

hipError_t HT_ROUTE(hipLaunchKernel)(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                     size_t shared, hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_COMMON_API_LAUNCH_H_
