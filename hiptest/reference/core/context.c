// Choosing a device, or a context of one.
#include "hiptest/reference/core/context.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"

enum { MAX_DEPTH = 16, API_VERSION = 4 };

static context primaries[MAX_DEVICES];

// The linker gold puts a thread-local variable among the dynamic symbols unless it is static.
static _Thread_local context *stack[MAX_DEPTH];
static _Thread_local int depth;
static _Thread_local int default_device;
static _Thread_local int chosen_device;  // That of the current context. It needs no lock.

context *primary_context(int device) {
  context *primary = &primaries[device];
  if (!handle_is(primary, HANDLE_CONTEXT)) handle_open(&primary->handle, HANDLE_CONTEXT);
  primary->device = device;
  return primary;
}

// Another thread may have destroyed the top one.
context *current_context(void) {
  const bool has_own = depth && handle_is(stack[depth - 1], HANDLE_CONTEXT);
  return has_own ? stack[depth - 1] : primary_context(chosen_device);
}

int current_device(void) {
  return chosen_device;
}

static hipError_t push(context *pushed) {
  if (!handle_is(pushed, HANDLE_CONTEXT)) return hipErrorInvalidContext;
  if (depth == MAX_DEPTH) return hipErrorOutOfMemory;
  stack[depth++] = pushed;
  pushed->is_active = true;
  chosen_device = pushed->device;
  return hipSuccess;
}

static hipError_t pop(hipCtx_t *popped) {
  if (!depth) return hipErrorInvalidContext;
  if (popped) *popped = stack[depth - 1];
  depth--;
  chosen_device = default_device;
  chosen_device = current_context()->device;
  return hipSuccess;
}

static hipError_t replace_top(context *replacement) {
  if (replacement && !handle_is(replacement, HANDLE_CONTEXT)) return hipErrorInvalidContext;
  if (depth) TRY(pop(NULL));
  return replacement ? push(replacement) : hipSuccess;
}

hipError_t hipCtxPushCurrent(hipCtx_t ctx) {
  return API_CALL(push(ctx));
}

hipError_t hipCtxPopCurrent(hipCtx_t *ctx) {
  return API_CALL(pop(ctx));
}

hipError_t hipCtxSetCurrent(hipCtx_t ctx) {
  return API_CALL(replace_top(ctx));
}

static hipError_t set_device(int device) {
  TRY(check_device(device));
  return replace_top(primary_context(device));
}

hipError_t hipSetDevice(int device) {
  return API_CALL(set_device(device));
}

static hipError_t get_device(int *device) {
  if (!device) return hipErrorInvalidValue;
  *device = current_device();
  return hipSuccess;
}

hipError_t hipGetDevice(int *device) {
  return API_CALL(get_device(device));
}

hipError_t hipCtxGetDevice(hipDevice_t *device) {
  return API_CALL(get_device(device));
}

#if HAS_VALID_DEVICES
static hipError_t set_valid_devices(const int *devices, int count) {
  if (count < 0 || count > runtime_settings.device_count || (count && !devices)) {
    return hipErrorInvalidValue;
  }
  for (int i = 0; i < count; i++) TRY(check_device(devices[i]));
  default_device = count ? devices[0] : 0;
  if (!depth) chosen_device = default_device;
  return hipSuccess;
}

hipError_t hipSetValidDevices(int *device_arr, int len) {
  return API_CALL(set_valid_devices(device_arr, len));
}
#endif

static hipError_t give_context(hipCtx_t *result, context *given) {
  if (!result) return hipErrorInvalidValue;
  *result = given;
  given->is_active = true;
  return hipSuccess;
}

hipError_t hipCtxGetCurrent(hipCtx_t *ctx) {
  return API_CALL(give_context(ctx, current_context()));
}

hipError_t context_set_flags(context *changed, unsigned flags) {
  const unsigned known = hipDeviceScheduleMask | hipDeviceMapHost | hipDeviceLmemResizeToMax;
  const unsigned schedules = flags & hipDeviceScheduleMask;
  if ((flags & ~known) || (schedules & (schedules - 1))) return hipErrorInvalidValue;
  changed->flags = flags;
  return hipSuccess;
}

static hipError_t create(hipCtx_t *result, unsigned flags, int device) {
  TRY(check_device(device));
  if (!result) return hipErrorInvalidValue;
  if (depth == MAX_DEPTH) return hipErrorOutOfMemory;
  context wanted = {.device = device};
  TRY(context_set_flags(&wanted, flags));
  *result = new_zeroed(sizeof wanted);
  **result = wanted;
  handle_open(&(*result)->handle, HANDLE_CONTEXT);
  return push(*result);
}

hipError_t hipCtxCreate(hipCtx_t *ctx, unsigned flags, hipDevice_t device) {
  return API_CALL(create(ctx, flags, device));
}

static hipError_t destroy(context *destroyed) {
  if (!handle_is(destroyed, HANDLE_CONTEXT)) return hipErrorInvalidValue;
  if (destroyed == &primaries[destroyed->device]) return hipErrorInvalidContext;
  if (destroyed == current_context()) TRY(pop(NULL));
  handle_close(&destroyed->handle);
  free(destroyed);
  return hipSuccess;
}

hipError_t hipCtxDestroy(hipCtx_t ctx) {
  return API_CALL(destroy(ctx));
}

static hipError_t get_api_version(hipCtx_t asked, api_version *version) {
  if (asked && !handle_is(asked, HANDLE_CONTEXT)) return hipErrorInvalidContext;
  if (!version) return hipErrorInvalidValue;
  *version = API_VERSION;
  return hipSuccess;
}

hipError_t hipCtxGetApiVersion(hipCtx_t ctx, api_version *apiVersion) {
  return API_CALL(get_api_version(ctx, apiVersion));
}

hipError_t hipCtxSynchronize(void) {
  return hipDeviceSynchronize();
}

static hipError_t device_of(hipCtx_t asked, int *device) {
  if (!handle_is(asked, HANDLE_CONTEXT)) return hipErrorInvalidContext;
  *device = asked->device;
  return hipSuccess;
}

hipError_t hipCtxEnablePeerAccess(hipCtx_t peerCtx, unsigned flags) {
  int peer = 0;
  TRY(API_CALL(device_of(peerCtx, &peer)));
  return hipDeviceEnablePeerAccess(peer, flags);
}

hipError_t hipCtxDisablePeerAccess(hipCtx_t peerCtx) {
  int peer = 0;
  TRY(API_CALL(device_of(peerCtx, &peer)));
  return hipDeviceDisablePeerAccess(peer);
}

static hipError_t retain_primary(hipCtx_t *result, int device) {
  TRY(check_device(device));
  return give_context(result, primary_context(device));
}

hipError_t hipDevicePrimaryCtxRetain(hipCtx_t *pctx, hipDevice_t dev) {
  return API_CALL(retain_primary(pctx, dev));
}

// As on AMD's platform, the primary context outlives its last reference.
hipError_t hipDevicePrimaryCtxRelease(hipDevice_t dev) {
  return API_CALL(check_device(dev));
}

static hipError_t get_primary_state(int device, unsigned *flags, int *is_active) {
  TRY(check_device(device));
  if (!flags || !is_active) return hipErrorInvalidValue;
  *flags = primary_context(device)->flags;
  *is_active = primary_context(device)->is_active;
  return hipSuccess;
}

hipError_t hipDevicePrimaryCtxGetState(hipDevice_t dev, unsigned *flags, int *active) {
  return API_CALL(get_primary_state(dev, flags, active));
}

static hipError_t set_primary_flags(int device, unsigned flags) {
  TRY(check_device(device));
  return context_set_flags(primary_context(device), flags);
}

hipError_t hipDevicePrimaryCtxSetFlags(hipDevice_t dev, unsigned flags) {
  return API_CALL(set_primary_flags(dev, flags));
}
