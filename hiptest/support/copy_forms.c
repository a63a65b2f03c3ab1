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

// Where an array takes part, the extent and the array's own position count its elements.
static hipError_t copy_3d(const ht_operation *op, ht_target to) {
  const size_t element_size = (op->dst.store->array ? op->dst : op->src).store->element_size;
  hipMemcpy3DParms copy = {.dstArray = op->dst.store->array,
                           .dstPtr = pitched(op->dst, op->extent.width),
                           .dstPos = in_elements(op->dst),
                           .srcArray = op->src.store->array,
                           .srcPtr = pitched(op->src, op->extent.width),
                           .srcPos = in_elements(op->src),
                           .extent = make_hipExtent(op->extent.width / element_size,
                                                    op->extent.height, op->extent.depth),
                           .kind = op->direction};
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

static hipError_t array_1d(const ht_operation *op, ht_target to) {
  (void)to;
  return op->dst.store->array ? hipMemcpyHtoA(op->dst.store->array, op->dst.position.x,
                                              start(op->src), op->extent.width)
                              : hipMemcpyAtoH(start(op->dst), op->src.store->array,
                                              op->src.position.x, op->extent.width);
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
  };
  return &FORMS[ht_find_row(t, "copy", name, FORMS, sizeof *FORMS, HT_COUNT(FORMS))];
}
