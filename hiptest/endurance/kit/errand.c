#include "hiptest/endurance/kit/errand.h"

#include <string.h>

#include "hiptest/endurance/kit/board.h"
#include "hiptest/memory/pool/pools.h"
#include "hiptest/memory/sharing/mapping.h"
#include "hiptest/support/owned.h"

enum { BLOCKS = 3 };

struct desk {
  size_t number;
  int device;
  hipStream_t stream;
  board *board;
  ht_buffer *blocks[BLOCKS];
  hipDeviceProp_t properties;
  hipEvent_t events[2];
  hipGraph_t graph, other_graph;
  hipGraphNode_t nodes[3];
  hipGraphExec_t executable;
  hipModule_t module;
  hipMemPool_t pool;
  char *range;
  size_t granule;
  physical memory;
};

static void read_properties(ht_test *t, desk *d) {
  HT_SETUP(hipGetDeviceProperties(&d->properties, d->device));
}

static void ask_device(ht_test *t, desk *d, size_t round) {
  const struct {
    hipDeviceAttribute_t attribute;
    int value;
  } facts[] = {{hipDeviceAttributeWarpSize, d->properties.warpSize},
               {hipDeviceAttributeMaxThreadsPerBlock, d->properties.maxThreadsPerBlock},
               {hipDeviceAttributeMultiprocessorCount, d->properties.multiProcessorCount}};
  int value = -1, device = -1, count = 0;
  HT_OK(hipDeviceGetAttribute(&value, facts[round % HT_COUNT(facts)].attribute, d->device));
  HT_EXPECT_EQ(value, facts[round % HT_COUNT(facts)].value);
  HT_OK(hipSetDevice(d->device));
  HT_OK(hipGetDevice(&device));
  HT_OK(hipGetDeviceCount(&count));
  HT_EXPECT(device == d->device && count > device, "it is device %d of %d", device, count);
#if HIP_VERSION >= 50300000
  size_t stack = 0;
  HT_OK(hipDeviceGetLimit(&stack, hipLimitStackSize));
  HT_EXPECT(stack > 0, "threads have no stack");
#endif
}

static void describe_device(ht_test *t, desk *d, size_t round) {
  (void)round;
  hipDeviceProp_t properties = {.warpSize = 0};
  char name[sizeof properties.name] = "";
  size_t free_bytes = SIZE_MAX, total = 0;
  HT_OK(hipGetDeviceProperties(&properties, d->device));
  HT_EXPECT_EQ(properties.totalGlobalMem, d->properties.totalGlobalMem);
  HT_OK(hipDeviceGetName(name, sizeof name, d->device));
  HT_EXPECT(strcmp(name, d->properties.name) == 0, "the device is now called \"%s\"", name);
  HT_OK(hipMemGetInfo(&free_bytes, &total));
  HT_EXPECT(free_bytes <= total, "%zu of %zu bytes are free", free_bytes, total);
}

static void make_blocks(ht_test *t, desk *d) {
  for (size_t i = 0; i < BLOCKS; i++)
    d->blocks[i] =
        ht_buffer_1d(t, i ? HT_DEVICE : HT_PINNED, HT_EXACT, 4 * KIB * (1 + i + d->number));
}

static void ask_pointers(ht_test *t, desk *d, size_t round) {
  const ht_buffer *block = d->blocks[round % BLOCKS];
  char *inside = (char *)block->ptr + round % block->width;
  hipPointerAttribute_t attributes = {0};
  HT_OK(hipPointerGetAttributes(&attributes, inside));
  HT_EXPECT_EQ(attributes.devicePointer, inside);
  HT_EXPECT_EQ(attributes.HT_POINTER_TYPE, block->host ? hipMemoryTypeHost : hipMemoryTypeDevice);
  void *address = NULL;
  HT_OK(hipPointerGetAttribute(&address, HIP_POINTER_ATTRIBUTE_DEVICE_POINTER,
                               (hipDeviceptr_t)inside));
  HT_EXPECT_EQ(address, inside);
  if (block->host) {
    HT_OK(hipHostGetDevicePointer(&address, block->host, 0));
  } else {
    size_t size = 0;
    HT_OK(hipMemGetAddressRange((hipDeviceptr_t *)&address, &size, (hipDeviceptr_t)inside));
    HT_EXPECT_EQ(size, block->width);
  }
  HT_EXPECT_EQ(address, block->ptr);
}

static void make_events(ht_test *t, desk *d) {
  for (size_t i = 0; i < 2; i++) {
    d->events[i] = ht_event(t);
    HT_SETUP(hipEventRecord(d->events[i], d->stream));
  }
  HT_SETUP(hipStreamSynchronize(d->stream));
}

static void ask_stream(ht_test *t, desk *d, size_t round) {
  unsigned flags = ~0U;
  int priority = 1;
  hipStreamCaptureStatus capturing = hipStreamCaptureStatusActive;
  float milliseconds = -1;
  HT_OK(hipStreamGetFlags(d->stream, &flags));
  HT_EXPECT_EQ(flags, hipStreamNonBlocking);
  HT_OK(hipStreamGetPriority(d->stream, &priority));
  HT_EXPECT_EQ(priority, 0);
  HT_OK(hipStreamIsCapturing(d->stream, &capturing));
  HT_EXPECT_EQ(capturing, hipStreamCaptureStatusNone);
  HT_OK(hipStreamQuery(d->stream));
  HT_OK(hipStreamSynchronize(d->stream));
  HT_OK(hipEventQuery(d->events[round % 2]));
  HT_OK(hipEventSynchronize(d->events[round % 2]));
  HT_OK(hipEventElapsedTime(&milliseconds, d->events[0], d->events[1]));
  HT_EXPECT(milliseconds >= 0, "the later event came %g ms after the earlier", milliseconds);
}

static void unload(void *module) {
  (void)hipModuleUnload(module);
}

static void load_module(ht_test *t, desk *d) {
  HT_SETUP(hipModuleLoadData(&d->module, mark_image));
  ht_defer(t, unload, d->module);
}

static void ask_kernels(ht_test *t, desk *d, size_t round) {
  const void *kernel = round % 2 ? mark_kernel() : wide_mark_kernel();
  hipFuncAttributes attributes = {0};
  int blocks = 0, threads = 0;
  size_t size = 0;
  void *address = NULL;
  hipFunction_t function = NULL;
  HT_OK(hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize, round % KIB));
  HT_OK(hipFuncSetCacheConfig(kernel, hipFuncCachePreferNone));
  HT_OK(hipFuncGetAttributes(&attributes, kernel));
  HT_OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, 1 + round % 128, 0));
  HT_OK(hipModuleGetFunction(&function, d->module, "mark_cell"));
  HT_OK(hipFuncGetAttribute(&threads, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, function));
  HT_EXPECT(attributes.maxThreadsPerBlock > 0 && blocks > 0 && threads > 0, "a kernel cannot run");
  HT_OK(hipModuleGetGlobal((hipDeviceptr_t *)&address, &size, d->module, "bias"));
  HT_EXPECT_EQ(size, sizeof(unsigned));
  HT_OK(hipGetSymbolAddress(&address, cells_symbol()));
  HT_OK(hipGetSymbolSize(&size, cells_symbol()));
  HT_EXPECT_EQ(size, MAX_CELLS * sizeof(unsigned));
}

// Two kernels in a chain, and a graph of another shape.
static void make_graphs(ht_test *t, desk *d) {
  d->board = board_new(t, HT_PINNED, HT_PAGEABLE, 2);
  HT_SETUP(hipGraphCreate(&d->graph, 0));
  ht_own_graph(t, d->graph);
  HT_SETUP(hipGraphCreate(&d->other_graph, 0));
  ht_own_graph(t, d->other_graph);
  for (size_t i = 0; i < 2; i++)
    HT_SETUP(put_mark_node(d->board, i,
                           (ht_target){HT_ADD_NODE, .graph = d->graph, .after = i ? d->nodes : NULL,
                                       .after_count = i, .node = &d->nodes[i]}));
  HT_SETUP(hipGraphAddEmptyNode(&d->nodes[2], d->other_graph, NULL, 0));
  HT_SETUP(hipGraphInstantiate(&d->executable, d->graph, NULL, NULL, 0));
  ht_own_executable(t, d->executable);
}

// A failure takes its own way out of a function, and may forget to clean up.
static void be_refused(ht_test *t, desk *d, size_t round) {
  void *cell = cell_at(d->board, 0), *result = NULL;
  const hipError_t status =
      round % 8 == 0   ? hipSetDevice(-1)
      : round % 8 == 1 ? hipMemcpyAsync(NULL, cell, 1, hipMemcpyDefault, d->stream)
      : round % 8 == 2 ? hipMemsetAsync(NULL, 0, 1, d->stream)
      : round % 8 == 3 ? hipLaunchKernel(mark_kernel(), ONE_THREAD, (dim3){1 << 20, 1, 1},
                                         (void *[]){&cell, &result, &(unsigned){0}}, 0, d->stream)
      : round % 8 == 4 ? hipEventCreateWithFlags((hipEvent_t *)&result, hipEventInterprocess)
      : round % 8 == 5 ? hipStreamCreateWithFlags((hipStream_t *)&result, ~0U)
      : round % 8 == 6
          ? hipMalloc(NULL, 1)
          : hipGraphExecUpdate(d->executable, d->other_graph, (hipGraphNode_t *)&result,
                               &(hipGraphExecUpdateResult){0});
  HT_EXPECT(status != hipSuccess, "bad call %zu succeeded", round % 8);
  HT_EXPECT_EQ(hipPeekAtLastError(), status);
  HT_EXPECT_EQ(hipGetLastError(), status);
  HT_EXPECT_EQ(hipGetLastError(), hipSuccess);
  HT_EXPECT(*hipGetErrorName(status) && *hipGetErrorString(status), "status %d has no text",
            status);
}

static void expect_size(ht_test *t, hipGraph_t graph, size_t nodes, size_t edges) {
  size_t found = SIZE_MAX;
  HT_OK(hipGraphGetNodes(graph, NULL, &found));
  HT_EXPECT_EQ(found, nodes);
  HT_OK(hipGraphGetEdges(graph, NULL, NULL, &found));
  HT_EXPECT_EQ(found, edges);
}

static void edit_graph(ht_test *t, desk *d, size_t round) {
  hipGraphNode_t added = NULL;
  HT_OK(put_mark_node(d->board, round % 2,
                      (ht_target){HT_ADD_NODE, .graph = d->graph, .node = &added}));
  HT_OK(put_mark_node(d->board, 0, (ht_target){HT_SET_NODE, .node = &added}));
  const hipKernelNodeAttrValue plain = {.cooperative = 0};
  HT_OK(hipGraphKernelNodeSetAttribute(added, hipKernelNodeAttributeCooperative, &plain));
  HT_OK(hipGraphAddDependencies(d->graph, &d->nodes[1], &added, 1));
  expect_size(t, d->graph, 3, 2);
  if (round % 2) HT_OK(hipGraphRemoveDependencies(d->graph, &d->nodes[1], &added, 1));
  HT_OK(hipGraphDestroyNode(added));
  expect_size(t, d->graph, 2, 1);
}

static void switch_nodes(ht_test *t, desk *d, size_t round) {
  unsigned enabled = 2;
  HT_OK(hipGraphNodeSetEnabled(d->executable, d->nodes[1], round % 2));
  HT_OK(hipGraphNodeGetEnabled(d->executable, d->nodes[1], &enabled));
  HT_EXPECT_EQ(enabled, round % 2);
  if (round % 4 < 2) HT_OK(hipGraphUpload(d->executable, d->stream));
  HT_OK(hipGraphLaunch(d->executable, d->stream));
  HT_OK(hipStreamSynchronize(d->stream));
  unsigned *cells = d->board->cells->buffer->host;
  HT_EXPECT_EQ(cells[0], mark_of(d->board, 0));
  HT_EXPECT_EQ(cells[1], enabled ? mark_of(d->board, 1) : 0);
  cells[0] = cells[1] = 0;
}

static void make_event_nodes(ht_test *t, desk *d) {
  make_events(t, d);
  HT_SETUP(hipGraphCreate(&d->graph, 0));
  ht_own_graph(t, d->graph);
  HT_SETUP(hipGraphAddEventRecordNode(&d->nodes[0], d->graph, NULL, 0, d->events[0]));
  HT_SETUP(hipGraphAddEventWaitNode(&d->nodes[1], d->graph, d->nodes, 1, d->events[1]));
  HT_SETUP(hipGraphInstantiate(&d->executable, d->graph, NULL, NULL, 0));
  ht_own_executable(t, d->executable);
}

static void change_event_nodes(ht_test *t, desk *d, size_t round) {
  hipEvent_t recorded = d->events[round % 2], awaited = d->events[1 - round % 2], found = NULL;
  HT_OK(hipGraphEventRecordNodeSetEvent(d->nodes[0], recorded));
  HT_OK(hipGraphEventRecordNodeGetEvent(d->nodes[0], &found));
  HT_EXPECT_EQ(found, recorded);
  HT_OK(hipGraphEventWaitNodeSetEvent(d->nodes[1], awaited));
  HT_OK(hipGraphEventWaitNodeGetEvent(d->nodes[1], &found));
  HT_EXPECT_EQ(found, awaited);
  HT_OK(hipGraphExecEventRecordNodeSetEvent(d->executable, d->nodes[0], recorded));
  HT_OK(hipGraphExecEventWaitNodeSetEvent(d->executable, d->nodes[1], awaited));
  HT_OK(hipGraphLaunch(d->executable, d->stream));
  HT_OK(hipStreamSynchronize(d->stream));
}

static void make_pool(ht_test *t, desk *d) {
  d->pool = new_pool(t, hipMemHandleTypeNone);
}

static void set_pool(ht_test *t, desk *d, size_t round) {
  uint64_t threshold = round << 8 | d->number;
  const hipMemAccessDesc access = {{hipMemLocationTypeDevice, d->device},
                                   hipMemAccessFlagsProtReadWrite};
  HT_OK(hipMemPoolSetAttribute(d->pool, hipMemPoolAttrReleaseThreshold, &threshold));
  HT_OK(hipMemPoolSetAccess(d->pool, &access, 1));
  HT_OK(hipMemPoolTrimTo(d->pool, round));
  HT_EXPECT_EQ(pool_bytes(t, d->pool, hipMemPoolAttrReleaseThreshold), threshold);
}

static void make_managed(ht_test *t, desk *d) {
  d->blocks[0] = ht_buffer_1d(t, HT_MANAGED, HT_EXACT, 64 * KIB);
}

static void advise(ht_test *t, desk *d, size_t round) {
  const ht_buffer *block = d->blocks[0];
  int is_read_mostly = -1;
  HT_OK(hipMemAdvise(block->ptr, block->width,
                     round % 2 ? hipMemAdviseSetReadMostly : hipMemAdviseUnsetReadMostly,
                     d->device));
  HT_OK(hipMemRangeGetAttribute(&is_read_mostly, sizeof is_read_mostly,
                                hipMemRangeAttributeReadMostly, block->ptr, block->width));
  HT_EXPECT_EQ(is_read_mostly, round % 2);
  HT_OK(hipMemPrefetchAsync(block->ptr, block->width, d->device, d->stream));
  HT_OK(hipStreamSynchronize(d->stream));
}

static void free_range(void *argument) {
  const desk *d = argument;
  (void)hipMemAddressFree((hipDeviceptr_t)d->range, d->granule);
  (void)hipMemRelease(d->memory);
}

static void make_range(ht_test *t, desk *d) {
  d->granule = granularity(t, hipMemAllocationGranularityMinimum);
  d->memory = new_physical(t, d->granule, hipMemHandleTypeNone);
  d->range = reserve(t, d->granule, 0);
  ht_defer(t, free_range, d);
}

static void map_again(ht_test *t, desk *d, size_t round) {
  (void)round;
  const hipMemLocation location = {hipMemLocationTypeDevice, d->device};
  unsigned long long access = 0;
  map(t, d->range, d->granule, d->memory);
  HT_OK(hipMemGetAccess(&access, &location, (hipDeviceptr_t)d->range));
  HT_OK(hipMemUnmap((hipDeviceptr_t)d->range, d->granule));
  HT_EXPECT_EQ(access, hipMemAccessFlagsProtReadWrite);
}

static void switch_context(ht_test *t, desk *d, size_t round) {
  (void)round;
  hipCtx_t primary = NULL, found = NULL;
  HT_OK(hipDevicePrimaryCtxRetain(&primary, d->device));
  HT_OK(hipCtxPushCurrent(primary));
  HT_OK(hipCtxPopCurrent(&found));
  HT_EXPECT_EQ(found, primary);
  HT_OK(hipDevicePrimaryCtxRelease(d->device));
}

static void start_link(ht_test *t, desk *d, size_t round) {
  (void)d, (void)round;
  hipLinkState_t link = NULL;
  HT_OK(hipLinkCreate(0, NULL, NULL, &link));
  HT_EXPECT(link, "hipLinkCreate succeeded, and gave no link");
  HT_OK(hipLinkDestroy(link));
}

static void edit_capture(ht_test *t, desk *d, size_t round) {
  hipStreamCaptureStatus status;
  unsigned long long id;
  hipGraph_t graph = NULL;
  const hipGraphNode_t *ends = NULL;
  size_t count = 0;
  hipGraphNode_t added = NULL;
  HT_OK(hipStreamBeginCapture(
      d->stream, round % 2 ? hipStreamCaptureModeRelaxed : hipStreamCaptureModeThreadLocal));
  HT_OK(launch_mark(d->board, 0, d->stream));
  HT_OK(hipStreamGetCaptureInfo_v2(d->stream, &status, &id, &graph, &ends, &count));
  HT_EXPECT_EQ(count, 1);
  HT_OK(hipGraphAddEmptyNode(&added, graph, ends, count));
  HT_OK(hipStreamUpdateCaptureDependencies(d->stream, &added, 1, hipStreamSetCaptureDependencies));
  HT_OK(hipStreamEndCapture(d->stream, &graph));
  expect_size(t, graph, 2, 1);
  HT_OK(hipGraphDestroy(graph));
}

static void set_stream(ht_test *t, desk *d, size_t round) {
  const hipStreamAttrValue wanted = {.syncPolicy =
                                         round % 2 ? hipSyncPolicyYield : hipSyncPolicySpin};
  hipStreamAttrValue found = {.syncPolicy = hipSyncPolicyAuto};
  HT_OK(hipStreamSetAttribute(d->stream, hipStreamAttributeSynchronizationPolicy, &wanted));
  HT_OK(hipStreamGetAttribute(d->stream, hipStreamAttributeSynchronizationPolicy, &found));
  HT_EXPECT_EQ(found.syncPolicy, wanted.syncPolicy);
}

static void use_extensions(ht_test *t, desk *d, size_t round) {
  (void)d;
  hipStream_t stream = NULL;
  void *ptr = NULL;
  HT_OK(hipExtStreamCreateWithCUMask(&stream, 1, &(uint32_t){~0U}));
  HT_OK(hipExtMallocWithFlags(&ptr, 4 * KIB, round % 2));
  HT_EXPECT(stream && ptr, "the calls succeeded, and gave no stream or no memory");
  HT_OK(hipFree(ptr));
  HT_OK(hipStreamDestroy(stream));
}

static void skip_if_contexts_are_dear(ht_test *t, desk *d) {
  (void)d;
  if (!is_small_device(t) && ht_budget(t, true, false))
    ht_skip(t, "a GPU makes many contexts only at full effort");
}

static void make_context(ht_test *t, desk *d, size_t round) {
  (void)round;
  hipCtx_t context = NULL;
  HT_OK(hipCtxCreate(&context, 0, d->device));
  HT_EXPECT(context, "hipCtxCreate succeeded, and gave no context");
  HT_OK(hipCtxDestroy(context));
  HT_OK(hipSetDevice(d->device));
}

static void switch_peer(ht_test *t, desk *d, size_t round) {
  (void)d, (void)round;
  HT_OK(hipDeviceEnablePeerAccess(ht_device(t, 1), 0));
  HT_OK(hipDeviceDisablePeerAccess(ht_device(t, 1)));
}

const errand *chosen_errand(ht_test *t) {
  static const errand ERRANDS[] = {
      {"device", read_properties, ask_device, PAST_16_BITS, PAST_16_BITS},
      {"properties", read_properties, describe_device, 70, PAST_16_BITS},
      {"pointers", make_blocks, ask_pointers, PAST_16_BITS, PAST_16_BITS},
      {"streams", make_events, ask_stream, PAST_12_BITS, PAST_16_BITS},
      {"kernels", load_module, ask_kernels, PAST_12_BITS, PAST_16_BITS},
      {"refusals", make_graphs, be_refused, PAST_12_BITS, PAST_16_BITS},
      {"graph_edits", make_graphs, edit_graph, PAST_12_BITS, PAST_16_BITS},
      {"node_switches", make_graphs, switch_nodes, 1100, PAST_12_BITS},
      {"event_nodes", make_event_nodes, change_event_nodes, 1100, PAST_12_BITS},
      {"pool_settings", make_pool, set_pool, PAST_12_BITS, PAST_16_BITS},
      {"advice", make_managed, advise, 300, PAST_12_BITS},
      {"mappings", make_range, map_again, 70, PAST_12_BITS},
      {"contexts", NULL, switch_context, PAST_16_BITS, PAST_16_BITS},
      {"links", NULL, start_link, 70, PAST_12_BITS},
      {"capture_edits", make_graphs, edit_capture, PAST_12_BITS, PAST_12_BITS},
      {"stream_attributes", NULL, set_stream, PAST_12_BITS, PAST_12_BITS},
      {"extensions", NULL, use_extensions, 70, PAST_12_BITS},
      {"new_contexts", skip_if_contexts_are_dear, make_context, 70, PAST_12_BITS},
      {"peers", NULL, switch_peer, 70, PAST_12_BITS},
  };
  return HT_AXIS_ROW(t, "calls", ERRANDS);
}

desk *desk_new(ht_test *t, const errand *work, size_t number) {
  desk *d = ht_alloc(t, 1, sizeof *d);
  d->number = number;
  d->device = ht_device(t, 0);
  d->stream = ht_stream(t, "non_blocking");
  if (work->prepare) work->prepare(t, d);
  return d;
}
