// Objects that outlive their destruction, here until the scenario ends.
#include "hiptest/faults/kit/fault.h"

static void *kept[1024];
static atomic_size_t kept_count;

static bool keep(void *object) {
  if (!object) return false;
  const size_t slot = kept_count++;
  if (slot >= HT_COUNT(kept)) return false;
  kept[slot] = object;
  return ht_fires_if(true);
}

static void *take_kept(void) {
  if (kept_count > HT_COUNT(kept)) kept_count = HT_COUNT(kept);
  return kept_count ? kept[--kept_count] : NULL;
}

static hipError_t keep_event(hipEvent_t event) {
  return keep(event) ? hipSuccess : hipEventDestroy(event);
}

static void destroy_kept_events(void) {
  ht_hooks.on_hipEventDestroy = NULL;
  for (hipEvent_t event; (event = take_kept());) (void)hipEventDestroy(event);
}

HT_FAULT(destroyed_event_is_kept,
         "hipEventDestroy puts the event on a list that nothing empties.") {
  ht_hooks.on_hipEventDestroy = keep_event;
  ht_armed_fault.after = destroy_kept_events;
}

static hipError_t keep_mipmaps(hipMipmappedArray_t mipmaps) {
  return keep(mipmaps) ? hipSuccess : hipFreeMipmappedArray(mipmaps);
}

static void free_kept_mipmaps(void) {
  ht_hooks.on_hipFreeMipmappedArray = NULL;
  for (hipMipmappedArray_t mipmaps; (mipmaps = take_kept());) (void)hipFreeMipmappedArray(mipmaps);
}

HT_FAULT(destroyed_mipmaps_are_kept, "hipFreeMipmappedArray frees nothing.") {
  ht_hooks.on_hipFreeMipmappedArray = keep_mipmaps;
  ht_armed_fault.after = free_kept_mipmaps;
}

static hiprtcResult keep_program(hiprtcProgram *program) {
  return program && keep(*program) ? HIPRTC_SUCCESS : hiprtcDestroyProgram(program);
}

static void destroy_kept_programs(void) {
  ht_hooks.on_hiprtcDestroyProgram = NULL;
  for (hiprtcProgram program; (program = take_kept());) (void)hiprtcDestroyProgram(&program);
}

HT_FAULT(destroyed_program_is_kept,
         "hiprtcDestroyProgram leaves the program in a cache that only grows.") {
  ht_hooks.on_hiprtcDestroyProgram = keep_program;
  ht_armed_fault.after = destroy_kept_programs;
}
