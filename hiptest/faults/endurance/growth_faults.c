// Calls that leak a little each time. What they leak is bounded, and given back after the scenario.
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/faults/kit/call.h"

enum { MOST_BYTES = 320 << 20, MOST_HANDLES = 600 };

// A fault leaks one kind of resource, so these hold either bytes or handles.
typedef struct leak {
  struct leak *next;
  void (*release)(struct leak *it);
  union {
    void *block;
    int descriptor;
    pthread_t thread;
  };
} leak;

static leak *_Atomic leaks;
static atomic_size_t leaked;
static sem_t dismissal;

static leak *new_leak(size_t amount, size_t most, size_t extra_bytes) {
  return atomic_fetch_add(&leaked, amount) < most ? malloc(sizeof(leak) + extra_bytes) : NULL;
}

static void keep_if(bool was_made, leak *it, void (*release)(leak *it)) {
  if (!was_made) {
    free(it);
    return;
  }
  ht_fault_fired();
  it->release = release;
  it->next = atomic_exchange(&leaks, it);
}

static void leak_host_memory(size_t size) {
  leak *it = new_leak(sizeof *it + size, MOST_BYTES, size);
  if (it) memset(it + 1, 0xa5, size);
  keep_if(it, it, NULL);
}

static void free_block(leak *it) {
  (void)hipFree(it->block);
}

static void leak_device_memory(size_t size) {
  leak *it = new_leak(size, MOST_BYTES, 0);
  const hipError_t pending = hipPeekAtLastError();
  hipStreamCaptureMode mode = hipStreamCaptureModeRelaxed;
  (void)hipThreadExchangeStreamCaptureMode(&mode);
  keep_if(it && hipMalloc(&it->block, size) == hipSuccess, it, free_block);
  (void)hipThreadExchangeStreamCaptureMode(&mode);
  ht_forget_own_error(pending);
}

static void close_descriptor(leak *it) {
  close(it->descriptor);
}

static void leak_descriptor(void) {
  leak *it = new_leak(1, MOST_HANDLES, 0);
  if (it) it->descriptor = open("/dev/null", O_RDONLY | O_CLOEXEC);
  keep_if(it && it->descriptor >= 0, it, close_descriptor);
}

static void *idle(void *unused) {
  while (sem_wait(&dismissal) != 0) {
  }
  sem_post(&dismissal);
  return unused;
}

static void join_thread(leak *it) {
  pthread_join(it->thread, NULL);
}

static void leak_thread(void) {
  leak *it = new_leak(1, MOST_HANDLES, 0);
  keep_if(it && pthread_create(&it->thread, NULL, idle, NULL) == 0, it, join_thread);
}

static void give_back(void) {
  leaked = MOST_BYTES;  // The harness's own clean-up must leak no more.
  sem_post(&dismissal);
  for (leak *it = atomic_exchange(&leaks, NULL), *next; it; it = next) {
    next = it->next;
    if (it->release) it->release(it);
    free(it);
  }
}

static void start_leaking(void) {
  leaked = 0;
  sem_init(&dismissal, 0, 0);
  ht_armed_fault.after = give_back;
}

// Where the call succeeds and `when` holds, it runs `lose`.
#define LEAKS(name, description, function, when, lose)                      \
  static hipError_t name HT_PARAMETERS_##function {                         \
    const hipError_t status = ht_direct_##function HT_ARGUMENTS_##function; \
    if (status == hipSuccess && (when)) (lose);                             \
    return status;                                                          \
  }                                                                         \
  HT_FAULT(name, description) {                                             \
    start_leaking();                                                        \
    ht_hooks.on_##function = name;                                          \
  }

// Releasing `released` runs `lose` if a call of `use` had it as `used`.
#define LEAKS_AFTER_USE(name, description, use, used, release, released, lose) \
  static hipError_t name##_use HT_PARAMETERS_##use {                           \
    ht_note_on(used, true);                                                    \
    return ht_direct_##use HT_ARGUMENTS_##use;                                 \
  }                                                                            \
  static hipError_t name HT_PARAMETERS_##release {                             \
    if ((released) && ht_noted_on(released)) (lose);                           \
    ht_note_on(released, false);                                               \
    return ht_direct_##release HT_ARGUMENTS_##release;                         \
  }                                                                            \
  HT_FAULT(name, description) {                                                \
    start_leaking();                                                           \
    ht_hooks.on_##use = name##_use;                                            \
    ht_hooks.on_##release = name;                                              \
  }

LEAKS(instantiation_leaks_argument_pool, "hipGraphInstantiate leaks 128 KiB of device memory.",
      hipGraphInstantiate, true, leak_device_memory(128 * KIB))

LEAKS(graph_update_leaks_arguments, "hipGraphExecUpdate leaks 48 KiB of device memory.",
      hipGraphExecUpdate, true, leak_device_memory(48 * KIB))

LEAKS(module_unload_leaks_code, "hipModuleUnload leaks 320 KiB of device memory.", hipModuleUnload,
      true, leak_device_memory(320 * KIB))

LEAKS(pitched_block_leaks_padding, "hipMallocPitch leaks 96 KiB of device memory.", hipMallocPitch,
      true, leak_device_memory(96 * KIB))

LEAKS_AFTER_USE(used_stream_leaks_scratch,
                "A stream that has run a kernel leaks 1 MiB of device memory as it is destroyed.",
                hipLaunchKernel, stream, hipStreamDestroy, stream, leak_device_memory(MIB))

LEAKS_AFTER_USE(used_pool_leaks_chunk,
                "A pool that has given a block leaks 2 MiB of device memory as it is destroyed.",
                hipMallocFromPoolAsync, pool, hipMemPoolDestroy, pool, leak_device_memory(2 * MIB))

LEAKS(event_wait_leaks_marker, "hipStreamWaitEvent leaks about 200 bytes of host memory.",
      hipStreamWaitEvent, true, leak_host_memory(176))

LEAKS(kernel_node_change_leaks_copy,
      "hipGraphExecKernelNodeSetParams leaks about 600 bytes of host memory.",
      hipGraphExecKernelNodeSetParams, true, leak_host_memory(576))

LEAKS(clone_leaks_node_map, "hipGraphClone leaks 3 KiB of host memory.", hipGraphClone, true,
      leak_host_memory(3 * KIB))

LEAKS(graph_launch_leaks_command, "hipGraphLaunch leaks about 450 bytes of host memory.",
      hipGraphLaunch, true, leak_host_memory(424))

LEAKS(unregistering_leaks_page_list, "hipHostUnregister leaks 6 KiB of host memory.",
      hipHostUnregister, true, leak_host_memory(6 * KIB))

LEAKS_AFTER_USE(timed_event_leaks_stamps,
                "An event that has ended a measured time leaks 1 KiB of host memory.",
                hipEventElapsedTime, stop, hipEventDestroy, event, leak_host_memory(KIB))

LEAKS(module_load_leaks_descriptor, "hipModuleLoad leaves its file open.", hipModuleLoad, true,
      leak_descriptor())

LEAKS(blocking_event_leaks_descriptor, "An event with hipEventBlockingSync leaks a descriptor.",
      hipEventCreateWithFlags, flags &hipEventBlockingSync, leak_descriptor())

LEAKS(pinned_block_leaks_descriptor, "Every 16th hipHostFree leaks a descriptor.", hipHostFree,
      ptr &&ht_count_use(&leaks) % 16 == 15, leak_descriptor())

LEAKS(priority_stream_leaks_thread, "A stream with a priority other than 0 leaks a thread.",
      hipStreamCreateWithPriority, priority != 0, leak_thread())

LEAKS_AFTER_USE(host_function_thread_outlives_stream,
                "A stream that has run a host function leaks a thread as it is destroyed.",
                hipLaunchHostFunc, stream, hipStreamDestroy, stream, leak_thread())

LEAKS_AFTER_USE(launched_graph_leaks_thread,
                "An executable graph that was launched leaks a thread as it is destroyed.",
                hipGraphLaunch, executable, hipGraphExecDestroy, executable, leak_thread())
