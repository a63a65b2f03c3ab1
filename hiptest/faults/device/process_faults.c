// Faults of how a process starts the runtime, resets it and ends. They act only in a newcomer.
#include <dlfcn.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/faults/kit/fault.h"

static bool is_newcomer(void) {
  const ht_frame *frame = ht_current_frame();
  return frame && ht_has_need(frame->test, "newcomer");
}

static bool is_device_unopened(void) {
  unsigned flags;
  int is_active = 0;
  return is_newcomer() &&
         (hipDevicePrimaryCtxGetState(0, &flags, &is_active) != hipSuccess || !is_active);
}

static hipError_t upload_once_open(const void *symbol, const void *src, size_t size, size_t offset,
                                   hipMemcpyKind kind) {
  return is_device_unopened() ? ht_fires(hipErrorInvalidSymbol)
                              : hipMemcpyToSymbol(symbol, src, size, offset, kind);
}

HT_FAULT(symbol_is_unknown_at_first, "No symbol is known until another call opens the device.") {
  ht_hooks.on_hipMemcpyToSymbol = upload_once_open;
}

static hipError_t create_once_open(hipStream_t *stream) {
  return is_device_unopened() ? ht_fires(hipErrorNotInitialized) : hipStreamCreate(stream);
}

HT_FAULT(stream_does_not_start_runtime, "hipStreamCreate fails as the first call.") {
  ht_hooks.on_hipStreamCreate = create_once_open;
}

static bool is_forked;

static void note_fork(void) {
  is_forked = true;
}

static hipError_t allocate_unless_forked(void **ptr, size_t size) {
  return is_forked ? hipErrorNotInitialized : hipMalloc(ptr, size);
}

// The child's firing would be lost with it, so its parent fires.
static void fire_if_armed(void) {
  ht_fires_if(ht_hooks.on_hipMalloc == allocate_unless_forked);
}

static void watch_forks(void) {
  pthread_atfork(fire_if_armed, NULL, note_fork);
}

HT_FAULT(runtime_starts_as_it_loads, "A child of fork cannot allocate, however early the fork.") {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, watch_forks);
  ht_hooks.on_hipMalloc = allocate_unless_forked;
}

static void fail_if_unloaded(void) {
  if (!dlsym(RTLD_DEFAULT, "ht_probe")) _exit(EXIT_FAILURE);
}

static hipError_t start_with_exit_handler(unsigned flags) {
  ht_fires_if(is_newcomer() && atexit(fail_if_unloaded) == 0);
  return hipInit(flags);
}

HT_FAULT(exit_handler_outlives_library, "A process that has unloaded HIP fails as it exits.") {
  ht_hooks.on_hipInit = start_with_exit_handler;
}

static void fail_now(void) {
  _exit(EXIT_FAILURE);
}

static hipError_t record_with_exit_handler(hipEvent_t event, hipStream_t stream) {
  ht_fires_if(is_newcomer() && atexit(fail_now) == 0);
  return hipEventRecord(event, stream);
}

HT_FAULT(recorded_event_breaks_exit, "A process that has recorded an event fails as it exits.") {
  ht_hooks.on_hipEventRecord = record_with_exit_handler;
}

static hipError_t only_wait(void) {
  return ht_fires_on_success(true, hipDeviceSynchronize());
}

HT_FAULT(reset_only_waits, "hipDeviceReset waits for the device, and discards nothing.") {
  ht_hooks.on_hipDeviceReset = only_wait;
}

static hipError_t only_check_device(hipDevice_t device) {
  return ht_fires_on_success(true, hipDeviceGet(&(hipDevice_t){0}, device));
}

HT_FAULT(primary_context_outlives_reset, "hipDevicePrimaryCtxReset only checks its argument.") {
  ht_hooks.on_hipDevicePrimaryCtxReset = only_check_device;
}

static hipError_t reset_nothing(void) {
  const hipError_t status = hipDeviceReset();
  return ht_excuse(status == hipErrorNoDevice, status);
}

HT_FAULT(absent_device_is_reset, "hipDeviceReset succeeds where there is no device.") {
  ht_hooks.on_hipDeviceReset = reset_nothing;
}
