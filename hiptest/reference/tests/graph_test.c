// Where the reference is stricter than any scenario can demand.
#include "hiptest/reference/tests/testing.h"

static hipGraph_t new_graph(void) {
  hipGraph_t graph;
  ASSERT_OK(hipGraphCreate(&graph, 0));
  return graph;
}

UNIT_TEST(an_edge_may_not_close_a_cycle_or_leave_its_graph) {
  hipGraph_t graph = new_graph(), other = new_graph();
  hipGraphNode_t nodes[3], stranger;
  for (size_t i = 0; i < 3; i++)
    ASSERT_OK(hipGraphAddEmptyNode(&nodes[i], graph, i ? &nodes[i - 1] : NULL, i > 0));
  ASSERT_OK(hipGraphAddEmptyNode(&stranger, other, NULL, 0));
  ASSERT_STATUS(hipGraphAddDependencies(graph, &nodes[2], &nodes[0], 1), hipErrorInvalidValue);
  ASSERT_STATUS(hipGraphAddDependencies(graph, &stranger, &nodes[0], 1), hipErrorInvalidValue);
  ASSERT_OK(hipGraphDestroy(other));
  ASSERT_OK(hipGraphDestroy(graph));
  ASSERT_STATUS(hipGraphNodeGetType(nodes[0], &(hipGraphNodeType){0}), hipErrorInvalidValue);
}

UNIT_TEST(an_executable_graph_keeps_the_shape_of_a_2d_fill) {
  hipGraph_t graph = new_graph();
  hipMemsetParams fill = {
      .dst = new_device(64), .elementSize = 1, .width = 4, .height = 2, .pitch = 16, .value = 1};
  hipGraphNode_t node;
  hipGraphExec_t executable;
  ASSERT_OK(hipGraphAddMemsetNode(&node, graph, NULL, 0, &fill));
  ASSERT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  fill.height = 3;
  fill.value = 2;
  ASSERT_STATUS(hipGraphExecMemsetNodeSetParams(executable, node, &fill), hipErrorInvalidValue);
  ASSERT_OK(hipGraphLaunch(executable, NULL));
  ASSERT_OK(hipDeviceSynchronize());
  ASSERT_EQ(peek(fill.dst), 1);
  ASSERT_OK(hipGraphExecDestroy(executable));
  ASSERT_OK(hipGraphDestroy(graph));
  ASSERT_OK(hipFree(fill.dst));
}

UNIT_TEST(a_graph_that_a_node_or_a_capture_owns_cannot_be_destroyed) {
  hipGraph_t graph = new_graph(), owned;
  hipGraphNode_t node;
  ASSERT_OK(hipGraphAddChildGraphNode(&node, graph, NULL, 0, graph));
  ASSERT_OK(hipGraphChildGraphNodeGetGraph(node, &owned));
  ASSERT_STATUS(hipGraphDestroy(owned), hipErrorInvalidValue);
  ASSERT_OK(hipGraphDestroy(graph));

  hipStream_t stream = new_stream(hipStreamNonBlocking);
  hipStreamCaptureStatus status;
  ASSERT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  ASSERT_OK(hipStreamGetCaptureInfo_v2(stream, &status, NULL, &owned, NULL, NULL));
  ASSERT_OK(hipGraphAddEmptyNode(&node, owned, NULL, 0));
  ASSERT_STATUS(hipGraphDestroyNode(node), hipErrorInvalidValue);
  ASSERT_STATUS(hipGraphDestroy(owned), hipErrorInvalidValue);
  ASSERT_OK(hipStreamEndCapture(stream, &graph));
  ASSERT_OK(hipGraphDestroyNode(node));
  ASSERT_OK(hipGraphDestroy(graph));
  ASSERT_OK(hipStreamDestroy(stream));
}

static void raise_flag(void *flag) {
  __atomic_store_n((int *)flag, 1, __ATOMIC_RELEASE);
}

UNIT_TEST(nobody_releases_the_references_of_another) {
  static int is_destroyed;
  hipGraph_t graph = new_graph();
  hipUserObject_t object;
  ASSERT_OK(
      hipUserObjectCreate(&object, &is_destroyed, raise_flag, 1, hipUserObjectNoDestructorSync));
  ASSERT_OK(hipGraphRetainUserObject(graph, object, 1, 0));
  ASSERT_STATUS(hipUserObjectRelease(object, 2), hipErrorInvalidValue);
  ASSERT_STATUS(hipGraphReleaseUserObject(graph, object, 2), hipErrorInvalidValue);
  ASSERT_OK(hipUserObjectRelease(object, 1));
  ASSERT_OK(hipGraphDestroy(graph));
  ASSERT_EQ(wait_until_at_least(&is_destroyed, 1), true);
}

UNIT_TEST(a_wide_fill_must_be_aligned) {
  char *memory = new_device(64);
  ASSERT_STATUS(hipMemsetD16(memory + 1, 0, 1), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemsetD32(memory + 2, 0, 1), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemsetD32(memory, 0, 17), hipErrorInvalidValue);
  ASSERT_OK(hipFree(memory));
}

UNIT_TEST(an_array_takes_only_whole_elements) {
  const hipChannelFormatDesc format = {32, 0, 0, 0, hipChannelFormatKindFloat};
  const char bytes[16] = {0};
  hipArray_t array;
  ASSERT_OK(hipMallocArray(&array, &format, 4, 0, hipArrayDefault));
  ASSERT_STATUS(hipMemcpyHtoA(array, 2, bytes, 4), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemcpyHtoA(array, 0, bytes, 6), hipErrorInvalidValue);
  ASSERT_OK(hipMemcpyHtoA(array, 4, bytes, 12));
  ASSERT_OK(hipFreeArray(array));
}
