// Faults of finding a function by its name.
#include <string.h>

#include "hiptest/faults/kit/fault.h"

#define WRONG_LOOK_UP(fault, description, wrong_call)                                           \
  static hipError_t fault##_hook(const char *name, void **address, int version, uint64_t flags, \
                                 ht_address_finding *finding) {                                 \
    return wrong_call;                                                                          \
  }                                                                                             \
  HT_FAULT(fault, description) {                                                                \
    ht_hooks.on_hipGetProcAddress = fault##_hook;                                               \
  }

WRONG_LOOK_UP(look_up_tells_no_finding, "hipGetProcAddress leaves its optional result unwritten.",
              hipGetProcAddress(name, address, version, flags,
                                ht_fires_if(finding) ? NULL : finding))

WRONG_LOOK_UP(look_up_ignores_flags, "hipGetProcAddress never gives a per-thread form.",
              hipGetProcAddress(name, address, version, ht_fires_if(flags > 1) ? 0 : flags,
                                finding))

WRONG_LOOK_UP(look_up_misses_renamed, "hipGetProcAddress does not find what HIP 6 has renamed.",
              ht_fires_if(name &&strcmp(name, "hipGetDeviceProperties") == 0)
                  ? hipErrorInvalidValue
                  : hipGetProcAddress(name, address, version, flags, finding))

static hipError_t find_legacy_form(const char *name, void **address, unsigned long long flags,
                                   ht_entry_finding *finding) {
  return hipGetDriverEntryPoint(name, address, ht_fires_if(flags > 1) ? 0 : flags, finding);
}

HT_FAULT(entry_point_ignores_flags, "hipGetDriverEntryPoint never gives a per-thread form.") {
  ht_hooks.on_hipGetDriverEntryPoint = find_legacy_form;
}
