// With hipMemcpyDefault the runtime finds a copy's direction from the addresses (HIP's header, on
// hipMemcpyKind). CUDA documents the same for symbols.
//   hipcc symbol_default_direction.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__device__ int variable;

int main() {
  int value = 7;
  const hipError_t to =
      hipMemcpyToSymbol(HIP_SYMBOL(variable), &value, sizeof value, 0, hipMemcpyDefault);
  const hipError_t from =
      hipMemcpyFromSymbol(&value, HIP_SYMBOL(variable), sizeof value, 0, hipMemcpyDefault);
  printf("hipMemcpyToSymbol returned %d and hipMemcpyFromSymbol %d, and both should return 0\n", to,
         from);
  return to != hipSuccess || from != hipSuccess;
}
