// A launch into a capturing stream becomes a node, and runs nothing.
//   hipcc driver_launch_escapes_capture.hip
#include <hip/hip_runtime.h>
#include <stdio.h>

__global__ void count(int *launches) {
  ++*launches;
}

int main() {
#if HIP_VERSION_MAJOR < 7
  puts("these headers are too old");
  return 2;
#else
  int *launches;
  if (hipHostMalloc((void **)&launches, sizeof *launches, 0) != hipSuccess) return 2;
  hipLaunchKernelGGL(count, 1, 1, 0, 0, launches);
  if (hipDeviceSynchronize() != hipSuccess) return 2;
  *launches = 0;
  hipFunction_t function;
  if (hipGetFuncBySymbol(&function, (const void *)count) != hipSuccess) return 2;
  hipStream_t stream;
  hipGraph_t graph;
  size_t nodes = 0;
  if (hipStreamCreate(&stream) != hipSuccess) return 2;
  void *arguments[] = {&launches};
  const HIP_LAUNCH_CONFIG config = {1, 1, 1, 1, 1, 1, 0, stream, nullptr, 0};
  if (hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal) != hipSuccess ||
      hipDrvLaunchKernelEx(&config, function, arguments, nullptr) != hipSuccess ||
      hipStreamEndCapture(stream, &graph) != hipSuccess ||
      hipGraphGetNodes(graph, nullptr, &nodes) != hipSuccess ||
      hipDeviceSynchronize() != hipSuccess)
    return 2;
  printf("%d kernels ran and %zu were captured, where 0 and 1 are due\n", *launches, nodes);
  return *launches != 0 || nodes != 1;
#endif
}
