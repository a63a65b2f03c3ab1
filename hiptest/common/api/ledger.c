#include "hiptest/common/api/ledger.h"

#include <stdlib.h>
#include <sys/queue.h>

#include "hiptest/common/api/hip.h"
#include "hiptest/common/check.h"
#include "hiptest/common/core/context.h"

typedef struct entry {
  ht_resource kind;
  void *handle;
  const char *creator;
  bool is_entrusted;
  LIST_ENTRY(entry) by_age, by_handle;  // Both have the newest first.
} entry;

enum { BUCKET_BITS = 14 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static LIST_HEAD(entry_list, entry) all;
static struct entry_list buckets[1 << BUCKET_BITS];
static atomic_uint changes;

static void note_allocation(ht_resource kind) {
  if (kind == HT_RESOURCE_MEMORY || kind == HT_RESOURCE_PINNED || kind == HT_RESOURCE_REGISTRATION)
    ht_ledger_change(HT_STATE_ALLOCATIONS);
}

static struct entry_list *bucket_of(const void *handle) {
  return &buckets[(uintptr_t)handle * 0x9e3779b97f4a7c15U >> (64 - BUCKET_BITS)];
}

static entry *take_out(entry *listed) {
  if (!listed) return NULL;
  LIST_REMOVE(listed, by_age);
  LIST_REMOVE(listed, by_handle);
  return listed;
}

void ht_ledger_add(ht_resource kind, void *handle, const char *creator) {
  note_allocation(kind);
  if (!handle) return;  // An allocation of no bytes.
  entry *added = malloc(sizeof *added);
  if (!added) {
    ht_ledger_change(HT_STATE_PROCESS);
    return;
  }
  pthread_mutex_lock(&lock);
  *added = (entry){.kind = kind, .handle = handle, .creator = creator};
  LIST_INSERT_HEAD(&all, added, by_age);
  LIST_INSERT_HEAD(bucket_of(handle), added, by_handle);
  pthread_mutex_unlock(&lock);
}

static entry *find(ht_resource kind, void *handle) {
  entry *each;
  LIST_FOREACH(each, bucket_of(handle), by_handle) {
    if (each->kind == kind && each->handle == handle) break;
  }
  return each;
}

bool ht_ledger_entrust(ht_resource kind, void *handle) {
  pthread_mutex_lock(&lock);
  entry *found = find(kind, handle);
  if (found) found->is_entrusted = true;
  pthread_mutex_unlock(&lock);
  return found;
}

void ht_ledger_remove(ht_resource kind, void *handle) {
  note_allocation(kind);
  pthread_mutex_lock(&lock);
  entry *found = take_out(find(kind, handle));
  pthread_mutex_unlock(&lock);
  free(found);
}

void ht_ledger_forget_all(void) {
  pthread_mutex_lock(&lock);
  for (entry *left = LIST_FIRST(&all), *older; left; left = older) {
    older = LIST_NEXT(left, by_age);
    free(take_out(left));
  }
  pthread_mutex_unlock(&lock);
}

// In a worker, a reset would also take the harness's own stream and memory.
static void admit_reset(void) {
  const ht_frame *frame = ht_current_frame();
  ht_test *t = frame ? frame->test : NULL;
  if (t && !(ht_has_need(t, "disruptive") && ht_has_need(t, "newcomer"))) {
    HT_CANNOT_RUN("only a newcomer of a family that needs \"disruptive\" may reset a device");
  }
  ht_ledger_forget_all();
}

void ht_ledger_change(ht_state state) {
  if (state == HT_STATE_EVERYTHING) admit_reset();
  changes |= state;
}

unsigned ht_ledger_changes(void) {
  return changes;
}

unsigned ht_ledger_take_changes(void) {
  return atomic_exchange(&changes, 0);
}

void ht_ledger_end_captures(char *leaks, size_t size) {
  for (entry *open = LIST_FIRST(&all), *older; open; open = older) {
    older = LIST_NEXT(open, by_age);
    if (open->kind != HT_RESOURCE_CAPTURE) continue;
    ht_append(leaks, size, "\n  a capture from %s", open->creator);
    hipGraph_t graph = NULL;
    if (hipStreamEndCapture(open->handle, &graph) == hipErrorStreamCaptureWrongThread) {
      ht_ledger_change(HT_STATE_PROCESS);
    }
    if (graph) (void)hipGraphDestroy(graph);
    ht_ledger_remove(HT_RESOURCE_CAPTURE, open->handle);
  }
}

static bool release(const entry *left, char *leaks, size_t size) {
  void *handle = left->handle;
  switch (left->kind) {
#define HT_RESOURCE(kind, what, call)                                                       \
  case HT_RESOURCE_##kind:                                                                  \
    if (!left->is_entrusted) ht_append(leaks, size, "\n  %s from %s", what, left->creator); \
    return (call) == 0;
#include "hiptest/common/api/resources.def"
    case HT_RESOURCE_CAPTURE:
      break;
  }
  return false;
}

bool ht_ledger_release_all(char *leaks, size_t size) {
  bool released = true;
  for (entry *left = LIST_FIRST(&all), *older; left; left = older) {
    older = LIST_NEXT(left, by_age);
    released &= release(take_out(left), leaks, size);
    free(left);
  }
  return released;
}
