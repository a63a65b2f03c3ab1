// An executable graph may be destroyed while a launch of it is under way (CUDA's documentation of
// cuGraphExecDestroy; AMD's runtime counts references to allow it).
//   cc -D__HIP_PLATFORM_AMD__ graph_destroyed_in_flight.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

enum { ROOTS = 3, STREAMS = 8, SIZE = 64 };

static void stall(void *unused) {
  (void)unused;
  usleep(2000);
}

// Each root fills its own part of the memory with 2.
static int make_roots(hipGraph_t *graph, char *device) {
  if (hipGraphCreate(graph, 0)) return 0;
  for (size_t i = 0; i < ROOTS; i++) {
    hipGraphNode_t node;
    hipMemsetParams fill;
    fill.dst = device + i * SIZE;
    fill.pitch = fill.width = SIZE;
    fill.value = 2;
    fill.elementSize = 1;
    fill.height = 1;
    if (hipGraphAddMemsetNode(&node, *graph, NULL, 0, &fill)) return 0;
  }
  return 1;
}

static void give_up(int signal_number) {
  static const char TEXT[] = "the runtime hangs, and should finish\n";
  (void)signal_number;
  _exit(write(STDOUT_FILENO, TEXT, sizeof TEXT - 1) > 0 ? 1 : 2);
}

int main(void) {
  char *device;
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphExec_t executable;
  if (hipMalloc((void **)&device, 4096) || hipStreamCreate(&stream) || !make_roots(&graph, device))
    return 2;
  hipStream_t others[STREAMS];
  hipEvent_t launched;
  for (int i = 0; i < STREAMS; i++) {
    if (hipStreamCreate(&others[i])) return 2;
  }
  if (hipEventCreate(&launched)) return 2;
  signal(SIGALRM, give_up);
  alarm(20);
  for (int round = 0; round < 20; round++) {
    if (hipGraphInstantiate(&executable, graph, NULL, NULL, 0) ||
        hipLaunchHostFunc(stream, stall, NULL) || hipGraphLaunch(executable, stream) ||
        hipGraphExecDestroy(executable) || hipEventRecord(launched, stream))
      return 2;
    // Host functions now wait for the launch, in enough streams to be in every hardware queue.
    for (int i = 0; i < STREAMS; i++) {
      if (hipStreamWaitEvent(others[i], launched, 0) || hipLaunchHostFunc(others[i], stall, NULL))
        return 2;
    }
    if (hipDeviceSynchronize()) return 2;
  }
  puts("every launch finished, as it should");
  return 0;
}
