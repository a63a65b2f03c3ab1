// Checks that need none of the harness's buffers, so that they serve in a newcomer too.
#ifndef HIPTEST_DEVICE_PLAIN_H_
#define HIPTEST_DEVICE_PLAIN_H_

#include "hiptest/common/hiptest.h"
#include "hiptest/common/partner.h"
#include "hiptest/device/kernels.h"

#ifdef __HIP_PLATFORM_NVIDIA__
enum { IS_ON_CUDA = true };
#else
enum { IS_ON_CUDA = false };
#endif

#if HIP_VERSION < 50300000
#define hipLimitStackSize ((hipLimit_t)0)
#define REQUIRE_STACK_LIMIT(t) ht_skip(t, "this SDK has no hipLimitStackSize")
#else
#define REQUIRE_STACK_LIMIT(t) (void)(t)
#endif

// A list of visible devices that names none.
#define NO_VISIBLE_DEVICE "-1"

// An upload, a kernel and a download work on two words of the device, in this stream.
void expect_work_on(ht_test *t, void *words, hipStream_t stream);

// The same in the null stream, with memory that it allocates and frees.
void expect_plain_work(ht_test *t);

int current_device(ht_test *t);
hipDeviceProp_t properties_of(ht_test *t, int device);

// For a function that a runtime may decline as a whole. The scenario is then skipped.
#define OK_IF_SUPPORTED(call)                                                    \
  if (HT_STATUS_OF(#call, call, hipSuccess, hipErrorNotSupported) != hipSuccess) \
  ht_skip(t, "the runtime answers the function with hipErrorNotSupported")

#endif  // HIPTEST_DEVICE_PLAIN_H_
