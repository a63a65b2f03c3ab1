// hipGraphExecUpdate takes a graph of the same form (CUDA's documentation of cudaGraphExecUpdate).
// Here the two graphs are the same capture of one copy to a symbol.
//   hipcc symbol_update_refused.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__device__ int variable;

static bool capture(hipStream_t stream, const int *value, hipGraph_t *graph) {
  return !hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) &&
         !hipMemcpyToSymbolAsync(HIP_SYMBOL(variable), value, sizeof *value, 0,
                                 hipMemcpyDeviceToDevice, stream) &&
         !hipStreamEndCapture(stream, graph);
}

int main() {
  int *value;
  hipStream_t stream;
  hipGraph_t first, second;
  hipGraphExec_t executable;
  if (hipMalloc(reinterpret_cast<void **>(&value), sizeof *value) || hipStreamCreate(&stream) ||
      !capture(stream, value, &first) || !capture(stream, value, &second) ||
      hipGraphInstantiate(&executable, first, nullptr, nullptr, 0))
    return 2;
  hipGraphNode_t node;
  hipGraphExecUpdateResult result;
  const hipError_t status = hipGraphExecUpdate(executable, second, &node, &result);
  printf("hipGraphExecUpdate returned %d, and should return 0\n", status);
  return status != hipSuccess;
}
