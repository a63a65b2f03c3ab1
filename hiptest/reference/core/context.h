// Contexts. Each holds a device's preferences, and all of a device's contexts share its memory.
#ifndef HIPTEST_REFERENCE_CORE_CONTEXT_H_
#define HIPTEST_REFERENCE_CORE_CONTEXT_H_

#include "hiptest/reference/core/runtime.h"

typedef struct ihipCtx_t {
  handle_kind handle;
  int device;
  bool is_active;
  unsigned flags;
  hipFuncCache_t cache;
  size_t stack_limit;  // Zero until it is set.
} context;

context *primary_context(int device);

// The top of the calling thread's stack, or else the primary context of its default device.
context *current_context(void);

hipError_t context_set_flags(context *changed, unsigned flags);

#endif  // HIPTEST_REFERENCE_CORE_CONTEXT_H_
