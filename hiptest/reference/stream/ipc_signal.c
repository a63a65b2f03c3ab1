#include "hiptest/reference/stream/ipc_signal.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "hiptest/reference/core/shared_file.h"
#include "hiptest/reference/core/support.h"

// The other process may have died.
enum { POLL_MICROSECONDS = 100, MAX_POLLS = 600 * 1000 };

typedef struct {
  atomic_ullong recorded;
  atomic_ullong completed;
} counters;

struct ipc_signal {
  counters *shared;
  int file;  // -1 in the importer.
  atomic_int references;
};

typedef struct {
  ipc_signal *signal;
  unsigned long long record;
} ticket;

static ipc_signal *new_signal(void *shared, int file) {
  ipc_signal *signal = new_zeroed(sizeof *signal);
  signal->shared = shared;
  signal->file = file;
  signal->references = 1;
  return signal;
}

hipError_t ipc_signal_export(ipc_signal **signal, hipIpcEventHandle_t *handle) {
  if (!*signal) {
    const int file = memfd_create("hip reference event", MFD_CLOEXEC);
    if (file < 0) return hipErrorOutOfMemory;
    void *shared = ftruncate(file, sizeof(counters))
                       ? MAP_FAILED
                       : mmap(NULL, sizeof(counters), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    if (shared == MAP_FAILED) {
      close(file);
      return hipErrorOutOfMemory;
    }
    *signal = new_signal(shared, file);
  }
  if ((*signal)->file < 0) return hipErrorInvalidValue;
  shared_file_describe(handle, (*signal)->file);
  return hipSuccess;
}

hipError_t ipc_signal_import(ipc_signal **signal, const hipIpcEventHandle_t *handle) {
  void *shared;
  size_t size;
  TRY(shared_file_map(handle, &shared, &size));
  *signal = new_signal(shared, -1);
  return hipSuccess;
}

void ipc_signal_release(ipc_signal *signal) {
  if (--signal->references > 0) return;
  munmap(signal->shared, sizeof(counters));
  if (signal->file >= 0) close(signal->file);
  free(signal);
}

bool ipc_signal_is_pending(const ipc_signal *signal) {
  return signal->shared->completed < signal->shared->recorded;
}

static void drop_ticket(void *payload) {
  ipc_signal_release(((ticket *)payload)->signal);
}

static operation with_ticket(hipHostFn_t function, ipc_signal *signal, unsigned long long record) {
  operation work;
  ticket *held = operation_for_host(&work, function, sizeof *held);
  operation_on_release(&work, drop_ticket);
  *held = (ticket){signal, record};
  signal->references++;
  return work;
}

static void complete(void *argument) {
  const ticket *held = argument;
  atomic_ullong *completed = &held->signal->shared->completed;
  unsigned long long seen = *completed;
  while (seen < held->record && !atomic_compare_exchange_weak(completed, &seen, held->record)) {
  }
}

static void await(void *argument) {
  const ticket *held = argument;
  for (int polls = 0; held->signal->shared->completed < held->record; polls++) {
    if (polls == MAX_POLLS) fatal("another process recorded an event, and never completed it");
    usleep(POLL_MICROSECONDS);
  }
}

operation ipc_signal_raise(ipc_signal *signal) {
  return with_ticket(complete, signal, ++signal->shared->recorded);
}

operation ipc_signal_await(ipc_signal *signal) {
  return with_ticket(await, signal, signal->shared->recorded);
}
