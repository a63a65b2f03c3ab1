// Faults of the functions that tell a profiler a name or a device.
#include "hiptest/faults/kit/call.h"

HT_SKIPPED_CALL(null_stream_has_no_device_id, "hipGetStreamDeviceId gives -1 for the null stream.",
                hipGetStreamDeviceId, !stream, (hipError_t)-1)

static const char *name_by_low_bits(uint32_t id) {
  ht_fires_if(id > UINT16_MAX);
  return hipApiName((uint16_t)id);
}

HT_FAULT(function_number_has_16_bits, "hipApiName reads only 16 bits of its number.") {
  ht_hooks.on_hipApiName = name_by_low_bits;
}

static const char *cut_name(hipFunction_t kernel) {
  static char cut[16];
  const char *name = hipKernelNameRef(kernel);
  if (!ht_fires_if(name && strlen(name) >= sizeof cut)) return name;
  return memcpy(cut, name, sizeof cut - 1);
}

HT_FAULT(handle_name_is_cut, "hipKernelNameRef gives at most 15 letters.") {
  ht_hooks.on_hipKernelNameRef = cut_name;
}

static const char *name_first_kernel(const void *kernel, hipStream_t stream) {
  if (!ht_noted_on(NULL)) ht_note_on(NULL, (uintptr_t)kernel);
  const void *first = (const void *)ht_noted_on(NULL);
  return hipKernelNameRefByPtr(ht_fires_if(kernel && kernel != first) ? first : kernel, stream);
}

HT_FAULT(address_name_is_first_kernels, "hipKernelNameRefByPtr keeps its first answer.") {
  ht_hooks.on_hipKernelNameRefByPtr = name_first_kernel;
}
