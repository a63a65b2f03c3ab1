// hipMemAddressReserve aligns the range as it is asked to (HIP's header).
//   cc -D__HIP_PLATFORM_AMD__ reserve_ignores_alignment.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdint.h>
#include <stdio.h>

enum { SIZE = 2 << 20, ALIGNMENT = 256 << 20 };

int main(void) {
  hipDeviceptr_t first, second;
  if (hipFree(NULL) || hipMemAddressReserve(&first, SIZE, ALIGNMENT, 0, 0) ||
      hipMemAddressReserve(&second, SIZE, ALIGNMENT, 0, 0))
    return 2;
  printf("the ranges start at %p and %p, and both should be multiples of %#x\n", (void *)first,
         (void *)second, ALIGNMENT);
  return ((uintptr_t)first | (uintptr_t)second) % ALIGNMENT != 0;
}
