// A runtime that loads kernels lazily waits for the device at a kernel's first launch, which would
// block the host behind a gate. So every kernel is known, and is loaded before a gate closes.
#ifndef HIPTEST_COMMON_PRELOAD_H_
#define HIPTEST_COMMON_PRELOAD_H_

#include "hiptest/common/scenario.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ht_kernel_entry {
  const void *kernel;
  struct ht_kernel_entry *older;
  // For traces and reproducers. The first two are mangled names of types.
  const char *named_by;
  const char *type;
  const char *source;
  const unsigned short *parameter_sizes;  // Ends with 0.
} ht_kernel_entry;

// The entry's library must stay loaded.
void ht_kernel_enrol(ht_kernel_entry *entry);

// Loads, on the current device, the kernels that are new since the last call.
void ht_preload_kernels(ht_test *t);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_COMMON_PRELOAD_H_
