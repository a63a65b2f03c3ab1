// Destroying an object gives back its host memory. HIP's header promises to release resources only
// for hipEventDestroy, and names no amount, so the bound is hiptest's own.
#include "hiptest/memory/allocation/allocators.h"
#include "hiptest/memory/sharing/mapping.h"
#include "hiptest/support/reclaim.h"

static void *make_stream(ht_test *t) {
  hipStream_t stream = NULL;
  HT_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  return stream;
}

static void *make_event(ht_test *t) {
  hipEvent_t event = NULL;
  HT_OK(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  return event;
}

static void *make_graph(ht_test *t) {
  hipGraph_t graph = NULL;
  HT_OK(hipGraphCreate(&graph, 0));
  HT_OK(hipGraphAddEmptyNode(&(hipGraphNode_t){NULL}, graph, NULL, 0));
  return graph;
}

static void *make_executable(ht_test *t) {
  hipGraph_t graph = make_graph(t);
  hipGraphExec_t executable = NULL;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  HT_OK(hipGraphDestroy(graph));
  return executable;
}

static void *make_array(ht_test *t) {
  const hipChannelFormatDesc bytes = {.x = 8, .f = hipChannelFormatKindUnsigned};
  hipArray_t array = NULL;
  HT_OK(hipMallocArray(&array, &bytes, 8, 8, hipArrayDefault));
  return array;
}

static void *make_driver_array(ht_test *t) {
  const HIP_ARRAY_DESCRIPTOR bytes = {8, 8, HIP_AD_FORMAT_UNSIGNED_INT8, 1};
  ht_driver_array array = NULL;
  HT_OK(hipArrayCreate(&array, &bytes));
  return array;
}

static size_t granule(ht_test *t) {
  return granularity(t, hipMemAllocationGranularityMinimum);
}

static void *make_address_range(ht_test *t) {
  return reserve(t, granule(t), 0);
}

static void *make_physical_memory(ht_test *t) {
  return (void *)new_physical(t, granule(t), hipMemHandleTypeNone);
}

#define DESTROYER(kind, call)                            \
  static void destroy_##kind(ht_test *t, void *object) { \
    HT_STATUS_OF(#call, call, hipSuccess);               \
  }

DESTROYER(stream, hipStreamDestroy(object))
DESTROYER(event, hipEventDestroy(object))
DESTROYER(graph, hipGraphDestroy(object))
DESTROYER(executable, hipGraphExecDestroy(object))
DESTROYER(array, hipFreeArray(object))
DESTROYER(driver_array, hipArrayDestroy(object))
DESTROYER(address_range, hipMemAddressFree((hipDeviceptr_t)object, granule(t)))
DESTROYER(physical_memory, hipMemRelease((physical)object))

#define KIND(kind) {#kind, make_##kind, destroy_##kind}

HT_SCENARIO(destroy_gives_back) {
  static const ht_object_kind KINDS[] = {
      KIND(stream), KIND(event),        KIND(graph),         KIND(executable),
      KIND(array),  KIND(driver_array), KIND(address_range), KIND(physical_memory),
  };
  ht_expect_memory_comes_back(t, HT_AXIS_ROW(t, "object", KINDS));
  expect_runtime_works(t);
}
