// A symbol copy that lies outside its variable is refused, as the runtime's own check of the bounds
// intends. Here the sum of the offset and the size wraps around, so the copy would start before the
// variable.
//   hipcc symbol_offset_wraps.hip
#include <hip/hip_runtime.h>
#include <stdint.h>
#include <stdio.h>

__device__ char variable[256];

int main() {
  char bytes[64];
  const hipError_t status = hipMemcpyFromSymbol(bytes, HIP_SYMBOL(variable), sizeof bytes,
                                                SIZE_MAX - 31, hipMemcpyDeviceToHost);
  printf("hipMemcpyFromSymbol returned %d, and should return an error\n", status);
  return status == hipSuccess;
}
