// A bad argument to a stream or event function is refused, and the stream goes on working. Each
// status is in HIP's header, or is one that CUDA and AMD's runtime give.
#include "hiptest/memory/allocation/refusal.h"

enum { BAD_FLAGS = 0x1000 };

HT_SCENARIO(stream_refuses) {
  hipStream_t stream = ht_stream(t, "created"), new_stream = NULL;
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64);
  hipEvent_t event = NULL;
  bool was_tried = false;

  REFUSAL(create_flags, hipStreamCreateWithFlags(&new_stream, BAD_FLAGS), INVALID)
  REFUSAL(destroy_null, hipStreamDestroy(NULL), hipErrorInvalidHandle)
  REFUSAL(host_function_null, hipLaunchHostFunc(stream, NULL, NULL), INVALID)
  REFUSAL(event_shared_and_timed, hipEventCreateWithFlags(&event, hipEventInterprocess), INVALID)
  REFUSAL(event_destroy_null, hipEventDestroy(NULL), hipErrorInvalidHandle)
  REFUSAL(event_record_null, hipEventRecord(NULL, stream), hipErrorInvalidHandle)
  REFUSAL(event_synchronize_null, hipEventSynchronize(NULL), hipErrorInvalidHandle)

  finish_refusal(t, was_tried);
  ht_scribble(t, buffer, stream);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(buffer);
}
