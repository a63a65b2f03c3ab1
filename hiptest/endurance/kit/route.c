// The routes that a step can take.
#include "hiptest/endurance/kit/step.h"
#include "hiptest/support/owned.h"

static const char *const ROUTES[] = {"queued",   "blocking",       "new_stream", "captured",
                                     "new_node", "executable_set", "updated"};

route route_named(ht_test *t, const char *name) {
  return 1U << ht_find_row(t, "route", name, ROUTES, sizeof *ROUTES, HT_COUNT(ROUTES));
}

const char *route_name(route via) {
  return ROUTES[__builtin_ctz(via)];
}

static void put(pen *p, size_t index, ht_target to) {
  ht_test *t = p->t;
  const hipError_t status = p->step->put(p, index, to);
  if (status != hipSuccess) ht_subcase(t, "step %zu", index);
  EXPECT_SUCCESS(status);
}

static hipGraph_t graph_of_one(pen *p, size_t index) {
  ht_test *t = p->t;
  hipGraph_t graph = NULL;
  HT_OK(hipGraphCreate(&graph, 0));
  put(p, index, (ht_target){HT_ADD_NODE, .graph = graph, .node = &p->node});
  return graph;
}

// HIP lets a graph be destroyed or changed while it runs. AMD's host nodes do not survive that,
// which other families report.
static void launch(pen *p, hipGraphExec_t executable) {
  ht_test *t = p->t;
  HT_OK(hipGraphLaunch(executable, p->stream));
  if (p->notes) HT_OK(hipStreamSynchronize(p->stream));
}

static void launch_once(pen *p, hipGraph_t graph, size_t index) {
  ht_test *t = p->t;
  hipGraphExec_t executable = NULL;
  HT_OK(index % 4 < 2 ? hipGraphInstantiate(&executable, graph, NULL, NULL, 0)
                      : hipGraphInstantiateWithFlags(&executable, graph, 0));
  HT_OK(hipGraphDestroy(graph));
  launch(p, executable);
  if (index % 2) HT_OK(hipStreamSynchronize(p->stream));
  HT_OK(hipGraphExecDestroy(executable));
}

static void in_new_stream(pen *p, size_t index) {
  ht_test *t = p->t;
  hipStream_t stream = NULL;
  HT_OK(hipStreamCreateWithFlags(&stream, index % 4 < 2 ? hipStreamDefault : hipStreamNonBlocking));
  put(p, index, (ht_target){HT_QUEUE, .stream = stream});
  if (index % 2) HT_OK(hipStreamSynchronize(stream));
  HT_OK(hipStreamDestroy(stream));
}

static void in_capture(pen *p, size_t index) {
  ht_test *t = p->t;
  hipGraph_t graph = NULL;
  HT_OK(hipStreamBeginCapture(p->stream, hipStreamCaptureModeThreadLocal));
  put(p, index, (ht_target){HT_QUEUE, .stream = p->stream});
  HT_OK(hipStreamEndCapture(p->stream, &graph));
  launch_once(p, graph, index / 2);
}

static void in_new_node(pen *p, size_t index) {
  ht_test *t = p->t;
  hipGraph_t graph = graph_of_one(p, index), clone = NULL;
  HT_OK(hipGraphClone(&clone, graph));
  HT_OK(hipGraphDestroy(graph));
  launch_once(p, clone, index);
}

static void in_lasting_graph(pen *p, route via, size_t index) {
  ht_test *t = p->t;
  if (!p->executable) {
    p->graph = ht_own_graph(t, graph_of_one(p, index));
    HT_OK(hipGraphInstantiate(&p->executable, p->graph, NULL, NULL, 0));
    ht_own_executable(t, p->executable);
  } else if (via == EXECUTABLE_SET) {
    put(p, index, (ht_target){HT_SET_EXECUTABLE, .node = &p->node, .executable = p->executable});
  } else {
    put(p, index, (ht_target){HT_SET_NODE, .node = &p->node});
    hipGraphExecUpdateResult result;
    HT_OK(hipGraphExecUpdate(p->executable, p->graph, &(hipGraphNode_t){0}, &result));
  }
  launch(p, p->executable);
}

void take_step(pen *p, route via, size_t index) {
  switch (via) {
    case QUEUED:
    case BLOCKING:
      put(p, index, (ht_target){via == QUEUED ? HT_QUEUE : HT_CALL, .stream = p->stream});
      break;
    case NEW_STREAM:
      in_new_stream(p, index);
      break;
    case CAPTURED:
      in_capture(p, index);
      break;
    case NEW_NODE:
      in_new_node(p, index);
      break;
    default:
      in_lasting_graph(p, via, index);
  }
}
