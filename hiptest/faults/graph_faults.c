// Captures and graph launches that go wrong.
#include "hiptest/faults/order.h"

static atomic_uint launches;

static hipError_t launch_once(hipGraphExec_t executable, hipStream_t stream) {
  if (launches++ == 0) return hipGraphLaunch(executable, stream);
  ht_fault_fired();
  return hipSuccess;
}

HT_FAULT(graph_runs_only_once, "A graph's later launches do nothing.") {
  launches = 0;
  ht_hooks.on_hipGraphLaunch = launch_once;
}

static hipError_t skip_first_launch(hipGraphExec_t executable, hipStream_t stream) {
  if (launches++ > 0) return hipGraphLaunch(executable, stream);
  ht_fault_fired();
  return hipSuccess;
}

HT_FAULT(first_graph_launch_is_dropped, "A graph's first launch only uploads it.") {
  launches = 0;
  ht_hooks.on_hipGraphLaunch = skip_first_launch;
}

static hipError_t instantiate_and_run(hipGraphExec_t *executable, hipGraph_t graph,
                                      hipGraphNode_t *bad_node, char *log, size_t log_size) {
  const hipError_t status = hipGraphInstantiate(executable, graph, bad_node, log, log_size);
  if (status == hipSuccess && hipGraphLaunch(*executable, NULL) == hipSuccess) ht_fault_fired();
  return status;
}

HT_FAULT(instantiate_runs_graph, "Instantiating a graph runs it.") {
  ht_hooks.on_hipGraphInstantiate = instantiate_and_run;
}

static hipError_t hide_invalidation(hipStream_t stream, hipGraph_t *graph) {
  const hipError_t status = hipStreamEndCapture(stream, graph);
  if (status != hipErrorStreamCaptureInvalidated) return status;
  ht_fault_fired();
  return hipSuccess;
}

HT_FAULT(end_capture_hides_invalidation, "Ending a broken capture returns success.") {
  ht_hooks.on_hipStreamEndCapture = hide_invalidation;
}

static _Atomic(hipStream_t) invalidated;

static hipError_t remember_invalidation(hipStream_t stream, hipGraph_t *graph) {
  const hipError_t status = hipStreamEndCapture(stream, graph);
  if (status == hipErrorStreamCaptureInvalidated) invalidated = stream;
  return status;
}

static hipError_t refuse_if_invalidated(hipStream_t stream) {
  if (!stream || stream != invalidated) return hipStreamSynchronize(stream);
  ht_fault_fired();
  return hipErrorStreamCaptureInvalidated;
}

HT_FAULT(stream_stays_invalidated, "A stream cannot be synchronized after its capture broke.") {
  invalidated = NULL;
  ht_hooks.on_hipStreamEndCapture = remember_invalidation;
  ht_hooks.on_hipStreamSynchronize = refuse_if_invalidated;
}

static hipError_t launch_past_the_queue(hipGraphExec_t executable, hipStream_t stream) {
  (void)stream;
  const ht_bypass bypass = ht_bypass_begin();
  return ht_bypass_finish(bypass, hipGraphLaunch(executable, bypass.stream));
}

HT_FAULT(graph_launch_jumps_queue, "A graph does not wait for earlier work in its stream.") {
  ht_will_bypass();
  ht_hooks.on_hipGraphLaunch = launch_past_the_queue;
}
