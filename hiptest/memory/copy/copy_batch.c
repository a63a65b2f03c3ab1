// What only a list of copies has: its length, its attributes, and the index of a bad copy (HIP's
// header, and CUDA's documentation of cudaMemcpyBatchAsync and cudaMemcpy3DBatchAsync).
#include <string.h>

#include "hiptest/memory/allocation/refusal.h"

enum { PIECE = 16 };

typedef struct {
  void **dsts, **srcs;
  size_t *sizes, count, failed;
} list;

static list list_new(ht_test *t, size_t count) {
  return (list){ht_alloc(t, count, sizeof(void *)), ht_alloc(t, count, sizeof(void *)),
                ht_alloc(t, count, sizeof(size_t)), count, count};
}

static ht_box piece(ht_buffer *buffer, size_t index) {
  return ht_part(buffer, make_hipPos(index * PIECE, 0, 0), make_hipExtent(PIECE, 1, 1));
}

static void put(list *copies, size_t index, ht_box dst, ht_box src) {
  copies->dsts[index] = ht_box_ptr(dst);
  copies->srcs[index] = ht_box_ptr(src);
  copies->sizes[index] = PIECE;
}

static hipError_t submit(list *copies, hipStream_t stream) {
  hipMemcpyAttributes in_order = {.srcAccessOrder = hipMemcpySrcAccessOrderStream};
  return hipMemcpyBatchAsync(copies->dsts, copies->srcs, copies->sizes, copies->count, &in_order,
                             &(size_t){0}, HT_BATCH_ATTRIBUTE_COUNT, &copies->failed, stream);
}

// One long batch may hold uploads, downloads and copies within the device, at addresses that are in
// no order. Its arrays are free once the call returns.
// Source: HIP's header, and CUDA's documentation of cudaMemcpyBatchAsync and
// cudaMemcpy3DBatchAsync.
HT_SCENARIO(copy_batch_mixed) {
  ht_subject(t, "hipMemcpyBatchAsync");
  list copies = list_new(t, ht_budget_from(t, 300, 8193, 20000));
  const size_t count = copies.count;
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_buffer *dsts[2], *srcs[2];
  for (int i = 0; i < 2; i++) {
    dsts[i] = ht_buffer_1d(t, i ? HT_PINNED : HT_DEVICE, HT_GUARDED, count * PIECE);
    srcs[i] = ht_buffer_1d(t, i ? HT_PINNED : HT_DEVICE, HT_GUARDED, count * PIECE);
  }
  ht_gate_hold(t, stream, 2);
  ht_scribble(t, srcs[0], stream);
  for (size_t i = 0; i < count; i++) {
    const ht_box dst = piece(dsts[i % 3 == 1], i), src = piece(srcs[i % 3 == 2], i * 7 % count);
    put(&copies, i, dst, src);
    ht_model_copy(dst, src);
  }
  HT_OK(submit(&copies, stream));
  for (size_t i = 0; i < count; i++) put(&copies, i, piece(dsts[0], i), piece(srcs[0], 0));
  HT_OK(hipStreamSynchronize(stream));
  for (int i = 0; i < 2; i++) {
    HT_EXPECT_MODEL(dsts[i]);
    HT_EXPECT_MODEL(srcs[i]);
  }
}

// The first copy reads in the stream's order, and the others may read earlier.

// Each entry of a batch's attributes holds from its index on. A copy in stream order reads in its
// turn, and one that reads during the call has done so when the call returns.
// Source: HIP's header, and CUDA's documentation of cudaMemcpyBatchAsync and
// cudaMemcpy3DBatchAsync.
HT_SCENARIO(copy_batch_access_order) {
  ht_subject(t, "hipMemcpyBatchAsync");
  const bool is_during = ht_axis_either(t, "order", "during_call", "any");
  hipMemcpyAttributes attributes[] = {
      {.srcAccessOrder = hipMemcpySrcAccessOrderStream},
      {.srcAccessOrder =
           is_during ? hipMemcpySrcAccessOrderDuringApiCall : hipMemcpySrcAccessOrderAny}};
  hipStream_t stream = ht_stream(t, "created");
  list copies = list_new(t, 3);
  ht_buffer *dst = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 3 * PIECE),
            *queued = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 3 * PIECE);
  ht_buffer *ready = ht_buffer_1d(t, is_during ? HT_PINNED : HT_PAGEABLE, HT_GUARDED, 3 * PIECE);
  ht_gate_hold(t, stream, 10);
  ht_scribble(t, queued, stream);
  for (size_t i = 0; i < copies.count; i++) {
    put(&copies, i, piece(dst, i), piece(i ? ready : queued, i));
    ht_model_copy(piece(dst, i), piece(i ? ready : queued, i));
  }
  const hipError_t status = HT_STATUS(
      hipMemcpyBatchAsync(copies.dsts, copies.srcs, copies.sizes, copies.count, attributes,
                          (size_t[]){0, 1}, HT_COUNT(attributes), &copies.failed, stream),
      hipSuccess, hipErrorNotSupported);
  if (status != hipSuccess)
    ht_skip(t, "this runtime takes no attributes, which HIP's header allows");
  if (is_during) memset(ready->host, 0, ready->width);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(dst);
}

static hipMemcpy3DBatchOp box_copy(ht_box dst, ht_box src) {
  return (hipMemcpy3DBatchOp){.dst = {hipMemcpyOperandTypePointer, .op.ptr.ptr = ht_box_ptr(dst)},
                              .src = {hipMemcpyOperandTypePointer, .op.ptr.ptr = ht_box_ptr(src)},
                              .extent = {PIECE / 2, 2, 1},
                              .srcAccessOrder = hipMemcpySrcAccessOrderStream};
}

// A batch of copies with a null source, too short a row or unknown flags is refused, and writes
// nothing.
// Source: HIP's header, and CUDA's documentation of cudaMemcpyBatchAsync and
// cudaMemcpy3DBatchAsync.
HT_SCENARIO(copy_batch_refuses) {
  hipStream_t stream = ht_stream(t, "created");
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 2 * PIECE);
  list row = list_new(t, 1);
  put(&row, 0, piece(buffer, 0), piece(buffer, 1));
  row.srcs[0] = NULL;
  hipMemcpy3DBatchOp valid = box_copy(piece(buffer, 0), piece(buffer, 1)), lost = valid,
                     narrow = valid;
  lost.src.op.ptr.ptr = NULL;
  narrow.dst.op.ptr.rowLength = valid.extent.width - 1;
  size_t failed;
  bool was_tried = false;

  REFUSAL(null_source, submit(&row, stream), INVALID)
  REFUSAL(null_source_3d, hipMemcpy3DBatchAsync(1, &lost, &failed, 0, stream), INVALID)
  REFUSAL(short_row_3d, hipMemcpy3DBatchAsync(1, &narrow, &failed, 0, stream), INVALID,
          hipErrorInvalidPitchValue)
  REFUSAL(flags_3d, hipMemcpy3DBatchAsync(1, &valid, &failed, 0x1000, stream), INVALID)

  finish_refusal(t, was_tried);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(buffer);
}

// A refused batch gives the index of its bad copy. Nothing says whether the others are made.
// Source: HIP's header, and CUDA's documentation of cudaMemcpyBatchAsync and
// cudaMemcpy3DBatchAsync.
HT_SCENARIO(copy_batch_names_failure) {
  enum { COUNT = 3, BAD = 1 };
  hipStream_t stream = ht_stream(t, "created");
  ht_buffer *dst = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, COUNT * PIECE),
            *src = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, COUNT * PIECE);
  list rows = list_new(t, COUNT);
  hipMemcpy3DBatchOp boxes[COUNT];
  for (size_t i = 0; i < COUNT; i++) {
    put(&rows, i, piece(dst, i), piece(src, i));
    boxes[i] = box_copy(piece(dst, i), piece(src, i));
  }
  rows.srcs[BAD] = boxes[BAD].src.op.ptr.ptr = NULL;
  if (ht_axis_either(t, "call", "batch_1d", "batch_3d")) {
    HT_STATUS(submit(&rows, stream), INVALID);
  } else {
    HT_STATUS(hipMemcpy3DBatchAsync(COUNT, boxes, &rows.failed, 0, stream), INVALID);
  }
  blame_refused_call(t);
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_EQ(rows.failed, BAD);
}
