// hipFreeAsync inserts a free into the stream (HIP's header), and does not wait for the stream.
// Here it frees a block that the pool has handed out for the second time.
//   cc -D__HIP_PLATFORM_AMD__ free_async_waits.c -lamdhip64
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <unistd.h>

static int is_released, gave_up;

static void hold(void *unused) {
  (void)unused;
  for (int tries = 0; tries < 3000; tries++) {
    if (__atomic_load_n(&is_released, __ATOMIC_ACQUIRE)) return;
    usleep(1000);
  }
  gave_up = 1;
}

int main(void) {
  hipStream_t stream;
  void *block;
  if (hipStreamCreate(&stream) || hipMallocAsync(&block, 4096, stream) ||
      hipLaunchHostFunc(stream, hold, NULL) || hipFreeAsync(block, stream) ||
      hipMallocAsync(&block, 4096, stream) || hipFreeAsync(block, stream))
    return 2;
  __atomic_store_n(&is_released, 1, __ATOMIC_RELEASE);
  if (hipStreamSynchronize(stream)) return 2;
  printf("the calls %s for the stream, and should not wait\n", gave_up ? "waited" : "did not wait");
  return gave_up;
}
