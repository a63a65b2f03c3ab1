#include "hiptest/common/api/ledger.h"

#include <stdlib.h>

#include "hiptest/common/api/hip.h"
#include "hiptest/common/check.h"
#include "hiptest/common/core/context.h"

typedef struct entry {
  ht_resource kind;
  void *handle;
  const char *creator;
  bool is_entrusted;
  struct entry *older;
} entry;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static entry *newest;
static atomic_uint changes;

static void note_allocation(ht_resource kind) {
  if (kind == HT_RESOURCE_MEMORY || kind == HT_RESOURCE_PINNED || kind == HT_RESOURCE_REGISTRATION)
    ht_ledger_change(HT_STATE_ALLOCATIONS);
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
  *added = (entry){.kind = kind, .handle = handle, .creator = creator, .older = newest};
  newest = added;
  pthread_mutex_unlock(&lock);
}

static entry **link_to(ht_resource kind, void *handle) {
  entry **link = &newest;
  while (*link && ((*link)->kind != kind || (*link)->handle != handle)) link = &(*link)->older;
  return link;
}

bool ht_ledger_entrust(ht_resource kind, void *handle) {
  pthread_mutex_lock(&lock);
  entry *found = *link_to(kind, handle);
  if (found) found->is_entrusted = true;
  pthread_mutex_unlock(&lock);
  return found;
}

void ht_ledger_remove(ht_resource kind, void *handle) {
  note_allocation(kind);
  pthread_mutex_lock(&lock);
  entry **link = link_to(kind, handle);
  entry *found = *link;
  if (found) *link = found->older;
  pthread_mutex_unlock(&lock);
  free(found);
}

void ht_ledger_forget_all(void) {
  pthread_mutex_lock(&lock);
  for (entry *left; (left = newest); free(left)) newest = left->older;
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
  for (entry *open = newest, *older; open; open = older) {
    older = open->older;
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
  for (entry *left; (left = newest); free(left)) {
    newest = left->older;
    released &= release(left, leaks, size);
  }
  return released;
}
