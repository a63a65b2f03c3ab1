// Every function that fills memory.
#include "hiptest/support/operation.h"

static char *start(const ht_operation *op) {
  char *base = op->dst.store->buffer->ptr;
  return base ? base + ht_side_begin(op->dst) : NULL;
}

static hipError_t fill_1d(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemset, hipMemsetAsync, start(op), (int)op->value,
                          op->extent.width);
}

static hipError_t fill_d8(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemsetD8, hipMemsetD8Async, (hipDeviceptr_t)start(op),
                          (uint8_t)op->value, op->extent.width);
}

static hipError_t fill_d16(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemsetD16, hipMemsetD16Async, (hipDeviceptr_t)start(op),
                          (uint16_t)op->value, op->extent.width / 2);
}

static hipError_t fill_d32(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemsetD32, hipMemsetD32Async, (hipDeviceptr_t)start(op),
                          (int)op->value, op->extent.width / 4);
}

static hipError_t fill_2d(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemset2D, hipMemset2DAsync, start(op), op->dst.pitch,
                          (int)op->value, op->extent.width, op->extent.height);
}

#define PLANE(op, type)                                           \
  (hipDeviceptr_t) start(op), (op)->dst.pitch, (type)(op)->value, \
      (op)->extent.width / sizeof(type), (op)->extent.height

static hipError_t fill_d2d8(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemsetD2D8, hipMemsetD2D8Async, PLANE(op, uint8_t));
}

static hipError_t fill_d2d16(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemsetD2D16, hipMemsetD2D16Async, PLANE(op, uint16_t));
}

static hipError_t fill_d2d32(const ht_operation *op, ht_target to) {
  return HT_CALL_OR_QUEUE(to, hipMemsetD2D32, hipMemsetD2D32Async, PLANE(op, uint32_t));
}

static hipError_t fill_3d(const ht_operation *op, ht_target to) {
  const hipPitchedPtr dst =
      make_hipPitchedPtr(start(op), op->dst.pitch, op->extent.width, op->dst.slice_rows);
  return HT_CALL_OR_QUEUE(to, hipMemset3D, hipMemset3DAsync, dst, (int)op->value, op->extent);
}

// Nothing says what a node does with a value that is wider than its element.
static hipError_t fill_node(const ht_operation *op, ht_target to) {
  const hipMemsetParams fill = {.dst = start(op),
                                .pitch = op->dst.pitch,
                                .value = op->value & UINT32_MAX >> (32 - 8 * op->element_size),
                                .elementSize = op->element_size,
                                .width = op->extent.width / op->element_size,
                                .height = op->extent.height};
  return HT_PUT_NODE(to, hipGraphAddMemsetNode, hipGraphMemsetNodeSetParams,
                     hipGraphExecMemsetNodeSetParams, &fill);
}

#define FILL(text, function, dimension_count, size) \
  {.name = text, .issue = function, .dimensions = dimension_count, .element_size = size}

const ht_form *ht_fill_form(ht_test *t, const char *name) {
  static const ht_form FORMS[] = {
      FILL("1d", fill_1d, 1, 1),        FILL("d8", fill_d8, 1, 1),
      FILL("d16", fill_d16, 1, 2),      FILL("d32", fill_d32, 1, 4),
      FILL("2d", fill_2d, 2, 1),        FILL("3d", fill_3d, 3, 1),
      FILL("row8", fill_node, 1, 1),    FILL("row16", fill_node, 1, 2),
      FILL("row32", fill_node, 1, 4),   FILL("plane8", fill_node, 2, 1),
      FILL("plane16", fill_node, 2, 2), FILL("plane32", fill_node, 2, 4),
      FILL("d2d8", fill_d2d8, 2, 1),    FILL("d2d16", fill_d2d16, 2, 2),
      FILL("d2d32", fill_d2d32, 2, 4),
  };
  return &FORMS[ht_find_row(t, "fill", name, FORMS, sizeof *FORMS, HT_COUNT(FORMS))];
}
