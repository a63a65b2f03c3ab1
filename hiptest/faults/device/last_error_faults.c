// Faults of the last error, and of the words for a status.
#include "hiptest/faults/kit/fault.h"

static hipError_t seen(hipError_t status) {
  ht_fires_if(status != hipSuccess);
  return status;
}

static hipError_t peek_and_clear(void) {
  return seen(hipGetLastError());
}

HT_FAULT(peeking_clears_last_error, "hipPeekAtLastError clears the error.") {
  ht_hooks.on_hipPeekAtLastError = peek_and_clear;
}

static hipError_t get_and_keep(void) {
  return seen(hipPeekAtLastError());
}

HT_FAULT(last_error_is_never_cleared, "hipGetLastError leaves the error.") {
  ht_hooks.on_hipGetLastError = get_and_keep;
}

// The error of the last hipSetDevice on any thread, until it is read.
static _Atomic hipError_t kept;

static hipError_t set_and_keep(int device) {
  return kept = hipSetDevice(device);
}

static hipError_t get_kept(void) {
  const hipError_t own = hipGetLastError(), status = atomic_exchange(&kept, hipSuccess);
  return status != hipSuccess && ht_fires_if(status != own) ? status : own;
}

HT_FAULT(device_error_is_global,
         "An error of hipSetDevice outlasts newer ones, and is seen by every thread.") {
  kept = hipSuccess;
  ht_hooks.on_hipSetDevice = set_and_keep;
  ht_hooks.on_hipGetLastError = get_kept;
}

static hipError_t wait_and_clear(void) {
  (void)seen(hipGetLastError());
  return hipDeviceSynchronize();
}

HT_FAULT(success_wipes_last_error, "hipDeviceSynchronize clears the last error.") {
  ht_hooks.on_hipDeviceSynchronize = wait_and_clear;
}

static hipError_t query_and_replace(hipStream_t stream) {
  const hipError_t status = hipStreamQuery(stream);
  if (status == hipErrorNotReady) kept = status;
  return status;
}

HT_FAULT(not_ready_is_last_error, "A stream that is not ready replaces the last error.") {
  kept = hipSuccess;
  ht_hooks.on_hipStreamQuery = query_and_replace;
  ht_hooks.on_hipGetLastError = get_kept;
}

static hipError_t give_last_failure(void) {
  const hipError_t status = hipExtGetLastError(), failure = hipGetLastError();
  return ht_fires_if(failure != status) ? failure : status;
}

HT_FAULT(last_status_is_last_error, "hipExtGetLastError has the rule of HIP 7's hipGetLastError.") {
  ht_hooks.on_hipExtGetLastError = give_last_failure;
}

static hipError_t forgotten(hipError_t code) {
  return ht_fires_if(code == hipErrorGraphExecUpdateFailure) ? hipErrorUnknown : code;
}

static const char *name_older(hipError_t code) {
  return hipGetErrorName(forgotten(code));
}

HT_FAULT(newer_status_has_no_name, "hipGetErrorName does not know one of the later statuses.") {
  ht_hooks.on_hipGetErrorName = name_older;
}

static hipError_t describe_older(hipError_t code, const char **text) {
  return hipDrvGetErrorString(forgotten(code), text);
}

HT_FAULT(newer_status_has_no_text,
         "hipDrvGetErrorString does not know one of the later statuses.") {
  ht_hooks.on_hipDrvGetErrorString = describe_older;
}
