// Faults of variables, and the mutation in managed.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(kernel_has_own_copy_of_managed_variable,
                "A kernel adds to a copy of a managed variable that the host never sees.");

// The variable itself stays as it is, for the scenarios that follow.
static hipError_t read_with_dirty_tail(void *dst, const void *symbol, size_t size, size_t offset,
                                       hipMemcpyKind kind) {
  const hipError_t status = hipMemcpyFromSymbol(dst, symbol, size, offset, kind);
  if (status != hipSuccess || kind != hipMemcpyDeviceToHost) return status;
  unsigned char *bytes = dst;
  for (; size > 0 && ht_fires_if(bytes[size - 1] == 0); size--) bytes[size - 1] = 0xcd;
  return status;
}

HT_FAULT(variable_is_not_cleared,
         "The end of a variable, which has no initializer, reads as leftovers.") {
  ht_hooks.on_hipMemcpyFromSymbol = read_with_dirty_tail;
}
