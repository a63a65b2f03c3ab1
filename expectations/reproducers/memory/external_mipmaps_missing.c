// The library has the functions that HIP's header declares.
//   cc -D__HIP_PLATFORM_AMD__ external_mipmaps_missing.c -lamdhip64
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  int count;
  void *program = dlopen(NULL, RTLD_NOW);
  if (hipGetDeviceCount(&count) || !program) return 2;
  const void *found = dlsym(program, "hipExternalMemoryGetMappedMipmappedArray");
  printf("hipExternalMemoryGetMappedMipmappedArray is %s\n", found ? "there" : "missing");
  return !found;
}
