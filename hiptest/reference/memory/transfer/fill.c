// hipMemset and its kin.
#include "hiptest/reference/memory/transfer/fill.h"

#include "hiptest/reference/stream/stream.h"

hipError_t fill_prepare(hipPitchedPtr target, uint32_t value, unsigned element_size,
                        hipExtent extent, operation *work, memory_kind *kind) {
  if (__builtin_mul_overflow(extent.width, element_size, &extent.width))
    return hipErrorInvalidValue;
  if (extent.height == 1 && extent.depth == 1) target.pitch = extent.width;
  if (((uintptr_t)target.ptr | target.pitch) % element_size) return hipErrorInvalidValue;
  *work = (operation){.kind = OPERATION_TRANSFER,
                      .transfer = {.extent = extent, .value = value, .element_size = element_size}};
  TRY(box_locate(target, (hipPos){0}, extent, &work->transfer.to, kind));
  return *kind == MEMORY_PAGEABLE ? hipErrorInvalidValue : hipSuccess;
}

static hipError_t fill(hipPitchedPtr target, uint32_t value, unsigned element_size,
                       hipExtent extent, hipStream_t handle, call_style style) {
  stream *queue;
  TRY(stream_for_work(handle, &queue));
  if (box_is_empty(extent)) return hipSuccess;
  operation work;
  memory_kind kind;
  TRY(fill_prepare(target, value, element_size, extent, &work, &kind));
  stream_submit(queue, work);
  // Even the synchronous form waits only for memory that the host can read.
  if (style == CALL_SYNC && kind != MEMORY_DEVICE) task_wait(queue->last_task);
  return hipSuccess;
}

static hipError_t fill_row(void *target, uint32_t value, unsigned element_size, size_t count,
                           hipStream_t handle, call_style style) {
  return fill(box_plane(target, 0, 1), value, element_size, (hipExtent){count, 1, 1}, handle,
              style);
}

static hipError_t fill_plane(void *target, size_t pitch, int value, size_t width, size_t height,
                             hipStream_t handle, call_style style) {
  return fill(box_plane(target, pitch, height), value, 1, (hipExtent){width, height, 1}, handle,
              style);
}

hipError_t hipMemset(void *dst, int value, size_t size) {
  return API_CALL(fill_row(dst, value, 1, size, NULL, CALL_SYNC));
}

hipError_t hipMemsetAsync(void *dst, int value, size_t size, hipStream_t stream_handle) {
  return API_CALL(fill_row(dst, value, 1, size, stream_handle, CALL_ASYNC));
}

hipError_t hipMemsetD8(hipDeviceptr_t dest, unsigned char value, size_t count) {
  return API_CALL(fill_row(dest, value, 1, count, NULL, CALL_SYNC));
}

hipError_t hipMemsetD8Async(hipDeviceptr_t dest, unsigned char value, size_t count,
                            hipStream_t stream_handle) {
  return API_CALL(fill_row(dest, value, 1, count, stream_handle, CALL_ASYNC));
}

hipError_t hipMemsetD16(hipDeviceptr_t dest, unsigned short value, size_t count) {
  return API_CALL(fill_row(dest, value, 2, count, NULL, CALL_SYNC));
}

hipError_t hipMemsetD16Async(hipDeviceptr_t dest, unsigned short value, size_t count,
                             hipStream_t stream_handle) {
  return API_CALL(fill_row(dest, value, 2, count, stream_handle, CALL_ASYNC));
}

hipError_t hipMemsetD32(hipDeviceptr_t dest, int value, size_t count) {
  return API_CALL(fill_row(dest, value, 4, count, NULL, CALL_SYNC));
}

hipError_t hipMemsetD32Async(hipDeviceptr_t dst, int value, size_t count,
                             hipStream_t stream_handle) {
  return API_CALL(fill_row(dst, value, 4, count, stream_handle, CALL_ASYNC));
}

hipError_t hipMemset2D(void *dst, size_t pitch, int value, size_t width, size_t height) {
  return API_CALL(fill_plane(dst, pitch, value, width, height, NULL, CALL_SYNC));
}

hipError_t hipMemset2DAsync(void *dst, size_t pitch, int value, size_t width, size_t height,
                            hipStream_t stream_handle) {
  return API_CALL(fill_plane(dst, pitch, value, width, height, stream_handle, CALL_ASYNC));
}

hipError_t hipMemset3D(hipPitchedPtr pitchedDevPtr, int value, hipExtent extent) {
  return API_CALL(fill(pitchedDevPtr, value, 1, extent, NULL, CALL_SYNC));
}

hipError_t hipMemset3DAsync(hipPitchedPtr pitchedDevPtr, int value, hipExtent extent,
                            hipStream_t stream_handle) {
  return API_CALL(fill(pitchedDevPtr, value, 1, extent, stream_handle, CALL_ASYNC));
}

#if HAS_PLANE_FILLS
#define PLANE_FILLS(bits, type)                                                                    \
  hipError_t hipMemsetD2D##bits(hipDeviceptr_t dst, size_t pitch, type value, size_t width,        \
                                size_t height) {                                                   \
    return API_CALL(fill(box_plane(dst, pitch, height), value, sizeof value,                       \
                         (hipExtent){width, height, 1}, NULL, CALL_SYNC));                         \
  }                                                                                                \
  hipError_t hipMemsetD2D##bits##Async(hipDeviceptr_t dst, size_t pitch, type value, size_t width, \
                                       size_t height, hipStream_t stream_handle) {                 \
    return API_CALL(fill(box_plane(dst, pitch, height), value, sizeof value,                       \
                         (hipExtent){width, height, 1}, stream_handle, CALL_ASYNC));               \
  }

PLANE_FILLS(8, unsigned char)
PLANE_FILLS(16, unsigned short)
PLANE_FILLS(32, unsigned)
#endif
