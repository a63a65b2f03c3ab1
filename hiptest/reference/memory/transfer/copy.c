// hipMemcpy and its kin. They hold up the host as CUDA's "API synchronization behavior" describes.
#include "hiptest/reference/memory/transfer/copy.h"

#include "hiptest/reference/memory/array.h"

// A larger upload from pageable memory blocks until it is done.
enum { STAGING_BYTES = 64 * 1024 };

static bool is_host_memory(memory_kind kind) {
  return kind == MEMORY_PAGEABLE || kind == MEMORY_PINNED || kind == MEMORY_REGISTERED;
}

// Memory that both sides can reach may be called either.
static bool can_be_called(memory_kind kind, bool device) {
  return kind != (device ? MEMORY_PAGEABLE : MEMORY_DEVICE);
}

static bool direction_fits(hipMemcpyKind direction, const copy_plan *plan) {
  if (direction == hipMemcpyDefault) return true;
  bool to_device = direction == hipMemcpyHostToDevice || direction == hipMemcpyDeviceToDevice;
  bool from_device = direction == hipMemcpyDeviceToHost || direction == hipMemcpyDeviceToDevice;
  return can_be_called(plan->to, to_device) && can_be_called(plan->from, from_device);
}

static hipError_t plan_side(hipArray_t array, hipPitchedPtr memory, hipPos position,
                            hipExtent extent, box_side *side, memory_kind *kind) {
  if (!array) return box_locate(memory, position, extent, side, kind);
  if (memory.ptr) return hipErrorInvalidValue;
  *kind = MEMORY_DEVICE;
  return array_locate(array, position, extent, side);
}

hipError_t copy_prepare(const hipMemcpy3DParms *request, copy_plan *plan) {
  *plan = (copy_plan){.box.extent = request->extent};
  if ((unsigned)request->kind > hipMemcpyDefault) return hipErrorInvalidMemcpyDirection;
  if (box_is_empty(request->extent)) return hipSuccess;
  TRY(plan_side(request->dstArray, request->dstPtr, request->dstPos, request->extent, &plan->box.to,
                &plan->to));
  TRY(plan_side(request->srcArray, request->srcPtr, request->srcPos, request->extent,
                &plan->box.from, &plan->from));
  return direction_fits(request->kind, plan) ? hipSuccess : hipErrorInvalidValue;
}

static bool must_wait(const copy_plan *plan, call_style style) {
  if (style == CALL_SYNC) return plan->to != MEMORY_DEVICE || plan->from != MEMORY_DEVICE;
  return plan->to == MEMORY_PAGEABLE || plan->from == MEMORY_PAGEABLE ||
         (is_host_memory(plan->to) && is_host_memory(plan->from));
}

static size_t packed_size(hipExtent extent) {
  return extent.width * extent.height * extent.depth;
}

// Reads the source now, into memory that the operation owns.
static void stage(operation *upload) {
  box_transfer *box = &upload->transfer;
  box_side staging = {operation_attach(upload, packed_size(box->extent)), box->extent.width,
                      box->extent.width * box->extent.height};
  box_run(&(box_transfer){.extent = box->extent, .to = staging, .from = box->from});
  box->from = staging;
}

hipError_t copy_submit(const hipMemcpy3DParms *request, hipStream_t handle, call_style style) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  copy_plan plan;
  TRY(copy_prepare(request, &plan));
  if (box_is_empty(request->extent)) return hipSuccess;

  operation work = {.kind = OPERATION_TRANSFER, .transfer = plan.box};
  bool staged = !queue->capture && plan.from == MEMORY_PAGEABLE && plan.to == MEMORY_DEVICE &&
                packed_size(request->extent) <= STAGING_BYTES;
  if (staged && style == CALL_SYNC) stream_wait(queue);
  if (staged) stage(&work);
  stream_submit(queue, work);
  if (!queue->capture && !staged && must_wait(&plan, style)) task_wait(queue->last_task);
  return hipSuccess;
}

hipError_t hipMemcpy(void *dst, const void *src, size_t size, hipMemcpyKind kind) {
  hipMemcpy3DParms request = linear_request(dst, src, size, kind);
  return API_CALL(copy_submit(&request, NULL, CALL_SYNC));
}

hipError_t hipMemcpyAsync(void *dst, const void *src, size_t size, hipMemcpyKind kind,
                          hipStream_t stream_handle) {
  hipMemcpy3DParms request = linear_request(dst, src, size, kind);
  return API_CALL(copy_submit(&request, stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpyWithStream(void *dst, const void *src, size_t size, hipMemcpyKind kind,
                               hipStream_t stream_handle) {
  TRY(hipMemcpyAsync(dst, src, size, kind, stream_handle));
  return hipStreamSynchronize(stream_handle);
}

static bool pitch_fits(hipArray_t array, size_t pitch, size_t width) {
  return array || (width <= pitch && pitch <= MAX_PITCH);
}

hipError_t copy_pitched(const hipMemcpy3DParms *request, hipStream_t handle, call_style style) {
  if (!box_is_empty(request->extent) &&
      !(pitch_fits(request->dstArray, request->dstPtr.pitch, request->extent.width) &&
        pitch_fits(request->srcArray, request->srcPtr.pitch, request->extent.width))) {
    return hipErrorInvalidPitchValue;
  }
  return copy_submit(request, handle, style);
}

hipError_t copy_in_bytes(const hipMemcpy3DParms *in_elements, hipMemcpy3DParms *request) {
  if (!in_elements) return hipErrorInvalidValue;
  *request = *in_elements;
  size_t to = 1, from = 1;
  if (request->dstArray) TRY(array_element_size(request->dstArray, &to));
  if (request->srcArray) TRY(array_element_size(request->srcArray, &from));
  if (request->dstArray && request->srcArray && to != from) return hipErrorInvalidValue;
  bool overflows =
      __builtin_mul_overflow(request->dstPos.x, to, &request->dstPos.x) ||
      __builtin_mul_overflow(request->srcPos.x, from, &request->srcPos.x) ||
      __builtin_mul_overflow(request->extent.width, to > from ? to : from, &request->extent.width);
  return overflows ? hipErrorInvalidValue : hipSuccess;
}

static hipError_t copy_3d(const hipMemcpy3DParms *in_elements, hipStream_t handle,
                          call_style style) {
  hipMemcpy3DParms request;
  TRY(copy_in_bytes(in_elements, &request));
  return copy_pitched(&request, handle, style);
}

static hipMemcpy3DParms plane_request(void *to, size_t to_pitch, const void *from,
                                      size_t from_pitch, size_t width, size_t height,
                                      hipMemcpyKind direction) {
  return (hipMemcpy3DParms){.dstPtr = box_plane(to, to_pitch, height),
                            .srcPtr = box_plane(from, from_pitch, height),
                            .extent = {width, height, 1},
                            .kind = direction};
}

hipError_t hipMemcpy2D(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                       size_t height, hipMemcpyKind kind) {
  hipMemcpy3DParms request = plane_request(dst, dpitch, src, spitch, width, height, kind);
  return API_CALL(copy_pitched(&request, NULL, CALL_SYNC));
}

hipError_t hipMemcpy2DAsync(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t stream_handle) {
  hipMemcpy3DParms request = plane_request(dst, dpitch, src, spitch, width, height, kind);
  return API_CALL(copy_pitched(&request, stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpy3D(const hipMemcpy3DParms *p) {
  return API_CALL(copy_3d(p, NULL, CALL_SYNC));
}

hipError_t hipMemcpy3DAsync(const hipMemcpy3DParms *p, hipStream_t stream_handle) {
  return API_CALL(copy_3d(p, stream_handle, CALL_ASYNC));
}

static hipError_t copy_peer(hipMemcpy3DParms request, int to_device, int from_device,
                            hipStream_t handle, call_style style) {
  TRY(check_device(to_device));
  TRY(check_device(from_device));
  if (style == CALL_ASYNC) return copy_submit(&request, handle, style);

  // The synchronous form is ordered with the work of all three devices, both before and after.
  stream *own = null_stream(current_device());
  stream *ends[] = {null_stream(to_device), null_stream(from_device)};
  for (size_t i = 0; i < 2; i++) {
    stream_submit(ends[i], (operation){.kind = OPERATION_MARKER});
    stream_follow(own, ends[i]->last_task);
  }
  TRY(copy_submit(&request, NULL, style));
  for (size_t i = 0; i < 2; i++) stream_follow(ends[i], own->last_task);
  return hipSuccess;
}

hipError_t hipMemcpyPeer(void *dst, int dstDeviceId, const void *src, int srcDeviceId,
                         size_t size) {
  return API_CALL(copy_peer(linear_request(dst, src, size, hipMemcpyDeviceToDevice), dstDeviceId,
                            srcDeviceId, NULL, CALL_SYNC));
}

hipError_t hipMemcpyPeerAsync(void *dst, int dstDeviceId, const void *src, int srcDevice,
                              size_t size, hipStream_t stream_handle) {
  return API_CALL(copy_peer(linear_request(dst, src, size, hipMemcpyDeviceToDevice), dstDeviceId,
                            srcDevice, stream_handle, CALL_ASYNC));
}

#if HAS_3D_PEER_COPIES
static hipError_t copy_peer_3d(const hipMemcpy3DPeerParms *p, hipStream_t handle,
                               call_style style) {
  if (!p) return hipErrorInvalidValue;
  const hipMemcpy3DParms in_elements = {p->srcArray, p->srcPos, p->srcPtr, p->dstArray,
                                        p->dstPos,   p->dstPtr, p->extent, hipMemcpyDeviceToDevice};
  hipMemcpy3DParms request;
  TRY(copy_in_bytes(&in_elements, &request));
  return copy_peer(request, p->dstDevice, p->srcDevice, handle, style);
}

hipError_t hipMemcpy3DPeer(hipMemcpy3DPeerParms *p) {
  return API_CALL(copy_peer_3d(p, NULL, CALL_SYNC));
}

hipError_t hipMemcpy3DPeerAsync(hipMemcpy3DPeerParms *p, hipStream_t stream_handle) {
  return API_CALL(copy_peer_3d(p, stream_handle, CALL_ASYNC));
}
#endif
