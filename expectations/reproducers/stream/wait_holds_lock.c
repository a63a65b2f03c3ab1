// While one thread waits for a stream or an event, another can still use it.
//   cc -D__HIP_PLATFORM_AMD__ wait_holds_lock.c -lamdhip64 -lpthread
#include <hip/hip_runtime_api.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static hipStream_t stream;
static hipEvent_t event;
static atomic_int is_released, gave_up;

static void hold(void *unused) {
  (void)unused;
  for (int naps = 0; !is_released && naps < 300; naps++) usleep(10000);
  gave_up = !is_released;
}

static void *wait_for(void *awaited) {
  (void)(awaited == &event ? hipEventSynchronize(event) : hipStreamSynchronize(stream));
  return NULL;
}

int main(void) {
  void *device;
  if (hipMalloc(&device, 64) || hipStreamCreate(&stream) || hipEventCreate(&event)) return 2;
  int failures = 0;
  for (int on_event = 0; on_event < 2; on_event++) {
    pthread_t waiter;
    is_released = 0;
    if (hipLaunchHostFunc(stream, hold, NULL) || hipMemsetAsync(device, 1, 64, stream) ||
        (on_event && hipEventRecord(event, stream)) ||
        pthread_create(&waiter, NULL, wait_for, on_event ? (void *)&event : &stream))
      return 2;
    usleep(500000);
    (void)(on_event ? hipEventQuery(event) : hipMemsetAsync(device, 2, 64, stream));
    is_released = 1;
    pthread_join(waiter, NULL);
    printf("%s %s\n", on_event ? "hipEventQuery" : "hipMemsetAsync",
           gave_up ? "waited for the other thread's wait" : "returned at once");
    failures += gave_up;
  }
  return failures > 0;
}
