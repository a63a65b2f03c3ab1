// The rules that depend on the version of HIP's headers.
#include "hiptest/reference/tests/testing.h"

UNIT_TEST(the_runtime_has_the_version_of_its_headers) {
  int version;
  ASSERT_OK(hipRuntimeGetVersion(&version));
  ASSERT_EQ(version, HIP_VERSION);
}

UNIT_TEST(neither_success_nor_not_ready_replaces_the_last_error) {
  gate barrier;
  hipStream_t stream = new_stream(hipStreamNonBlocking);
  gate_close(&barrier, stream);
  ASSERT_STATUS(hipSetDevice(-1), hipErrorInvalidDevice);
  ASSERT_STATUS(hipStreamQuery(stream), hipErrorNotReady);
  gate_open(&barrier);
  ASSERT_OK(hipStreamSynchronize(stream));
  ASSERT_STATUS(hipGetLastError(), hipErrorInvalidDevice);
}

#if HIP_VERSION_MAJOR >= 6
UNIT_TEST(the_extension_gives_the_status_of_the_last_call_alone) {
  int version;
  ASSERT_STATUS(hipSetDevice(-1), hipErrorInvalidDevice);
  ASSERT_STATUS(hipExtGetLastError(), hipErrorInvalidDevice);
  ASSERT_OK(hipExtGetLastError());
  ASSERT_STATUS(hipSetDevice(-1), hipErrorInvalidDevice);
  ASSERT_OK(hipRuntimeGetVersion(&version));
  ASSERT_OK(hipExtGetLastError());
  ASSERT_STATUS(hipGetLastError(), hipErrorInvalidDevice);
}
#endif

#if HIP_VERSION_MAJOR >= 7
UNIT_TEST(the_statuses_of_textures_have_names) {
  ASSERT_STATUS(hipErrorInvalidChannelDescriptor, hipErrorInvalidChannelDescriptor);
  ASSERT_STATUS(hipErrorInvalidTexture, hipErrorInvalidTexture);
}

UNIT_TEST(freeing_a_block_of_a_pool_waits_for_no_stream) {
  gate barrier;
  void *block;
  hipStream_t stream = new_stream(hipStreamNonBlocking);
  ASSERT_OK(hipMallocAsync(&block, 1, stream));
  ASSERT_OK(hipStreamSynchronize(stream));
  gate_close(&barrier, stream);
  ASSERT_OK(hipFree(block));
  ASSERT_STATUS(hipStreamQuery(stream), hipErrorNotReady);
  gate_open(&barrier);
  ASSERT_OK(hipStreamSynchronize(stream));
}
#endif

// Makes the four calls during a capture, and returns how the capture ends.
static hipError_t manage_during_capture(hipStreamCaptureMode mode, hipError_t expected) {
  const hipMemPoolProps properties = {.allocType = hipMemAllocationTypePinned,
                                      .location.type = hipMemLocationTypeDevice};
  hipMemPool_t pool, another;
  void *managed;
  hipGraph_t graph;
  hipStream_t stream = new_stream(hipStreamNonBlocking);
  ASSERT_OK(hipMemPoolCreate(&pool, &properties));
  ASSERT_OK(hipMallocManaged(&managed, 1, hipMemAttachGlobal));
  ASSERT_OK(hipStreamBeginCapture(stream, mode));
  ASSERT_EQ(hipMemAdvise(managed, 1, hipMemAdviseSetReadMostly, 0), expected);
  ASSERT_EQ(hipMemPoolCreate(&another, &properties), expected);
  ASSERT_EQ(hipDeviceSetMemPool(0, pool), expected);
  ASSERT_EQ(hipMemPoolDestroy(pool), expected);
  return hipStreamEndCapture(stream, &graph);
}

UNIT_TEST(pools_and_advice_are_unsafe_in_a_capture_from_hip_7_on) {
  ASSERT_OK(manage_during_capture(hipStreamCaptureModeRelaxed, hipSuccess));
#if HIP_VERSION_MAJOR >= 7
  ASSERT_STATUS(manage_during_capture(hipStreamCaptureModeGlobal, hipErrorStreamCaptureUnsupported),
                hipErrorStreamCaptureInvalidated);
#else
  ASSERT_OK(manage_during_capture(hipStreamCaptureModeGlobal, hipSuccess));
#endif
}
