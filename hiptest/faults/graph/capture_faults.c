// Faults of capturing into a graph, and of a capture's dependencies.
#include "hiptest/faults/kit/fault.h"

static hipError_t report_one_end(hipStream_t stream, hipStreamCaptureStatus *capturing,
                                 unsigned long long *id, hipGraph_t *graph,
                                 const hipGraphNode_t **ends, size_t *count) {
  const hipError_t status = hipStreamGetCaptureInfo_v2(stream, capturing, id, graph, ends, count);
  if (status == hipSuccess && count && *capturing == hipStreamCaptureStatusActive &&
      ht_fires_if(*count > 1))
    *count = 1;
  return status;
}

HT_FAULT(capture_reports_one_dependency, "A capture reports only its first dependency.") {
  ht_hooks.on_hipStreamGetCaptureInfo_v2 = report_one_end;
}

static hipError_t always_add(hipStream_t stream, hipGraphNode_t *nodes, size_t count,
                             unsigned flags) {
  return ht_fires_on_success(
      flags == hipStreamSetCaptureDependencies,
      hipStreamUpdateCaptureDependencies(stream, nodes, count, hipStreamAddCaptureDependencies));
}

HT_FAULT(capture_dependencies_only_grow, "Setting a capture's dependencies adds to them.") {
  ht_hooks.on_hipStreamUpdateCaptureDependencies = always_add;
}

static hipError_t update_outside(hipStream_t stream, hipGraphNode_t *nodes, size_t count,
                                 unsigned flags) {
  const hipError_t status = hipStreamUpdateCaptureDependencies(stream, nodes, count, flags);
  return ht_excuse(status == hipErrorIllegalState, status);
}

HT_FAULT(capture_dependencies_need_no_capture,
         "A stream that is not capturing takes dependencies.") {
  ht_hooks.on_hipStreamUpdateCaptureDependencies = update_outside;
}

static hipError_t begin_after_first(hipStream_t stream, hipGraph_t graph,
                                    const hipGraphNode_t *after, const hipGraphEdgeData *edges,
                                    size_t after_count, hipStreamCaptureMode mode) {
  return ht_fires_on_success(after_count > 1,
                             hipStreamBeginCaptureToGraph(stream, graph, after, edges,
                                                          after_count > 1 ? 1 : after_count, mode));
}

HT_FAULT(capture_into_graph_keeps_one_dependency,
         "A capture into a graph follows only the first node that it is given.") {
  ht_hooks.on_hipStreamBeginCaptureToGraph = begin_after_first;
}
