#include "hiptest/reference/launch/launch.h"

#include <string.h>

#include "hiptest/reference/core/support.h"

static bool within(dim3 size, dim3 limit) {
  return size.x >= 1 && size.y >= 1 && size.z >= 1 && size.x <= limit.x && size.y <= limit.y &&
         size.z <= limit.z;
}

// HIP's header allows fewer than 2^32 threads along a dimension, which only x can reach.
static hipError_t check_shape(const kernel_entry *entry, const hipKernelNodeParams *request) {
  const dim3 grid = request->gridDim, block = request->blockDim;
  if (!within(grid, (dim3){MAX_GRID_WIDTH, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT}) ||
      !within(block, (dim3){MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH}) ||
      block.x * block.y * block.z > (unsigned)entry->max_threads ||
      (uint64_t)grid.x * block.x > UINT32_MAX) {
    return hipErrorInvalidConfiguration;
  }
  return request->sharedMemBytes <= (unsigned)entry->max_dynamic_shared ? hipSuccess
                                                                        : hipErrorInvalidValue;
}

// Returns null if the request does not hold that argument.
static const void *argument_at(const kernel_entry *entry, const hipKernelNodeParams *request,
                               size_t index) {
  if (request->kernelParams) return request->kernelParams[index];
  const char *buffer = NULL;
  const size_t *size = NULL;
  for (void **pair = request->extra; pair && *pair != HIP_LAUNCH_PARAM_END; pair += 2) {
    if (*pair == HIP_LAUNCH_PARAM_BUFFER_POINTER) {
      buffer = pair[1];
    } else if (*pair == HIP_LAUNCH_PARAM_BUFFER_SIZE) {
      size = pair[1];
    } else {
      return NULL;
    }
  }
  const kernel_parameter place = entry->parameters[index];
  // Only a kernel with a name has had its alignments told.
  if (index > 0 && !entry->name) return NULL;
  return buffer && size && place.offset + place.size <= *size ? buffer + place.offset : NULL;
}

static hipError_t check_request(const hipKernelNodeParams *request, kernel_entry **entry) {
  TRY(kernel_find(request->func, entry));
  TRY(check_shape(*entry, request));
  if (request->kernelParams && request->extra) return hipErrorInvalidValue;
  for (size_t i = 0; i < (*entry)->parameter_count; i++) {
    if (!argument_at(*entry, request, i)) return hipErrorInvalidValue;
  }
  return hipSuccess;
}

// The payload is a table of pointers, and then the values that they point to.
static void copy_arguments(operation *work, const kernel_entry *entry,
                           const hipKernelNodeParams *request) {
  size_t table_size = round_up(entry->parameter_count * sizeof(void *), PAYLOAD_ALIGNMENT);
  size_t size = table_size;
  for (size_t i = 0; i < entry->parameter_count; i++) {
    size += round_up(entry->parameters[i].size, PAYLOAD_ALIGNMENT);
  }
  void **table = operation_attach(work, size);
  char *next = (char *)table + table_size;
  for (size_t i = 0; i < entry->parameter_count; i++) {
    table[i] = memcpy(next, argument_at(entry, request, i), entry->parameters[i].size);
    next += round_up(entry->parameters[i].size, PAYLOAD_ALIGNMENT);
  }
  work->kernel.arguments = table;
}

hipError_t operation_for_kernel(const hipKernelNodeParams *request, operation *work) {
  kernel_entry *entry;
  TRY(check_request(request, &entry));
  *work = (operation){
      .kind = OPERATION_KERNEL,
      .kernel = {.kernel = entry->function,
                 .thunk = entry->thunk,
                 .grid = request->gridDim,
                 .block = request->blockDim,
                 .shared_bytes = request->sharedMemBytes,
                 .device = current_device()},
  };
  copy_arguments(work, entry, request);
  return hipSuccess;
}

hipError_t launch_check(const hipKernelNodeParams *request, launch_kind kind, int device) {
  kernel_entry *entry;
  TRY(check_request(request, &entry));
  if (entry->device != ANY_DEVICE && entry->device != device) return hipErrorInvalidHandle;
  const uint64_t blocks = (uint64_t)request->gridDim.x * request->gridDim.y * request->gridDim.z;
  return kind == LAUNCH_COOPERATIVE && blocks > COMPUTE_UNITS ? hipErrorCooperativeLaunchTooLarge
                                                              : hipSuccess;
}

hipError_t launch_submit(hipKernelNodeParams request, launch_kind kind, hipStream_t handle) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (queue->device != current_device()) return hipErrorInvalidHandle;
  const bool runs = !queue->capture;
  if (runs && runtime_settings.waits_before_launch) {
    stream_wait(queue);
    TRY(stream_for_work(handle, &queue));  // The wait gave up the lock.
  }
  TRY(launch_check(&request, kind, queue->device));
  operation work;
  TRY(operation_for_kernel(&request, &work));
  stream_submit(queue, work);
  if (runs && runtime_settings.waits_after_launch) stream_wait(queue);
  return hipSuccess;
}

hipError_t launch_function(hipKernelNodeParams request, launch_kind kind, hipStream_t handle) {
  TRY(check_function(request.func));
  const hipError_t status = launch_submit(request, kind, handle);
  return status == hipErrorInvalidConfiguration ? hipErrorInvalidValue : status;
}
