// Finding the runtime's own functions by name.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

// HIP's header declares the per-thread forms outside the part that it exports.
#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

#include "hiptest/reference/core/runtime.h"

#if HAS_PROC_ADDRESS
// Both kinds of look-up number their flags like this.
enum { DEFAULT_STREAM, LEGACY_STREAM, PER_THREAD_STREAM };

static void *own_function(const char *name, const char *suffix) {
  Dl_info place;
  char symbol[128];
  const int length = snprintf(symbol, sizeof symbol, "%s%s", name, suffix);
  if (length >= (int)sizeof symbol || strncmp(name, "hip", 3) != 0) return NULL;
  void *library = dladdr(&runtime_lock, &place) ? dlopen(place.dli_fname, RTLD_LAZY) : NULL;
  if (!library) return NULL;
  void *function = dlsym(library, symbol);
  dlclose(library);
  return function;
}

// Sets `is_missing` only if the arguments are valid. The loader has a lock of its own, so this does
// not hold the runtime's.
static hipError_t look_up(const char *name, void **address, int version, uint64_t flags,
                          int *is_missing) {
  TRY(API_CALL(hipSuccess));
  if (!name || !*name || !address || flags > PER_THREAD_STREAM) {
    return record_status(hipErrorInvalidValue);
  }
  *address = flags == PER_THREAD_STREAM ? own_function(name, "_spt") : NULL;
  if (!*address && version >= 600) *address = own_function(name, "R0600");
  if (!*address) *address = own_function(name, "");
  *is_missing = !*address;
  return record_status(*address ? hipSuccess : hipErrorInvalidValue);
}

hipError_t hipGetProcAddress(const char *symbol, void **pfn, int hipVersion, uint64_t flags,
                             hipDriverProcAddressQueryResult *symbolStatus) {
  int is_missing = -1;
  const hipError_t status = look_up(symbol, pfn, hipVersion, flags, &is_missing);
  if (symbolStatus && is_missing >= 0) {
    *symbolStatus =
        is_missing ? HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND : HIP_GET_PROC_ADDRESS_SUCCESS;
  }
  return status;
}
#endif

#if HAS_DRIVER_ENTRY_POINT
hipError_t hipGetDriverEntryPoint(const char *symbol, void **funcPtr, unsigned long long flags,
                                  hipDriverEntryPointQueryResult *status) {
  int is_missing = -1;
  const hipError_t result = look_up(symbol, funcPtr, HIP_VERSION / 100000, flags, &is_missing);
  if (status && is_missing >= 0) {
    *status = is_missing ? hipDriverEntryPointSymbolNotFound : hipDriverEntryPointSuccess;
  }
  return result;
}

hipError_t hipGetDriverEntryPoint_spt(const char *symbol, void **funcPtr, unsigned long long flags,
                                      hipDriverEntryPointQueryResult *status) {
  return hipGetDriverEntryPoint(symbol, funcPtr,
                                flags == DEFAULT_STREAM ? PER_THREAD_STREAM : flags, status);
}
#endif
