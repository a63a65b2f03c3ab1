// State that threads share by mistake, or fail to share.
#include <stdatomic.h>

#include "hiptest/faults/kit/call.h"

// Unlike a pthread_t, it is never reused.
static uintptr_t this_thread(void) {
  static atomic_uintptr_t last;
  static _Thread_local uintptr_t number;
  if (!number) number = ++last;
  return number;
}

// Notes this thread on the handle, and says whether another one was noted there.
static bool follows_other_thread(const void *handle) {
  const uintptr_t earlier = ht_noted_on(handle);
  ht_note_on(handle, this_thread());
  return earlier && earlier != this_thread();
}

static bool is_from_other_thread(const void *handle) {
  return ht_noted_on(handle) && ht_noted_on(handle) != this_thread();
}

HT_SKIPPED_CALL(launch_is_overwritten_by_other_thread,
                "A stream loses the first module launch that follows another thread's.",
                hipModuleLaunchKernel,
                stream &&stream != hipStreamPerThread && follows_other_thread(stream), hipSuccess)

static const char STAGING;

HT_INSTEAD(
    small_uploads_share_staging,
    "A hipMemcpyHtoDAsync of one word that follows another thread's delivers that thread's word.",
    hipMemcpyHtoDAsync) {
  static atomic_uint staged;
  if (size != sizeof(unsigned) || !src) return HT_PASS_ON(hipMemcpyHtoDAsync);
  const unsigned stale = atomic_exchange(&staged, *(const unsigned *)src);
  if (!follows_other_thread(&STAGING)) return HT_PASS_ON(hipMemcpyHtoDAsync);
  return ht_fires(hipMemsetD32Async(dst, (int)stale, 1, stream));
}

HT_HOOK(note_creator, hipEventCreate) {
  const hipError_t status = HT_PASS_ON(hipEventCreate);
  if (status == hipSuccess) ht_note_on(*event, this_thread());
  return status;
}

HT_HOOK(wait_for_own_event, hipEventSynchronize) {
  return is_from_other_thread(event) ? ht_fires(hipErrorInvalidHandle)
                                     : HT_PASS_ON(hipEventSynchronize);
}

HT_FAULT(event_refuses_other_thread,
         "hipEventSynchronize knows only the events that its own thread created.") {
  ht_hooks.on_hipEventCreate = note_creator;
  ht_hooks.on_hipEventSynchronize = wait_for_own_event;
}

HT_INSTEAD(address_range_of_other_thread,
           "A hipMemGetAddressRange that follows another thread's gives that thread's size.",
           hipMemGetAddressRange) {
  static atomic_size_t cached;
  const hipError_t status = HT_PASS_ON(hipMemGetAddressRange);
  if (status != hipSuccess || !size) return status;
  const size_t earlier = atomic_exchange(&cached, *size);
  if (ht_fires_if(follows_other_thread(&cached) && earlier != *size)) *size = earlier;
  return status;
}

HT_INSTEAD(second_waiter_returns_at_once,
           "hipStreamSynchronize returns at once while another thread is in it.",
           hipStreamSynchronize) {
  static atomic_int inside;
  const hipError_t status = inside++ ? ht_fires(hipSuccess) : HT_PASS_ON(hipStreamSynchronize);
  inside--;
  return status;
}

static atomic_uint modes[128];

HT_HOOK(exchange_in_table, hipThreadExchangeStreamCaptureMode) {
  const unsigned wanted = mode ? *mode : 0;
  const hipError_t status = HT_PASS_ON(hipThreadExchangeStreamCaptureMode);
  if (status != hipSuccess || !mode) return status;
  const unsigned in_table = atomic_exchange(&modes[this_thread() % HT_COUNT(modes)], wanted);
  if (ht_fires_if(in_table != *mode)) *mode = in_table;
  return status;
}

HT_FAULT(capture_modes_of_128_threads,
         "The threads' capture modes lie in a table of 128, which wraps.") {
  for (size_t i = 0; i < HT_COUNT(modes); i++) modes[i] = hipStreamCaptureModeGlobal;
  ht_hooks.on_hipThreadExchangeStreamCaptureMode = exchange_in_table;
}
