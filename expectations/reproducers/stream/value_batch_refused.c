// A batch may write a value (hipStreamBatchMemOp).
//   cc -D__HIP_PLATFORM_AMD__ value_batch_refused.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <hip/hip_version.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION >= 60400000
  void *device;
  hipStream_t stream;
  if (hipMalloc(&device, 4) || hipStreamCreate(&stream)) return 2;
  hipStreamBatchMemOpParams step = {
      .writeValue = {.operation = hipStreamMemOpWriteValue32, .address = (hipDeviceptr_t)device}};
  const hipError_t status = hipStreamBatchMemOp(stream, 1, &step, 0);
  printf("hipStreamBatchMemOp returned %d, and should return 0\n", (int)status);
  return status != hipSuccess;
#else
  puts("these headers are too old");
  return 2;
#endif
}
