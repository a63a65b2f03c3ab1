// A batch that is refused says which of its copies was bad (cudaMemcpy3DBatchAsync in CUDA 12.9).
//   cc -D__HIP_PLATFORM_NVIDIA__ batch_3d_names_no_copy.c -lcudart
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION >= 70100000
  enum { COUNT = 3, BAD = 1, SIZE = 64 };
  char *dst, *src;
  hipStream_t stream;
  if (hipMalloc((void **)&dst, (size_t)COUNT * SIZE) ||
      hipMalloc((void **)&src, (size_t)COUNT * SIZE) || hipStreamCreate(&stream))
    return 2;
  hipMemcpy3DBatchOp copies[COUNT];
  for (size_t i = 0; i < COUNT; i++)
    copies[i] =
        (hipMemcpy3DBatchOp){.src = {hipMemcpyOperandTypePointer, .op.ptr.ptr = src + i * SIZE},
                             .dst = {hipMemcpyOperandTypePointer, .op.ptr.ptr = dst + i * SIZE},
                             .extent = {SIZE / 2, 2, 1},
                             .srcAccessOrder = hipMemcpySrcAccessOrderStream};
  copies[BAD].src.op.ptr.ptr = NULL;
  size_t failed = COUNT;
  if (hipMemcpy3DBatchAsync(COUNT, copies, &failed, 0, stream) != hipErrorInvalidValue ||
      hipStreamSynchronize(stream))
    return 2;
  printf("failIdx is %zu, and should be %d\n", failed, BAD);
  return failed != BAD;
#else
  puts("these headers are too old");
  return 2;
#endif
}
