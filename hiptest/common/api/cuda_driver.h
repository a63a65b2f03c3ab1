// Some of HIP's inline functions call the CUDA driver, which a machine with no GPU lacks. Each such
// call is looked up when it is made. A function that is missing here is a link error.
#ifndef HIPTEST_COMMON_API_CUDA_DRIVER_H_
#define HIPTEST_COMMON_API_CUDA_DRIVER_H_

#include <cuda.h>
#include <dlfcn.h>

template <typename... Parameters>
auto ht_driver_function(CUresult (*)(Parameters...), const char *name) {
  static void *const driver = dlopen("libcuda.so.1", RTLD_NOW | RTLD_GLOBAL);
  void *found = driver ? dlsym(RTLD_DEFAULT, name) : nullptr;
  using Function = CUresult (*)(Parameters...);
  const Function missing = [](Parameters...) { return CUDA_ERROR_NOT_FOUND; };
  return found ? reinterpret_cast<Function>(found) : missing;
}

#define HT_DRIVER(name) ht_driver_function(static_cast<decltype(&name)>(nullptr), #name)

// Use the name that cuda.h turns a function into, such as cuMemsetD16_v2.
#define cuArray3DCreate_v2 HT_DRIVER(cuArray3DCreate_v2)
#define cuArray3DGetDescriptor_v2 HT_DRIVER(cuArray3DGetDescriptor_v2)
#define cuArrayCreate_v2 HT_DRIVER(cuArrayCreate_v2)
#define cuArrayDestroy HT_DRIVER(cuArrayDestroy)
#define cuArrayGetDescriptor_v2 HT_DRIVER(cuArrayGetDescriptor_v2)
#define cuMemcpy2D_v2 HT_DRIVER(cuMemcpy2D_v2)
#define cuMemcpy2DAsync_v2 HT_DRIVER(cuMemcpy2DAsync_v2)
#define cuMemcpy3D_v2 HT_DRIVER(cuMemcpy3D_v2)
#define cuMemcpy3DAsync_v2 HT_DRIVER(cuMemcpy3DAsync_v2)
#define cuMemcpyAtoA_v2 HT_DRIVER(cuMemcpyAtoA_v2)
#define cuMemcpyAtoD_v2 HT_DRIVER(cuMemcpyAtoD_v2)
#define cuMemcpyAtoHAsync_v2 HT_DRIVER(cuMemcpyAtoHAsync_v2)
#define cuMemcpyDtoA_v2 HT_DRIVER(cuMemcpyDtoA_v2)
#define cuMemcpyHtoAAsync_v2 HT_DRIVER(cuMemcpyHtoAAsync_v2)
#define cuMemcpyAtoH_v2 HT_DRIVER(cuMemcpyAtoH_v2)
#define cuMemcpyDtoD_v2 HT_DRIVER(cuMemcpyDtoD_v2)
#define cuMemcpyDtoDAsync_v2 HT_DRIVER(cuMemcpyDtoDAsync_v2)
#define cuMemcpyDtoH_v2 HT_DRIVER(cuMemcpyDtoH_v2)
#define cuMemcpyDtoHAsync_v2 HT_DRIVER(cuMemcpyDtoHAsync_v2)
#define cuMemcpyHtoA_v2 HT_DRIVER(cuMemcpyHtoA_v2)
#define cuMemcpyHtoD_v2 HT_DRIVER(cuMemcpyHtoD_v2)
#define cuMemcpyHtoDAsync_v2 HT_DRIVER(cuMemcpyHtoDAsync_v2)
#define cuMemsetD16_v2 HT_DRIVER(cuMemsetD16_v2)
#define cuMemsetD16Async HT_DRIVER(cuMemsetD16Async)
#define cuMemsetD2D16_v2 HT_DRIVER(cuMemsetD2D16_v2)
#define cuMemsetD2D16Async HT_DRIVER(cuMemsetD2D16Async)
#define cuMemsetD2D32_v2 HT_DRIVER(cuMemsetD2D32_v2)
#define cuMemsetD2D32Async HT_DRIVER(cuMemsetD2D32Async)
#define cuMemsetD2D8_v2 HT_DRIVER(cuMemsetD2D8_v2)
#define cuMemsetD2D8Async HT_DRIVER(cuMemsetD2D8Async)
#define cuMemsetD32_v2 HT_DRIVER(cuMemsetD32_v2)
#define cuMemsetD32Async HT_DRIVER(cuMemsetD32Async)
#define cuMemsetD8_v2 HT_DRIVER(cuMemsetD8_v2)
#define cuMemsetD8Async HT_DRIVER(cuMemsetD8Async)
#define cuDeviceGetAttribute HT_DRIVER(cuDeviceGetAttribute)

#undef cuStreamGetCaptureInfo_v2
#define cuStreamGetCaptureInfo_v2 HT_DRIVER(cuStreamGetCaptureInfo_v2)
#define cuGraphAddBatchMemOpNode HT_DRIVER(cuGraphAddBatchMemOpNode)
#define cuGraphAddMemFreeNode HT_DRIVER(cuGraphAddMemFreeNode)
#define cuGraphAddMemcpyNode HT_DRIVER(cuGraphAddMemcpyNode)
#define cuGraphAddMemsetNode HT_DRIVER(cuGraphAddMemsetNode)
#define cuGraphBatchMemOpNodeGetParams HT_DRIVER(cuGraphBatchMemOpNodeGetParams)
#define cuGraphBatchMemOpNodeSetParams HT_DRIVER(cuGraphBatchMemOpNodeSetParams)
#define cuGraphExecBatchMemOpNodeSetParams HT_DRIVER(cuGraphExecBatchMemOpNodeSetParams)
#define cuGraphExecMemcpyNodeSetParams HT_DRIVER(cuGraphExecMemcpyNodeSetParams)
#define cuGraphExecMemsetNodeSetParams HT_DRIVER(cuGraphExecMemsetNodeSetParams)
#define cuGraphMemcpyNodeGetParams HT_DRIVER(cuGraphMemcpyNodeGetParams)
#define cuGraphMemcpyNodeSetParams HT_DRIVER(cuGraphMemcpyNodeSetParams)
// cuda.h defines these two as themselves. CUDA 13 turns the plain names into them.
#undef cuCtxCreate_v4
#undef cuDeviceGetUuid_v2
#define cuCtxCreate_v2 HT_DRIVER(cuCtxCreate_v2)
#define cuCtxCreate_v4 HT_DRIVER(cuCtxCreate_v4)
#define cuCtxDestroy_v2 HT_DRIVER(cuCtxDestroy_v2)
#define cuCtxDisablePeerAccess HT_DRIVER(cuCtxDisablePeerAccess)
#define cuCtxEnablePeerAccess HT_DRIVER(cuCtxEnablePeerAccess)
#define cuCtxGetApiVersion HT_DRIVER(cuCtxGetApiVersion)
#define cuCtxGetCacheConfig HT_DRIVER(cuCtxGetCacheConfig)
#define cuCtxGetCurrent HT_DRIVER(cuCtxGetCurrent)
#define cuCtxGetFlags HT_DRIVER(cuCtxGetFlags)
#define cuCtxGetSharedMemConfig HT_DRIVER(cuCtxGetSharedMemConfig)
#define cuCtxSetCacheConfig HT_DRIVER(cuCtxSetCacheConfig)
#define cuCtxSetCurrent HT_DRIVER(cuCtxSetCurrent)
#define cuCtxSetSharedMemConfig HT_DRIVER(cuCtxSetSharedMemConfig)
#define cuCtxSynchronize HT_DRIVER(cuCtxSynchronize)
#define cuDeviceComputeCapability HT_DRIVER(cuDeviceComputeCapability)
#define cuDeviceGet HT_DRIVER(cuDeviceGet)
#define cuDeviceGetName HT_DRIVER(cuDeviceGetName)
#define cuDeviceGetUuid_v2 HT_DRIVER(cuDeviceGetUuid_v2)
#define cuDevicePrimaryCtxGetState HT_DRIVER(cuDevicePrimaryCtxGetState)
#define cuDevicePrimaryCtxRelease_v2 HT_DRIVER(cuDevicePrimaryCtxRelease_v2)
#define cuDevicePrimaryCtxReset_v2 HT_DRIVER(cuDevicePrimaryCtxReset_v2)
#define cuDevicePrimaryCtxRetain HT_DRIVER(cuDevicePrimaryCtxRetain)
#define cuDevicePrimaryCtxSetFlags_v2 HT_DRIVER(cuDevicePrimaryCtxSetFlags_v2)
#define cuDeviceTotalMem_v2 HT_DRIVER(cuDeviceTotalMem_v2)
#define cuGetErrorName HT_DRIVER(cuGetErrorName)
#define cuGetErrorString HT_DRIVER(cuGetErrorString)
#define cuGetProcAddress_v2 HT_DRIVER(cuGetProcAddress_v2)
#define cuInit HT_DRIVER(cuInit)
#ifndef cuDeviceGetUuid
#define cuDeviceGetUuid HT_DRIVER(cuDeviceGetUuid)
#endif
#define cuFuncGetAttribute HT_DRIVER(cuFuncGetAttribute)
#define cuKernelGetLibrary HT_DRIVER(cuKernelGetLibrary)
#define cuKernelGetName HT_DRIVER(cuKernelGetName)
#define cuLaunchCooperativeKernel HT_DRIVER(cuLaunchCooperativeKernel)
#define cuLaunchCooperativeKernelMultiDevice HT_DRIVER(cuLaunchCooperativeKernelMultiDevice)
#define cuLaunchKernelEx HT_DRIVER(cuLaunchKernelEx)
#define cuLibraryEnumerateKernels HT_DRIVER(cuLibraryEnumerateKernels)
#define cuLibraryGetKernel HT_DRIVER(cuLibraryGetKernel)
#define cuLibraryGetKernelCount HT_DRIVER(cuLibraryGetKernelCount)
#define cuLibraryLoadData HT_DRIVER(cuLibraryLoadData)
#define cuLibraryLoadFromFile HT_DRIVER(cuLibraryLoadFromFile)
#define cuLibraryUnload HT_DRIVER(cuLibraryUnload)
#define cuLinkAddData_v2 HT_DRIVER(cuLinkAddData_v2)
#define cuLinkAddFile_v2 HT_DRIVER(cuLinkAddFile_v2)
#define cuLinkComplete HT_DRIVER(cuLinkComplete)
#define cuLinkCreate_v2 HT_DRIVER(cuLinkCreate_v2)
#define cuLinkDestroy HT_DRIVER(cuLinkDestroy)
#define cuModuleGetFunctionCount HT_DRIVER(cuModuleGetFunctionCount)
#define cuModuleLoad HT_DRIVER(cuModuleLoad)
#define cuModuleLoadDataEx HT_DRIVER(cuModuleLoadDataEx)
#define cuModuleLoadFatBinary HT_DRIVER(cuModuleLoadFatBinary)
#define cuOccupancyMaxActiveBlocksPerMultiprocessor \
  HT_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessor)
#define cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags \
  HT_DRIVER(cuOccupancyMaxActiveBlocksPerMultiprocessorWithFlags)
#define cuOccupancyMaxPotentialBlockSize HT_DRIVER(cuOccupancyMaxPotentialBlockSize)
#define cuOccupancyMaxPotentialBlockSizeWithFlags \
  HT_DRIVER(cuOccupancyMaxPotentialBlockSizeWithFlags)

#define cuLaunchKernel HT_DRIVER(cuLaunchKernel)
#define cuMemAddressFree HT_DRIVER(cuMemAddressFree)
#define cuMemAddressReserve HT_DRIVER(cuMemAddressReserve)
#define cuMemAllocHost_v2 HT_DRIVER(cuMemAllocHost_v2)
#define cuMemAllocPitch_v2 HT_DRIVER(cuMemAllocPitch_v2)
#define cuMemCreate HT_DRIVER(cuMemCreate)
#define cuMemExportToShareableHandle HT_DRIVER(cuMemExportToShareableHandle)
#define cuMemGetAccess HT_DRIVER(cuMemGetAccess)
#define cuMemGetAddressRange_v2 HT_DRIVER(cuMemGetAddressRange_v2)
#define cuMemGetAllocationGranularity HT_DRIVER(cuMemGetAllocationGranularity)
#define cuMemGetAllocationPropertiesFromHandle HT_DRIVER(cuMemGetAllocationPropertiesFromHandle)
#define cuMemGetHandleForAddressRange HT_DRIVER(cuMemGetHandleForAddressRange)
#define cuMemImportFromShareableHandle HT_DRIVER(cuMemImportFromShareableHandle)
#define cuMemMap HT_DRIVER(cuMemMap)
#define cuMemMapArrayAsync HT_DRIVER(cuMemMapArrayAsync)
#define cuMemRelease HT_DRIVER(cuMemRelease)
#define cuMemRetainAllocationHandle HT_DRIVER(cuMemRetainAllocationHandle)
#define cuMemSetAccess HT_DRIVER(cuMemSetAccess)
#define cuMemUnmap HT_DRIVER(cuMemUnmap)
#define cuModuleGetFunction HT_DRIVER(cuModuleGetFunction)
#define cuModuleGetGlobal_v2 HT_DRIVER(cuModuleGetGlobal_v2)
#define cuModuleLoadData HT_DRIVER(cuModuleLoadData)
#define cuModuleUnload HT_DRIVER(cuModuleUnload)
#define cuPointerGetAttribute HT_DRIVER(cuPointerGetAttribute)
#define cuPointerGetAttributes HT_DRIVER(cuPointerGetAttributes)

#define cuCtxGetDevice HT_DRIVER(cuCtxGetDevice)
#define cuCtxPopCurrent_v2 HT_DRIVER(cuCtxPopCurrent_v2)
#define cuCtxPushCurrent_v2 HT_DRIVER(cuCtxPushCurrent_v2)
#define cuStreamBatchMemOp_v2 HT_DRIVER(cuStreamBatchMemOp_v2)
#define cuStreamGetCtx HT_DRIVER(cuStreamGetCtx)
#define cuStreamWaitValue32_v2 HT_DRIVER(cuStreamWaitValue32_v2)
#define cuStreamWaitValue64_v2 HT_DRIVER(cuStreamWaitValue64_v2)
#define cuStreamWriteValue32_v2 HT_DRIVER(cuStreamWriteValue32_v2)
#define cuStreamWriteValue64_v2 HT_DRIVER(cuStreamWriteValue64_v2)

#endif  // HIPTEST_COMMON_API_CUDA_DRIVER_H_
