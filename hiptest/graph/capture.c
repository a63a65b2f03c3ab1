// Capturing into a graph, and the nodes that the next captured one will depend on
// (hip_runtime_api.h, and CUDA's documentation for what may be left unjoined).
#include <string.h>

#include "hiptest/graph/kit/board.h"
#include "hiptest/support/capture_mode.h"
#include "hiptest/support/kernels.h"

typedef struct {
  unsigned long long id;
  hipGraph_t graph;
  hipGraphNode_t ends[4];
  size_t count;
} progress;

static progress progress_of(ht_test *t, hipStream_t stream) {
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  const hipGraphNode_t *ends = NULL;
  progress p = {.count = SIZE_MAX};
  HT_OK(hipStreamGetCaptureInfo_v2(stream, &status, &p.id, &p.graph, &ends, &p.count));
  HT_EXPECT_EQ(status, hipStreamCaptureStatusActive);
  HT_EXPECT(p.graph, "the capture has no graph");
  HT_EXPECT(p.count <= HT_COUNT(p.ends) && (ends || !p.count), "the dependencies are not given");
  if (p.count) memcpy(p.ends, ends, p.count * sizeof(hipGraphNode_t));
  return p;
}

#define EXPECT_ENDS(stream, ...)                                                  \
  do {                                                                            \
    const progress now = progress_of(t, stream);                                  \
    expect_same_nodes(HT_HERE, "hipStreamGetCaptureInfo_v2", now.ends, now.count, \
                      NODES(__VA_ARGS__));                                        \
  } while (0)

// Returns the node that the kernel has become.
static hipGraphNode_t capture_append(ht_test *t, hipStream_t stream, unsigned *cell,
                                     unsigned digit) {
  HT_OK(ht_launch_append_digit(cell, digit, stream));
  const progress p = progress_of(t, stream);
  HT_EXPECT_EQ(p.count, 1);
  return p.ends[0];
}

static hipGraph_t end_capture(ht_test *t, hipStream_t stream) {
  hipGraph_t graph = NULL;
  HT_OK(hipStreamEndCapture(stream, &graph));
  return ht_own_graph(t, graph);
}

// The streams of a capture share its id and its graph, and each has dependencies of its own.
// Source: HIP's header, on hipStreamGetCaptureInfo_v2.
HT_SCENARIO(capture_tells_progress) {
  ht_subject(t, "hipStreamGetCaptureInfo_v2");
  board *b = board_new(t);
  hipStream_t branch = ht_stream(t, "non_blocking");
  hipEvent_t fork = ht_event(t), join = ht_event(t);
  hipStreamCaptureStatus status = hipStreamCaptureStatusNone;
  unsigned long long id = 0;
  HT_OK(hipStreamBeginCapture(b->stream, hipStreamCaptureModeGlobal));
  HT_OK(hipStreamGetCaptureInfo(b->stream, &status, &id));
  EXPECT_ENDS(b->stream, NULL);
  hipGraphNode_t root = capture_append(t, b->stream, cell_at(b, 0), 1);
  HT_OK(hipEventRecord(fork, b->stream));
  HT_OK(hipStreamWaitEvent(branch, fork, 0));
  hipGraphNode_t left = capture_append(t, b->stream, cell_at(b, 0), 2);
  EXPECT_ENDS(branch, root);
  hipGraphNode_t right = capture_append(t, branch, cell_at(b, 1), 3);
  HT_OK(hipEventRecord(join, branch));
  HT_OK(hipStreamWaitEvent(b->stream, join, 0));
  EXPECT_ENDS(b->stream, left, right);
  const progress of_branch = progress_of(t, branch);

  hipGraph_t graph = end_capture(t, b->stream);
  ht_subject(t, "hipStreamGetCaptureInfo_v2,hipStreamGetCaptureInfo");
  HT_EXPECT_EQ(of_branch.id, id);
  HT_EXPECT_EQ(of_branch.graph, graph);
  HT_OK(hipStreamGetCaptureInfo_v2(b->stream, &status, NULL, NULL, NULL, NULL));
  HT_EXPECT_EQ(status, hipStreamCaptureStatusNone);
  ht_subject(t, "hipStreamEndCapture,hipStreamGetCaptureInfo_v2");
  EXPECT_LISTED(hipGraphGetNodes, graph, root, left, right);
  EXPECT_RUN(b, graph, 12, 3);
}

// A node that is added by hand can join a capture's dependencies, or replace them. A node that they
// lose need not be joined.
// Source: HIP's header, on hipStreamUpdateCaptureDependencies, and CUDA's documentation for what
// may be left unjoined.
HT_SCENARIO(capture_changes_dependencies) {
  ht_subject(t, "hipStreamUpdateCaptureDependencies");
  HT_AXIS_VALUES(t, "change", "add", "set", "clear");
  const bool adds = ht_axis_is(t, "change", "add"), clears = ht_axis_is(t, "change", "clear");
  board *b = board_new(t);
  HT_OK(hipStreamBeginCapture(b->stream, hipStreamCaptureModeGlobal));
  hipGraphNode_t captured = capture_append(t, b->stream, cell_at(b, 0), 1);
  hipGraphNode_t by_hand =
      clears ? NULL : add_append(t, progress_of(t, b->stream).graph, NULL, cell_at(b, 1), 2);
  HT_OK(hipStreamUpdateCaptureDependencies(
      b->stream, clears ? NULL : &by_hand, !clears,
      adds ? hipStreamAddCaptureDependencies : hipStreamSetCaptureDependencies));
  hipGraphNode_t last = capture_append(t, b->stream, cell_at(b, 1), 3);
  hipGraph_t graph;
  HT_BLAMING("hipStreamUpdateCaptureDependencies", graph = end_capture(t, b->stream));
  if (adds) {
    EXPECT_LISTED(hipGraphNodeGetDependencies, last, captured, by_hand);
  } else {
    EXPECT_LISTED(hipGraphNodeGetDependencies, last, by_hand);
  }
  EXPECT_RUN(b, graph, 1, clears ? 3 : 23);
}

// A capture into an existing graph adds its nodes to that graph, after the dependencies that it
// names.
// Source: HIP's header, on hipStreamBeginCaptureToGraph.
HT_SCENARIO(capture_into_graph) {
  ht_subject(t, "hipStreamBeginCaptureToGraph");
  const size_t count = ht_axis_number(t, "dependencies");
  board *b = board_new(t);
  hipGraph_t graph = loose_graph(t);
  hipGraphNode_t roots[2];
  for (unsigned i = 0; i < 2; i++) roots[i] = add_append(t, graph, NULL, cell_at(b, i), i + 1);
  HT_OK(hipStreamBeginCaptureToGraph(b->stream, graph, count ? roots : NULL, NULL, count,
                                     hipStreamCaptureModeGlobal));
  HT_EXPECT_EQ(progress_of(t, b->stream).graph, graph);
  unsigned *cell = cell_at(b, count ? count - 1 : 2);
  hipGraphNode_t first = capture_append(t, b->stream, cell, 3),
                 second = capture_append(t, b->stream, cell, 4);
  HT_EXPECT_EQ(end_capture(t, b->stream), graph);
  HT_EXPECT_UNTOUCHED(b->cells);

  EXPECT_LISTED(hipGraphGetNodes, graph, roots[0], roots[1], first, second);
  for (size_t i = 0; i < 2; i++)
    EXPECT_LISTED(hipGraphNodeGetDependentNodes, roots[i], i < count ? first : NULL);
  EXPECT_RUN(b, graph, count == 1 ? 134 : 1, count == 2 ? 234 : 2, count == 0 ? 34 : 0);
}

// A capture into an existing graph has the mode that it was given.
// Source: HIP's header, on hipStreamBeginCaptureToGraph.
HT_SCENARIO(capture_into_graph_has_mode) {
  ht_subject(t, "hipStreamBeginCaptureToGraph");
  hipStream_t stream = ht_stream(t, "created");
  const hipStreamCaptureMode mode = ht_capture_mode(t);
  HT_OK(hipStreamBeginCaptureToGraph(stream, loose_graph(t), NULL, NULL, 0, mode));
  ht_expect_capture_mode(t, stream, mode);
}

// Once a wait for a capturing stream has invalidated its capture, every query of the capture says
// so.
// Source: HIP's header, on hipStreamIsCapturing and hipStreamGetCaptureInfo.
HT_SCENARIO(capture_tells_invalidation) {
  static const char *const QUERIES[] = {"hipStreamIsCapturing", "hipStreamGetCaptureInfo",
                                        "hipStreamGetCaptureInfo_v2"};
  hipStream_t stream = ht_stream(t, "created");
  hipStreamCaptureStatus told[3] = {hipStreamCaptureStatusNone};
  unsigned long long id;
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  HT_STATUS(hipStreamSynchronize(stream), hipErrorStreamCaptureUnsupported);
  HT_OK(hipStreamIsCapturing(stream, &told[0]));
  HT_OK(hipStreamGetCaptureInfo(stream, &told[1], &id));
  HT_OK(hipStreamGetCaptureInfo_v2(stream, &told[2], &id, NULL, NULL, NULL));
  HT_STATUS(hipStreamEndCapture(stream, &(hipGraph_t){NULL}), hipErrorStreamCaptureInvalidated);
  for (size_t i = 0; i < HT_COUNT(told); i++) {
    ht_subcase(t, "query %zu", i);
    ht_subject(t, "%s", QUERIES[i]);
    HT_EXPECT_EQ(told[i], hipStreamCaptureStatusInvalidated);
  }
}
