#include "hiptest/faults/kit/order.h"

bool ht_is_capturing(hipStream_t stream) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  return stream && hipStreamIsCapturing(stream, &status) == hipSuccess &&
         status == hipStreamCaptureStatusActive;
}

bool ht_is_busy(hipStream_t stream) {
  const hipError_t pending = hipPeekAtLastError();
  const bool is_busy = !ht_is_capturing(stream) && hipStreamQuery(stream) == hipErrorNotReady;
  ht_forget_own_error(pending);
  return is_busy;
}

// Creating a stream may wait for the device, so each device has one bypass, which is made before
// the scenario starts and lasts as long as the process. Its priority keeps it out of the hardware
// queues that a gate may hold.
static hipStream_t bypass_stream(void) {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  static hipStream_t streams[HT_MAX_DEVICES];
  int device = 0;
  (void)hipGetDevice(&device);
  pthread_mutex_lock(&lock);
  int lowest, highest;
  if (!streams[device] && hipDeviceGetStreamPriorityRange(&lowest, &highest) == hipSuccess)
    (void)hipStreamCreateWithPriority(&streams[device], hipStreamNonBlocking, highest);
  hipStream_t stream = streams[device];
  pthread_mutex_unlock(&lock);
  return stream;
}

ht_bypass ht_bypass_begin(void) {
  ht_bypass bypass = {.mode = hipStreamCaptureModeRelaxed};
  (void)hipThreadExchangeStreamCaptureMode(&bypass.mode);
  bypass.stream = bypass_stream();
  return bypass;
}

hipError_t ht_bypass_finish(ht_bypass bypass, hipError_t status) {
  if (status == hipSuccess) status = hipStreamSynchronize(bypass.stream);
  (void)hipThreadExchangeStreamCaptureMode(&bypass.mode);
  ht_fault_fired();
  return status;
}

static void make_bypass(void) {
  bypass_stream();
}

void ht_will_bypass(void) {
  ht_armed_fault.before = make_bypass;
}
