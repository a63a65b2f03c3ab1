// The context that driver-style nodes take. It only names a device.
#include "hiptest/reference/core/runtime.h"

static hipError_t get_context(hipCtx_t *result) {
  static char contexts[MAX_DEVICES];
  if (!result) return hipErrorInvalidValue;
  *result = (hipCtx_t)&contexts[current_device()];
  return hipSuccess;
}

hipError_t hipCtxGetCurrent(hipCtx_t *ctx) {
  return API_CALL(get_context(ctx));
}
