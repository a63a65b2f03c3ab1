// Faults of memory that a graph allocates.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"

// The last allocation that was captured and not freed.
static struct {
  void *ptr;
  size_t size;
  bool is_live;
} graph_memory;

static void forget_graph_memory(void) {
  graph_memory.ptr = NULL;
  graph_memory.is_live = false;
}

static hipError_t allocate_noted(void **ptr, size_t size, hipStream_t stream) {
  const hipError_t status = hipMallocAsync(ptr, size, stream);
  if (status == hipSuccess && ht_is_capturing(stream)) {
    graph_memory.ptr = *ptr;
    graph_memory.size = size;
    graph_memory.is_live = false;
  }
  return status;
}

static hipError_t free_async_noted(void *ptr, hipStream_t stream) {
  if (ptr == graph_memory.ptr) forget_graph_memory();
  return hipFreeAsync(ptr, stream);
}

static hipError_t free_noted(void *ptr) {
  if (ptr == graph_memory.ptr) forget_graph_memory();
  return hipFree(ptr);
}

static hipError_t launch_noted(hipGraphExec_t executable, hipStream_t stream) {
  const hipError_t status = hipGraphLaunch(executable, stream);
  graph_memory.is_live = graph_memory.ptr && status == hipSuccess;
  return status;
}

// Wiping stands in for unmapping, which would crash.
static hipError_t destroy_and_wipe(hipGraphExec_t executable) {
  if (ht_fires_if(graph_memory.is_live)) {
    (void)hipDeviceSynchronize();
    (void)hipMemset(graph_memory.ptr, 0, graph_memory.size);
    (void)hipDeviceSynchronize();
  }
  return hipGraphExecDestroy(executable);
}

HT_FAULT(graph_takes_its_allocation_along,
         "Memory that a graph allocated loses its contents when the executable is destroyed.") {
  ht_hooks.on_hipMallocAsync = allocate_noted;
  ht_hooks.on_hipFreeAsync = free_async_noted;
  ht_hooks.on_hipFree = free_noted;
  ht_hooks.on_hipGraphLaunch = launch_noted;
  ht_hooks.on_hipGraphExecDestroy = destroy_and_wipe;
  ht_armed_fault.before = forget_graph_memory;
}
