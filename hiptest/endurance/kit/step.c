// The kinds of step.
#include "hiptest/endurance/kit/step.h"

#include <string.h>

#include "hiptest/endurance/kit/mark.h"
#include "hiptest/support/owned.h"

#define TRY(call)                                        \
  do {                                                   \
    const hipError_t tried_status = (call);              \
    if (tried_status != hipSuccess) return tried_status; \
  } while (0)

#define MARK_ARGUMENTS(p, index)                             \
  ((void *[]){&(unsigned *){cell_at((p)->board, index)},     \
              &(unsigned *){cell_before((p)->board, index)}, \
              &(unsigned){mark_of((p)->board, index)}})

static hipError_t kernel(pen *p, size_t index, ht_target to) {
  return to.verb == HT_QUEUE ? launch_mark(p->board, index, to.stream)
                             : put_mark_node(p->board, index, to);
}

static hipError_t wide_kernel(pen *p, size_t index, ht_target to) {
  wide_mark parts = {{mark_of(p->board, index)}};
  for (size_t i = 1; i < HT_COUNT(parts.words); i++) {
    parts.words[i] = index * i;
    parts.words[0] -= parts.words[i];
  }
  void **arguments = MARK_ARGUMENTS(p, index);
  arguments[2] = &parts;
  const hipKernelNodeParams work = kernel_work(wide_mark_kernel(), arguments);
  return to.verb == HT_QUEUE
             ? hipLaunchKernel(work.func, ONE_THREAD, ONE_THREAD, arguments, 0, to.stream)
             : HT_PUT_NODE(to, hipGraphAddKernelNode, hipGraphKernelNodeSetParams,
                           hipGraphExecKernelNodeSetParams, &work);
}

static hipError_t module_kernel(pen *p, size_t index, ht_target to) {
  return hipModuleLaunchKernel(p->function, 1, 1, 1, 1, 1, 1, 0, to.stream,
                               MARK_ARGUMENTS(p, index), NULL);
}

static hipError_t cooperative(pen *p, size_t index, ht_target to) {
  return hipLaunchCooperativeKernel(mark_kernel(), ONE_THREAD, ONE_THREAD, MARK_ARGUMENTS(p, index),
                                    0, to.stream);
}

static hipError_t config_kernel(pen *p, size_t index, ht_target to) {
  const hipLaunchConfig_t config = {ONE_THREAD, ONE_THREAD, 0, to.stream, NULL, 0};
  return hipLaunchKernelExC(&config, mark_kernel(), MARK_ARGUMENTS(p, index));
}

static hipError_t ext_kernel(pen *p, size_t index, ht_target to) {
  return hipExtLaunchKernel(mark_kernel(), ONE_THREAD, ONE_THREAD, MARK_ARGUMENTS(p, index), 0,
                            to.stream, NULL, NULL, 0);
}

static hipError_t transfer(pen *p, size_t index, ht_target to) {
  const size_t size = sizeof(unsigned);
  const ht_side cell = {p->board->cells, index * size, size, 1, {0}};
  ht_operation op = {.dst = cell,
                     .extent = make_hipExtent(size, 1, 1),
                     .value = mark_of(p->board, index),
                     .element_size = p->form->element_size};
  if (!op.element_size)
    op = ht_copy_of(cell, (ht_side){p->board->marks, index * size, size, 1, {0}}, op.extent, 0);
  return p->form->issue(&op, to);
}

static hipError_t fill(pen *p, size_t index, ht_target to) {
  return transfer(p, index, to);
}

static const unsigned *mark_at(const pen *p, size_t index) {
  return (unsigned *)p->board->marks->buffer->ptr + index;
}

static hipError_t peer_copy(pen *p, size_t index, ht_target to) {
  const int device = p->board->cells->device;
  return HT_CALL_OR_QUEUE(to, hipMemcpyPeer, hipMemcpyPeerAsync, cell_at(p->board, index), device,
                          mark_at(p, index), device, sizeof(unsigned));
}

// Each kernel checks that the fill or the copy before it has landed.
static hipError_t mixed(pen *p, size_t index, ht_target to) {
  unsigned *cell = cell_at(p->board, index);
  if (index % 2) return kernel(p, index, to);
  return index % 4
             ? hipMemcpyAsync(cell, mark_at(p, index), sizeof *cell, hipMemcpyDeviceToDevice,
                              to.stream)
             : hipMemsetD32Async((hipDeviceptr_t)cell, (int)mark_of(p->board, index), 1, to.stream);
}

// Every second kernel runs in another stream, and one event orders both ways.
static hipError_t hand_over(pen *p, size_t index, ht_target to) {
  if (index % 2) return kernel(p, index, to);
  TRY(hipEventRecord(p->event, to.stream));
  TRY(hipStreamWaitEvent(p->side, p->event, 0));
  TRY(launch_mark(p->board, index, p->side));
  TRY(hipEventRecord(p->event, p->side));
  return hipStreamWaitEvent(to.stream, p->event, 0);
}

static hipError_t pool_block(pen *p, size_t index, ht_target to) {
  unsigned *block = NULL;
  const size_t words = (size_t)1 << index % 11;
  TRY(hipMallocAsync((void **)&block, words * sizeof *block, to.stream));
  TRY(hipMemsetD32Async((hipDeviceptr_t)(block + words - 1), (int)mark_of(p->board, index), 1,
                        to.stream));
  TRY(hipMemcpyAsync(cell_at(p->board, index), block + words - 1, sizeof *block,
                     hipMemcpyDeviceToDevice, to.stream));
  return hipFreeAsync(block, to.stream);
}

// The wait is for what is there already, so that no lost write can hold a stream for good.
static hipError_t value(pen *p, size_t index, ht_target to) {
  if (index < PAST_12_BITS || index % 16 == 0)
    TRY(hipStreamWaitValue32(to.stream, p->signal, index, hipStreamWaitValueGte, ~0U));
  return hipStreamWriteValue32(to.stream, cell_at(p->board, index), mark_of(p->board, index), 0);
}

struct host_note {
  unsigned *cell;
  const unsigned *before;
  unsigned mark;
};

static void mark_on_host(void *argument) {
  const struct host_note *note = argument;
  leave_mark(note->cell, note->before, note->mark);
}

static void mark_in_callback(hipStream_t stream, hipError_t status, void *note) {
  (void)stream;
  if (status == hipSuccess) mark_on_host(note);
}

static struct host_note *note_for(const pen *p, size_t index) {
  p->notes[index] = (struct host_note){cell_at(p->board, index), cell_before(p->board, index),
                                       mark_of(p->board, index)};
  return &p->notes[index];
}

static hipError_t host_function(pen *p, size_t index, ht_target to) {
  const hipHostNodeParams work = {mark_on_host, note_for(p, index)};
  return to.verb == HT_QUEUE ? hipLaunchHostFunc(to.stream, work.fn, work.userData)
                             : HT_PUT_NODE(to, hipGraphAddHostNode, hipGraphHostNodeSetParams,
                                           hipGraphExecHostNodeSetParams, &work);
}

static hipError_t callback(pen *p, size_t index, ht_target to) {
  return hipStreamAddCallback(to.stream, mark_in_callback, note_for(p, index), 0);
}

static hipError_t child(pen *p, size_t index, ht_target to) {
  hipGraph_t inner = NULL;
  TRY(hipGraphCreate(&inner, 0));
  TRY(put_mark_node(p->board, index,
                    (ht_target){HT_ADD_NODE, .graph = inner, .node = &(hipGraphNode_t){0}}));
  TRY(to.verb == HT_ADD_NODE
          ? hipGraphAddChildGraphNode(to.node, to.graph, to.after, to.after_count, inner)
          : hipGraphExecChildGraphNodeSetParams(to.executable, *to.node, inner));
  return hipGraphDestroy(inner);
}

static hipError_t any_node(pen *p, size_t index, ht_target to) {
  hipGraphNodeParams any;
  memset(&any, 0, sizeof any);
  any.type = hipGraphNodeTypeKernel;
  any.kernel.func = (void *)mark_kernel();
  any.kernel.gridDim = any.kernel.blockDim = ONE_THREAD;
  any.kernel.kernelParams = MARK_ARGUMENTS(p, index);
  return HT_PUT_NODE(to, hipGraphAddNode, hipGraphNodeSetParams, hipGraphExecNodeSetParams, &any);
}

static hipError_t driver_fill_node(pen *p, size_t index, ht_target to) {
  const hipMemsetParams work = {.dst = cell_at(p->board, index),
                                .value = mark_of(p->board, index),
                                .elementSize = sizeof(unsigned),
                                .width = 1,
                                .height = 1};
  hipCtx_t context = NULL;
  TRY(hipCtxGetCurrent(&context));
  return to.verb == HT_ADD_NODE
             ? hipDrvGraphAddMemsetNode(to.node, to.graph, to.after, to.after_count, &work, context)
             : hipDrvGraphExecMemsetNodeSetParams(to.executable, *to.node, &work, context);
}

static hipError_t driver_copy_node(pen *p, size_t index, ht_target to) {
  const size_t size = sizeof(unsigned);
  HIP_MEMCPY3D work = {.srcMemoryType = HT_MEMORY_TYPE(Device, DEVICE),
                       .srcDevice = (hipDeviceptr_t)mark_at(p, index),
                       .srcPitch = size,
                       .srcHeight = 1,
                       .dstMemoryType = HT_MEMORY_TYPE(Device, DEVICE),
                       .dstDevice = (hipDeviceptr_t)cell_at(p->board, index),
                       .dstPitch = size,
                       .dstHeight = 1,
                       .WidthInBytes = size,
                       .Height = 1,
                       .Depth = 1};
  hipCtx_t context = NULL;
  TRY(hipCtxGetCurrent(&context));
  if (to.verb == HT_ADD_NODE)
    return hipDrvGraphAddMemcpyNode(to.node, to.graph, to.after, to.after_count, &work, context);
  TRY(hipDrvGraphMemcpyNodeSetParams(*to.node, &work));
  return hipDrvGraphExecMemcpyNodeSetParams(to.executable, *to.node, &work, context);
}

enum {
  STREAMS = QUEUED | NEW_STREAM,
  LAUNCHES = STREAMS | CAPTURED,
  CALLS = QUEUED | BLOCKING,
  SETS = NEW_NODE | EXECUTABLE_SET,
  NODES = SETS | UPDATED,
};

#define COPY(name, source, destination) .form = (name), .from = HT_##source, .to = HT_##destination

// A route is left out where the function has no such form, or where a runtime has a known bug that
// another family reports.
static const step_kind KINDS[] = {
    {"kernel", "launch", kernel, .routes = LAUNCHES | NODES, .is_basic = true},
    {"wide_kernel", "launch", wide_kernel, .routes = QUEUED | CAPTURED | EXECUTABLE_SET},
    {"module_kernel", "launch", module_kernel, .routes = LAUNCHES},
    {"cooperative", "cooperative", cooperative, .routes = STREAMS},
    {"ext_kernel", "ext_launch", ext_kernel, .routes = STREAMS},
    {"mixed", "events", mixed, .routes = QUEUED},
    {"hand_over", "events", hand_over, .routes = LAUNCHES, .is_basic = true},
    {"fill", "fill", fill, LAUNCHES | BLOCKING, .form = "1d", .is_basic = true},
    {"fill_words", "fill", fill, CALLS, .form = "d32"},
    {"fill_2d", "fill", fill, CALLS | CAPTURED, .form = "2d"},
    {"fill_3d", "fill", fill, CALLS, .form = "3d"},
    {"fill_node", "fill", fill, NODES, .form = "row32"},
    {"copy", "copy", transfer, CALLS | STREAMS | NODES, .form = "1d", .is_basic = true},
    {"copy_2d", "copy", transfer, CALLS, .form = "2d"},
    {"copy_3d", "copy", transfer, CALLS | CAPTURED | NODES, .form = "3d"},
    {"driver_copy", "copy", transfer, CALLS, .form = "driver_1d"},
    {"peer_copy", "copy", peer_copy, .routes = CALLS},
    {"upload_pinned", "upload", transfer, CALLS | STREAMS, COPY("1d", PINNED, DEVICE)},
    {"upload_pageable", "upload", transfer, CALLS | STREAMS, COPY("1d", PAGEABLE, DEVICE),
     .is_basic = true},
    {"upload_2d", "upload", transfer, CALLS, COPY("2d", PAGEABLE, DEVICE)},
    {"driver_upload", "upload", transfer, CALLS, COPY("driver_1d", PAGEABLE, DEVICE)},
    {"download_pinned", "download", transfer, CALLS | STREAMS, COPY("1d", DEVICE, PINNED),
     .is_basic = true},
    {"download_pageable", "download", transfer, CALLS | STREAMS, COPY("1d", DEVICE, PAGEABLE)},
    {"download_2d", "download", transfer, CALLS, COPY("2d", DEVICE, PAGEABLE)},
    {"captured_copy", "captured_copy", transfer, CAPTURED, .form = "1d"},
    {"captured_upload", "captured_copy", transfer, CAPTURED, COPY("1d", PINNED, DEVICE)},
    {"captured_download", "captured_copy", transfer, CAPTURED, COPY("1d", DEVICE, PINNED)},
    {"to_symbol", "symbol", transfer, CALLS | CAPTURED | SETS, COPY("to_symbol", PINNED, DEVICE)},
    {"from_symbol", "symbol", transfer, CALLS | SETS, COPY("from_symbol", DEVICE, PINNED)},
    {"pool_block", "pool", pool_block, .routes = STREAMS},
    {"value", "value", value, STREAMS, .to = HT_PINNED, .is_basic = true},
    {"host_function", "host", host_function, LAUNCHES | NODES, .to = HT_PAGEABLE, .is_basic = true},
    {"callback", "host", callback, STREAMS, .to = HT_PAGEABLE, .is_basic = true},
    {"child", "child", child, .routes = NEW_NODE},
    {"child_set", "child_set", child, .routes = EXECUTABLE_SET},
    {"any_node", "later", any_node, .routes = NODES},
    {"driver_fill_node", "later", driver_fill_node, .routes = SETS},
    {"driver_copy_node", "later", driver_copy_node, .routes = SETS},
    {"config_kernel", "later", config_kernel, .routes = STREAMS},
    {"batch_copy", "later", transfer, QUEUED, .form = "batch_1d", .refuses_null_stream = true},
};

const step_kind *step_named(ht_test *t, const char *name) {
  return &KINDS[ht_find_row(t, "step", name, KINDS, sizeof *KINDS, HT_COUNT(KINDS))];
}

const step_kind *next_in_group(ht_test *t, const step_kind *last) {
  for (const step_kind *step = last ? last + 1 : KINDS; step < KINDS + HT_COUNT(KINDS); step++) {
    if (ht_axis_is(t, "steps", step->group)) return step;
  }
  return NULL;
}

static bool has_form(const step_kind *step, const char *name) {
  return step->form && strcmp(step->form, name) == 0;
}

board *board_for(ht_test *t, const step_kind *step, size_t count) {
  board *b = board_new(t, step->to, step->from, count);
  if (step->put == fill && ht_fill_form(t, step->form)->element_size == 1) board_use_bytes(b);
  if (has_form(step, "to_symbol")) board_use_symbol(t, b, &b->cells);
  if (has_form(step, "from_symbol")) board_use_symbol(t, b, &b->marks);
  return b;
}

static void unload(void *module) {
  (void)hipModuleUnload(module);
}

// HIP's header asks for signal memory to wait on. CUDA has none, and takes pinned memory.
#ifdef __HIP_PLATFORM_NVIDIA__
static void *new_signal(ht_test *t) {
  return ht_buffer_1d(t, HT_PINNED, HT_EXACT, sizeof(uint64_t))->host;
}
#else
static void free_signal(void *signal) {
  (void)hipFree(signal);
}

static void *new_signal(ht_test *t) {
  void *signal = NULL;
  HT_SETUP(hipExtMallocWithFlags(&signal, sizeof(uint64_t), hipMallocSignalMemory));
  if (!signal) HT_CANNOT_RUN("allocating a signal succeeded, and gave none");
  ht_defer(t, free_signal, signal);
  return signal;
}
#endif

pen *pen_copy(const pen *original, hipStream_t stream) {
  ht_test *t = original->t;
  pen *p = ht_alloc(t, 1, sizeof *p);
  *p = (pen){t,
             original->step,
             original->board,
             stream,
             original->form,
             original->notes,
             .function = original->function,
             .signal = original->signal};
  if (p->step->put == hand_over) {
    p->side = ht_stream(t, "non_blocking");
    p->event = ht_event(t);
  }
  return p;
}

pen *pen_new(ht_test *t, const step_kind *step, const board *b, hipStream_t stream) {
  pen first = {t, step, .board = b};
  if (step->form) first.form = (step->put == fill ? ht_fill_form : ht_copy_form)(t, step->form);
  if (step->put == host_function || step->put == callback)
    first.notes = ht_alloc(t, b->count, sizeof *first.notes);
  if (step->put == value) {
    first.signal = new_signal(t);
    *(volatile uint64_t *)first.signal = b->count;
  }
  if (step->put == module_kernel) {
    hipModule_t module = NULL;
    HT_SETUP(hipModuleLoadData(&module, mark_image));
    ht_defer(t, unload, module);
    HT_SETUP(hipModuleGetFunction(&first.function, module, "mark_cell"));
  }
  return pen_copy(&first, stream);
}
