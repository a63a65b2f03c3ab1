// A graph that allocates and frees a block keeps nothing from one launch to the next.
//   cc -D__HIP_PLATFORM_AMD__ graph_block_leaks.c -lamdhip64
// The heap shows the runtime's record of each block, where hipMemGetInfo may miss the block itself.
#include <hip/hip_runtime_api.h>
#include <malloc.h>
#include <stdio.h>

#if !__GLIBC_PREREQ(2, 33)
#define mallinfo2 mallinfo
#endif

enum { ROUNDS = 100, WINDOWS = 5 };

int main(void) {
#if HIP_VERSION < 50500000
  return 2;
#else
  hipMemAllocNodeParams block = {.poolProps = {.allocType = hipMemAllocationTypePinned,
                                               .location = {.type = hipMemLocationTypeDevice}},
                                 .bytesize = 4096};
  hipStream_t stream;
  hipGraph_t graph;
  hipGraphNode_t allocation, release;
  hipGraphExec_t executable;
  if (hipStreamCreate(&stream) || hipGraphCreate(&graph, 0) ||
      hipGraphAddMemAllocNode(&allocation, graph, NULL, 0, &block) ||
      hipGraphAddMemFreeNode(&release, graph, &allocation, 1, block.dptr) ||
      hipGraphInstantiate(&executable, graph, NULL, NULL, 0))
    return 2;
  long kept = 0;
  for (int window = 0; window < WINDOWS; window++) {
    const size_t before = mallinfo2().uordblks;
    for (int round = 0; round < ROUNDS; round++) {
      if (hipGraphLaunch(executable, stream) || hipStreamSynchronize(stream) ||
          hipDeviceGraphMemTrim(0))
        return 2;
    }
    kept = (long)(mallinfo2().uordblks - before) / ROUNDS;
    printf("each launch kept %ld bytes\n", kept);
  }
  return kept > 500;
#endif
}
