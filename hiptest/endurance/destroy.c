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

HT_DESTROYER(stream, hipStreamDestroy(object))
HT_DESTROYER(event, hipEventDestroy(object))
HT_DESTROYER(graph, hipGraphDestroy(object))
HT_DESTROYER(executable, hipGraphExecDestroy(object))
HT_DESTROYER(array, hipFreeArray(object))
HT_DESTROYER(driver_array, hipArrayDestroy(object))
HT_DESTROYER(address_range, hipMemAddressFree((hipDeviceptr_t)object, granule(t)))
HT_DESTROYER(physical_memory, hipMemRelease((physical)object))

// Destroying a stream, an event, a graph, an array or virtual memory gives back most of its host
// memory.
// Source: hiptest's own bound, since HIP names no amounts.
HT_SCENARIO(destroy_gives_back) {
  ht_subject(t, "hipGraphExecDestroy,hip*Destroy,hipFreeArray,hipMemAddressFree,hipMemRelease");
  static const ht_object_kind KINDS[] = {
      HT_OBJECT_KIND(stream),        HT_OBJECT_KIND(event),           HT_OBJECT_KIND(graph),
      HT_OBJECT_KIND(executable),    HT_OBJECT_KIND(array),           HT_OBJECT_KIND(driver_array),
      HT_OBJECT_KIND(address_range), HT_OBJECT_KIND(physical_memory),
  };
  ht_expect_memory_comes_back(t, HT_AXIS_ROW(t, "object", KINDS));
  expect_runtime_works(t);
}
