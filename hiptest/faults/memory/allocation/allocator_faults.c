// Allocations and registrations with a wrong result or status.
#include "hiptest/faults/kit/arena.h"
#include "hiptest/faults/kit/fault.h"

enum { ARENA_STEP = 256 };
static size_t arena_used;

static hipError_t allocate_short(void **ptr, size_t size) {
  if (!ptr || !ht_arena() || size < ARENA_STEP || size > HT_ARENA_BYTES - arena_used)
    return hipMalloc(ptr, size);
  *ptr = ht_arena() + arena_used;
  arena_used += size / ARENA_STEP * ARENA_STEP;
  return size % ARENA_STEP ? ht_fires(hipSuccess) : hipSuccess;
}

static hipError_t free_outside_arena(void *ptr) {
  return ht_is_in_arena(ptr) ? hipSuccess : hipFree(ptr);
}

HT_FAULT(malloc_rounds_size_down, "hipMalloc rounds a size down, so the next block overlaps it.") {
  arena_used = 0;
  ht_hooks.on_hipMalloc = allocate_short;
  ht_hooks.on_hipFree = free_outside_arena;
  ht_will_use_arena();
}

static hipError_t refuse_empty(void **ptr, size_t size) {
  return size ? hipMalloc(ptr, size) : ht_fires(hipErrorInvalidValue);
}

HT_FAULT(empty_malloc_is_refused, "hipMalloc of no bytes is an error.") {
  ht_hooks.on_hipMalloc = refuse_empty;
}

static hipError_t empty_malloc_leaves_pointer(void **ptr, size_t size) {
  return ht_fires_if(ptr && !size && *ptr) ? hipSuccess : hipMalloc(ptr, size);
}

HT_FAULT(empty_malloc_leaves_pointer, "hipMalloc of no bytes does not write its pointer.") {
  ht_hooks.on_hipMalloc = empty_malloc_leaves_pointer;
}

static hipError_t report_width_as_pitch(void **ptr, size_t *pitch, size_t width, size_t height) {
  const hipError_t status = hipMallocPitch(ptr, pitch, width, height);
  if (status != hipSuccess || *pitch == width) return status;
  *pitch = width;
  return ht_fires(status);
}

HT_FAULT(pitch_is_not_aligned, "hipMallocPitch gives the width as the pitch.") {
  ht_hooks.on_hipMallocPitch = report_width_as_pitch;
}
HT_FAULT_ALIAS(pitch_is_the_bare_width, pitch_is_not_aligned);

static hipError_t malloc3d_reports_pitch_as_width(hipPitchedPtr *pitched, hipExtent extent) {
  const hipError_t status = hipMalloc3D(pitched, extent);
  if (ht_fires_if(status == hipSuccess && pitched->ptr && pitched->xsize != pitched->pitch))
    pitched->xsize = pitched->pitch;
  return status;
}

HT_FAULT(malloc3d_reports_pitch_as_width, "hipMalloc3D gives the pitch as xsize.") {
  ht_hooks.on_hipMalloc3D = malloc3d_reports_pitch_as_width;
}

static hipError_t pitch_element_size_is_unchecked(hipDeviceptr_t *ptr, size_t *pitch, size_t width,
                                                  size_t height, unsigned element) {
  const bool is_valid = element == 4 || element == 8 || element == 16;
  return ht_fires_on_success(!is_valid,
                             hipMemAllocPitch(ptr, pitch, width, height, is_valid ? element : 4));
}

HT_FAULT(pitch_element_size_is_unchecked, "hipMemAllocPitch accepts any element size.") {
  ht_hooks.on_hipMemAllocPitch = pitch_element_size_is_unchecked;
}

static hipError_t managed_flags_are_unchecked(void **ptr, size_t size, unsigned flags) {
  const bool is_valid = flags == hipMemAttachGlobal || flags == hipMemAttachHost;
  return ht_fires_on_success(!is_valid,
                             hipMallocManaged(ptr, size, is_valid ? flags : hipMemAttachGlobal));
}

HT_FAULT(managed_flags_are_unchecked, "hipMallocManaged accepts any flags.") {
  ht_hooks.on_hipMallocManaged = managed_flags_are_unchecked;
}

static hipError_t host_malloc_forgets_write_combined(void **ptr, size_t size, unsigned flags) {
  return ht_fires_on_success(size && (flags & hipHostMallocWriteCombined),
                             hipHostMalloc(ptr, size, flags & ~hipHostMallocWriteCombined));
}

HT_FAULT(host_malloc_forgets_write_combined, "hipHostMalloc drops hipHostMallocWriteCombined.") {
  ht_hooks.on_hipHostMalloc = host_malloc_forgets_write_combined;
}

static hipError_t second_registration_succeeds(void *ptr, size_t size, unsigned flags) {
  const hipError_t status = hipHostRegister(ptr, size, flags);
  return ht_excuse(status == hipErrorHostMemoryAlreadyRegistered, status);
}

HT_FAULT(second_registration_succeeds, "Registering memory twice reports success.") {
  ht_hooks.on_hipHostRegister = second_registration_succeeds;
}

static hipError_t unaligned_registration_is_refused(void *ptr, size_t size, unsigned flags) {
  return ht_fires_if(size && (uintptr_t)ptr % 4) ? hipErrorInvalidValue
                                                 : hipHostRegister(ptr, size, flags);
}

HT_FAULT(unaligned_registration_is_refused,
         "hipHostRegister refuses memory that starts inside a word.") {
  ht_hooks.on_hipHostRegister = unaligned_registration_is_refused;
}

static hipError_t unregistering_stranger_is_invalid_value(void *ptr) {
  return ht_misreport(hipHostUnregister(ptr), hipErrorHostMemoryNotRegistered,
                      hipErrorInvalidValue);
}

HT_FAULT(unregistering_stranger_is_invalid_value,
         "hipHostUnregister reports unregistered memory as a bad value.") {
  ht_hooks.on_hipHostUnregister = unregistering_stranger_is_invalid_value;
}
