// A handle from hipMemRetainAllocationHandle keeps its memory until it is released too (CUDA's
// documentation of cuMemRetainAllocationHandle). Where it does not, this uses a freed object, and
// may also crash.
//   cc -D__HIP_PLATFORM_AMD__ retained_handle_is_freed.c -lamdhip64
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
  hipMemGenericAllocationHandle_t created, retained;
  hipDeviceptr_t range;
  if (hipMemCreate(&created, size, &properties, 0) || hipMemAddressReserve(&range, size, 0, 0, 0) ||
      hipMemMap(range, size, 0, created, 0) ||
      hipMemRetainAllocationHandle(&retained, (void *)range) || hipMemRelease(created) ||
      hipMemUnmap(range, size))
    return 2;
  const hipMemAccessDesc access = {properties.location, hipMemAccessFlagsProtReadWrite};
  hipError_t status = hipMemMap(range, size, 0, retained, 0);
  if (status == hipSuccess) status = hipMemSetAccess(range, size, &access, 1);
  printf("mapping the retained handle gave %d, and should give 0\n", (int)status);
  return status != hipSuccess;
}
