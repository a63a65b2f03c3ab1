// For LD_PRELOAD: a runtime whose executable graphs ignore changes to their kernel nodes.
#include <hip/hip_runtime_api.h>

hipError_t hipGraphExecKernelNodeSetParams(hipGraphExec_t hGraphExec, hipGraphNode_t node,
                                           const hipKernelNodeParams *pNodeParams) {
  (void)hGraphExec, (void)node, (void)pNodeParams;
  return hipSuccess;
}
