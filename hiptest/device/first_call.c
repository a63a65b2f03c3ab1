#include "hiptest/device/plain.h"

enum { BYTES = 2 * sizeof(unsigned), AMOUNT = 42 };

static void start_by_init(ht_test *t) {
  hipDevice_t device = -1;
  HT_OK(hipInit(0));
  HT_OK(hipDeviceGet(&device, 0));
  HT_EXPECT_EQ(device, 0);
}

static void start_by_properties(ht_test *t) {
  HT_EXPECT(properties_of(t, 0).warpSize > 0, "the properties are empty");
}

static void start_by_null_free(ht_test *t) {
  HT_OK(hipFree(NULL));
}

static void start_by_synchronize(ht_test *t) {
  HT_OK(hipDeviceSynchronize());
}

static void start_by_pinned(ht_test *t) {
  unsigned *pinned = NULL, landed = 0;
  HT_OK(hipHostMalloc((void **)&pinned, BYTES, hipHostMallocDefault));
  HT_EXPECT(pinned, "there is no memory");
  *pinned = AMOUNT;
  HT_OK(hipMemcpy(&landed, pinned, sizeof landed, hipMemcpyDefault));
  HT_EXPECT_EQ(landed, AMOUNT);
  HT_OK(hipHostFree(pinned));
}

static void start_by_pool(ht_test *t) {
  void *words = NULL;
  HT_OK(hipMallocAsync(&words, BYTES, NULL));
  expect_work_on(t, words, NULL);
  HT_OK(hipFreeAsync(words, NULL));
}

static void start_by_copy(ht_test *t) {
  unsigned landed = 0;
  HT_OK(hipMemcpy(&landed, &(unsigned){AMOUNT}, sizeof landed, hipMemcpyHostToHost));
  HT_EXPECT_EQ(landed, AMOUNT);
}

static void expect_total(ht_test *t) {
  unsigned total = 0;
  HT_OK(hipMemcpyFromSymbol(&total, total_symbol(), sizeof total, 0, hipMemcpyDeviceToHost));
  HT_EXPECT_EQ(total, AMOUNT);
}

static void start_by_symbol(ht_test *t) {
  const unsigned amount = AMOUNT;
  HT_OK(hipMemcpyToSymbol(total_symbol(), &amount, sizeof amount, 0, hipMemcpyHostToDevice));
  expect_total(t);
}

static void start_by_launch(ht_test *t) {
  HT_OK(launch_add_to_total(AMOUNT));
  expect_total(t);
}

static void start_by_stream(ht_test *t) {
  hipStream_t stream = NULL;
  void *words = NULL;
  HT_OK(hipStreamCreate(&stream));
  HT_EXPECT(stream, "there is no stream");
  HT_OK(hipMalloc(&words, BYTES));
  expect_work_on(t, words, stream);
  HT_OK(hipFree(words));
  HT_OK(hipStreamDestroy(stream));
}

static void start_by_event(ht_test *t) {
  hipEvent_t event = NULL;
  HT_OK(hipEventCreate(&event));
  HT_OK(hipEventRecord(event, NULL));
  HT_OK(hipEventSynchronize(event));
  HT_OK(hipEventDestroy(event));
}

static void start_by_graph(ht_test *t) {
  hipGraph_t graph = NULL;
  hipGraphNode_t node = NULL;
  HT_OK(hipGraphCreate(&graph, 0));
  HT_OK(hipGraphAddEmptyNode(&node, graph, NULL, 0));
  HT_OK(hipGraphDestroy(graph));
}

static void start_by_capture(ht_test *t) {
  hipGraph_t graph = NULL;
  HT_OK(hipStreamBeginCapture(hipStreamPerThread, hipStreamCaptureModeGlobal));
  HT_OK(hipStreamEndCapture(hipStreamPerThread, &graph));
  HT_OK(hipGraphDestroy(graph));
}

static void work_on_thread(ht_test *t, size_t index, void *unused) {
  (void)index, (void)unused;
  expect_plain_work(t);
}

// They race to start the runtime with hipMalloc, and have ended before this thread's first call.
static void start_by_threads(ht_test *t) {
  ht_threads(t, 4, work_on_thread, NULL);
}

// Any function may be the first call of a process, also on several threads at once, and starts the
// runtime.
// Source: HIP's header, on hipInit.
HT_NEWCOMER_SCENARIO(first_call) {
  static const struct {
    const char *name;
    void (*start)(ht_test *t);
    const char *function;
  } CALLS[] = {
      {"init", start_by_init, "hipInit"},
      {"properties", start_by_properties, "hipGetDeviceProperties"},
      {"null_free", start_by_null_free, "hipFree"},
      {"synchronize", start_by_synchronize, "hipDeviceSynchronize"},
      {"pinned", start_by_pinned, "hipHostMalloc"},
      {"pool", start_by_pool, "hipMallocAsync"},
      {"copy", start_by_copy, "hipMemcpy"},
      {"symbol", start_by_symbol, "hipMemcpyToSymbol"},
      {"launch", start_by_launch, "hipLaunchKernel"},
      {"stream", start_by_stream, "hipStreamCreate"},
      {"event", start_by_event, "hipEventCreate"},
      {"graph", start_by_graph, "hipGraphCreate"},
      {"capture", start_by_capture, "hipStreamBeginCapture"},
      {"threads", start_by_threads, "hipMalloc"},
  };
  const __typeof__(*CALLS) *first = HT_AXIS_ROW(t, "is", CALLS);
  ht_subject(t, "%s", first->function);
  first->start(t);
  ht_subcase(t, "afterwards");
  HT_BLAMING(first->function, HT_OK(hipGetLastError()));
  HT_BLAMING(first->function, expect_plain_work(t));
}
