// Lists of copies. They run one after another, and those before a bad one are made.
#include "hiptest/reference/memory/array.h"
#include "hiptest/reference/memory/transfer/copy.h"

#if HAS_COPY_BATCHES
// As on CUDA, a batch can neither go to the null stream nor be captured.
static hipError_t begin_batch(size_t count, size_t *failed, hipStream_t handle) {
  if (!failed) return hipErrorInvalidValue;
  *failed = SIZE_MAX;
  if (count == 0 || is_legacy_stream_handle(handle)) return hipErrorInvalidValue;
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  return queue->capture ? hipErrorStreamCaptureUnsupported : hipSuccess;
}

static hipError_t submit(const hipMemcpy3DParms *request, hipMemcpySrcAccessOrder order,
                         hipStream_t handle) {
  if (box_is_empty(request->extent) || order < hipMemcpySrcAccessOrderStream ||
      order > hipMemcpySrcAccessOrderAny) {
    return hipErrorInvalidValue;
  }
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  TRY(copy_submit(request, handle, CALL_ASYNC));
  if (order == hipMemcpySrcAccessOrderDuringApiCall) stream_wait(queue);
  return hipSuccess;
}

static hipError_t copy_rows(void **dsts, void **srcs, const size_t *sizes, size_t count,
                            const hipMemcpyAttributes *attributes, const size_t *firsts,
                            size_t attribute_count, size_t *failed, hipStream_t handle) {
  TRY(begin_batch(count, failed, handle));
  if (!dsts || !srcs || !sizes || attribute_count > count) return hipErrorInvalidValue;
  if (attribute_count && (!attributes || !firsts || firsts[0] != 0)) return hipErrorInvalidValue;
  hipMemcpySrcAccessOrder order = hipMemcpySrcAccessOrderStream;
  for (size_t i = 0, next = 0; i < count; i++) {
    if (next < attribute_count && firsts[next] == i) order = attributes[next++].srcAccessOrder;
    const hipMemcpy3DParms request = linear_request(dsts[i], srcs[i], sizes[i], hipMemcpyDefault);
    *failed = i;
    TRY(submit(&request, order, handle));
  }
  *failed = SIZE_MAX;
  return hipSuccess;
}

hipError_t hipMemcpyBatchAsync(void **dsts, void **srcs, size_t *sizes, size_t count,
                               hipMemcpyAttributes *attrs, size_t *attrsIdxs, size_t numAttrs,
                               size_t *failIdx, hipStream_t stream_handle) {
  return API_CALL(
      copy_rows(dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, failIdx, stream_handle));
}

typedef struct {
  hipArray_t array;
  hipPos position;
  hipPitchedPtr memory;
} volume;

static hipError_t find_volume(const hipMemcpy3DOperand *side, hipExtent extent, size_t element_size,
                              volume *found) {
  *found = (volume){0};
  if (side->type == hipMemcpyOperandTypeArray) {
    const hipOffset3D at = side->op.array.offset;
    *found = (volume){.array = side->op.array.array, .position = {at.x, at.y, at.z}};
    return hipSuccess;
  }
  const size_t length = side->op.ptr.rowLength ? side->op.ptr.rowLength : extent.width;
  const size_t rows = side->op.ptr.layerHeight ? side->op.ptr.layerHeight : extent.height;
  size_t pitch;
  if (side->type != hipMemcpyOperandTypePointer || length < extent.width || rows < extent.height ||
      __builtin_mul_overflow(length, element_size, &pitch)) {
    return hipErrorInvalidValue;
  }
  found->memory = box_plane(side->op.ptr.ptr, pitch, rows);
  return hipSuccess;
}

static hipError_t copy_box(const hipMemcpy3DBatchOp *copy, hipStream_t handle) {
  const hipMemcpy3DOperand *typed =
      copy->dst.type == hipMemcpyOperandTypeArray ? &copy->dst : &copy->src;
  size_t element_size = 1;
  if (typed->type == hipMemcpyOperandTypeArray)
    TRY(array_element_size(typed->op.array.array, &element_size));
  volume to, from;
  TRY(find_volume(&copy->dst, copy->extent, element_size, &to));
  TRY(find_volume(&copy->src, copy->extent, element_size, &from));
  const hipMemcpy3DParms in_elements = {from.array,  from.position, from.memory,  to.array,
                                        to.position, to.memory,     copy->extent, hipMemcpyDefault};
  hipMemcpy3DParms request;
  TRY(copy_in_bytes(&in_elements, &request));
  return submit(&request, copy->srcAccessOrder, handle);
}

static hipError_t copy_boxes(size_t count, const hipMemcpy3DBatchOp *copies, size_t *failed,
                             unsigned long long flags, hipStream_t handle) {
  TRY(begin_batch(count, failed, handle));
  if (!copies || flags) return hipErrorInvalidValue;
  for (size_t i = 0; i < count; i++) {
    *failed = i;
    TRY(copy_box(&copies[i], handle));
  }
  *failed = SIZE_MAX;
  return hipSuccess;
}

hipError_t hipMemcpy3DBatchAsync(size_t numOps, struct hipMemcpy3DBatchOp *opList, size_t *failIdx,
                                 unsigned long long flags, hipStream_t stream_handle) {
  return API_CALL(copy_boxes(numOps, opList, failIdx, flags, stream_handle));
}
#endif
