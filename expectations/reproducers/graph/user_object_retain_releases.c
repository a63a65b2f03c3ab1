// hipUserObjectRetain adds references (hip_runtime_api.h). HIP's header for CUDA takes them away.
//   nvcc -x cu -D__HIP_PLATFORM_NVIDIA__ -I$HIP_PATH/include user_object_retain_releases.c
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <unistd.h>

#if HIP_VERSION >= 50300000
static void count_destruction(void *count) {
  __atomic_fetch_add((int *)count, 1, __ATOMIC_SEQ_CST);
}
#endif

int main(void) {
#if HIP_VERSION >= 50300000
  static int count;
  hipUserObject_t object;
  if (hipUserObjectCreate(&object, &count, count_destruction, 2, hipUserObjectNoDestructorSync) ||
      hipUserObjectRetain(object, 1) || hipUserObjectRelease(object, 1) || hipDeviceSynchronize())
    return 2;
  usleep(500000);  // No call waits for a destructor.
  const int destructions = __atomic_load_n(&count, __ATOMIC_SEQ_CST);
  printf("with 2 references left, the count of destructions is %d, and should be 0\n",
         destructions);
  if (destructions) return 1;
  return hipUserObjectRelease(object, 2) ? 2 : 0;
#else
  puts("these headers are too old");
  return 2;
#endif
}
