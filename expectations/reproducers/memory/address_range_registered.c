// hipMemGetAddressRange gives the base of the allocation that holds an address (HIP's header). For
// registered memory it may also give hipErrorNotFound.
//   cc -D__HIP_PLATFORM_AMD__ address_range_registered.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
  void *host = aligned_alloc(4096, 8192), *device;
  hipDeviceptr_t base;
  size_t size;
  if (hipHostRegister(host, 8192, hipHostRegisterMapped) ||
      hipHostGetDevicePointer(&device, host, 0))
    return 2;
  const hipError_t status = hipMemGetAddressRange(&base, &size, (hipDeviceptr_t)device);
  if (status != hipSuccess) return status == hipErrorNotFound ? 0 : 2;
  printf("the base is %p, and should be %p\n", (void *)base, device);
  return (void *)base != device;
}
