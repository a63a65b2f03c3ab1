// Three queries that HIP 5.7 on CUDA answers wrongly. Link it with -lcudart -lcuda.
#include <hip/hip_runtime_api.h>
#include <stdio.h>

static int wrong(const char *what, int actual, int expected) {
  printf("%s: %d, and should be %d\n", what, actual, expected);
  return actual != expected;
}

int main(void) {
  void *managed, *device;
  hipPointerAttribute_t attributes;
  unsigned type;
  if (hipMallocManaged(&managed, 4096, hipMemAttachGlobal) || hipMalloc(&device, 4096) ||
      hipPointerGetAttributes(&attributes, managed) ||
      hipPointerGetAttribute(&type, HIP_POINTER_ATTRIBUTE_MEMORY_TYPE, (hipDeviceptr_t)device)) {
    return 2;
  }

  const hipMemAllocationProp asked = {.type = hipMemAllocationTypePinned,
                                      .location.type = hipMemLocationTypeDevice};
  hipMemAllocationProp got = {0};
  hipMemGenericAllocationHandle_t memory;
  size_t size;
  if (hipMemGetAllocationGranularity(&size, &asked, hipMemAllocationGranularityMinimum) ||
      hipMemCreate(&memory, size, &asked, 0) ||
      hipMemGetAllocationPropertiesFromHandle(&got, memory)) {
    return 2;
  }
  return wrong("isManaged of managed memory", attributes.isManaged, 1) |
         wrong("the type of device memory", (int)type, hipMemoryTypeDevice) |
         wrong("the type of physical memory", got.type, hipMemAllocationTypePinned);
}
