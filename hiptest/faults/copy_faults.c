// Copies with a wrong extent or stride, and copies that are dropped or out of order.
#include "hiptest/faults/blind/hook.h"
#include "hiptest/faults/copy.h"
#include "hiptest/faults/order.h"

// `change` turns `copy` into what the faulty runtime does.
#define WRONG_COPY(name, description, change)  \
  static hipError_t name(ht_copy asked) {      \
    ht_copy copy = asked;                      \
    change;                                    \
    return ht_issue_copy_instead(asked, copy); \
  }                                            \
  HT_FAULT(name, description) {                \
    ht_hook_copies(name);                      \
  }

WRONG_COPY(copy_is_dropped, "A copy succeeds and does nothing.", copy.width = 0)
WRONG_COPY(copy_misses_last_column, "A copy leaves the last byte of each row.", copy.width--)
WRONG_COPY(copy_misses_last_row, "A 2D or 3D copy leaves its last row.",
           copy.height -= copy.dimensions > 1)
WRONG_COPY(copy_misses_last_slice, "A 3D copy leaves its last slice.",
           copy.depth -= copy.dimensions > 2)
WRONG_COPY(copy_writes_extra_row, "A 2D or 3D copy moves one row too many.",
           copy.height += copy.dimensions > 1)
WRONG_COPY(copy_reads_by_destination_pitch,
           "A copy steps through its source by the destination's pitch.",
           copy.src.pitch = copy.dst.pitch)

static hipError_t jump_queue(ht_copy copy) {
  if (!copy.is_async || ht_is_capturing(copy.stream)) return ht_issue_copy(copy);
  const ht_bypass bypass = ht_bypass_begin();
  copy.stream = bypass.stream;
  return ht_bypass_finish(bypass, ht_issue_copy(copy));
}

HT_FAULT(async_copy_jumps_queue, "An async copy does not wait for earlier work in its stream.") {
  ht_will_bypass();
  ht_hook_copies(jump_queue);
}

enum { MAX_PUT_OFF = 64 };
static hipMemcpy3DParms put_off[MAX_PUT_OFF];
static size_t put_off_count;

static bool no_kernel_can_reach(hipArray_t array, const void *ptr) {
  return array || ht_residence_of(ptr) == HT_IS_PAGEABLE;
}

// Only the host can tell that such a copy is late.
static hipError_t put_off_pageable_copy(const hipMemcpy3DParms *copy, hipStream_t stream) {
  if (!copy || put_off_count == MAX_PUT_OFF || ht_is_capturing(stream) ||
      (copy->dstArray && copy->srcArray) ||
      !no_kernel_can_reach(copy->dstArray, copy->dstPtr.ptr) ||
      !no_kernel_can_reach(copy->srcArray, copy->srcPtr.ptr))
    return hipMemcpy3DAsync(copy, stream);
  put_off[put_off_count++] = *copy;
  ht_fault_fired();
  return hipSuccess;
}

static hipError_t catch_up_and_synchronize(hipStream_t stream) {
  for (size_t i = 0; i < put_off_count; i++) (void)hipMemcpy3DAsync(&put_off[i], stream);
  put_off_count = 0;
  return hipStreamSynchronize(stream);
}

HT_FAULT(async_3d_copy_keeps_pageable_memory,
         "An async 3D copy still uses its pageable memory after it has returned.") {
  put_off_count = 0;
  ht_hooks.on_hipMemcpy3DAsync = put_off_pageable_copy;
  ht_hooks.on_hipStreamSynchronize = catch_up_and_synchronize;
}

HT_REPLACE(symbol_copy_refuses_default_direction, "hipMemcpyToSymbol refuses hipMemcpyDefault.",
           hipMemcpyToSymbol, const void *symbol, const void *src, size_t size, size_t offset,
           hipMemcpyKind kind) {
  return ht_fires_if(kind == hipMemcpyDefault) ? hipErrorInvalidMemcpyDirection
                                               : hipMemcpyToSymbol(symbol, src, size, offset, kind);
}
