// hipMemRangeAttributeAccessedBy lists the processors that hipMemAdviseSetAccessedBy has named
// (HIP's header). Here that is the host.
//   cc -D__HIP_PLATFORM_AMD__ accessed_by_host.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>

int main(void) {
  void *managed;
  int device;
  if (hipMallocManaged(&managed, 4096, hipMemAttachGlobal) ||
      hipMemAdvise(managed, 4096, hipMemAdviseSetAccessedBy, hipCpuDeviceId) ||
      hipMemRangeGetAttribute(&device, sizeof device, hipMemRangeAttributeAccessedBy, managed,
                              4096))
    return 2;
  printf("the range is accessed by %d, and should be by %d\n", device, hipCpuDeviceId);
  return device != hipCpuDeviceId;
}
