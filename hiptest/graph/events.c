// Event nodes use the event that they were last given, in every way that there is to give one
// (hip_runtime_api.h).
#include "hiptest/graph/kit/step.h"
#include "hiptest/support/kernels.h"

static const struct way {
  const char *name;
  bool is_any, changes_graph, changes_executable, updates;
} WAYS[] = {
    {.name = "add"},
    {.name = "set", .changes_graph = true},
    {.name = "update", .changes_graph = true, .updates = true},
    {.name = "executable_set", .changes_executable = true},
    {.name = "any_add", .is_any = true},
    {.name = "any_set", .is_any = true, .changes_graph = true},
    {.name = "any_executable_set", .is_any = true, .changes_executable = true},
};

static hipError_t put_event(bool records, bool is_any, ht_target to, hipEvent_t event) {
  if (is_any) {
    hipGraphNodeParams any =
        any_node(records ? hipGraphNodeTypeEventRecord : hipGraphNodeTypeWaitEvent);
    *(records ? &any.eventRecord.event : &any.eventWait.event) = event;
    return HT_PUT_NODE(to, hipGraphAddNode, hipGraphNodeSetParams, hipGraphExecNodeSetParams, &any);
  }
  return records ? HT_PUT_NODE(to, hipGraphAddEventRecordNode, hipGraphEventRecordNodeSetEvent,
                               hipGraphExecEventRecordNodeSetEvent, event)
                 : HT_PUT_NODE(to, hipGraphAddEventWaitNode, hipGraphEventWaitNodeSetEvent,
                               hipGraphExecEventWaitNodeSetEvent, event);
}

static hipError_t get_event(bool records, hipGraphNode_t node, hipEvent_t *event) {
  return records ? hipGraphEventRecordNodeGetEvent(node, event)
                 : hipGraphEventWaitNodeGetEvent(node, event);
}

// Its kernel appends a 2, before the record of the event or after the wait for it.
static hipGraphExec_t executable_with(ht_test *t, board *b, bool records, hipEvent_t event) {
  const struct way *way = HT_AXIS_ROW(t, "by", WAYS);
  hipEvent_t first = way->changes_graph || way->changes_executable ? ht_event(t) : event,
             told = NULL;
  hipGraphNode_t node = NULL;
  ht_target to = {.verb = HT_ADD_NODE, .graph = new_graph(t), .node = &node};
  HT_OK(put_event(records, way->is_any, to, first));
  const char *adder = ht_last_scenario_call(), *giver = adder;
  hipGraphNode_t kernel = add_append(t, to.graph, NULL, cell_at(b, 0), 2);
  HT_OK(hipGraphAddDependencies(to.graph, records ? &kernel : &node, records ? &node : &kernel, 1));
  if (way->changes_executable || way->updates) to.executable = instantiate(t, to.graph);
  to.verb = way->changes_graph ? HT_SET_NODE : HT_SET_EXECUTABLE;
  if (first != event) {
    HT_OK(put_event(records, way->is_any, to, event));
    giver = ht_last_scenario_call();
  }
  if (way->updates) update(t, to.executable, to.graph);
  ht_subject(t, "%s%s", way->updates ? "hipGraphExecUpdate," : "", giver);

  hipGraphNodeType type = hipGraphNodeTypeCount;
  HT_OK(hipGraphNodeGetType(node, &type));
  HT_BLAMING(ht_format(t, "hipGraphNodeGetType,%s", adder),
             HT_EXPECT_EQ(type, records ? hipGraphNodeTypeEventRecord : hipGraphNodeTypeWaitEvent));
  HT_OK(get_event(records, node, &told));
  const char *getter = ht_last_scenario_call();
  HT_BLAMING(
      first == event ? ht_format(t, "%s,%s", getter, giver) : ht_format(t, "%s,%s", giver, getter),
      HT_EXPECT_EQ(told, way->changes_executable ? first : event));
  return to.executable ? to.executable : instantiate(t, to.graph);
}

// A record node records the event that it was last given, after the work that it depends on.
// Source: HIP's header, on hipGraphAddEventRecordNode and its setters.
HT_SCENARIO(event_node_records) {
  board *b = board_new(t);
  hipStream_t outside = ht_stream(t, "background");
  hipEvent_t event = ht_event(t);
  hipGraphExec_t executable = executable_with(t, b, true, event);

  ht_gate *gate = ht_gate_close(t, b->stream);
  HT_OK(hipGraphLaunch(executable, b->stream));
  HT_OK(hipStreamWaitEvent(outside, event, 0));
  HT_OK(ht_launch_append_digit(cell_at(b, 0), 3, outside));
  HT_EXPECT_UNTOUCHED(b->cells);
  ht_gate_open(gate);
  HT_OK(hipDeviceSynchronize());
  EXPECT_CELLS(b, 23);
}

// A wait node holds the nodes after it until the event that it was last given is done.
// Source: HIP's header, on hipGraphAddEventWaitNode and its setters.
HT_SCENARIO(event_node_waits) {
  board *b = board_new(t);
  hipStream_t outside = ht_stream(t, "background");
  hipEvent_t event = ht_event(t);
  hipGraphExec_t executable = executable_with(t, b, false, event);

  ht_gate *gate = ht_gate_close(t, outside);
  HT_OK(ht_launch_append_digit(cell_at(b, 0), 1, outside));
  HT_OK(hipEventRecord(event, outside));
  HT_OK(hipGraphLaunch(executable, b->stream));
  HT_EXPECT_UNTOUCHED(b->cells);
  ht_gate_open(gate);
  HT_OK(hipDeviceSynchronize());
  EXPECT_CELLS(b, 12);
}

// The getter and the setter of a record node refuse a wait node, and those of a wait node refuse a
// record node.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(event_node_refuses_other_kind) {
  const bool records = ht_axis_either(t, "node", "record", "wait");
  hipEvent_t event = ht_event(t), other = ht_event(t), told = NULL;
  hipGraphNode_t node = NULL;
  ht_target to = {.verb = HT_ADD_NODE, .graph = new_graph(t), .node = &node};
  HT_OK(put_event(records, false, to, event));
  HT_STATUS(get_event(!records, node, &told), hipErrorInvalidValue);
  to.verb = HT_SET_NODE;
  HT_STATUS(put_event(!records, false, to, other), hipErrorInvalidValue);
  ht_subject(t, "%s", ht_last_scenario_call());
  HT_OK(get_event(records, node, &told));
  HT_EXPECT_EQ(told, event);
}
