// hipMemMap either maps the memory or gives an error (HIP's header). Here it cannot, because the
// range is mapped already.
//   cc -D__HIP_PLATFORM_AMD__ failed_map_succeeds.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <string.h>

int main(void) {
  hipMemAllocationProp properties;
  memset(&properties, 0, sizeof properties);
  properties.type = hipMemAllocationTypePinned;
  properties.location.type = hipMemLocationTypeDevice;
  size_t size;
  if (hipFree(NULL) ||
      hipMemGetAllocationGranularity(&size, &properties, hipMemAllocationGranularityMinimum))
    return 2;
  hipMemGenericAllocationHandle_t first, second;
  hipDeviceptr_t range;
  if (hipMemCreate(&first, size, &properties, 0) || hipMemCreate(&second, size, &properties, 0) ||
      hipMemAddressReserve(&range, size, 0, 0, 0) || hipMemMap(range, size, 0, first, 0))
    return 2;
  const hipError_t status = hipMemMap(range, size, 0, second, 0);
  printf("the second hipMemMap returned %d, and should return an error\n", (int)status);
  return status == hipSuccess;
}
