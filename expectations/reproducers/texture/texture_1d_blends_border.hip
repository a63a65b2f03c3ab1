// At a texel's centre the linear filter gives that texel (CUDA's guide, "Texture Fetching").
//   hipcc texture_1d_blends_border.hip -o texture_1d_blends_border
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void fetch([[maybe_unused]] hipTextureObject_t object, [[maybe_unused]] float *got) {
#if !__HIP_NO_IMAGE_SUPPORT
  *got = tex1D<float>(object, 0.5F);
#endif
}

int main() {
  const hipChannelFormatDesc format = {32, 0, 0, 0, hipChannelFormatKindFloat};
  const float texel = 8;
  hipTextureDesc sampling = {};
  sampling.filterMode = hipFilterModeLinear;
  for (auto &mode : sampling.addressMode) mode = hipAddressModeBorder;
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  hipArray_t &array = resource.res.array.array;
  hipTextureObject_t object;
  float got, *device;
  if (hipMallocArray(&array, &format, 1, 0, hipArrayDefault) != hipSuccess ||
      hipMemcpy2DToArray(array, 0, 0, &texel, 4, 4, 1, hipMemcpyHostToDevice) != hipSuccess ||
      hipCreateTextureObject(&object, &resource, &sampling, nullptr) != hipSuccess ||
      hipMalloc(&device, sizeof got) != hipSuccess) {
    return 2;
  }
  hipLaunchKernelGGL(fetch, 1, 1, 0, 0, object, device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(&got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  printf("the fetch gave %g, and 8 is due\n", got);
  return got != 8;
}
