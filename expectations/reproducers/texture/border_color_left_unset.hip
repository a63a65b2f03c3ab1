// hipTexObjectGetTextureDesc gives back the descriptor that the object was made with.
//   hipcc border_color_left_unset.hip -o border_color_left_unset    (on CUDA, add -lcuda)
#include <hip/hip_runtime.h>

#include <stdio.h>

int main() {
  const hipChannelFormatDesc format = {32, 0, 0, 0, hipChannelFormatKindFloat};
  hipArray_t array;
  if (hipMallocArray(&array, &format, 4, 4, hipArrayDefault) != hipSuccess) return 2;
  HIP_RESOURCE_DESC resource = {};
  resource.resType = HIP_RESOURCE_TYPE_ARRAY;
  resource.res.array.hArray = reinterpret_cast<decltype(resource.res.array.hArray)>(array);
  HIP_TEXTURE_DESC sampling = {}, got = {};
  sampling.addressMode[1] = HIP_TR_ADDRESS_MODE_BORDER;
  sampling.borderColor[0] = 0.25F;
  hipTextureObject_t object;
  if (hipTexObjectCreate(&object, &resource, &sampling, nullptr) != hipSuccess) return 2;
  if (hipTexObjectGetTextureDesc(&got, object) != hipSuccess) return 2;
  printf("the border's red is %g, and 0.25 is due\n", got.borderColor[0]);
  return got.borderColor[0] != 0.25F;
}
