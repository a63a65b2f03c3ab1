// The table of kernels, and hipLaunchKernel.
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/kernel_abi.h"
#include "hiptest/reference/stream/stream.h"

typedef struct {
  uintptr_t address;
  hipReferenceFunction kernel;
  hipReferenceThunk thunk;
  size_t argument_count;
  size_t argument_sizes[];
} kernel_entry;

static void *kernels;

static int compare_kernels(const void *left, const void *right) {
  uintptr_t left_address = ((const kernel_entry *)left)->address;
  uintptr_t right_address = ((const kernel_entry *)right)->address;
  return (left_address > right_address) - (left_address < right_address);
}

// The newest entry wins: a library may be loaded where an unloaded one was.
void hipReferenceAddKernel(hipReferenceFunction kernel, hipReferenceThunk thunk,
                           size_t argument_count, const size_t *argument_sizes) {
  kernel_entry *entry = new_zeroed(sizeof *entry + argument_count * sizeof(size_t));
  *entry = (kernel_entry){(uintptr_t)kernel, kernel, thunk, argument_count};
  for (size_t i = 0; i < argument_count; i++) entry->argument_sizes[i] = argument_sizes[i];
  pthread_mutex_lock(&runtime_lock);
  kernel_entry **slot = must_have(tsearch(entry, &kernels, compare_kernels));
  if (*slot != entry) {
    free(*slot);
    *slot = entry;
  }
  pthread_mutex_unlock(&runtime_lock);
}

static const kernel_entry *find_kernel(const void *address) {
  kernel_entry key = {.address = (uintptr_t)address};
  kernel_entry **slot = tfind(&key, &kernels, compare_kernels);
  return slot ? *slot : NULL;
}

static bool within(dim3 size, dim3 limit) {
  return size.x >= 1 && size.y >= 1 && size.z >= 1 && size.x <= limit.x && size.y <= limit.y &&
         size.z <= limit.z;
}

static hipError_t check_shape(dim3 grid, dim3 block, size_t shared_bytes) {
  if (!within(grid, (dim3){MAX_GRID_WIDTH, MAX_GRID_HEIGHT, MAX_GRID_HEIGHT}) ||
      !within(block, (dim3){MAX_BLOCK_THREADS, MAX_BLOCK_THREADS, MAX_BLOCK_DEPTH}) ||
      block.x * block.y * block.z > MAX_BLOCK_THREADS) {
    return hipErrorInvalidConfiguration;
  }
  return shared_bytes <= MAX_SHARED_BYTES ? hipSuccess : hipErrorInvalidValue;
}

// The payload is a table of pointers, and then the values that they point to.
static void copy_arguments(operation *work, const kernel_entry *entry, void *const *arguments) {
  size_t table_size = round_up(entry->argument_count * sizeof(void *), PAYLOAD_ALIGNMENT);
  size_t size = table_size;
  for (size_t i = 0; i < entry->argument_count; i++) {
    size += round_up(entry->argument_sizes[i], PAYLOAD_ALIGNMENT);
  }
  void **table = operation_attach(work, size);
  char *next = (char *)table + table_size;
  for (size_t i = 0; i < entry->argument_count; i++) {
    table[i] = memcpy(next, arguments[i], entry->argument_sizes[i]);
    next += round_up(entry->argument_sizes[i], PAYLOAD_ALIGNMENT);
  }
  work->kernel.arguments = table;
}

hipError_t operation_for_kernel(const hipKernelNodeParams *request, operation *work) {
  const kernel_entry *entry = find_kernel(request->func);
  if (!entry) return hipErrorInvalidDeviceFunction;
  TRY(check_shape(request->gridDim, request->blockDim, request->sharedMemBytes));
  for (size_t i = 0; i < entry->argument_count; i++) {
    if (!request->kernelParams || !request->kernelParams[i]) return hipErrorInvalidValue;
  }
  *work = (operation){
      .kind = OPERATION_KERNEL,
      .kernel = {.kernel = entry->kernel,
                 .thunk = entry->thunk,
                 .grid = request->gridDim,
                 .block = request->blockDim,
                 .shared_bytes = request->sharedMemBytes,
                 .device = current_device()},
  };
  copy_arguments(work, entry, request->kernelParams);
  return hipSuccess;
}

static hipError_t launch(const hipKernelNodeParams *request, hipStream_t handle) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (queue->device != current_device()) return hipErrorInvalidHandle;
  const bool runs = !queue->capture;
  if (runs && runtime_settings.waits_before_launch) {
    stream_wait(queue);
    TRY(stream_for_work(handle, &queue));  // The wait gave up the lock.
  }
  operation work;
  TRY(operation_for_kernel(request, &work));
  stream_submit(queue, work);
  if (runs && runtime_settings.waits_after_launch) stream_wait(queue);
  return hipSuccess;
}

hipError_t hipLaunchKernel(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                           void **args, size_t sharedMemBytes, hipStream_t stream_handle) {
  if (sharedMemBytes > MAX_SHARED_BYTES) return API_CALL(hipErrorInvalidValue);
  hipKernelNodeParams request = {.func = (void *)function_address,
                                 .gridDim = numBlocks,
                                 .blockDim = dimBlocks,
                                 .kernelParams = args,
                                 .sharedMemBytes = (unsigned)sharedMemBytes};
  return API_CALL(launch(&request, stream_handle));
}

static hipError_t get_attributes(hipFuncAttributes *attributes, const void *kernel) {
  if (!attributes) return hipErrorInvalidValue;
  if (!find_kernel(kernel)) return hipErrorInvalidDeviceFunction;
  *attributes = (hipFuncAttributes){.maxDynamicSharedSizeBytes = MAX_SHARED_BYTES,
                                    .maxThreadsPerBlock = MAX_BLOCK_THREADS};
  return hipSuccess;
}

hipError_t hipFuncGetAttributes(hipFuncAttributes *attributes, const void *func) {
  return API_CALL(get_attributes(attributes, func));
}
