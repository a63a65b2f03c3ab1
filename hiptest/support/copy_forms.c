// Every function that copies: within linear memory, and to and from symbols and arrays.
#include "hiptest/support/operation.h"

static char *pointer(ht_side side, size_t offset) {
  const ht_buffer *buffer = side.store->buffer;
  char *base = side.store->array ? NULL : ht_is_on_host(side.store) ? buffer->host : buffer->ptr;
  return base ? base + offset : NULL;
}

// The box's first byte, for a function that takes no position.
static char *start(ht_side side) {
  return pointer(side, ht_side_begin(side));
}

#define LINEAR(op) start((op)->dst), start((op)->src), (op)->extent.width, (op)->direction
#define TO_SYMBOL(op)                                                                      \
  (op)->dst.store->symbol, start((op)->src), (op)->extent.width, ht_side_begin((op)->dst), \
      (op)->direction
#define FROM_SYMBOL(op)                                                                    \
  start((op)->dst), (op)->src.store->symbol, (op)->extent.width, ht_side_begin((op)->src), \
      (op)->direction

static bool is_node(ht_target to) {
  return to.verb != HT_CALL && to.verb != HT_QUEUE;
}

static hipError_t copy_1d(const ht_operation *op, ht_target to) {
  return is_node(to) ? HT_PUT_NODE(to, hipGraphAddMemcpyNode1D, hipGraphMemcpyNodeSetParams1D,
                                   hipGraphExecMemcpyNodeSetParams1D, LINEAR(op))
                     : HT_CALL_OR_QUEUE(to, hipMemcpy, hipMemcpyAsync, LINEAR(op));
}

static hipError_t with_stream(const ht_operation *op, ht_target to) {
  return hipMemcpyWithStream(LINEAR(op), to.stream);
}

static hipError_t driver_1d(const ht_operation *op, ht_target to) {
  char *dst = start(op->dst), *src = start(op->src);
  const size_t size = op->extent.width;
  if (ht_is_on_host(op->src.store))
    return HT_CALL_OR_QUEUE(to, hipMemcpyHtoD, hipMemcpyHtoDAsync, (hipDeviceptr_t)dst, src, size);
  if (ht_is_on_host(op->dst.store))
    return HT_CALL_OR_QUEUE(to, hipMemcpyDtoH, hipMemcpyDtoHAsync, dst, (hipDeviceptr_t)src, size);
  return HT_CALL_OR_QUEUE(to, hipMemcpyDtoD, hipMemcpyDtoDAsync, (hipDeviceptr_t)dst,
                          (hipDeviceptr_t)src, size);
}

static hipError_t to_symbol(const ht_operation *op, ht_target to) {
  return is_node(to)
             ? HT_PUT_NODE(to, hipGraphAddMemcpyNodeToSymbol, hipGraphMemcpyNodeSetParamsToSymbol,
                           hipGraphExecMemcpyNodeSetParamsToSymbol, TO_SYMBOL(op))
             : HT_CALL_OR_QUEUE(to, hipMemcpyToSymbol, hipMemcpyToSymbolAsync, TO_SYMBOL(op));
}

static hipError_t from_symbol(const ht_operation *op, ht_target to) {
  return is_node(to)
             ? HT_PUT_NODE(to, hipGraphAddMemcpyNodeFromSymbol,
                           hipGraphMemcpyNodeSetParamsFromSymbol,
                           hipGraphExecMemcpyNodeSetParamsFromSymbol, FROM_SYMBOL(op))
             : HT_CALL_OR_QUEUE(to, hipMemcpyFromSymbol, hipMemcpyFromSymbolAsync, FROM_SYMBOL(op));
}

static hipError_t copy_2d(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemcpy2D, hipMemcpy2DAsync, start(op->dst), op->dst.pitch,
                          start(op->src), op->src.pitch, op->extent.width, op->extent.height,
                          op->direction);
}

static hipPitchedPtr pitched(ht_side side, size_t width) {
  if (side.store->array) return (hipPitchedPtr){0};
  return make_hipPitchedPtr(pointer(side, side.offset), side.pitch, side.position.x + width,
                            side.slice_rows);
}

static hipPos in_elements(ht_side side) {
  return make_hipPos(side.position.x / side.store->element_size, side.position.y, side.position.z);
}

static size_t element_size_of(const ht_operation *op) {
  return (op->dst.store->array ? op->dst : op->src).store->element_size;
}

// Where an array takes part, the extent and the array's own position count its elements.
static hipExtent extent_in_elements(const ht_operation *op) {
  return make_hipExtent(op->extent.width / element_size_of(op), op->extent.height,
                        op->extent.depth);
}

#define VOLUMES(op)                                                                     \
  .dstArray = (op)->dst.store->array, .dstPtr = pitched((op)->dst, (op)->extent.width), \
  .dstPos = in_elements((op)->dst), .srcArray = (op)->src.store->array,                 \
  .srcPtr = pitched((op)->src, (op)->extent.width), .srcPos = in_elements((op)->src),   \
  .extent = extent_in_elements(op)

static hipError_t peer_3d(const ht_operation *op, ht_target to) {
  hipMemcpy3DPeerParms copy = {VOLUMES(op), .dstDevice = op->dst.store->device,
                               .srcDevice = op->src.store->device};
  return HT_CALL_OR_QUEUE(to, hipMemcpy3DPeer, hipMemcpy3DPeerAsync, &copy);
}

static hipError_t copy_3d(const ht_operation *op, ht_target to) {
  hipMemcpy3DParms copy = {VOLUMES(op), .kind = op->direction};
  return is_node(to) ? HT_PUT_NODE(to, hipGraphAddMemcpyNode, hipGraphMemcpyNodeSetParams,
                                   hipGraphExecMemcpyNodeSetParams, &copy)
                     : HT_CALL_OR_QUEUE(to, hipMemcpy3D, hipMemcpy3DAsync, &copy);
}

// The driver-style counterpart of the default direction is the unified memory type.
#define DESCRIBE_SIDE(copy, op, side)                                                    \
  do {                                                                                   \
    if ((op)->side.store->array) {                                                       \
      (copy).side##MemoryType = HT_MEMORY_TYPE(Array, ARRAY);                            \
      (copy).side##Array = (ht_driver_array)(op)->side.store->array;                     \
    } else if ((op)->direction != hipMemcpyDefault && ht_is_on_host((op)->side.store)) { \
      (copy).side##MemoryType = HT_MEMORY_TYPE(Host, HOST);                              \
      (copy).side##Host = pointer((op)->side, (op)->side.offset);                        \
    } else {                                                                             \
      (copy).side##MemoryType = (op)->direction == hipMemcpyDefault                      \
                                    ? HT_MEMORY_TYPE(Unified, UNIFIED)                   \
                                    : HT_MEMORY_TYPE(Device, DEVICE);                    \
      (copy).side##Device = (hipDeviceptr_t)pointer((op)->side, (op)->side.offset);      \
    }                                                                                    \
    (copy).side##XInBytes = (op)->side.position.x;                                       \
    (copy).side##Y = (op)->side.position.y;                                              \
    (copy).side##Pitch = (op)->side.pitch;                                               \
  } while (0)

static hip_Memcpy2D describe_plane(const ht_operation *op) {
  hip_Memcpy2D copy = {.WidthInBytes = op->extent.width, .Height = op->extent.height};
  DESCRIBE_SIDE(copy, op, dst);
  DESCRIBE_SIDE(copy, op, src);
  return copy;
}

static hipError_t driver_2d(const ht_operation *op, ht_target to) {
  const hip_Memcpy2D copy = describe_plane(op);
  return HT_CALL_OR_QUEUE(to, hipMemcpyParam2D, hipMemcpyParam2DAsync, &copy);
}

static hipError_t unaligned_2d(const ht_operation *op, ht_target to) {
  (void)to;
  const hip_Memcpy2D copy = describe_plane(op);
  return hipDrvMemcpy2DUnaligned(&copy);
}

static hipError_t driver_3d(const ht_operation *op, ht_target to) {
  HIP_MEMCPY3D copy = {.dstZ = op->dst.position.z,
                       .dstHeight = op->dst.slice_rows,
                       .srcZ = op->src.position.z,
                       .srcHeight = op->src.slice_rows,
                       .WidthInBytes = op->extent.width,
                       .Height = op->extent.height,
                       .Depth = op->extent.depth};
  DESCRIBE_SIDE(copy, op, dst);
  DESCRIBE_SIDE(copy, op, src);
  return HT_CALL_OR_QUEUE(to, hipDrvMemcpy3D, hipDrvMemcpy3DAsync, &copy);
}

#define PLACE(side) (side).store->array, (side).position.x, (side).position.y

static hipError_t array_2d(const ht_operation *op, ht_target to) {
  const size_t width = op->extent.width, height = op->extent.height;
  if (op->dst.store->array && op->src.store->array)
    return hipMemcpy2DArrayToArray(PLACE(op->dst), PLACE(op->src), width, height, op->direction);
  return op->dst.store->array
             ? HT_CALL_OR_QUEUE(to, hipMemcpy2DToArray, hipMemcpy2DToArrayAsync, PLACE(op->dst),
                                start(op->src), op->src.pitch, width, height, op->direction)
             : HT_CALL_OR_QUEUE(to, hipMemcpy2DFromArray, hipMemcpy2DFromArrayAsync, start(op->dst),
                                op->dst.pitch, PLACE(op->src), width, height, op->direction);
}

static hipError_t array_row(const ht_operation *op, ht_target to) {
  (void)to;
  return op->dst.store->array
             ? hipMemcpyToArray(PLACE(op->dst), start(op->src), op->extent.width, op->direction)
             : hipMemcpyFromArray(start(op->dst), PLACE(op->src), op->extent.width, op->direction);
}

#define IN_ROW(side) (side).store->array, (side).position.x

static hipError_t array_1d_async(const ht_operation *op, ht_target to) {
  const size_t size = op->extent.width;
  return op->dst.store->array ? HT_CALL_OR_QUEUE(to, hipMemcpyHtoA, hipMemcpyHtoAAsync,
                                                 IN_ROW(op->dst), start(op->src), size)
                              : HT_CALL_OR_QUEUE(to, hipMemcpyAtoH, hipMemcpyAtoHAsync,
                                                 start(op->dst), IN_ROW(op->src), size);
}

// Without the Async functions, which older runtimes lack.
static hipError_t array_1d(const ht_operation *op, ht_target to) {
  (void)to;
  return array_1d_async(op, (ht_target){.verb = HT_CALL});
}

static hipError_t array_on_device(const ht_operation *op, ht_target to) {
  (void)to;
  const size_t size = op->extent.width;
  if (!op->src.store->array)
    return hipMemcpyDtoA(IN_ROW(op->dst), (hipDeviceptr_t)start(op->src), size);
  if (!op->dst.store->array)
    return hipMemcpyAtoD((hipDeviceptr_t)start(op->dst), IN_ROW(op->src), size);
  return hipMemcpyAtoA(IN_ROW(op->dst), IN_ROW(op->src), size);
}

static hipError_t list_1d(const ht_operation *ops, size_t count, hipStream_t stream) {
  void *dsts[HT_MAX_BATCH], *srcs[HT_MAX_BATCH];
  size_t sizes[HT_MAX_BATCH], first = 0, failed;
  for (size_t i = 0; i < count; i++) {
    dsts[i] = start(ops[i].dst);
    srcs[i] = start(ops[i].src);
    sizes[i] = ops[i].extent.width;
  }
  hipMemcpyAttributes in_order = {.srcAccessOrder = hipMemcpySrcAccessOrderStream};
  return hipMemcpyBatchAsync(dsts, srcs, sizes, count, &in_order, &first, HT_BATCH_ATTRIBUTE_COUNT,
                             &failed, stream);
}

// A length or a height of 0 says that there is no padding.
static hipMemcpy3DOperand operand(const ht_operation *op, ht_side side) {
  const hipPos at = in_elements(side);
  if (side.store->array) {
    return (hipMemcpy3DOperand){hipMemcpyOperandTypeArray,
                                .op.array = {side.store->array, {at.x, at.y, at.z}}};
  }
  return (hipMemcpy3DOperand){
      hipMemcpyOperandTypePointer,
      .op.ptr = {.ptr = start(side),
                 .rowLength = side.pitch == op->extent.width ? 0 : side.pitch / element_size_of(op),
                 .layerHeight = side.slice_rows == op->extent.height ? 0 : side.slice_rows}};
}

static hipError_t list_3d(const ht_operation *ops, size_t count, hipStream_t stream) {
  hipMemcpy3DBatchOp copies[HT_MAX_BATCH];
  size_t failed;
  for (size_t i = 0; i < count; i++) {
    copies[i] = (hipMemcpy3DBatchOp){.dst = operand(&ops[i], ops[i].dst),
                                     .src = operand(&ops[i], ops[i].src),
                                     .extent = extent_in_elements(&ops[i]),
                                     .srcAccessOrder = hipMemcpySrcAccessOrderStream};
  }
  return hipMemcpy3DBatchAsync(count, copies, &failed, 0, stream);
}

static hipError_t batch_1d(const ht_operation *op, ht_target to) {
  return list_1d(op, 1, to.stream);
}

static hipError_t batch_3d(const ht_operation *op, ht_target to) {
  return list_3d(op, 1, to.stream);
}

const ht_form *ht_copy_form(ht_test *t, const char *name) {
  static const ht_form FORMS[] = {
      {"1d", copy_1d, .dimensions = 1, .releases_pageable = true},
      {"2d", copy_2d, .dimensions = 2},
      {"3d", copy_3d, .dimensions = 3},
      {"with_stream", with_stream, .dimensions = 1, .waits_for_its_stream = true},
      {"driver_1d", driver_1d, .dimensions = 1, .releases_pageable = true},
      {"driver_2d", driver_2d, .dimensions = 2, .needs_allocator_pitch = true,
       .directions = HT_STATED_DIRECTION},
      {"driver_3d", driver_3d, .dimensions = 3},
      {"unaligned_2d", unaligned_2d, .dimensions = 2},
      {"to_symbol", to_symbol, .dimensions = 1, .releases_pageable = true,
       .directions = HT_STATED_DIRECTION},
      {"from_symbol", from_symbol, .dimensions = 1, .releases_pageable = true,
       .directions = HT_STATED_DIRECTION},
      {"array_1d", array_1d, .dimensions = 1},
      {"array_row", array_row, .dimensions = 1},
      {"array_2d", array_2d, .dimensions = 2},
      {"array_1d_async", array_1d_async, .dimensions = 1},
      {"array_on_device", array_on_device, .dimensions = 1},
      {"peer_3d", peer_3d, .dimensions = 3},
      {"batch_1d", batch_1d, list_1d, .dimensions = 1},
      {"batch_3d", batch_3d, list_3d, .dimensions = 3, .pitch_counts_elements = true},
  };
  return &FORMS[ht_find_row(t, "copy", name, FORMS, sizeof *FORMS, HT_COUNT(FORMS))];
}
