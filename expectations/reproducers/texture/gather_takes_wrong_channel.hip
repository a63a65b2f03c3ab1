// The last argument of tex2Dgather chooses x, y, z or w by 0, 1, 2 or 3 (CUDA's guide).
//   hipcc gather_takes_wrong_channel.hip -o gather_takes_wrong_channel
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void gather([[maybe_unused]] hipTextureObject_t object, [[maybe_unused]] float *got) {
#if !__HIP_NO_IMAGE_SUPPORT
  got[threadIdx.x] = tex2Dgather<float4>(object, 1, 1, threadIdx.x).x;
#endif
}

int main() {
  const hipChannelFormatDesc format = {32, 32, 32, 32, hipChannelFormatKindFloat};
  const float texels[2][8] = {{0, 1, 2, 3, 0, 1, 2, 3}, {0, 1, 2, 3, 0, 1, 2, 3}};
  const size_t row = sizeof texels[0];
  const hipTextureDesc sampling = {};
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeArray;
  hipArray_t &array = resource.res.array.array;
  hipTextureObject_t object;
  float got[4], *device;
  if (hipMallocArray(&array, &format, 2, 2, hipArrayTextureGather) != hipSuccess ||
      hipMemcpy2DToArray(array, 0, 0, texels, row, row, 2, hipMemcpyHostToDevice) != hipSuccess ||
      hipCreateTextureObject(&object, &resource, &sampling, nullptr) != hipSuccess ||
      hipMalloc(&device, sizeof got) != hipSuccess) {
    return 2;
  }
  hipLaunchKernelGGL(gather, 1, 4, 0, 0, object, device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  bool is_wrong = false;
  for (int i = 0; i < 4; i++) {
    printf("channel %d gave that of number %g\n", i, got[i]);
    is_wrong |= got[i] != texels[0][i];
  }
  return is_wrong;
}
