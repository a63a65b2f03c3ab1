// A bad argument to a stream or event function is refused, and the stream goes on working. Each
// status is in HIP's header, or is one that CUDA and AMD's runtime give.
#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/stream/kit/word.h"

enum { BAD_FLAGS = 0x1000, BAD_CONDITION = 0xff };

#define BAD_ATTRIBUTE ((hipStreamAttrID)9999)
#define BAD_HANDLE hipErrorInvalidHandle

static void do_nothing(hipStream_t stream, hipError_t status, void *argument) {
  (void)stream, (void)status, (void)argument;
}

static void expect_stream_works(ht_test *t, bool was_tried, hipStream_t stream) {
  finish_refusal(t, was_tried);
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  ht_scribble(t, buffer, stream);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(buffer);
}

// A stream or event function refuses a null pointer, a handle that it cannot take or unknown flags,
// and the stream goes on working.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(stream_refuses) {
  hipStream_t stream = ht_stream(t, "created"), new_stream = NULL;
  hipEvent_t event = NULL, recorded = ht_event(t);
  HT_SETUP(hipEventRecord(recorded, stream));
  HT_SETUP(hipStreamSynchronize(stream));
  hipStreamAttrValue value = {.syncPolicy = hipSyncPolicySpin};
  float time;
  bool was_tried = false;

  REFUSAL(create_null, hipStreamCreate(NULL), INVALID)
  REFUSAL(create_flags, hipStreamCreateWithFlags(&new_stream, BAD_FLAGS), INVALID)
  REFUSAL(create_with_flags_null, hipStreamCreateWithFlags(NULL, 0), INVALID)
  REFUSAL(create_with_priority_flags, hipStreamCreateWithPriority(&new_stream, BAD_FLAGS, 0),
          INVALID)
  REFUSAL(create_with_priority_null, hipStreamCreateWithPriority(NULL, 0, 0), INVALID)
  REFUSAL(destroy_null, hipStreamDestroy(NULL), BAD_HANDLE)
  REFUSAL(destroy_per_thread, hipStreamDestroy(hipStreamPerThread), BAD_HANDLE, INVALID)
  REFUSAL(destroy_legacy, hipStreamDestroy(stream_of(t, "legacy")), BAD_HANDLE, INVALID)
  REFUSAL(get_flags_null, hipStreamGetFlags(stream, NULL), INVALID)
  REFUSAL(get_priority_null, hipStreamGetPriority(stream, NULL), INVALID)
  REFUSAL(get_device_null, hipStreamGetDevice(stream, NULL), INVALID)
  REFUSAL(get_id_null, hipStreamGetId(stream, NULL), INVALID)
  REFUSAL(get_attribute_unknown, hipStreamGetAttribute(stream, BAD_ATTRIBUTE, &value), INVALID)
  REFUSAL(set_attribute_unknown, hipStreamSetAttribute(stream, BAD_ATTRIBUTE, &value), INVALID)
  REFUSAL(host_function_null, hipLaunchHostFunc(stream, NULL, NULL), INVALID)
  REFUSAL(callback_null, hipStreamAddCallback(stream, NULL, NULL, 0), INVALID)
  REFUSAL(callback_flags, hipStreamAddCallback(stream, do_nothing, NULL, BAD_FLAGS), INVALID)
  REFUSAL(wait_event_null, hipStreamWaitEvent(stream, NULL, 0), BAD_HANDLE)
  REFUSAL(wait_event_flags, hipStreamWaitEvent(stream, recorded, BAD_FLAGS), INVALID)

  REFUSAL(event_create_null, hipEventCreate(NULL), INVALID)
  REFUSAL(event_create_flags, hipEventCreateWithFlags(&event, BAD_FLAGS), INVALID)
  REFUSAL(event_create_with_flags_null, hipEventCreateWithFlags(NULL, 0), INVALID)
  REFUSAL(event_shared_and_timed, hipEventCreateWithFlags(&event, hipEventInterprocess), INVALID)
  REFUSAL(event_destroy_null, hipEventDestroy(NULL), BAD_HANDLE)
  REFUSAL(event_record_null, hipEventRecord(NULL, stream), BAD_HANDLE)
  REFUSAL(event_record_flags, hipEventRecordWithFlags(recorded, stream, BAD_FLAGS), INVALID)
  REFUSAL(event_record_with_flags_null, hipEventRecordWithFlags(NULL, stream, 0), BAD_HANDLE)
  REFUSAL(event_query_null, hipEventQuery(NULL), BAD_HANDLE)
  REFUSAL(event_synchronize_null, hipEventSynchronize(NULL), BAD_HANDLE)
  REFUSAL(elapsed_null, hipEventElapsedTime(NULL, recorded, recorded), INVALID)
  REFUSAL(elapsed_start_null, hipEventElapsedTime(&time, NULL, recorded), BAD_HANDLE)
  REFUSAL(elapsed_stop_null, hipEventElapsedTime(&time, recorded, NULL), BAD_HANDLE)

  expect_stream_works(t, was_tried, stream);
}

// A wait that is wrongly accepted finds its word at 0, which ends it under all but one condition.

// A wait for a value, a write of one or a batch of them refuses a null address, an unknown
// condition, unknown flags or too many steps.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(value_refuses) {
  hipStream_t stream = ht_stream(t, "created");
  ht_buffer *target = small_buffer(t, HT_DEVICE);
  void *zero = word_address(word_new(t, 0, 0));
  hipStreamBatchMemOpParams steps[257];
  for (size_t i = 0; i < HT_COUNT(steps); i++) steps[i] = batch_write(32, target->ptr, 1);
  bool was_tried = false;

  REFUSAL(write32_null, hipStreamWriteValue32(stream, NULL, 0, 0), INVALID)
  REFUSAL(write64_null, hipStreamWriteValue64(stream, NULL, 0, 0), INVALID)
  REFUSAL(wait32_null, hipStreamWaitValue32(stream, NULL, 0, 0, UINT32_MAX), INVALID)
  REFUSAL(wait64_null, hipStreamWaitValue64(stream, NULL, 0, 0, UINT64_MAX), INVALID)
  REFUSAL(wait32_condition, hipStreamWaitValue32(stream, zero, 0, BAD_CONDITION, UINT32_MAX),
          INVALID)
  REFUSAL(wait64_condition, hipStreamWaitValue64(stream, zero, 0, BAD_CONDITION, UINT64_MAX),
          INVALID)
  REFUSAL(batch_flags, hipStreamBatchMemOp(stream, 1, steps, BAD_FLAGS), INVALID)
  REFUSAL(batch_too_long, hipStreamBatchMemOp(stream, HT_COUNT(steps), steps, 0), INVALID)

  expect_stream_works(t, was_tried, stream);
  HT_EXPECT_MODEL(target);
}

// The _spt forms and the functions of compute-unit masks refuse a bad argument, and the stream goes
// on working.
// Source: HIP's header, or the status that AMD's runtime gives.
HT_SCENARIO(stream_extension_refuses) {
  hipStream_t stream = stream_of(t, "per_thread"), new_stream = NULL;
  uint32_t mask[64] = {1};
  const dim3 one = {1, 1, 1};
  bool was_tried = false;

  REFUSAL(mask_stream_null, hipExtStreamCreateWithCUMask(NULL, 1, mask), BAD_HANDLE, INVALID)
  REFUSAL(mask_null, hipExtStreamCreateWithCUMask(&new_stream, 1, NULL), INVALID)
  REFUSAL(mask_empty, hipExtStreamCreateWithCUMask(&new_stream, 0, mask), INVALID)
  REFUSAL(get_mask_null, hipExtStreamGetCUMask(stream, HT_COUNT(mask), NULL), INVALID)
  REFUSAL(get_mask_no_room, hipExtStreamGetCUMask(stream, 0, mask), INVALID)

  REFUSAL(spt_get_flags, hipStreamGetFlags_spt(NULL, NULL), INVALID)
  REFUSAL(spt_get_priority, hipStreamGetPriority_spt(NULL, NULL), INVALID)
  REFUSAL(spt_record, hipEventRecord_spt(NULL, NULL), BAD_HANDLE)
  REFUSAL(spt_wait, hipStreamWaitEvent_spt(NULL, NULL, 0), BAD_HANDLE)
  REFUSAL(spt_callback, hipStreamAddCallback_spt(NULL, NULL, NULL, 0), INVALID)
  REFUSAL(spt_host_function, hipLaunchHostFunc_spt(NULL, NULL, NULL), INVALID)
  REFUSAL(spt_kernel, hipLaunchKernel_spt(NULL, one, one, NULL, 0, NULL),
          hipErrorInvalidDeviceFunction, INVALID)
  REFUSAL(spt_graph, hipGraphLaunch_spt(NULL, NULL), INVALID)
  REFUSAL(spt_begin_capture, hipStreamBeginCapture_spt(NULL, (hipStreamCaptureMode)7), INVALID)
  REFUSAL(spt_end_capture, hipStreamEndCapture_spt(NULL, &(hipGraph_t){NULL}), hipErrorIllegalState,
          INVALID)
  REFUSAL(spt_is_capturing, hipStreamIsCapturing_spt(NULL, NULL), INVALID)
  REFUSAL(spt_capture_info, hipStreamGetCaptureInfo_spt(NULL, NULL, &(unsigned long long){0}),
          INVALID)
  REFUSAL(spt_capture_info_v2, hipStreamGetCaptureInfo_v2_spt(NULL, NULL, NULL, NULL, NULL, NULL),
          INVALID)

  expect_stream_works(t, was_tried, stream);
}
