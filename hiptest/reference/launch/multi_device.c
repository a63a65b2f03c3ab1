// The functions that launch a kernel on each of several devices.
#include <string.h>

#include "hiptest/reference/launch/launch.h"

enum {
  NO_WAIT_BEFORE = hipCooperativeLaunchMultiDeviceNoPreSync,
  NO_WAIT_AFTER = hipCooperativeLaunchMultiDeviceNoPostSync,
};

typedef struct {
  hipKernelNodeParams request;
  stream *queue;
} device_launch;

static bool have_same_shape(const hipKernelNodeParams *left, const hipKernelNodeParams *right) {
  return memcmp(&left->gridDim, &right->gridDim, sizeof(dim3)) == 0 &&
         memcmp(&left->blockDim, &right->blockDim, sizeof(dim3)) == 0 &&
         left->sharedMemBytes == right->sharedMemBytes;
}

static hipError_t add_launch(device_launch *all, unsigned index, hipKernelNodeParams request,
                             launch_kind kind, hipStream_t handle) {
  if (!handle_is(handle, HANDLE_STREAM)) return hipErrorInvalidHandle;
  all[index].request = request;
  TRY(stream_for_work(handle, &all[index].queue));
  if (all[index].queue->capture) return hipErrorStreamCaptureUnsupported;
  for (unsigned i = 0; i < index; i++) {
    if (all[i].queue->device == all[index].queue->device) return hipErrorInvalidDevice;
    if (!have_same_shape(&all[i].request, &request)) return hipErrorInvalidValue;
  }
  return launch_check(&request, kind, all[index].queue->device);
}

// The host does the waiting, as it does in AMD's runtime.
static void wait_for_all(const device_launch *all, unsigned count) {
  for (unsigned i = 0; i < count; i++) stream_wait(all[i].queue);
}

static hipError_t submit_all(const device_launch *all, unsigned count, unsigned flags) {
  if (!(flags & NO_WAIT_BEFORE)) wait_for_all(all, count);
  for (unsigned i = 0; i < count; i++) {
    operation work;
    TRY(operation_for_kernel(&all[i].request, &work));
    work.kernel.device = all[i].queue->device;
    stream_submit(all[i].queue, work);
  }
  if (!(flags & NO_WAIT_AFTER)) wait_for_all(all, count);
  return hipSuccess;
}

static hipError_t check_list(const void *list, unsigned count, unsigned flags) {
  return list && count >= 1 && count <= (unsigned)runtime_settings.device_count &&
                 flags <= (NO_WAIT_BEFORE | NO_WAIT_AFTER)
             ? hipSuccess
             : hipErrorInvalidValue;
}

static hipError_t launch_kernels(const hipLaunchParams *list, unsigned count, unsigned flags,
                                 launch_kind kind) {
  TRY(check_list(list, count, flags));
  device_launch all[MAX_DEVICES];
  for (unsigned i = 0; i < count; i++) {
    const hipLaunchParams *each = &list[i];
    TRY(add_launch(all, i,
                   launch_request(each->func, each->gridDim, each->blockDim, each->sharedMem,
                                  each->args, NULL),
                   kind, each->stream));
  }
  return submit_all(all, count, flags);
}

hipError_t hipLaunchCooperativeKernelMultiDevice(hipLaunchParams *list, int numDevices,
                                                 unsigned flags) {
  return API_CALL(launch_kernels(list, (unsigned)numDevices, flags, LAUNCH_COOPERATIVE));
}

hipError_t hipExtLaunchMultiKernelMultiDevice(hipLaunchParams *list, int numDevices,
                                              unsigned flags) {
  return API_CALL(launch_kernels(list, (unsigned)numDevices, flags, LAUNCH_PLAIN));
}

static hipError_t launch_functions(const hipFunctionLaunchParams *list, unsigned count,
                                   unsigned flags) {
  TRY(check_list(list, count, flags));
  device_launch all[MAX_DEVICES];
  for (unsigned i = 0; i < count; i++) {
    const hipFunctionLaunchParams *each = &list[i];
    const dim3 grid = {each->gridDimX, each->gridDimY, each->gridDimZ};
    const dim3 block = {each->blockDimX, each->blockDimY, each->blockDimZ};
    TRY(check_function(each->function));
    TRY(add_launch(
        all, i,
        launch_request(each->function, grid, block, each->sharedMemBytes, each->kernelParams, NULL),
        LAUNCH_COOPERATIVE, each->hStream));
  }
  return submit_all(all, count, flags);
}

hipError_t hipModuleLaunchCooperativeKernelMultiDevice(hipFunctionLaunchParams *list,
                                                       unsigned numDevices, unsigned flags) {
  return API_CALL(launch_functions(list, numDevices, flags));
}
