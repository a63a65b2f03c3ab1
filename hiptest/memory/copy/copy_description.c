// The structures that describe a 2D or 3D copy.
#include "hiptest/common/hiptest.h"

enum { SIDE = 16 };

// A driver-style copy names each side's memory by a hipMemoryType (HIP's driver_types.h). The
// sweeps use whichever names work on the platform, so that this is the one place where it shows.
static void expect_memory_types_are_understood(ht_test *t) {
  ht_buffer *dst = ht_buffer_2d(t, HT_DEVICE, HT_GUARDED, SIDE, SIDE);
  ht_buffer *src = ht_buffer_2d(t, HT_PAGEABLE, HT_GUARDED, SIDE, SIDE);
  const hip_Memcpy2D copy = {.srcMemoryType = (int)hipMemoryTypeHost,
                             .srcHost = src->host,
                             .srcPitch = src->pitch,
                             .dstMemoryType = (int)hipMemoryTypeDevice,
                             .dstDevice = (hipDeviceptr_t)dst->ptr,
                             .dstPitch = dst->pitch,
                             .WidthInBytes = SIDE,
                             .Height = SIDE};
  HT_OK(hipMemcpyParam2D(&copy));
  HT_OK(hipDeviceSynchronize());
  ht_model_copy(ht_whole(dst), ht_whole(src));
  HT_EXPECT_MODEL(dst);
}

static void expect_null_is_refused(ht_test *t) {
  HT_STATUS(hipMemcpy3D(NULL), hipErrorInvalidValue);
  HT_STATUS(hipMemcpy3DAsync(NULL, ht_stream(t, "created")), hipErrorInvalidValue);
  HT_OK(hipDeviceSynchronize());
}

// A driver-style copy understands the members of hipMemoryType, and hipMemcpy3D refuses a null
// description.
// Source: HIP's driver_types.h, and hip_runtime_api.h on hipMemcpy3D.
HT_SCENARIO(copy_description) {
  (ht_axis_either(t, "case", "null", "memory_types") ? expect_null_is_refused
                                                     : expect_memory_types_are_understood)(t);
}
