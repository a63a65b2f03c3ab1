// A failure names the call that it points to, and a trace shows each call.
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hiptest/common/tests/trial.h"

// A case whose scenario is the block that follows. Its message must have `words`.
#define BLAMES(name, function, its_symptom, words)                                                 \
  static void name##_body(ht_test *t);                                                             \
  UNIT_TEST(name) {                                                                                \
    const ht_outcome *outcome = run(name##_body);                                                  \
    char blamed[256];                                                                              \
    snprintf(blamed, sizeof blamed, "<%.95s %.31s>", outcome->blame.call, outcome->blame.symptom); \
    ASSERT_CONTAINS(blamed, "<" function " " its_symptom ">");                                     \
    ASSERT_CONTAINS(outcome->message, words);                                                      \
  }                                                                                                \
  static void name##_body(ht_test *t)

static hipError_t through_a_wrapper(void *ptr) {
  return hipMemcpy(ptr, NULL, 3, hipMemcpyHostToDevice);
}

BLAMES(status_of_a_wrapper, "hipMemcpy", "refused",
       "hipMemcpy(dst=buffer1+16, src=NULL, size=3, kind=hipMemcpyHostToDevice)\n  returned") {
  HT_OK(through_a_wrapper((char *)ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 77)->ptr + 16));
}

BLAMES(success_where_an_error_is_due, "hipStreamQuery", "accepted",
       "hipStreamQuery(stream=stream2)") {
  ht_stream(t, "created");
  HT_REFUSED(hipStreamQuery(ht_stream(t, "created")));
}

BLAMES(first_bad_byte_among_several_writers, "hipMemset2D", "wrong-data",
       "the call: hipMemset2D(dst=buffer1+16,") {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 64);
  char *bytes = buffer->ptr;
  memset(buffer->model, 0, 64);
  ht_write_model(buffer);
  HT_OK(hipMemset2D(bytes + 16, 8, 2, 4, 2));
  HT_OK(hipMemset(bytes + 20, 1, 4));  // Between its rows.
  HT_OK(hipDeviceSynchronize());
  memset(buffer->model + 16, 2, 4);
  memset(buffer->model + 20, 1, 4);
  memset(buffer->model + 24, 3, 4);
  HT_EXPECT_MODEL(buffer);
}

BLAMES(each_side_of_a_copy_has_its_own_pitch, "hipMemcpy3D", "missing-write",
       "the call: hipMemcpy3D(") {
  ht_buffer *to = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 64),
            *from = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 64);
  memset(to->model, 0, 64);
  memset(from->model, 0, 64);
  ht_write_model(to);
  ht_write_model(from);
  HT_OK(hipMemcpy3D(&(hipMemcpy3DParms){.dstPtr = {to->ptr, 2, 2, 3},
                                        .srcPtr = {from->ptr, 16, 2, 3},
                                        .extent = {2, 3, 1},
                                        .kind = hipMemcpyDeviceToDevice}));
  HT_OK(hipMemset2D(to->ptr, 8, 0, 1, 2));  // Its rows lie around the byte.
  HT_OK(hipDeviceSynchronize());
  to->model[5] = 1;
  HT_EXPECT_MODEL(to);
}

BLAMES(stray_write_is_the_nearest_calls, "hipMemset", "stray-write", "the call: hipMemset(") {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 64);
  memset(buffer->model, 0, 64);
  ht_write_model(buffer);
  HT_OK(hipMemset(buffer->ptr, 1, 4));
  HT_OK(hipMemsetD8((hipDeviceptr_t)((char *)buffer->ptr + 60), 0, 4));
  HT_OK(hipDeviceSynchronize());
  memset(buffer->model, 1, 3);
  HT_EXPECT_MODEL(buffer);
}

BLAMES(wrong_answer, "hipStreamGetFlags", "wrong-value", "&flags) = hipSuccess, flags=1") {
  unsigned flags = 7;
  HT_OK(hipStreamGetFlags(ht_stream(t, "non_blocking"), &flags));
  HT_OK(hipDeviceSynchronize());
  HT_EXPECT_EQ(flags, 0);
}

BLAMES(named_device_function, "sinf", "wrong-value", "it is off") {
  ht_subject(t, "sinf");
  HT_OK(hipDeviceSynchronize());
  HT_EXPECT(!t, "it is off");
}

static unsigned flags_of_a_new_stream(ht_test *t) {
  hipStream_t stream;
  unsigned flags = 7;
  HT_OK(hipStreamCreateWithFlags(&stream, hipStreamNonBlocking));
  HT_OK(hipStreamGetFlags(stream, &flags));
  HT_OK(hipStreamDestroy(stream));
  return flags;
}

BLAMES(query_passes_the_blame_to_an_earlier_subject, "hipStreamCreateWithFlags", "wrong-value",
       "the call: hipStreamGetFlags(") {
  ht_subject(t, "hipEventCreate,hipStreamCreate*,hipStreamGetFlags");
  HT_EXPECT_EQ(flags_of_a_new_stream(t), 0);
}

BLAMES(query_keeps_the_blame_from_a_later_subject, "hipStreamGetFlags", "wrong-value", "flags=1") {
  ht_subject(t, "hipStreamGetFlags,hipStreamCreate*");
  HT_EXPECT_EQ(flags_of_a_new_stream(t), 0);
}

BLAMES(subject_that_was_not_called, "hipStreamGetFlags", "wrong-value", "flags=1") {
  ht_subject(t, "hipEventCreate");
  HT_EXPECT_EQ(flags_of_a_new_stream(t), 0);
}

BLAMES(refusal_is_no_fault_of_the_subject, "hipSetDevice", "refused", "hipSetDevice(device=99)") {
  ht_subject(t, "hipDeviceSynchronize");
  HT_BLAMING("hipDeviceSynchronize", HT_OK(hipDeviceSynchronize()));
  HT_OK(hipSetDevice(99));
}

BLAMES(step_through_a_table_blames_what_it_calls_first, "hipStreamQuery", "wrong-value",
       "it is off") {
  for (int step = 0; step < 3; step++) {
    ht_subject(t, HT_NEW_CALLS);
    HT_OK(hipInit(0));
    if (step) HT_OK(hipDeviceSynchronize());
    if (step) HT_OK(hipStreamQuery(NULL));
    HT_OK(hipSetDevice(0));
  }
  HT_EXPECT_EQ(strlen("it is off"), 0);
}

static void trust_an_answer(ht_test *t) {
  int count = 0;
  HT_OK(hipGetDeviceCount(&count));
  for (int i = 0; i < 5000; i++) HT_OK(hipDeviceSynchronize());
  HT_OK(hipInit(0));
  for (int i = 0; i < 20; i++) HT_OK(hipDeviceSynchronize());
  HT_BLAMING("hipInit,hipGetDeviceCount", HT_OK(hipSetDevice(count)));
}

UNIT_TEST(refusal_can_be_blamed_on_calls_of_long_ago) {
  const ht_outcome *outcome = run(trust_an_answer);
  ASSERT_CONTAINS(outcome->blame.suspects, "hipInit,hipGetDeviceCount,hipSetDevice");
  ASSERT_EQ(strcmp(outcome->blame.subjects, "hipInit,hipGetDeviceCount"), 0);
  ASSERT_CONTAINS(outcome->blame.last_calls, "hipInit(flags=0) = hipSuccess\n...\n");
  ASSERT_CONTAINS(outcome->message, "hipSetDevice(device=");
}

BLAMES(leak, "hipEventCreate", "leak", "leaked") {
  hipEvent_t event;
  HT_OK(hipEventCreate(&event));
  HT_EXPECT(event, "no event");
}

static void call_many_times(ht_test *t) {
  hipStream_t stream = ht_stream(t, "created");
  ht_stream(t, "created");
  for (int i = 0; i < 5000; i++) HT_OK(hipStreamSynchronize(stream));
  HT_OK(hipSetDevice(99));
}

UNIT_TEST(last_calls_keep_their_names_after_a_long_series) {
  ASSERT_CONTAINS(run(call_many_times)->blame.last_calls,
                  "hipStreamSynchronize(stream=stream1) = hipSuccess\nhipSetDevice(device=99) = "
                  "hipErrorInvalidDevice");
}

static void build_a_graph(ht_test *t) {
  ht_buffer *buffer = ht_buffer_1d(t, HT_PINNED, HT_EXACT, 24);
  const hipMemsetParams fill = {
      .dst = (char *)buffer->ptr + 8, .elementSize = 4, .width = 2, .height = 1};
  hipGraph_t graph;
  hipGraphNode_t nodes[2];
  int device;
  HT_OK(hipGraphCreate(&graph, 0));
  HT_OK(hipGraphAddEmptyNode(&nodes[0], graph, NULL, 0));
  HT_OK(hipGraphAddMemsetNode(&nodes[1], graph, nodes, 1, &fill));
  HT_OK(hipGraphDestroy(graph));
  HT_REFUSED(hipDeviceGetByPCIBusId(&device, "a \"bus\"\n\033"));
}

UNIT_TEST(trace_has_lists_structures_and_quoted_text) {
  const int file = memfd_create("trace", 0);
  ASSERT_PASSES(run_request(build_a_graph, (ht_request){.trace_descriptor = file}));
  char trace[4096] = "";
  ASSERT_EQ(pread(file, trace, sizeof trace - 1, 0) > 0, true);
  close(file);
  ASSERT_CONTAINS(
      trace,
      "hipGraphAddMemsetNode(&node, graph=graph1, after={node1}, after_count=1, "
      "work={dst=buffer1+8, elementSize=4, height=1, width=2}) = hipSuccess, node=node2\n");
  ASSERT_CONTAINS(trace, "text=\"a \\\"bus\\\"\\n\\33\")");
}

static void ask_for_structures(ht_test *t) {
  hipDeviceProp_t properties;
  hipUUID uuid;
  HT_OK(hipGetDeviceProperties(&properties, 0));
  HT_OK(hipDeviceGetUuid(&uuid, 0));
  HT_EXPECT(!t, "no");
}

UNIT_TEST(arrays_have_their_length_and_large_structures_their_name) {
  const char *calls = run(ask_for_structures)->blame.last_calls;
  ASSERT_CONTAINS(calls, "hipGetDeviceProperties(&properties, device=0)");
  ASSERT_CONTAINS(calls, "uuid={bytes=\"");
}

static void refuse_a_benchmarks_call(ht_test *t) {
  HT_OK(through_a_wrapper(NULL));
}

UNIT_TEST(benchmark_names_its_call_without_a_journal) {
  const ht_blame *blame =
      &run_request(refuse_a_benchmarks_call, (ht_request){.needs = "device-count-1,perf"})->blame;
  ASSERT_CONTAINS(blame->call, "hipMemcpy");
  ASSERT_EQ(strlen(blame->last_calls), 0);
}
