// Calls that keep a little each time, here until the scenario ends.
#include <fcntl.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hiptest/faults/kit/call.h"

enum { MAX_KEPT = 1024, DEVICE_BYTES = 256 << 10, MAPPED_BYTES = 64 << 10 };

static void *heap_chain;
static void *pieces[MAX_KEPT];
static int files[MAX_KEPT];
static pthread_t threads[MAX_KEPT];
static atomic_size_t kept;
static sem_t dismissed;

static void keep_heap(void) {
  void **link = malloc(sizeof *link);
  if (!link) return;
  *link = __atomic_exchange_n(&heap_chain, link, __ATOMIC_RELAXED);
  ht_fault_fired();
}

static void free_heap(void) {
  for (void **link; (link = heap_chain); free(link)) heap_chain = *link;
}

// Once there is no room, the fault stops.
static bool take_slot(size_t *slot) {
  *slot = kept;
  while (*slot < MAX_KEPT && !atomic_compare_exchange_weak(&kept, slot, *slot + 1)) continue;
  return ht_fires_if(*slot < MAX_KEPT);
}

// `leak` sees the call's parameters and its `status`.
#define LEAK(name, description, function, when, leak, clean_up)             \
  static hipError_t name HT_PARAMETERS_##function {                         \
    const hipError_t status = ht_direct_##function HT_ARGUMENTS_##function; \
    if (when) leak();                                                       \
    return status;                                                          \
  }                                                                         \
  HT_FAULT(name, description) {                                             \
    ht_hooks.on_##function = name;                                          \
    ht_armed_fault.after = clean_up;                                        \
  }

LEAK(executable_update_leaks_heap, "hipGraphExecUpdate keeps the old arguments.",
     hipGraphExecUpdate, !status, keep_heap, free_heap)
LEAK(refused_update_leaks_heap, "A hipGraphExecUpdate that fails keeps its working memory.",
     hipGraphExecUpdate, status, keep_heap, free_heap)
LEAK(stream_wait_leaks_heap, "hipStreamWaitEvent keeps a note of every wait.", hipStreamWaitEvent,
     !status, keep_heap, free_heap)

static void keep_file(void) {
  size_t slot;
  if (kept < MAX_KEPT / 2 && take_slot(&slot))
    files[slot] = open("/dev/null", O_RDONLY | O_CLOEXEC);
}

static void close_files(void) {
  while (kept) close(files[--kept]);
}

LEAK(module_file_stays_open, "Every fourth hipModuleLoad leaves its file open.", hipModuleLoad,
     !status && ht_count_use(files) % 4 == 0, keep_file, close_files)

static void keep_mapping(void) {
  size_t slot;
  if (take_slot(&slot))
    pieces[slot] = mmap(NULL, MAPPED_BYTES, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
}

static void unmap_all(void) {
  while (kept) munmap(pieces[--kept], MAPPED_BYTES);
}

LEAK(closed_import_stays_mapped, "hipIpcCloseMemHandle leaves a range of addresses mapped.",
     hipIpcCloseMemHandle, !status, keep_mapping, unmap_all)

static void keep_device_memory(void) {
  size_t slot;
  if (take_slot(&slot) && hipMalloc(&pieces[slot], DEVICE_BYTES) != hipSuccess) pieces[slot] = NULL;
}

static void free_device_memory(void) {
  while (kept) (void)hipFree(pieces[--kept]);
}

LEAK(queried_stream_leaks_device_memory,
     "hipStreamQuery gives a stream a buffer on the device that outlives it.", hipStreamQuery,
     stream, keep_device_memory, free_device_memory)

static void *linger(void *unused) {
  while (sem_wait(&dismissed) != 0) continue;
  return unused;
}

static void keep_thread(void) {
  size_t slot;
  if (!kept) sem_init(&dismissed, 0, 0);
  if (take_slot(&slot) && pthread_create(&threads[slot], NULL, linger, NULL) != 0) kept--;
}

static void join_threads(void) {
  for (size_t i = 0; i < kept; i++) sem_post(&dismissed);
  while (kept) pthread_join(threads[--kept], NULL);
}

LEAK(per_thread_stream_leaks_thread,
     "Every 16th wait for a per-thread stream starts a helper that never ends.",
     hipStreamSynchronize, stream == hipStreamPerThread && ht_count_use(threads) % 16 == 0,
     keep_thread, join_threads)
