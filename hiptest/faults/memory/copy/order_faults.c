// Copies that run too early or too late, or that block.
#include "hiptest/faults/kit/copy.h"
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t jump_queue(ht_copy copy) {
  const bool is_queued = copy.is_async && !ht_is_capturing(copy.stream);
  return is_queued ? ht_issue_copy_at_once(copy) : ht_issue_copy(copy);
}

HT_FAULT(async_copy_jumps_queue, "An async copy does not wait for earlier work in its stream.") {
  ht_will_bypass();
  ht_hook_copies(jump_queue);
}

// Where `when` holds of `copy`, it runs at once, ahead of its stream.
#define EARLY_COPY(name, description, when)                                       \
  static hipError_t name(ht_copy copy) {                                          \
    const bool is_early = copy.is_async && ht_copy_is_in_buffers(copy) && (when); \
    return is_early ? ht_issue_copy_at_once(copy) : ht_issue_copy(copy);          \
  }                                                                               \
  HT_FAULT(name, description) {                                                   \
    ht_will_bypass();                                                             \
    ht_hook_copies(name);                                                         \
  }

EARLY_COPY(small_pinned_upload_jumps_queue,
           "An async upload of 256 pinned bytes or fewer is done at once.",
           copy.dimensions == 1 && copy.width <= 256 &&
               ht_copy_goes(copy, HT_IS_PINNED, HT_IS_DEVICE) && ht_is_busy(copy.stream))
EARLY_COPY(pinned_to_pinned_copy_jumps_queue,
           "An async copy between pinned buffers is done at once.",
           ht_copy_goes(copy, HT_IS_PINNED, HT_IS_PINNED) && ht_is_busy(copy.stream))
EARLY_COPY(per_thread_box_copy_jumps_queue,
           "A 3D copy on the per-thread stream goes to another stream.",
           copy.dimensions == 3 && copy.stream == hipStreamPerThread && ht_is_busy(copy.stream))
EARLY_COPY(captured_2d_download_runs_at_once,
           "A captured 2D download runs at once, and leaves no node.",
           copy.dimensions == 2 && ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_PINNED) &&
               ht_is_capturing(copy.stream))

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

static hipError_t async_device_box_copy_blocks(ht_copy copy) {
  if (ht_fires_if(copy.is_async && copy.depth > 1 &&
                  ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_DEVICE) && ht_is_busy(copy.stream))) {
    (void)hipStreamSynchronize(copy.stream);
  }
  return ht_issue_copy(copy);
}

HT_FAULT(async_device_box_copy_blocks,
         "An async 3D copy between device buffers waits for its stream.") {
  ht_hook_copies(async_device_box_copy_blocks);
}

static hipError_t copy_with_stream_returns_early(void *dst, const void *src, size_t size,
                                                 hipMemcpyKind kind, hipStream_t stream) {
  if (ht_residence_of(dst) != HT_IS_PINNED)
    return hipMemcpyWithStream(dst, src, size, kind, stream);
  const hipError_t status = hipMemcpyAsync(dst, src, size, kind, stream);
  return ht_fires_on_success(ht_is_busy(stream), status);
}

HT_FAULT(copy_with_stream_returns_early, "hipMemcpyWithStream does not wait for its download.") {
  ht_hooks.on_hipMemcpyWithStream = copy_with_stream_returns_early;
}
