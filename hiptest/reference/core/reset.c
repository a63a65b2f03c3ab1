// Resetting a device. Its streams and events stay behind, since no program may use them again.
#include "hiptest/reference/core/context.h"
#include "hiptest/reference/memory/allocation.h"
#include "hiptest/reference/stream/stream.h"

// As in CUDA, what came from a pool or is mapped by hand outlives a reset.
static bool belongs_to(const allocation *memory, int device) {
  const bool is_linear = memory->kind != MEMORY_ARRAY;
  const bool is_plain = memory->origin == ORIGIN_OWN || memory->kind == MEMORY_REGISTERED;
  return memory->device == device && is_linear && is_plain && !memory->pool &&
         !memory->graph_block && !memory->is_being_freed;
}

static void discard_memory(int device, const char *start, size_t size) {
  allocation *memory = size ? allocation_find(start, size) : NULL;
  if (!memory) return;
  const char *base = memory->base, *end = base + memory->size;
  if (belongs_to(memory, device)) allocation_destroy(memory);
  discard_memory(device, start, (uintptr_t)base - (uintptr_t)start);
  discard_memory(device, end, size - ((uintptr_t)end - (uintptr_t)start));
}

static hipError_t reset(int device) {
  TRY(check_device(device));
  streams_wait(device);
  discard_memory(device, NULL, SIZE_MAX);
  *primary_context(device) = (context){.handle = HANDLE_CONTEXT, .device = device};
  return hipSuccess;
}

hipError_t hipDeviceReset(void) {
  return API_CALL(reset(current_device()));
}

hipError_t hipDevicePrimaryCtxReset(hipDevice_t dev) {
  return API_CALL(reset(dev));
}
