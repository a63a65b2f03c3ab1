// hipFree refuses a pointer that is invalid (HIP's header), as one into the middle of a block is.
//   cc -D__HIP_PLATFORM_AMD__ free_interior_pointer.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  char *block;
  if (hipMalloc((void **)&block, 8192)) return 2;
  const hipError_t status = hipFree(block + 512);
  printf("hipFree returned %d, and should return an error\n", (int)status);
  return status == hipSuccess;
}
