// tex2DLayeredLod fetches from the level that it is given, and tex3DGrad from the one that the
// longer of its two gradients asks for (CUDA's guide, on texture functions).
//   hipcc fetch_ignores_level.hip -o fetch_ignores_level
#include <hip/hip_runtime.h>

#include <stdio.h>

__global__ void fetch([[maybe_unused]] hipTextureObject_t layers,
                      [[maybe_unused]] hipTextureObject_t volume, [[maybe_unused]] float *got) {
#if !__HIP_NO_IMAGE_SUPPORT
  got[0] = tex2DLayeredLod<float>(layers, 0.5F, 0.5F, 0, 1);
  got[1] =
      tex3DGrad<float>(volume, 0.5F, 0.5F, 0.5F, make_float4(1, 0, 0, 0), make_float4(0, 0, 0, 0));
#endif
}

// The texels of each of its two levels hold the level's number.
static bool make_texture(hipTextureObject_t *object, unsigned flags) {
  const hipChannelFormatDesc format = {32, 0, 0, 0, hipChannelFormatKindFloat};
  hipResourceDesc resource = {};
  resource.resType = hipResourceTypeMipmappedArray;
  hipMipmappedArray_t &mipmaps = resource.res.mipmap.mipmap;
  if (hipMallocMipmappedArray(&mipmaps, &format, {2, 2, 2}, 2, flags) != hipSuccess) return false;
  for (unsigned level = 0; level < 2; level++) {
    const size_t side = 2 - level;
    float texels[8];
    for (float &texel : texels) texel = level;
    hipMemcpy3DParms copy = {};
    copy.srcPtr = {texels, side * sizeof(float), side, side};
    copy.extent = {side, side, flags ? 2 : side};
    copy.kind = hipMemcpyHostToDevice;
    if (hipGetMipmappedArrayLevel(&copy.dstArray, mipmaps, level) != hipSuccess) return false;
    if (hipMemcpy3D(&copy) != hipSuccess) return false;
  }
  hipTextureDesc sampling = {};
  sampling.normalizedCoords = 1;
  sampling.maxMipmapLevelClamp = 1;
  return hipCreateTextureObject(object, &resource, &sampling, nullptr) == hipSuccess;
}

int main() {
  hipTextureObject_t layers, volume;
  float got[2], *device;
  if (!make_texture(&layers, hipArrayLayered) || !make_texture(&volume, 0)) return 2;
  if (hipMalloc(&device, sizeof got) != hipSuccess) return 2;
  hipLaunchKernelGGL(fetch, 1, 1, 0, 0, layers, volume, device);
  if (hipGetLastError() != hipSuccess) return 2;
  if (hipMemcpy(got, device, sizeof got, hipMemcpyDeviceToHost) != hipSuccess) return 2;
  printf("tex2DLayeredLod took level %g and tex3DGrad level %g, and 1 is due\n", got[0], got[1]);
  return got[0] != 1 || got[1] != 1;
}
