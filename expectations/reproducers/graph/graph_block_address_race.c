// Threads can each build and destroy their own graphs that allocate. It is a race, and may crash.
//   cc -D__HIP_PLATFORM_AMD__ graph_block_address_race.c -lamdhip64 -pthread
#include <hip/hip_runtime_api.h>
#include <pthread.h>
#include <stdio.h>

#if HIP_VERSION < 50500000
int main(void) {
  return 2;
}
#else
enum { THREADS = 4, ROUNDS = 5000 };

static void *build_graphs(void *status) {
  hipError_t error = hipSuccess;
  for (int round = 0; round < ROUNDS && !error; round++) {
    hipMemAllocNodeParams block = {.poolProps = {.allocType = hipMemAllocationTypePinned,
                                                 .location = {.type = hipMemLocationTypeDevice}},
                                   .bytesize = 4096};
    hipGraph_t graph;
    hipGraphNode_t allocation, release;
    error = hipGraphCreate(&graph, 0);
    if (!error) error = hipGraphAddMemAllocNode(&allocation, graph, NULL, 0, &block);
    if (!error) error = hipGraphAddMemFreeNode(&release, graph, &allocation, 1, block.dptr);
    if (!error) error = hipGraphDestroy(graph);
  }
  *(hipError_t *)status = error;
  return NULL;
}

int main(void) {
  hipError_t statuses[THREADS];
  pthread_t threads[THREADS];
  build_graphs(&statuses[0]);
  if (statuses[0]) return 2;
  puts("one thread alone succeeds");
  fflush(stdout);
  for (int i = 0; i < THREADS; i++) {
    if (pthread_create(&threads[i], NULL, build_graphs, &statuses[i])) return 2;
  }
  int failed = 0;
  for (int i = 0; i < THREADS; i++) {
    pthread_join(threads[i], NULL);
    printf("thread %d ends with %s\n", i, hipGetErrorName(statuses[i]));
    failed |= statuses[i] != hipSuccess;
  }
  return failed;
}
#endif
