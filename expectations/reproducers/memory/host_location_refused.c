// hipCpuDeviceId names the host as the place for managed memory (cudaMemAdvise and
// cudaMemPrefetchAsync in CUDA 12). HIP 7.2 on CUDA 13 refuses it.
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include host_location_refused.c
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  void *managed;
  if (hipMallocManaged(&managed, 4096, hipMemAttachGlobal)) return 2;
  const hipError_t advice =
      hipMemAdvise(managed, 4096, hipMemAdviseSetPreferredLocation, hipCpuDeviceId);
  const hipError_t prefetch = hipMemPrefetchAsync(managed, 4096, hipCpuDeviceId, NULL);
  if (hipDeviceSynchronize()) return 2;
  printf("the advice gave %d and the prefetch %d, and both should give 0\n", advice, prefetch);
  return advice != hipSuccess || prefetch != hipSuccess;
}
