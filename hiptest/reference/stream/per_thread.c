// The functions of a program that is built for the per-thread default stream. Each is its plain
// form on the calling thread's stream.

// HIP's header declares these outside the part that it exports.
#pragma GCC visibility push(default)
#include <hip/hip_runtime_api.h>
#pragma GCC visibility pop

#include "hiptest/reference/core/runtime.h"

static hipStream_t or_own(hipStream_t handle) {
  return handle ? handle : hipStreamPerThread;
}

// A blocking form queues its work, and then waits for it.
static hipError_t finish(hipError_t queued) {
  TRY(queued);
  return hipStreamSynchronize(hipStreamPerThread);
}

hipError_t hipEventRecord_spt(hipEvent_t event, hipStream_t stream_handle) {
  return hipEventRecord(event, or_own(stream_handle));
}

hipError_t hipGraphLaunch_spt(hipGraphExec_t graphExec, hipStream_t stream_handle) {
  return hipGraphLaunch(graphExec, or_own(stream_handle));
}

hipError_t hipLaunchHostFunc_spt(hipStream_t stream_handle, hipHostFn_t fn, void *userData) {
  return hipLaunchHostFunc(or_own(stream_handle), fn, userData);
}

hipError_t hipLaunchKernel_spt(const void *function_address, dim3 numBlocks, dim3 dimBlocks,
                               void **args, size_t sharedMemBytes, hipStream_t stream_handle) {
  return hipLaunchKernel(function_address, numBlocks, dimBlocks, args, sharedMemBytes,
                         or_own(stream_handle));
}

hipError_t hipMemcpy_spt(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind) {
  return finish(hipMemcpyAsync(dst, src, sizeBytes, kind, hipStreamPerThread));
}

hipError_t hipMemcpy2D_spt(void *dst, size_t dpitch, const void *src, size_t spitch, size_t width,
                           size_t height, hipMemcpyKind kind) {
  return finish(
      hipMemcpy2DAsync(dst, dpitch, src, spitch, width, height, kind, hipStreamPerThread));
}

hipError_t hipMemcpy2DAsync_spt(void *dst, size_t dpitch, const void *src, size_t spitch,
                                size_t width, size_t height, hipMemcpyKind kind,
                                hipStream_t stream_handle) {
  return hipMemcpy2DAsync(dst, dpitch, src, spitch, width, height, kind, or_own(stream_handle));
}

hipError_t hipMemcpy2DFromArray_spt(void *dst, size_t dpitch, hipArray_const_t src, size_t wOffset,
                                    size_t hOffset, size_t width, size_t height,
                                    hipMemcpyKind kind) {
  return finish(hipMemcpy2DFromArrayAsync(dst, dpitch, src, wOffset, hOffset, width, height, kind,
                                          hipStreamPerThread));
}

hipError_t hipMemcpy2DFromArrayAsync_spt(void *dst, size_t dpitch, hipArray_const_t src,
                                         size_t wOffsetSrc, size_t hOffsetSrc, size_t width,
                                         size_t height, hipMemcpyKind kind,
                                         hipStream_t stream_handle) {
  return hipMemcpy2DFromArrayAsync(dst, dpitch, src, wOffsetSrc, hOffsetSrc, width, height, kind,
                                   or_own(stream_handle));
}

hipError_t hipMemcpy2DToArray_spt(hipArray_t dst, size_t wOffset, size_t hOffset, const void *src,
                                  size_t spitch, size_t width, size_t height, hipMemcpyKind kind) {
  return finish(hipMemcpy2DToArrayAsync(dst, wOffset, hOffset, src, spitch, width, height, kind,
                                        hipStreamPerThread));
}

hipError_t hipMemcpy2DToArrayAsync_spt(hipArray_t dst, size_t wOffset, size_t hOffset,
                                       const void *src, size_t spitch, size_t width, size_t height,
                                       hipMemcpyKind kind, hipStream_t stream_handle) {
  return hipMemcpy2DToArrayAsync(dst, wOffset, hOffset, src, spitch, width, height, kind,
                                 or_own(stream_handle));
}

hipError_t hipMemcpy3D_spt(const hipMemcpy3DParms *p) {
  return finish(hipMemcpy3DAsync(p, hipStreamPerThread));
}

hipError_t hipMemcpy3DAsync_spt(const hipMemcpy3DParms *p, hipStream_t stream_handle) {
  return hipMemcpy3DAsync(p, or_own(stream_handle));
}

hipError_t hipMemcpyAsync_spt(void *dst, const void *src, size_t sizeBytes, hipMemcpyKind kind,
                              hipStream_t stream_handle) {
  return hipMemcpyAsync(dst, src, sizeBytes, kind, or_own(stream_handle));
}

hipError_t hipMemcpyFromArray_spt(void *dst, hipArray_const_t src, size_t wOffsetSrc,
                                  size_t hOffset, size_t count, hipMemcpyKind kind) {
  return finish(hipMemcpy2DFromArrayAsync(dst, count, src, wOffsetSrc, hOffset, count, 1, kind,
                                          hipStreamPerThread));
}

hipError_t hipMemcpyFromSymbol_spt(void *dst, const void *symbol, size_t sizeBytes, size_t offset,
                                   hipMemcpyKind kind) {
  return finish(hipMemcpyFromSymbolAsync(dst, symbol, sizeBytes, offset, kind, hipStreamPerThread));
}

hipError_t hipMemcpyFromSymbolAsync_spt(void *dst, const void *symbol, size_t sizeBytes,
                                        size_t offset, hipMemcpyKind kind,
                                        hipStream_t stream_handle) {
  return hipMemcpyFromSymbolAsync(dst, symbol, sizeBytes, offset, kind, or_own(stream_handle));
}

hipError_t hipMemcpyToSymbol_spt(const void *symbol, const void *src, size_t sizeBytes,
                                 size_t offset, hipMemcpyKind kind) {
  return finish(hipMemcpyToSymbolAsync(symbol, src, sizeBytes, offset, kind, hipStreamPerThread));
}

hipError_t hipMemcpyToSymbolAsync_spt(const void *symbol, const void *src, size_t sizeBytes,
                                      size_t offset, hipMemcpyKind kind,
                                      hipStream_t stream_handle) {
  return hipMemcpyToSymbolAsync(symbol, src, sizeBytes, offset, kind, or_own(stream_handle));
}

hipError_t hipMemset_spt(void *dst, int value, size_t sizeBytes) {
  return finish(hipMemsetAsync(dst, value, sizeBytes, hipStreamPerThread));
}

hipError_t hipMemset2D_spt(void *dst, size_t pitch, int value, size_t width, size_t height) {
  return finish(hipMemset2DAsync(dst, pitch, value, width, height, hipStreamPerThread));
}

hipError_t hipMemset2DAsync_spt(void *dst, size_t pitch, int value, size_t width, size_t height,
                                hipStream_t stream_handle) {
  return hipMemset2DAsync(dst, pitch, value, width, height, or_own(stream_handle));
}

hipError_t hipMemset3D_spt(hipPitchedPtr pitchedDevPtr, int value, hipExtent extent) {
  return finish(hipMemset3DAsync(pitchedDevPtr, value, extent, hipStreamPerThread));
}

hipError_t hipMemset3DAsync_spt(hipPitchedPtr pitchedDevPtr, int value, hipExtent extent,
                                hipStream_t stream_handle) {
  return hipMemset3DAsync(pitchedDevPtr, value, extent, or_own(stream_handle));
}

hipError_t hipMemsetAsync_spt(void *dst, int value, size_t sizeBytes, hipStream_t stream_handle) {
  return hipMemsetAsync(dst, value, sizeBytes, or_own(stream_handle));
}

hipError_t hipStreamAddCallback_spt(hipStream_t stream_handle, hipStreamCallback_t callback,
                                    void *userData, unsigned flags) {
  return hipStreamAddCallback(or_own(stream_handle), callback, userData, flags);
}

hipError_t hipStreamBeginCapture_spt(hipStream_t stream_handle, hipStreamCaptureMode mode) {
  return hipStreamBeginCapture(or_own(stream_handle), mode);
}

hipError_t hipStreamEndCapture_spt(hipStream_t stream_handle, hipGraph_t *pGraph) {
  return hipStreamEndCapture(or_own(stream_handle), pGraph);
}

hipError_t hipStreamGetCaptureInfo_spt(hipStream_t stream_handle,
                                       hipStreamCaptureStatus *pCaptureStatus,
                                       unsigned long long *pId) {
  return hipStreamGetCaptureInfo(or_own(stream_handle), pCaptureStatus, pId);
}

hipError_t hipStreamGetCaptureInfo_v2_spt(hipStream_t stream_handle,
                                          hipStreamCaptureStatus *captureStatus_out,
                                          unsigned long long *id_out, hipGraph_t *graph_out,
                                          const hipGraphNode_t **dependencies_out,
                                          size_t *numDependencies_out) {
  return hipStreamGetCaptureInfo_v2(or_own(stream_handle), captureStatus_out, id_out, graph_out,
                                    dependencies_out, numDependencies_out);
}

hipError_t hipStreamGetFlags_spt(hipStream_t stream_handle, unsigned *flags) {
  return hipStreamGetFlags(or_own(stream_handle), flags);
}

hipError_t hipStreamGetPriority_spt(hipStream_t stream_handle, int *priority) {
  return hipStreamGetPriority(or_own(stream_handle), priority);
}

hipError_t hipStreamIsCapturing_spt(hipStream_t stream_handle,
                                    hipStreamCaptureStatus *pCaptureStatus) {
  return hipStreamIsCapturing(or_own(stream_handle), pCaptureStatus);
}

hipError_t hipStreamQuery_spt(hipStream_t stream_handle) {
  return hipStreamQuery(or_own(stream_handle));
}

hipError_t hipStreamSynchronize_spt(hipStream_t stream_handle) {
  return hipStreamSynchronize(or_own(stream_handle));
}

hipError_t hipStreamWaitEvent_spt(hipStream_t stream_handle, hipEvent_t event, unsigned flags) {
  return hipStreamWaitEvent(or_own(stream_handle), event, flags);
}
