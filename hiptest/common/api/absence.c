#include "hiptest/common/api/absence.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/api/routing.h"
#include "hiptest/common/check.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/failure.h"

enum { HEADERS_RELEASE = HIP_VERSION / 100000 };

// The listed functions that HIP 5.2 lacks, which is the oldest that hiptest supports. The releases
// are from HIPIFY's tables, or from the symbol versions of AMD's library where those are later.
static const struct {
  const char *function;
  int release;
} LATECOMERS[] = {
    {"hipArray3DGetDescriptor", 506},
    {"hipArrayGetDescriptor", 506},
    {"hipArrayGetInfo", 506},
    {"hipDeviceSetLimit", 503},
    {"hipDrvGetErrorName", 504},
    {"hipDrvGetErrorString", 504},
    {"hipEventRecordWithFlags", 604},
    {"hipEventRecord_spt", 503},
    {"hipExtGetLastError", 600},
    {"hipGetDriverEntryPoint", 701},
    {"hipGetDriverEntryPoint_spt", 701},
    {"hipGetProcAddress", 602},
    {"hipGraphAddMemAllocNode", 505},
    {"hipGraphAddMemFreeNode", 505},
    {"hipDeviceGetGraphMemAttribute", 503},
    {"hipDeviceGraphMemTrim", 503},
    {"hipDeviceSetGraphMemAttribute", 503},
    {"hipDrvGraphAddMemFreeNode", 603},
    {"hipDrvGraphAddMemcpyNode", 600},
    {"hipDrvGraphAddMemsetNode", 601},
    {"hipDrvGraphExecMemcpyNodeSetParams", 603},
    {"hipDrvGraphExecMemsetNodeSetParams", 603},
    {"hipDrvGraphMemcpyNodeGetParams", 603},
    {"hipDrvGraphMemcpyNodeSetParams", 603},
    {"hipGraphAddBatchMemOpNode", 604},
    {"hipGraphAddExternalSemaphoresSignalNode", 507},
    {"hipGraphAddExternalSemaphoresWaitNode", 507},
    {"hipGraphAddNode", 602},
    {"hipGraphBatchMemOpNodeGetParams", 604},
    {"hipGraphBatchMemOpNodeSetParams", 604},
    {"hipGraphDebugDotPrint", 505},
    {"hipGraphExecBatchMemOpNodeSetParams", 604},
    {"hipGraphExecExternalSemaphoresSignalNodeSetParams", 507},
    {"hipGraphExecExternalSemaphoresWaitNodeSetParams", 507},
    {"hipGraphExecGetFlags", 603},
    {"hipGraphExecNodeSetParams", 603},
    {"hipGraphExternalSemaphoresSignalNodeGetParams", 507},
    {"hipGraphExternalSemaphoresSignalNodeSetParams", 507},
    {"hipGraphExternalSemaphoresWaitNodeGetParams", 507},
    {"hipGraphExternalSemaphoresWaitNodeSetParams", 507},
    {"hipGraphInstantiateWithParams", 602},
    {"hipGraphKernelNodeCopyAttributes", 505},
    {"hipGraphKernelNodeGetAttribute", 503},  // 5.2 declares these two, and exports neither.
    {"hipGraphKernelNodeSetAttribute", 503},
    {"hipGraphMemAllocNodeGetParams", 505},
    {"hipGraphMemFreeNodeGetParams", 505},
    {"hipGraphNodeGetEnabled", 505},
    {"hipGraphNodeSetParams", 603},
    {"hipGraphReleaseUserObject", 503},
    {"hipGraphRetainUserObject", 503},
    {"hipGraphUpload", 503},
    {"hipStreamBeginCaptureToGraph", 602},
    {"hipUserObjectCreate", 503},
    {"hipUserObjectRelease", 503},
    {"hipUserObjectRetain", 503},
    {"hipGraphLaunch_spt", 503},
    {"hipGraphNodeSetEnabled", 505},
    {"hipLaunchHostFunc", 503},
    {"hipLaunchHostFunc_spt", 503},
    {"hipExternalMemoryGetMappedMipmappedArray", 600},
    {"hipMemAdvise_v2", 701},
    {"hipMemGetHandleForAddressRange", 700},
    {"hipMemPrefetchAsync_v2", 701},
    {"hipMemcpy2DArrayToArray", 602},
    {"hipMemcpy3DBatchAsync", 701},
    {"hipMemcpy3DPeer", 701},
    {"hipMemcpy3DPeerAsync", 701},
    {"hipMemcpyAtoA", 602},
    {"hipMemcpyAtoD", 602},
    {"hipMemcpyAtoHAsync", 602},
    {"hipMemcpyBatchAsync", 701},
    {"hipMemcpyDtoA", 602},
    {"hipMemcpyHtoAAsync", 602},
    {"hipMemsetD2D16", 701},
    {"hipMemsetD2D16Async", 701},
    {"hipMemsetD2D32", 701},
    {"hipMemsetD2D32Async", 701},
    {"hipMemsetD2D8", 701},
    {"hipMemsetD2D8Async", 701},
    {"hipDrvLaunchKernelEx", 700},
    {"hipExtModuleLaunchKernel", 700},  // Older libraries may have only its C++ name.
    {"hipGetFuncBySymbol", 602},
    {"hipKernelGetLibrary", 702},
    {"hipKernelGetName", 702},
    {"hipLaunchKernelExC", 700},
    {"hipLibraryEnumerateKernels", 702},
    {"hipLibraryGetKernel", 702},
    {"hipLibraryGetKernelCount", 702},
    {"hipLibraryLoadData", 702},
    {"hipLibraryLoadFromFile", 702},
    {"hipLibraryUnload", 702},
    {"hipLinkAddData", 604},
    {"hipLinkAddFile", 604},
    {"hipLinkComplete", 604},
    {"hipLinkCreate", 604},
    {"hipLinkDestroy", 604},
    {"hipModuleGetFunctionCount", 701},
    {"hipModuleLaunchCooperativeKernel", 505},
    {"hipModuleLaunchCooperativeKernelMultiDevice", 505},
    {"hipModuleLoadFatBinary", 701},
    {"hipOccupancyAvailableDynamicSMemPerBlock", 702},
    {"hipMemcpy2DAsync_spt", 503},
    {"hipMemcpy2DFromArrayAsync_spt", 503},
    {"hipMemcpy2DToArrayAsync_spt", 503},
    {"hipMemcpy3DAsync_spt", 503},
    {"hipMemcpyFromArray_spt", 503},
    {"hipMemcpyFromSymbolAsync_spt", 503},
    {"hipMemcpyToSymbolAsync_spt", 503},
    {"hipMemset2DAsync_spt", 503},
    {"hipMemset3DAsync_spt", 503},
    {"hipMemsetAsync_spt", 503},
    {"hipPointerSetAttribute", 505},
    {"hipSetValidDevices", 602},
    {"hipStreamAddCallback_spt", 503},
    {"hipStreamBatchMemOp", 604},
    {"hipStreamBeginCapture_spt", 503},
    {"hipStreamCopyAttributes", 702},
    {"hipStreamEndCapture_spt", 503},
    {"hipStreamGetAttribute", 701},
    {"hipStreamGetCaptureInfo_spt", 503},
    {"hipStreamGetCaptureInfo_v2_spt", 503},
    {"hipStreamGetDevice", 506},
    {"hipStreamGetId", 701},
    {"hipStreamIsCapturing_spt", 503},
    {"hipStreamSetAttribute", 701},
    {"hipCreateSurfaceObject", 600},  // 5.2 declares these three, and exports no such C name.
    {"hipDestroySurfaceObject", 600},
    {"hipTexRefGetMipMappedArray", 600},
    {"hipDeviceGetTexture1DLinearMaxWidth", 604},
    {"hipTexRefGetArray", 601},
    {"hipTexRefGetBorderColor", 601},
    {"hiprtcGetBitcode", 503},
    {"hiprtcGetBitcodeSize", 503},
    {"hiprtcLinkAddData", 503},
    {"hiprtcLinkAddFile", 503},
    {"hiprtcLinkComplete", 503},
    {"hiprtcLinkCreate", 503},
    {"hiprtcLinkDestroy", 503},
};

static int first_release_with(const char *function) {
  for (size_t i = 0; i < HT_COUNT(LATECOMERS); i++) {
    if (strcmp(LATECOMERS[i].function, function) == 0) return LATECOMERS[i].release;
  }
  return 0;
}

// The releases that a library tells are below 100 if it tells none.
static int told_by_runtime(void) {
  int version = 0;
  const bool tells = ht_runtime.on_hipRuntimeGetVersion &&
                     ht_runtime.on_hipRuntimeGetVersion(&version) == hipSuccess;
  return tells ? version / 100000 : 0;
}

static int told_by_rtc(ht_test *t) {
  char version[HT_NAME_SIZE], *dot;
  if (!ht_probe_rtc(t->request->rtc, version, sizeof version)) t->outcome->reusable = false;
  const long major = strtol(version, &dot, 10);
  return *dot ? (int)(major * 100 + strtol(dot + 1, NULL, 10)) : 0;
}

static int or_headers(int told) {
  return told >= 100 ? told : HEADERS_RELEASE;
}

int ht_runtime_release(void) {
  return or_headers(told_by_runtime());
}

void ht_end_for_lack_of(ht_test *t, const char *function) {
  const bool is_rtc = strncmp(function, "hiprtc", 6) == 0;
  if (!is_rtc && !ht_device_harness.prepare) {
    HT_CANNOT_RUN("a device-count-0 scenario has no runtime, and cannot call %s", function);
  }
  snprintf(t->outcome->missing_function, sizeof t->outcome->missing_function, "%s", function);
  // HIP on CUDA is compiled in, so it lacks only what its headers do.
  if (strcmp(HT_BACKEND, "nvidia") == 0)
    ht_skip(t, "the %s backend has no %s", HT_BACKEND, function);

  const int told = is_rtc ? told_by_rtc(t) : told_by_runtime();
  const int release = or_headers(told), first = first_release_with(function);
  const char *lack =
      ht_format(t, "the %s under test, %sHIP %d.%d, has no %s", is_rtc ? "hiprtc" : "runtime",
                told == release ? "" : "which tells no version and is taken for ", release / 100,
                release % 100, function);
  if (release < first) ht_skip(t, "%s, which came with HIP %d.%d", lack, first / 100, first % 100);
  ht_clue clue = ht_clue_about(HT_CLUE_ABSENT, function);
  ht_fail_with(HT_HERE, &clue, false, "%s, which is a part of that version", lack);
}
