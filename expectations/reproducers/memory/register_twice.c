// Registering memory that is registered already gives hipErrorHostMemoryAlreadyRegistered (HIP's
// reference of error codes).
//   cc -D__HIP_PLATFORM_AMD__ register_twice.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  void *host = aligned_alloc(4096, 8192);
  if (hipHostRegister(host, 8192, 0)) return 2;
  const hipError_t status = hipHostRegister(host, 8192, 0);
  printf("the second hipHostRegister returned %d, and should return %d\n", (int)status,
         (int)hipErrorHostMemoryAlreadyRegistered);
  return status != hipErrorHostMemoryAlreadyRegistered;
}
