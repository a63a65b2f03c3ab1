// The functions that launch a kernel on one device.

// HIP's header declares the _spt forms outside the part that it exports.
#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>

// It is in hip_ext.h, which only C++ can include.
hipError_t hipExtModuleLaunchKernel(hipFunction_t f, uint32_t all_x, uint32_t all_y, uint32_t all_z,
                                    uint32_t block_x, uint32_t block_y, uint32_t block_z,
                                    size_t shared_bytes, hipStream_t stream_handle, void **args,
                                    void **extra, hipEvent_t start, hipEvent_t stop,
                                    uint32_t flags);
#pragma GCC visibility pop

#include "hiptest/reference/launch/launch.h"

hipError_t hipLaunchKernel(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                           void **args, size_t sharedMemBytes, hipStream_t stream_handle) {
  return API_CALL(launch_submit(
      launch_request(function_address, numBlocks, dimBlocks, sharedMemBytes, args, NULL),
      LAUNCH_PLAIN, stream_handle));
}

hipError_t hipLaunchCooperativeKernel(const void *f, dim3 grid, dim3 block, void **kernelParams,
                                      unsigned sharedMemBytes, hipStream_t stream_handle) {
  return API_CALL(launch_submit(launch_request(f, grid, block, sharedMemBytes, kernelParams, NULL),
                                LAUNCH_COOPERATIVE, stream_handle));
}

hipError_t hipLaunchCooperativeKernel_spt(const void *f, dim3 grid, dim3 block, void **kernelParams,
                                          uint32_t sharedMemBytes, hipStream_t hStream) {
  return hipLaunchCooperativeKernel(f, grid, block, kernelParams, sharedMemBytes,
                                    hStream ? hStream : hipStreamPerThread);
}

hipError_t hipModuleLaunchKernel(hipFunction_t f, unsigned gridDimX, unsigned gridDimY,
                                 unsigned gridDimZ, unsigned blockDimX, unsigned blockDimY,
                                 unsigned blockDimZ, unsigned sharedMemBytes,
                                 hipStream_t stream_handle, void **kernelParams, void **extra) {
  const dim3 grid = {gridDimX, gridDimY, gridDimZ}, block = {blockDimX, blockDimY, blockDimZ};
  return API_CALL(
      launch_function(launch_request(f, grid, block, sharedMemBytes, kernelParams, extra),
                      LAUNCH_PLAIN, stream_handle));
}

hipError_t hipModuleLaunchCooperativeKernel(hipFunction_t f, unsigned gridDimX, unsigned gridDimY,
                                            unsigned gridDimZ, unsigned blockDimX,
                                            unsigned blockDimY, unsigned blockDimZ,
                                            unsigned sharedMemBytes, hipStream_t stream_handle,
                                            void **kernelParams) {
  const dim3 grid = {gridDimX, gridDimY, gridDimZ}, block = {blockDimX, blockDimY, blockDimZ};
  return API_CALL(
      launch_function(launch_request(f, grid, block, sharedMemBytes, kernelParams, NULL),
                      LAUNCH_COOPERATIVE, stream_handle));
}

// The flags only allow a kernel to start early, so they are ignored.
static hipError_t launch_between(hipEvent_t start, hipKernelNodeParams request, hipStream_t handle,
                                 hipEvent_t stop) {
  TRY(API_CALL(launch_check(&request, LAUNCH_PLAIN, current_device())));
  if (start) TRY(hipEventRecord(start, handle));
  TRY(API_CALL(launch_submit(request, LAUNCH_PLAIN, handle)));
  return stop ? hipEventRecord(stop, handle) : hipSuccess;
}

hipError_t hipExtLaunchKernel(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                              void **args, size_t sharedMemBytes, hipStream_t stream_handle,
                              hipEvent_t start, hipEvent_t stop, int flags) {
  (void)flags;
  return launch_between(
      start, launch_request(function_address, numBlocks, dimBlocks, sharedMemBytes, args, NULL),
      stream_handle, stop);
}

// A partial block is not modelled, and makes a grid that is refused.
static unsigned whole_blocks(uint32_t threads, uint32_t block) {
  return block && threads % block == 0 ? threads / block : 0;
}

hipError_t hipExtModuleLaunchKernel(hipFunction_t f, uint32_t all_x, uint32_t all_y, uint32_t all_z,
                                    uint32_t block_x, uint32_t block_y, uint32_t block_z,
                                    size_t shared_bytes, hipStream_t stream_handle, void **args,
                                    void **extra, hipEvent_t start, hipEvent_t stop,
                                    uint32_t flags) {
  (void)flags;
  const dim3 block = {block_x, block_y, block_z};
  const dim3 grid = {whole_blocks(all_x, block_x), whole_blocks(all_y, block_y),
                     whole_blocks(all_z, block_z)};
  return launch_between(start, launch_request(f, grid, block, shared_bytes, args, extra),
                        stream_handle, stop);
}

#if HAS_LAUNCH_CONFIGS
// The other attributes change only a kernel's speed.
static launch_kind kind_of(const hipLaunchAttribute *attributes, unsigned count) {
  launch_kind kind = LAUNCH_PLAIN;
  for (unsigned i = 0; i < count; i++) {
    if (attributes[i].id != hipLaunchAttributeCooperative) continue;
    kind = attributes[i].val.cooperative ? LAUNCH_COOPERATIVE : LAUNCH_PLAIN;
  }
  return kind;
}

hipError_t hipLaunchKernelExC(const hipLaunchConfig_t *config, const void *f, void **args) {
  if (!config || (config->numAttrs && !config->attrs)) return API_CALL(hipErrorInvalidValue);
  return API_CALL(launch_submit(
      launch_request(f, config->gridDim, config->blockDim, config->dynamicSmemBytes, args, NULL),
      kind_of(config->attrs, config->numAttrs), config->stream));
}

hipError_t hipDrvLaunchKernelEx(const HIP_LAUNCH_CONFIG *config, hipFunction_t f, void **params,
                                void **extra) {
  if (!config || (config->numAttrs && !config->attrs)) return API_CALL(hipErrorInvalidValue);
  const dim3 grid = {config->gridDimX, config->gridDimY, config->gridDimZ};
  const dim3 block = {config->blockDimX, config->blockDimY, config->blockDimZ};
  return API_CALL(
      launch_function(launch_request(f, grid, block, config->sharedMemBytes, params, extra),
                      kind_of(config->attrs, config->numAttrs), config->hStream));
}
#endif
