// The objects that order or describe work: streams, events, graphs and code.
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/endurance/kit/object.h"
#include "hiptest/memory/pool/pools.h"

static hipError_t make_stream(const bench *at, object *it) {
  (void)at;
  hipStream_t *stream = (hipStream_t *)&it->handle;
  if (it->way == 0) return hipStreamCreate(stream);
  if (it->way == 1) return hipStreamCreateWithFlags(stream, hipStreamNonBlocking);
  return hipStreamCreateWithPriority(stream, hipStreamNonBlocking, -(int)(it->index % 2));
}

// The last way uses the stream for a capture alone, or in a large crowd not at all.
static void use_stream(const bench *at, object *it) {
  ht_test *t = at->t;
  unsigned flags = ~0U;
  HT_OK(hipStreamGetFlags(it->handle, &flags));
  HT_EXPECT_EQ(flags, it->way ? hipStreamNonBlocking : hipStreamDefault);
  if (it->way == 3 && (!at->is_crowded || it->index < KIB)) {
    hipGraph_t graph = NULL;
    HT_OK(hipStreamBeginCapture(it->handle, hipStreamCaptureModeThreadLocal));
    HT_OK(launch_mark(at->board, it->index, it->handle));
    HT_OK(hipStreamEndCapture(it->handle, &graph));
    HT_OK(hipGraphDestroy(graph));
  }
  HT_OK(launch_mark(at->board, it->index, it->way == 3 ? at->stream : it->handle));
}

static void destroy_stream(const bench *at, object *it) {
  ht_test *t = at->t;
  if (it->index % 3 == 0) HT_OK(hipStreamSynchronize(it->handle));
  if (it->index % 3 == 1) HT_STATUS(hipStreamQuery(it->handle), hipSuccess, hipErrorNotReady);
  HT_OK(hipStreamDestroy(it->handle));
}

const object_kind STREAM = {"stream",       make_stream, NULL, use_stream,
                            destroy_stream, 4,           1100, PAST_16_BITS};

enum { UNUSED, RECORDED, AWAITED, SYNCHRONIZED, QUERIED, TIMED, IN_CAPTURE, EVENT_WAYS };

static hipError_t make_event(const bench *at, object *it) {
  (void)at;
  static const unsigned FLAGS[] = {hipEventDisableTiming, hipEventBlockingSync};
  hipEvent_t *event = (hipEvent_t *)&it->handle;
  if (it->way == TIMED || it->index % 3 == 2) return hipEventCreate(event);
  return hipEventCreateWithFlags(event, FLAGS[it->index % 3]);
}

static void record_event(const bench *at, object *it) {
  ht_test *t = at->t;
  hipGraph_t graph = NULL;
  HT_OK(launch_mark(at->board, it->index, at->stream));
  if (it->way == IN_CAPTURE)
    HT_OK(hipStreamBeginCapture(at->stream, hipStreamCaptureModeThreadLocal));
  if (it->way != UNUSED) HT_OK(hipEventRecord(it->handle, at->stream));
  if (it->way != IN_CAPTURE) return;
  HT_OK(hipStreamEndCapture(at->stream, &graph));
  HT_OK(hipGraphDestroy(graph));
}

static void use_event(const bench *at, object *it) {
  ht_test *t = at->t;
  if (it->way == AWAITED) HT_OK(hipStreamWaitEvent(at->stream, it->handle, 0));
  if (it->way == QUERIED) HT_STATUS(hipEventQuery(it->handle), hipSuccess, hipErrorNotReady);
  if (it->way != SYNCHRONIZED && it->way != TIMED) return;
  HT_OK(hipEventSynchronize(it->handle));
  HT_OK(hipEventQuery(it->handle));
  if (it->way != TIMED) return;
  float milliseconds = -1;
  HT_OK(hipEventElapsedTime(&milliseconds, it->handle, it->handle));
  HT_EXPECT(milliseconds >= 0, "%g ms lie between an event and itself", milliseconds);
}

static void destroy_event(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipEventDestroy(it->handle));
}

const object_kind EVENT = {"event",       make_event, record_event, use_event,
                           destroy_event, EVENT_WAYS, PAST_12_BITS, PAST_16_BITS};

static hipError_t make_exported_event(const bench *at, object *it) {
  (void)at;
  it->way = SYNCHRONIZED;
  const hipError_t status = hipEventCreateWithFlags((hipEvent_t *)&it->handle,
                                                    hipEventInterprocess | hipEventDisableTiming);
  return status ? status : hipIpcGetEventHandle(&(hipIpcEventHandle_t){0}, it->handle);
}

const object_kind EXPORTED_EVENT = {
    "exported_event", make_exported_event, record_event, use_event, destroy_event, 1, 300, 300};

static hipError_t make_graph(const bench *at, object *it) {
  (void)at;
  return hipGraphCreate((hipGraph_t *)&it->handle, 0);
}

static void add_mark(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(put_mark_node(
      at->board, it->index,
      (ht_target){HT_ADD_NODE, .graph = it->handle, .node = (hipGraphNode_t *)&it->part}));
}

static void run_graph(const bench *at, object *it) {
  ht_test *t = at->t;
  hipGraphExec_t executable = NULL;
  HT_OK(hipGraphInstantiate(&executable, it->handle, NULL, NULL, 0));
  HT_OK(hipGraphLaunch(executable, at->stream));
  HT_OK(hipStreamSynchronize(at->stream));
  HT_OK(hipGraphExecDestroy(executable));
}

// Running a graph is dear, so most of a crowd only have their nodes read.
static void use_graph(const bench *at, object *it) {
  ht_test *t = at->t;
  hipGraphNode_t nodes[2] = {0};
  size_t count = HT_COUNT(nodes);
  HT_OK(hipGraphGetNodes(it->handle, nodes, &count));
  HT_EXPECT_EQ(count, 1);
  HT_EXPECT_EQ(nodes[0], it->part);
  if (it->way == 1 && (!at->is_crowded || it->index % 64 == 1)) {
    run_graph(at, it);
  } else {
    HT_OK(launch_mark(at->board, it->index, at->stream));
  }
}

static void destroy_graph(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipGraphDestroy(it->handle));
}

const object_kind GRAPH = {"graph",       make_graph, add_mark,     use_graph,
                           destroy_graph, 2,          PAST_12_BITS, PAST_16_BITS};

static hipError_t make_executable(const bench *at, object *it) {
  ht_test *t = at->t;
  object source = {.index = it->index};
  HT_OK(make_graph(at, &source));
  add_mark(at, &source);
  const hipError_t status =
      hipGraphInstantiate((hipGraphExec_t *)&it->handle, source.handle, NULL, NULL, 0);
  destroy_graph(at, &source);
  return status;
}

// It is launched, or uploaded first, or only uploaded, or never used.
static void upload(const bench *at, object *it) {
  ht_test *t = at->t;
  if (it->way == 1 || it->way == 2) HT_OK(hipGraphUpload(it->handle, at->stream));
}

static void launch(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(it->way < 2 ? hipGraphLaunch(it->handle, at->stream)
                    : launch_mark(at->board, it->index, at->stream));
}

static void destroy_executable(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipGraphExecDestroy(it->handle));
}

const object_kind EXECUTABLE = {
    "executable", make_executable, upload, launch, destroy_executable, 4, 1100, PAST_12_BITS};

static void add_block(const bench *at, object *it) {
  ht_test *t = at->t;
  hipMemAllocNodeParams block = {
      .poolProps = pool_properties(ht_device(t, 0), hipMemHandleTypeNone), .bytesize = 4 * KIB};
  hipGraphNode_t nodes[4];
  HT_OK(hipGraphAddMemAllocNode(&nodes[0], it->handle, NULL, 0, &block));
  const hipMemsetParams fill = {.dst = block.dptr,
                                .value = mark_of(at->board, it->index),
                                .elementSize = sizeof(unsigned),
                                .width = 1,
                                .height = 1};
  HT_OK(hipGraphAddMemsetNode(&nodes[1], it->handle, &nodes[0], 1, &fill));
  HT_OK(hipGraphAddMemcpyNode1D(&nodes[2], it->handle, &nodes[1], 1, cell_at(at->board, it->index),
                                block.dptr, sizeof(unsigned), hipMemcpyDeviceToDevice));
  HT_OK(hipGraphAddMemFreeNode(&nodes[3], it->handle, &nodes[2], 1, block.dptr));
}

// The device keeps its graphs' memory until it is trimmed.
static void destroy_and_trim(const bench *at, object *it) {
  ht_test *t = at->t;
  destroy_graph(at, it);
  if (it->index % 16 == 15) HT_OK(hipDeviceGraphMemTrim(ht_device(t, 0)));
}

const object_kind MEMORY_GRAPH = {"memory_graph",   make_graph, add_block, run_graph,
                                  destroy_and_trim, 1,          70,        300};

static void count_destruction(void *count) {
  ++*(atomic_uint *)count;
}

static hipError_t make_user_object(const bench *at, object *it) {
  (void)at;
  it->part = calloc(1, sizeof(atomic_uint));
  if (!it->part) return hipErrorOutOfMemory;
  const hipError_t status =
      hipUserObjectCreate((hipUserObject_t *)&it->handle, it->part, count_destruction, 1,
                          hipUserObjectNoDestructorSync);
  if (status != hipSuccess) free(it->part);
  return status;
}

static void lend_to_graph(const bench *at, object *it) {
  ht_test *t = at->t;
  object holder = {.index = it->index};
  HT_OK(make_graph(at, &holder));
  add_mark(at, &holder);
  HT_OK(hipGraphRetainUserObject(holder.handle, it->handle, 1, 0));
  if (it->way) HT_OK(hipGraphReleaseUserObject(holder.handle, it->handle, 1));
  destroy_graph(at, &holder);
  HT_OK(launch_mark(at->board, it->index, at->stream));
}

// Another thread may run the destructor, so after a failure its count is never freed.
static void release_user_object(const bench *at, object *it) {
  ht_test *t = at->t;
  const atomic_uint *destructions = it->part;
  HT_EXPECT_EQ(*destructions, 0);
  HT_OK(hipUserObjectRelease(it->handle, 1));
  for (double waited = 0; !*destructions && waited < ht_scale_time(t, 2e6); waited += 20)
    usleep(20);
  HT_EXPECT_EQ(*destructions, 1);
  free(it->part);
}

const object_kind USER_OBJECT = {
    "user_object", make_user_object, NULL, lend_to_graph, release_user_object, 2, 300, 300};

static hipError_t load_module(const bench *at, object *it) {
  hipModule_t *module = (hipModule_t *)&it->handle;
  if (it->way == 0) return hipModuleLoad(module, at->module_path);
  return it->way == 1 ? hipModuleLoadData(module, mark_image)
                      : hipModuleLoadDataEx(module, mark_image, 0, NULL, NULL);
}

static void store_bias(const bench *at, object *it) {
  ht_test *t = at->t;
  hipDeviceptr_t bias = 0;
  size_t size = 0;
  HT_OK(hipModuleGetGlobal(&bias, &size, it->handle, "bias"));
  HT_EXPECT_EQ(size, sizeof(unsigned));
  HT_OK(hipMemsetD32Async(bias, (int)mark_of(at->board, it->index), 1, at->stream));
}

static void launch_function(const bench *at, const object *it, hipFunction_t function,
                            unsigned mark) {
  ht_test *t = at->t;
  unsigned *cell = cell_at(at->board, it->index), *before = NULL;
  HT_OK(hipModuleLaunchKernel(function, 1, 1, 1, 1, 1, 1, 0, at->stream,
                              (void *[]){&cell, &before, &mark}, NULL));
  HT_OK(hipStreamSynchronize(at->stream));
}

static void use_module(const bench *at, object *it) {
  ht_test *t = at->t;
  hipFunction_t function = NULL;
  HT_OK(hipModuleGetFunction(&function, it->handle, "mark_cell"));
  launch_function(at, it, function, 0);
}

static void unload_module(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipModuleUnload(it->handle));
}

const object_kind MODULE = {"module",      load_module, store_bias, use_module,
                            unload_module, 3,           300,        300};

static hipError_t load_library(const bench *at, object *it) {
  hipLibrary_t *library = (hipLibrary_t *)&it->handle;
  return it->way ? hipLibraryLoadFromFile(library, at->module_path, NULL, NULL, 0, NULL, NULL, 0)
                 : hipLibraryLoadData(library, mark_image, NULL, NULL, 0, NULL, NULL, 0);
}

static void use_library(const bench *at, object *it) {
  ht_test *t = at->t;
  hipKernel_t kernel = NULL;
  HT_OK(hipLibraryGetKernel(&kernel, it->handle, "mark_cell"));
  launch_function(at, it, (hipFunction_t)kernel, mark_of(at->board, it->index));
}

static void unload_library(const bench *at, object *it) {
  ht_test *t = at->t;
  HT_OK(hipLibraryUnload(it->handle));
}

const object_kind LIBRARY = {"library", load_library, NULL, use_library, unload_library,
                             2,         300,          300};
