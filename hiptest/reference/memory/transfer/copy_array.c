// The 1D and 2D copies to and from arrays.
#include "hiptest/reference/memory/transfer/copy.h"

static hipMemcpy3DParms write_request(hipArray_t to, size_t x, size_t y, const void *from,
                                      size_t pitch, size_t width, size_t height,
                                      hipMemcpyKind direction) {
  return (hipMemcpy3DParms){.dstArray = to,
                            .dstPos = {x, y, 0},
                            .srcPtr = box_plane(from, pitch, height),
                            .extent = {width, height, 1},
                            .kind = direction};
}

static hipMemcpy3DParms read_request(void *to, size_t pitch, hipArray_const_t from, size_t x,
                                     size_t y, size_t width, size_t height,
                                     hipMemcpyKind direction) {
  return (hipMemcpy3DParms){.srcArray = (hipArray_t)from,
                            .srcPos = {x, y, 0},
                            .dstPtr = box_plane(to, pitch, height),
                            .extent = {width, height, 1},
                            .kind = direction};
}

static hipError_t copy_rows(hipMemcpy3DParms request, hipStream_t handle, call_style style) {
  if (!request.dstArray && !request.srcArray) return hipErrorInvalidHandle;
  return copy_pitched(&request, handle, style);
}

hipError_t hipMemcpy2DToArray(hipArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                              size_t spitch, size_t width, size_t height, hipMemcpyKind kind) {
  return API_CALL(copy_rows(write_request(dst, wOffset, hOffset, src, spitch, width, height, kind),
                            NULL, CALL_SYNC));
}

hipError_t hipMemcpy2DToArrayAsync(hipArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                   size_t spitch, size_t width, size_t height, hipMemcpyKind kind,
                                   hipStream_t stream_handle) {
  return API_CALL(copy_rows(write_request(dst, wOffset, hOffset, src, spitch, width, height, kind),
                            stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpy2DFromArray(void *dst, size_t dpitch, hipArray_const_t src, size_t wOffset,
                                size_t hOffset, size_t width, size_t height, hipMemcpyKind kind) {
  return API_CALL(copy_rows(read_request(dst, dpitch, src, wOffset, hOffset, width, height, kind),
                            NULL, CALL_SYNC));
}

hipError_t hipMemcpy2DFromArrayAsync(void *dst, size_t dpitch, hipArray_const_t src, size_t wOffset,
                                     size_t hOffset, size_t width, size_t height,
                                     hipMemcpyKind kind, hipStream_t stream_handle) {
  return API_CALL(copy_rows(read_request(dst, dpitch, src, wOffset, hOffset, width, height, kind),
                            stream_handle, CALL_ASYNC));
}

// Nothing says that these may run on into the next row.
hipError_t hipMemcpyToArray(hipArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                            size_t count, hipMemcpyKind kind) {
  return API_CALL(
      copy_rows(write_request(dst, wOffset, hOffset, src, count, count, 1, kind), NULL, CALL_SYNC));
}

hipError_t hipMemcpyFromArray(void *dst, hipArray_const_t srcArray, size_t wOffset, size_t hOffset,
                              size_t count, hipMemcpyKind kind) {
  return API_CALL(copy_rows(read_request(dst, count, srcArray, wOffset, hOffset, count, 1, kind),
                            NULL, CALL_SYNC));
}

hipError_t hipMemcpyHtoA(hipArray_t dstArray, size_t dstOffset, const void *srcHost, size_t count) {
  return API_CALL(copy_rows(
      write_request(dstArray, dstOffset, 0, srcHost, count, count, 1, hipMemcpyHostToDevice), NULL,
      CALL_SYNC));
}

hipError_t hipMemcpyAtoH(void *dst, hipArray_t srcArray, size_t srcOffset, size_t count) {
  return API_CALL(
      copy_rows(read_request(dst, count, srcArray, srcOffset, 0, count, 1, hipMemcpyDeviceToHost),
                NULL, CALL_SYNC));
}

#if HAS_LATER_ARRAY_COPIES
hipError_t hipMemcpyHtoAAsync(hipArray_t dstArray, size_t dstOffset, const void *srcHost,
                              size_t count, hipStream_t stream_handle) {
  return API_CALL(copy_rows(
      write_request(dstArray, dstOffset, 0, srcHost, count, count, 1, hipMemcpyHostToDevice),
      stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpyAtoHAsync(void *dst, hipArray_t srcArray, size_t srcOffset, size_t count,
                              hipStream_t stream_handle) {
  return API_CALL(
      copy_rows(read_request(dst, count, srcArray, srcOffset, 0, count, 1, hipMemcpyDeviceToHost),
                stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpyDtoA(hipArray_t dstArray, size_t dstOffset, hipDeviceptr_t src, size_t count) {
  return API_CALL(copy_rows(
      write_request(dstArray, dstOffset, 0, src, count, count, 1, hipMemcpyDeviceToDevice), NULL,
      CALL_SYNC));
}

hipError_t hipMemcpyAtoD(hipDeviceptr_t dst, hipArray_t srcArray, size_t srcOffset, size_t count) {
  return API_CALL(
      copy_rows(read_request(dst, count, srcArray, srcOffset, 0, count, 1, hipMemcpyDeviceToDevice),
                NULL, CALL_SYNC));
}

hipError_t hipMemcpy2DArrayToArray(hipArray_t dst, size_t wOffsetDst, size_t hOffsetDst,
                                   hipArray_const_t src, size_t wOffsetSrc, size_t hOffsetSrc,
                                   size_t width, size_t height, hipMemcpyKind kind) {
  const hipMemcpy3DParms request = {.dstArray = dst,
                                    .dstPos = {wOffsetDst, hOffsetDst, 0},
                                    .srcArray = (hipArray_t)src,
                                    .srcPos = {wOffsetSrc, hOffsetSrc, 0},
                                    .extent = {width, height, 1},
                                    .kind = kind};
  return API_CALL(copy_rows(request, NULL, CALL_SYNC));
}

hipError_t hipMemcpyAtoA(hipArray_t dstArray, size_t dstOffset, hipArray_t srcArray,
                         size_t srcOffset, size_t count) {
  return hipMemcpy2DArrayToArray(dstArray, dstOffset, 0, srcArray, srcOffset, 0, count, 1,
                                 hipMemcpyDeviceToDevice);
}
#endif
