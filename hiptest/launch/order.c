// A launch's place in its stream, and in a capture.
#include "hiptest/launch/kit/results.h"
#include "hiptest/support/owned.h"

static void append(ht_test *t, const launcher *by, ht_buffer *number, unsigned digit,
                   hipStream_t stream) {
  LAUNCH(by, ONE, ONE, ARGUMENTS(&number->ptr, &digit), .stream = stream);
}

// A first launch may wait for the device. It appends a zero to a zero.
static ht_buffer *warm_up(ht_test *t, const launcher *by, hipStream_t stream) {
  ht_buffer *number = zeroed_buffer(t, sizeof(unsigned));
  append(t, by, number, 0, stream);
  HT_OK(hipDeviceSynchronize());
  return number;
}

// Three launches each append a digit, so the number spells their order.
static void expect_turn(ht_test *t, const launcher *by, ht_buffer *number, hipStream_t given,
                        hipStream_t meant) {
  const launcher plain = launcher_of(t, "kernel", "append_digit");
  ht_gate *gate = ht_gate_close(t, meant);
  append(t, &plain, number, 1, meant);
  append(t, by, number, 2, given);
  append(t, &plain, number, 3, meant);
  HT_EXPECT_UNTOUCHED(number);
  ht_gate_open(gate);
  HT_EXPECT_EQ(number_in(t, number, meant), 123);
}

// A launch returns at once, and its kernel runs in its turn.
// Source: HIP's stream semantics.
HT_SCENARIO(launch_in_order) {
  const launcher by = tested_launcher(t, "append_digit");
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  expect_turn(t, &by, warm_up(t, &by, stream), stream, stream);
}

// To hipLaunchCooperativeKernel_spt a null stream is the thread's own, which waits for no other
// blocking stream.
// Source: HIP's manual on the per-thread stream.
HT_SCENARIO(cooperative_per_thread) {
  ht_subject(t, "hipLaunchCooperativeKernel_spt");
  const launcher by = launcher_of(t, "spt_cooperative", "append_digit");
  int least = 0, greatest = 0;
  hipStream_t bystander = NULL;
  HT_SETUP(hipDeviceGetStreamPriorityRange(&least, &greatest));
  HT_SETUP(hipStreamCreateWithPriority(&bystander, hipStreamDefault, least));
  ht_own_stream(t, bystander);
  ht_buffer *number = warm_up(t, &by, NULL);
  ht_gate *other = ht_gate_close(t, bystander);
  expect_turn(t, &by, number, NULL, ht_stream(t, "per_thread"));
  ht_gate_open(other);
}

// A captured launch runs nothing, and each launch of the graph runs it with its shape and
// arguments.
// Source: CUDA's programming guide, on stream capture, which HIP follows.
HT_SCENARIO(launch_captured) {
  const launcher by = tested_launcher(t, "append_digit");
  const launcher count = sibling_of(t, &by, "tally_places");
  const dim3 grid = {1, 2, 1}, block = {3, 4, 5};
  hipStream_t stream = ht_stream(t, "created");
  ht_buffer *number = warm_up(t, &by, stream), *sums = zeroed_buffer(t, sizeof(tally));
  hipGraph_t graph = NULL;
  hipGraphExec_t executable = NULL;
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  append(t, &by, number, 1, stream);
  append(t, &by, number, 2, stream);
  LAUNCH(&count, grid, block, ARGUMENTS(&sums->ptr), .stream = stream);
  HT_BLAMING(by.form->function, HT_OK(hipStreamEndCapture(stream, &graph)));
  ht_own_graph(t, graph);
  HT_EXPECT_EQ(number_in(t, number, stream), 0);
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  ht_own_executable(t, executable);
  for (int round = 0; round < 2; round++) {
    HT_OK(hipGraphLaunch(executable, stream));
    model_tally(sums, grid, block);
  }
  HT_EXPECT_EQ(number_in(t, number, stream), 1212);
  HT_EXPECT_MODEL(sums);
}

// hipExtLaunchKernel and hipExtModuleLaunchKernel record their events around the kernel, and either
// event may be left out.
// Source: HIP's hip_ext.h.
HT_SCENARIO(launch_records_events) {
  const launcher by = tested_launcher(t, "append_digit");
  hipStream_t stream = ht_stream(t, "created");
  enum { START = 1, STOP = 2 };
  for (int given = START | STOP; given; given--) {
    ht_subcase(t, "with%s%s", given & START ? " start" : "", given & STOP ? " stop" : "");
    hipEvent_t start = given & START ? ht_event(t) : NULL, stop = given & STOP ? ht_event(t) : NULL;
    ht_buffer *number = warm_up(t, &by, stream);
    void *arguments[] = {&number->ptr, &(unsigned){7}};
    ht_gate *gate = ht_gate_close(t, stream);
    HT_OK(by.function ? hipExtModuleLaunchKernel(by.function, 1, 1, 1, 1, 1, 1, 0, stream,
                                                 arguments, NULL, start, stop, 0)
                      : hipExtLaunchKernel(by.kernel.address, ONE, ONE, arguments, 0, stream, start,
                                           stop, 0));
    if (start && !ht_launches_block(t)) HT_STATUS(hipEventQuery(start), hipErrorNotReady);
    if (stop && !ht_launches_block(t)) HT_STATUS(hipEventQuery(stop), hipErrorNotReady);
    ht_gate_open(gate);
    HT_OK(stop ? hipEventSynchronize(stop) : hipStreamSynchronize(stream));
    HT_EXPECT_EQ(*(unsigned *)ht_read_payload(number), 7);
    if (!start || !stop) continue;
    float milliseconds = -1;
    HT_BLAMING(by.form->function, HT_OK(hipEventElapsedTime(&milliseconds, start, stop)));
    HT_EXPECT(milliseconds >= 0, "the kernel took %g ms", milliseconds);
  }
}
