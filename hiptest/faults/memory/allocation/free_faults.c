// Frees that return a wrong status, keep the memory, or do not wait.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

static hipError_t freeing_null_is_refused(void *ptr) {
  return ht_fires_if(!ptr) ? hipErrorInvalidValue : hipFree(ptr);
}

HT_FAULT(freeing_null_is_refused, "hipFree of a null pointer is an error.") {
  ht_hooks.on_hipFree = freeing_null_is_refused;
}

static hipError_t freeing_interior_pointer_succeeds(void *ptr) {
  const bool is_interior = ptr && ht_offset_in_allocation(ptr);
  return ht_excuse(is_interior, hipFree(ptr));
}

HT_FAULT(freeing_interior_pointer_succeeds,
         "hipFree of a pointer inside an allocation reports success.") {
  ht_hooks.on_hipFree = freeing_interior_pointer_succeeds;
}

static hipError_t host_free_of_pageable_succeeds(void *ptr) {
  const bool is_pageable = ht_residence_of(ptr) == HT_IS_PAGEABLE;
  return ht_excuse(is_pageable, hipHostFree(ptr));
}

HT_FAULT(host_free_of_pageable_succeeds,
         "hipHostFree of memory that is not pinned reports success.") {
  ht_hooks.on_hipHostFree = host_free_of_pageable_succeeds;
}

// What a fault did not free. It is freed when the scenario is over.
enum { MAX_KEPT = 16 };
static void *kept[MAX_KEPT];
static atomic_int kept_count;

static bool keep(void *ptr) {
  const int slot = kept_count++;
  if (slot < MAX_KEPT) kept[slot] = ptr;
  return ht_fires_if(slot < MAX_KEPT);
}

static void free_kept(void) {
  for (int i = 0; i < kept_count && i < MAX_KEPT; i++) {
    (void)(ht_residence_of(kept[i]) == HT_IS_PINNED ? hipHostFree(kept[i]) : hipFree(kept[i]));
  }
  kept_count = 0;
}

static hipError_t leak(void *ptr) {
  return ptr && keep(ptr) ? hipSuccess : hipFree(ptr);
}

HT_FAULT(free_leaks, "hipFree returns at once, and keeps the memory.") {
  ht_hooks.on_hipFree = leak;
  ht_armed_fault.after = free_kept;
}

static bool is_freeable(void *ptr, ht_residence residence) {
  for (int i = 0; i < kept_count && i < MAX_KEPT; i++) {
    if (kept[i] == ptr) return false;
  }
  return ht_residence_of(ptr) == residence && !ht_offset_in_allocation(ptr);
}

static hipError_t leak_managed(void *ptr) {
  return is_freeable(ptr, HT_IS_MANAGED) && keep(ptr) ? hipDeviceSynchronize() : hipFree(ptr);
}

HT_FAULT(managed_free_leaks, "hipFree keeps managed memory.") {
  ht_hooks.on_hipFree = leak_managed;
  ht_armed_fault.after = free_kept;
}

static hipError_t leak_pinned(void *ptr) {
  return is_freeable(ptr, HT_IS_PINNED) && keep(ptr) ? hipDeviceSynchronize() : hipFreeHost(ptr);
}

HT_FAULT(old_host_free_leaks, "hipFreeHost keeps the memory.") {
  ht_hooks.on_hipFreeHost = leak_pinned;
  ht_armed_fault.after = free_kept;
}

static struct {
  void *dst;
  const void *src;
  hipEvent_t done;
} last_2d_copy;

static hipError_t note_2d_copy(void *dst, size_t dst_pitch, const void *src, size_t src_pitch,
                               size_t width, size_t height, hipMemcpyKind kind,
                               hipStream_t stream) {
  const hipError_t status =
      hipMemcpy2DAsync(dst, dst_pitch, src, src_pitch, width, height, kind, stream);
  if (status == hipSuccess && ht_is_busy(stream) &&
      hipEventRecord(last_2d_copy.done, stream) == hipSuccess) {
    last_2d_copy.dst = dst;
    last_2d_copy.src = src;
  }
  return status;
}

static hipError_t free_without_waiting(void *ptr) {
  const bool is_in_use = ptr && (ptr == last_2d_copy.dst || ptr == last_2d_copy.src) &&
                         hipEventQuery(last_2d_copy.done) == hipErrorNotReady;
  return is_in_use && is_freeable(ptr, HT_IS_DEVICE) && keep(ptr) ? hipSuccess : hipFree(ptr);
}

static void watch_2d_copies(void) {
  last_2d_copy.dst = NULL;
  last_2d_copy.src = NULL;
  if (!last_2d_copy.done) (void)hipEventCreateWithFlags(&last_2d_copy.done, hipEventDisableTiming);
}

HT_FAULT(free_overtakes_2d_copy, "hipFree returns while an async 2D copy still uses the memory.") {
  ht_hooks.on_hipMemcpy2DAsync = note_2d_copy;
  ht_hooks.on_hipFree = free_without_waiting;
  ht_armed_fault = (ht_fault_steps){watch_2d_copies, free_kept};
}
