// Asynchrony, order between streams, and events.
#include <pthread.h>
#include <string.h>

#include "hiptest/reference/tests/testing.h"

UNIT_TEST(work_waits_for_its_turn_and_the_host_does_not) {
  hipStream_t streams[] = {NULL, hipStreamPerThread, new_stream(hipStreamDefault),
                           new_stream(hipStreamNonBlocking)};
  for (int i = 0; i < 4; i++) {
    char *device = new_device(1);
    char *host = new_pinned(1);
    gate held;
    gate_close(&held, streams[i]);
    ASSERT_OK(hipMemsetAsync(device, 1, 1, streams[i]));
    ASSERT_OK(hipMemcpyAsync(host, device, 1, hipMemcpyDeviceToHost, streams[i]));
    ASSERT_OK(hipMemsetAsync(device, 2, 1, streams[i]));
    ASSERT_STATUS(hipStreamQuery(streams[i]), hipErrorNotReady);
    ASSERT_EQ(peek(device), 0);
    gate_open(&held);
    ASSERT_OK(hipStreamSynchronize(streams[i]));
    ASSERT_OK(hipStreamQuery(streams[i]));
    ASSERT_EQ(*host, 1);
    ASSERT_EQ(peek(device), 2);
  }
}

static void check_holds_up(hipStream_t gated, hipStream_t other) {
  char *device = new_device(1);
  gate held;
  gate_close(&held, gated);
  ASSERT_OK(hipMemsetAsync(device, 1, 1, gated));
  ASSERT_OK(hipMemsetAsync(device, 2, 1, other));
  ASSERT_EQ(peek(device), 0);
  ASSERT_STATUS(hipStreamQuery(other), hipErrorNotReady);
  gate_open(&held);
  ASSERT_OK(hipDeviceSynchronize());
  ASSERT_EQ(peek(device), 2);
}

static void check_independent(hipStream_t gated, hipStream_t other) {
  char *device = new_device(1);
  gate held;
  gate_close(&held, gated);
  ASSERT_OK(hipMemsetAsync(device, 2, 1, other));
  ASSERT_OK(hipStreamSynchronize(other));
  ASSERT_EQ(peek(device), 2);
  gate_open(&held);
  ASSERT_OK(hipDeviceSynchronize());
}

UNIT_TEST(the_null_stream_is_ordered_with_blocking_streams_only) {
  hipStream_t blocking = new_stream(hipStreamDefault);
  hipStream_t non_blocking = new_stream(hipStreamNonBlocking);
  check_holds_up(NULL, blocking);
  check_holds_up(blocking, NULL);
  check_holds_up(NULL, hipStreamPerThread);
  check_holds_up(hipStreamPerThread, NULL);
  check_independent(NULL, non_blocking);
  check_independent(non_blocking, NULL);
  check_independent(blocking, hipStreamPerThread);
}

UNIT_TEST(a_destroyed_stream_finishes_its_work_in_order) {
  char *device = new_device(1);
  hipStream_t stream = new_stream(hipStreamDefault);
  gate held;
  gate_close(&held, stream);
  ASSERT_OK(hipMemsetAsync(device, 7, 1, stream));
  ASSERT_OK(hipStreamDestroy(stream));
  ASSERT_STATUS(hipStreamQuery(stream), hipErrorInvalidHandle);
  ASSERT_STATUS(hipStreamQuery(NULL), hipErrorNotReady);
  gate_open(&held);
  char byte;
  ASSERT_OK(hipMemcpy(&byte, device, 1, hipMemcpyDeviceToHost));
  ASSERT_EQ(byte, 7);
}

UNIT_TEST(synchronous_calls_on_device_memory_may_return_early) {
  char *device = new_device(3);
  gate held;
  gate_close(&held, NULL);
  ASSERT_OK(hipMemset(device, 5, 1));
  ASSERT_OK(hipMemcpy(device + 1, device, 1, hipMemcpyDeviceToDevice));
  char pageable = 6;
  ASSERT_OK(hipMemcpyAsync(device + 2, &pageable, 1, hipMemcpyHostToDevice, NULL));
  pageable = 0;
  ASSERT_EQ(peek(device), pageable);
  gate_open(&held);
  char bytes[3];
  ASSERT_OK(hipMemcpy(bytes, device, 3, hipMemcpyDeviceToHost));
  ASSERT(memcmp(bytes, "\5\5\6", 3) == 0);
}

UNIT_TEST(calls_that_the_host_can_observe_finish_before_they_return) {
  enum { SIZE = 1 << 20 };
  static char pageable[SIZE];
  char *host = new_pinned(SIZE);
  char *device = new_device(SIZE);
  ASSERT_OK(hipMemset(host, 9, SIZE));
  ASSERT_OK(hipStreamQuery(NULL));
  ASSERT_OK(hipMemcpy(device, host, SIZE, hipMemcpyHostToDevice));
  ASSERT_OK(hipStreamQuery(NULL));
  ASSERT_OK(hipMemcpyAsync(pageable, device, SIZE, hipMemcpyDeviceToHost, NULL));
  ASSERT_EQ(pageable[SIZE - 1], 9);
  ASSERT_OK(hipMemsetAsync(device, 1, SIZE, NULL));
  ASSERT_OK(hipFree(device));
  ASSERT_OK(hipStreamQuery(NULL));
}

UNIT_TEST(an_event_orders_two_streams) {
  hipStream_t first = new_stream(hipStreamNonBlocking);
  hipStream_t second = new_stream(hipStreamNonBlocking);
  hipEvent_t event = new_event();
  char *device = new_device(1);
  ASSERT_OK(hipEventQuery(event));
  gate held;
  gate_close(&held, first);
  ASSERT_OK(hipMemsetAsync(device, 1, 1, first));
  ASSERT_OK(hipEventRecord(event, first));
  ASSERT_STATUS(hipEventQuery(event), hipErrorNotReady);
  ASSERT_OK(hipStreamWaitEvent(second, event, 0));
  // The wait keeps the record that it saw.
  ASSERT_OK(hipEventRecord(event, NULL));
  ASSERT_OK(hipEventSynchronize(event));
  ASSERT_OK(hipEventDestroy(event));
  ASSERT_STATUS(hipStreamQuery(second), hipErrorNotReady);
  ASSERT_OK(hipMemsetAsync(device, 2, 1, second));
  gate_open(&held);
  ASSERT_OK(hipStreamSynchronize(second));
  ASSERT_EQ(peek(device), 2);
}

UNIT_TEST(elapsed_time_needs_two_finished_timing_events) {
  hipEvent_t start = new_event();
  hipEvent_t stop = new_event();
  hipEvent_t untimed;
  ASSERT_OK(hipEventCreateWithFlags(&untimed, hipEventDisableTiming));
  float forward;
  float backward;
  ASSERT_STATUS(hipEventElapsedTime(&forward, start, stop), hipErrorInvalidHandle);
  ASSERT_OK(hipEventRecord(start, NULL));
  gate held;
  gate_close(&held, NULL);
  ASSERT_OK(hipEventRecord(stop, NULL));
  ASSERT_OK(hipEventRecord(untimed, NULL));
  ASSERT_STATUS(hipEventElapsedTime(&forward, start, stop), hipErrorNotReady);
  gate_open(&held);
  ASSERT_OK(hipEventSynchronize(untimed));
  ASSERT_STATUS(hipEventElapsedTime(&forward, start, untimed), hipErrorInvalidHandle);
  ASSERT_OK(hipEventElapsedTime(&forward, start, stop));
  ASSERT_OK(hipEventElapsedTime(&backward, stop, start));
  ASSERT(forward >= 0 && backward == -forward);
}

typedef struct {
  pthread_t thread;
  pthread_barrier_t *start;
  hipStream_t stream;
  char *device;
  char *host;
  hipError_t status;
} sender;

static void *send_byte(void *argument) {
  sender *self = argument;
  pthread_barrier_wait(self->start);
  (void)hipMemsetAsync(self->device, 0x22, 1, self->stream);
  (void)hipMemcpyAsync(self->host, self->device, 1, hipMemcpyDeviceToHost, self->stream);
  self->status = hipGetLastError();
  return NULL;
}

static void check_senders(hipStream_t stream, int count) {
  static sender senders[1000];
  char *device = new_device(count);
  char *host = new_pinned(count);
  pthread_barrier_t start;
  pthread_barrier_init(&start, NULL, count);
  for (int i = 0; i < count; i++) {
    senders[i] =
        (sender){.start = &start, .stream = stream, .device = device + i, .host = host + i};
    ASSERT_EQ(pthread_create(&senders[i].thread, NULL, send_byte, &senders[i]), 0);
  }
  for (int i = 0; i < count; i++) pthread_join(senders[i].thread, NULL);
  pthread_barrier_destroy(&start);
  ASSERT_OK(hipDeviceSynchronize());
  for (int i = 0; i < count; i++) {
    ASSERT_OK(senders[i].status);
    ASSERT_EQ(host[i], 0x22);
  }
}

UNIT_TEST(a_thousand_threads_share_a_stream) {
  check_senders(new_stream(hipStreamDefault), 1000);
}

UNIT_TEST(per_thread_work_outlives_its_thread) {
  check_senders(hipStreamPerThread, 50);
}

UNIT_TEST(the_last_error_belongs_to_its_thread_until_it_is_read) {
  ASSERT_STATUS(hipSetDevice(-1), hipErrorInvalidDevice);
  check_senders(NULL, 1);
  ASSERT_STATUS(hipPeekAtLastError(), hipErrorInvalidDevice);
  ASSERT_STATUS(hipGetLastError(), hipErrorInvalidDevice);
  ASSERT_OK(hipGetLastError());
  ASSERT_TEXT(hipGetErrorString(hipErrorOutOfMemory), "out of memory");
  ASSERT_TEXT(hipGetErrorName((hipError_t)1001), "hipErrorUnknown");
}

UNIT_TEST(bad_handles_and_flags_are_refused) {
  hipStream_t stream;
  hipEvent_t event = new_event();
  ASSERT_STATUS(hipStreamCreate(NULL), hipErrorInvalidValue);
  ASSERT_STATUS(hipStreamCreateWithFlags(&stream, 2), hipErrorInvalidValue);
  ASSERT_STATUS(hipStreamDestroy(NULL), hipErrorInvalidHandle);
  ASSERT_STATUS(hipStreamDestroy(hipStreamPerThread), hipErrorInvalidHandle);
  ASSERT_STATUS(hipStreamSynchronize((hipStream_t)event), hipErrorInvalidHandle);
  ASSERT_STATUS(hipStreamWaitEvent(NULL, event, 8), hipErrorInvalidValue);
  ASSERT_STATUS(hipLaunchHostFunc(NULL, NULL, NULL), hipErrorInvalidValue);
  ASSERT_OK(hipEventDestroy(event));
  ASSERT_STATUS(hipEventRecord(event, NULL), hipErrorInvalidHandle);
  ASSERT_STATUS(hipEventCreateWithFlags(&event, hipEventInterprocess), hipErrorInvalidValue);
}

UNIT_TEST(a_word_must_be_aligned_and_known_to_the_runtime) {
  char *device = new_device(12);
  uint64_t pageable = 0;
  ASSERT_STATUS(hipStreamWriteValue32(NULL, device + 2, 1, 0), hipErrorInvalidValue);
  ASSERT_STATUS(hipStreamWriteValue64(NULL, device + 4, 1, 0), hipErrorInvalidValue);
  ASSERT_STATUS(hipStreamWriteValue64(NULL, device + 8, 1, 0), hipErrorInvalidValue);
  ASSERT_STATUS(hipStreamWriteValue64(NULL, &pageable, 1, 0), hipErrorInvalidValue);
  ASSERT_OK(hipStreamWriteValue32(NULL, device + 8, 7, 0));
  ASSERT_OK(hipStreamSynchronize(NULL));
  ASSERT_EQ(peek(device + 8), 7);
}

UNIT_TEST(a_mask_that_names_no_unit_stands_for_all) {
  hipStream_t stream;
  uint32_t mask = 1U << 31, all = 0;
  ASSERT_OK(hipExtStreamCreateWithCUMask(&stream, 1, &mask));
  ASSERT_OK(hipExtStreamGetCUMask(stream, 1, &mask));
  ASSERT_OK(hipExtStreamGetCUMask(NULL, 1, &all));
  ASSERT_EQ(mask, all);
  ASSERT_OK(hipStreamDestroy(stream));
}

#ifdef hipEventWaitExternal
UNIT_TEST(external_flags_need_a_capture) {
  hipEvent_t event = new_event();
  ASSERT_STATUS(hipEventRecordWithFlags(event, NULL, hipEventRecordExternal), hipErrorIllegalState);
  ASSERT_STATUS(hipStreamWaitEvent(NULL, event, hipEventWaitExternal), hipErrorIllegalState);
}
#endif
