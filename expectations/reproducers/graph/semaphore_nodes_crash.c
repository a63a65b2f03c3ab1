// A function for semaphore nodes refuses a null node.
//   cc -D__HIP_PLATFORM_AMD__ semaphore_nodes_crash.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
#if HIP_VERSION < 50700000
  return 2;
#else
  hipExternalSemaphoreWaitNodeParams wait;
  const hipError_t status = hipGraphExternalSemaphoresWaitNodeGetParams(NULL, &wait);
  printf("the call gives %s, and should give hipErrorInvalidValue\n", hipGetErrorName(status));
  return status != hipErrorInvalidValue;
#endif
}
