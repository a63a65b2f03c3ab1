// With hipReadModeElementType, a view of bytes gives integers (cudaCreateTextureObject).
//   hipcc view_ignores_read_mode.hip -o view_ignores_read_mode
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void fetch([[maybe_unused]] hipTextureObject_t object, [[maybe_unused]] float *got) {
#if !__HIP_NO_IMAGE_SUPPORT
  *got = tex2D<uchar4>(object, 0.5F, 0.5F).x;
#endif
}

int main() {
  const hipChannelFormatDesc format = {16, 16, 0, 0, hipChannelFormatKindFloat};
  const unsigned texel = 0x3c003c27;
  hipTextureDesc sampling = {};
  sampling.readMode = hipReadModeElementType;
  hipResourceViewDesc view = {};
  view.format = hipResViewFormatUnsignedChar4;
  view.width = view.height = 1;
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  hipArray_t &array = resource.res.array.array;
  hipTextureObject_t object;
  float got, *device;
  if (hipMallocArray(&array, &format, 1, 1, hipArrayDefault) != hipSuccess ||
      hipMemcpy2DToArray(array, 0, 0, &texel, 4, 4, 1, hipMemcpyHostToDevice) != hipSuccess ||
      hipCreateTextureObject(&object, &resource, &sampling, &view) != hipSuccess ||
      hipMalloc(&device, sizeof got) != hipSuccess) {
    return 2;
  }
  hipLaunchKernelGGL(fetch, 1, 1, 0, 0, object, device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(&got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  printf("the fetch gave %g, and 39 is due\n", got);
  return got != 39;
}
