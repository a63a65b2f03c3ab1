// The driver-style copies, which name each side's kind of memory.
#include "hiptest/reference/memory/transfer/copy.h"

static hipError_t copy_linear(void *to, const void *from, size_t size, hipMemcpyKind direction,
                              hipStream_t handle, call_style style) {
  hipMemcpy3DParms request = linear_request(to, from, size, direction);
  return copy_submit(&request, handle, style);
}

hipError_t hipMemcpyHtoD(hipDeviceptr_t dst, upload_source src, size_t size) {
  return API_CALL(copy_linear(dst, src, size, hipMemcpyHostToDevice, NULL, CALL_SYNC));
}

hipError_t hipMemcpyHtoDAsync(hipDeviceptr_t dst, upload_source src, size_t size,
                              hipStream_t stream_handle) {
  return API_CALL(copy_linear(dst, src, size, hipMemcpyHostToDevice, stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpyDtoH(void *dst, hipDeviceptr_t src, size_t size) {
  return API_CALL(copy_linear(dst, src, size, hipMemcpyDeviceToHost, NULL, CALL_SYNC));
}

hipError_t hipMemcpyDtoHAsync(void *dst, hipDeviceptr_t src, size_t size,
                              hipStream_t stream_handle) {
  return API_CALL(copy_linear(dst, src, size, hipMemcpyDeviceToHost, stream_handle, CALL_ASYNC));
}

hipError_t hipMemcpyDtoD(hipDeviceptr_t dst, hipDeviceptr_t src, size_t size) {
  return API_CALL(copy_linear(dst, src, size, hipMemcpyDeviceToDevice, NULL, CALL_SYNC));
}

hipError_t hipMemcpyDtoDAsync(hipDeviceptr_t dst, hipDeviceptr_t src, size_t size,
                              hipStream_t stream_handle) {
  return API_CALL(copy_linear(dst, src, size, hipMemcpyDeviceToDevice, stream_handle, CALL_ASYNC));
}

// The type says which one of the three fields counts.
static hipError_t choose_side(hipMemoryType type, const void *host, void *device, hipArray_t array,
                              void **chosen_ptr, hipArray_t *chosen_array) {
  switch (type) {
    case hipMemoryTypeHost:
      *chosen_ptr = (void *)host;
      return hipSuccess;
    case hipMemoryTypeDevice:
    case hipMemoryTypeUnified:
      *chosen_ptr = device;
      return hipSuccess;
    case hipMemoryTypeArray:
      *chosen_array = array;
      return hipSuccess;
    default:
      return hipErrorInvalidValue;
  }
}

static hipMemcpyKind direction_of(hipMemoryType to, hipMemoryType from) {
  if (to == hipMemoryTypeUnified || from == hipMemoryTypeUnified) return hipMemcpyDefault;
  if (from == hipMemoryTypeHost) {
    return to == hipMemoryTypeHost ? hipMemcpyHostToHost : hipMemcpyHostToDevice;
  }
  return to == hipMemoryTypeHost ? hipMemcpyDeviceToHost : hipMemcpyDeviceToDevice;
}

// The 2D and 3D descriptions give their common fields the same names.
#define DESCRIBE_PLANE(request, copy)                                                    \
  do {                                                                                   \
    TRY(choose_side(copy->dstMemoryType, copy->dstHost, copy->dstDevice, copy->dstArray, \
                    &request.dstPtr.ptr, &request.dstArray));                            \
    TRY(choose_side(copy->srcMemoryType, copy->srcHost, copy->srcDevice, copy->srcArray, \
                    &request.srcPtr.ptr, &request.srcArray));                            \
    request.dstPtr.pitch = copy->dstPitch;                                               \
    request.srcPtr.pitch = copy->srcPitch;                                               \
    request.dstPos = (hipPos){copy->dstXInBytes, copy->dstY, 0};                         \
    request.srcPos = (hipPos){copy->srcXInBytes, copy->srcY, 0};                         \
    request.extent = (hipExtent){copy->WidthInBytes, copy->Height, 1};                   \
    request.kind = direction_of(copy->dstMemoryType, copy->srcMemoryType);               \
  } while (0)

static hipError_t copy_plane(const hip_Memcpy2D *copy, hipStream_t handle, call_style style) {
  if (!copy) return hipErrorInvalidValue;
  hipMemcpy3DParms request = {0};
  DESCRIBE_PLANE(request, copy);
  return copy_pitched(&request, handle, style);
}

hipError_t hipMemcpyParam2D(const hip_Memcpy2D *pCopy) {
  return API_CALL(copy_plane(pCopy, NULL, CALL_SYNC));
}

hipError_t hipMemcpyParam2DAsync(const hip_Memcpy2D *pCopy, hipStream_t stream_handle) {
  return API_CALL(copy_plane(pCopy, stream_handle, CALL_ASYNC));
}

hipError_t hipDrvMemcpy2DUnaligned(const hip_Memcpy2D *pCopy) {
  return API_CALL(copy_plane(pCopy, NULL, CALL_SYNC));
}

hipError_t copy_volume_request(const HIP_MEMCPY3D *copy, hipMemcpy3DParms *result) {
  if (!copy || copy->dstLOD || copy->srcLOD) return hipErrorInvalidValue;
  hipMemcpy3DParms request = {0};
  DESCRIBE_PLANE(request, copy);
  request.dstPtr.ysize = copy->dstHeight;
  request.srcPtr.ysize = copy->srcHeight;
  request.dstPos.z = copy->dstZ;
  request.srcPos.z = copy->srcZ;
  request.extent.depth = copy->Depth;
  *result = request;
  return hipSuccess;
}

static hipError_t copy_volume(const HIP_MEMCPY3D *copy, hipStream_t handle, call_style style) {
  hipMemcpy3DParms request;
  TRY(copy_volume_request(copy, &request));
  return copy_pitched(&request, handle, style);
}

hipError_t hipDrvMemcpy3D(const HIP_MEMCPY3D *pCopy) {
  return API_CALL(copy_volume(pCopy, NULL, CALL_SYNC));
}

hipError_t hipDrvMemcpy3DAsync(const HIP_MEMCPY3D *pCopy, hipStream_t stream_handle) {
  return API_CALL(copy_volume(pCopy, stream_handle, CALL_ASYNC));
}
