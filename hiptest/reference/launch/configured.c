// The launch in three steps: hipConfigureCall, hipSetupArgument and hipLaunchByPtr.
#include <stdlib.h>
#include <string.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/launch.h"

enum { MAX_ARGUMENT_BYTES = 4096 };

typedef struct configured_call {
  dim3 grid, block;
  size_t shared_bytes;
  hipStream_t stream_handle;
  size_t size;
  char arguments[MAX_ARGUMENT_BYTES];
  struct configured_call *outer;
} configured_call;

// A stack, since working out an argument may launch another kernel.
static _Thread_local configured_call *innermost;

hipError_t hipConfigureCall(dim3 grid, dim3 block, size_t sharedMem, hipStream_t stream_handle) {
  TRY(API_CALL(hipSuccess));
  configured_call *call = new_zeroed(sizeof *call);
  *call = (configured_call){grid, block, sharedMem, stream_handle, .outer = innermost};
  innermost = call;
  return hipSuccess;
}

static hipError_t set_argument(const void *argument, size_t size, size_t offset) {
  if (!innermost) return hipErrorMissingConfiguration;
  if (!argument || size > MAX_ARGUMENT_BYTES || offset > MAX_ARGUMENT_BYTES - size)
    return hipErrorInvalidValue;
  memcpy(innermost->arguments + offset, argument, size);
  if (innermost->size < offset + size) innermost->size = offset + size;
  return hipSuccess;
}

hipError_t hipSetupArgument(const void *argument, size_t size, size_t offset) {
  return API_CALL(set_argument(argument, size, offset));
}

static hipError_t launch_innermost(const void *kernel) {
  configured_call *call = innermost;
  if (!call) return hipErrorMissingConfiguration;
  innermost = call->outer;
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, call->arguments, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                   &call->size, HIP_LAUNCH_PARAM_END};
  const hipError_t status = launch_submit(
      launch_request(kernel, call->grid, call->block, call->shared_bytes, NULL, extra),
      LAUNCH_PLAIN, call->stream_handle);
  free(call);
  return status;
}

hipError_t hipLaunchByPtr(const void *func) {
  return API_CALL(launch_innermost(func));
}
