// The direction of a copy to an array must be one of the five, and hipErrorInvalidMemcpyDirection
// is among the call's statuses. Link it with -lcudart.
#include <hip/hip_runtime_api.h>
#include <stdio.h>

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

int main(void) {
  const hipChannelFormatDesc format = {32, 0, 0, 0, hipChannelFormatKindUnsigned};
  const unsigned host[8] = {0};
  hipArray_t array;
  if (hipMallocArray(&array, &format, 8, 0, 0)) return 2;
  const hipError_t status = hipMemcpyToArray(array, 0, 0, host, sizeof host, (hipMemcpyKind)7);
  printf("hipMemcpyToArray returned %d, and should return an error\n", (int)status);
  return status == hipSuccess;
}
