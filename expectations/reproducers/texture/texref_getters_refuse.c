// A texture reference gives back the mipmap settings that it was given, as the CUDA driver's does.
//   cc -D__HIP_PLATFORM_AMD__ texref_getters_refuse.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

int main(void) {
  textureReference texref = {0};
  if (hipTexRefSetMipmapLevelBias(&texref, 1) != hipSuccess) return 2;
  enum hipTextureFilterMode filter;
  float bias, lowest, highest;
  const hipError_t statuses[] = {hipTexRefGetMipmapFilterMode(&filter, &texref),
                                 hipTexRefGetMipmapLevelBias(&bias, &texref),
                                 hipTexRefGetMipmapLevelClamp(&lowest, &highest, &texref)};
  for (int i = 0; i < 3; i++)
    printf("getter %d returned %s\n", i + 1, hipGetErrorName(statuses[i]));
  return statuses[0] != hipSuccess || statuses[1] != hipSuccess || statuses[2] != hipSuccess;
}
