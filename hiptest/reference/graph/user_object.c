#include "hiptest/reference/graph/user_object.h"

#include <limits.h>
#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/node.h"

struct hipUserObject {
  handle_kind handle;
  operation destructor;
  uint64_t references;
  uint64_t held;  // How many of those are in holds, and so not the application's to release.
};

struct hold {
  hipUserObject_t object;
  uint64_t count;
  hold *next;
};

// As in CUDA, another thread runs the destructor, and no call waits for it.
static void drop(hipUserObject_t object, uint64_t count) {
  object->references -= count;
  if (object->references > 0) return;
  handle_close(&object->handle);
  task_start(task_create(object->destructor));
  free(object);
}

static hold **link_to(hold **holds, hipUserObject_t object) {
  while (*holds && (*holds)->object != object) holds = &(*holds)->next;
  return holds;
}

static void take(hold **holds, hipUserObject_t object, uint64_t count) {
  hold **link = link_to(holds, object);
  if (!*link) *link = new_zeroed(sizeof **link);
  (*link)->object = object;
  (*link)->count += count;
  object->held += count;
  object->references += count;
}

static void give_up(hold **link, uint64_t count) {
  hold *entry = *link;
  entry->count -= count;
  entry->object->held -= count;
  drop(entry->object, count);
  if (entry->count > 0) return;
  *link = entry->next;
  free(entry);
}

hold *holds_copy(const hold *holds) {
  hold *copy = NULL;
  for (; holds; holds = holds->next) take(&copy, holds->object, holds->count);
  return copy;
}

void holds_release(hold *holds) {
  while (holds) give_up(&holds, holds->count);
}

static void release_after_launch(void *holds) {
  pthread_mutex_lock(&runtime_lock);
  holds_release(holds);
  pthread_mutex_unlock(&runtime_lock);
}

void holds_keep_until(const hold *holds, task *end) {
  if (!holds) return;
  const operation release = {.kind = OPERATION_HOST_CALL,
                             .host_call = {release_after_launch, holds_copy(holds)}};
  task_run_after(task_create(release), end);
}

static bool is_count(unsigned count) {
  return count > 0 && count <= INT_MAX;
}

static hipError_t create(hipUserObject_t *result, void *argument, hipHostFn_t destroy,
                         unsigned count, unsigned flags) {
  if (!result || !destroy || !is_count(count) || flags != hipUserObjectNoDestructorSync)
    return hipErrorInvalidValue;
  hipUserObject_t object = new_zeroed(sizeof *object);
  object->destructor = (operation){.kind = OPERATION_HOST_CALL, .host_call = {destroy, argument}};
  object->references = count;
  handle_open(&object->handle, HANDLE_USER_OBJECT);
  *result = object;
  return hipSuccess;
}

hipError_t hipUserObjectCreate(hipUserObject_t *object_out, void *ptr, hipHostFn_t destroy,
                               unsigned initialRefcount, unsigned flags) {
  return API_CALL(create(object_out, ptr, destroy, initialRefcount, flags));
}

static hipError_t check_references(hipUserObject_t object, unsigned count) {
  return handle_is(object, HANDLE_USER_OBJECT) && is_count(count) ? hipSuccess
                                                                  : hipErrorInvalidValue;
}

static hipError_t check_owned(hipUserObject_t object, unsigned count) {
  TRY(check_references(object, count));
  return count <= object->references - object->held ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t retain(hipUserObject_t object, unsigned count) {
  TRY(check_references(object, count));
  object->references += count;
  return hipSuccess;
}

hipError_t hipUserObjectRetain(hipUserObject_t object, unsigned count) {
  return API_CALL(retain(object, count));
}

static hipError_t release(hipUserObject_t object, unsigned count) {
  TRY(check_owned(object, count));
  drop(object, count);
  return hipSuccess;
}

hipError_t hipUserObjectRelease(hipUserObject_t object, unsigned count) {
  return API_CALL(release(object, count));
}

static hipError_t retain_in(hipGraph_t graph, hipUserObject_t object, unsigned count,
                            unsigned flags) {
  const bool moves = flags == hipGraphUserObjectMove;
  if (!handle_is(graph, HANDLE_GRAPH) || (flags && !moves)) return hipErrorInvalidValue;
  TRY(moves ? check_owned(object, count) : check_references(object, count));
  take(&graph->holds, object, count);
  if (moves) object->references -= count;
  return hipSuccess;
}

hipError_t hipGraphRetainUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count,
                                    unsigned flags) {
  return API_CALL(retain_in(graph, object, count, flags));
}

static hipError_t release_in(hipGraph_t graph, hipUserObject_t object, unsigned count) {
  if (!handle_is(graph, HANDLE_GRAPH) || !is_count(count)) return hipErrorInvalidValue;
  hold **link = link_to(&graph->holds, object);
  if (!*link || (*link)->count < count) return hipErrorInvalidValue;
  give_up(link, count);
  return hipSuccess;
}

hipError_t hipGraphReleaseUserObject(hipGraph_t graph, hipUserObject_t object, unsigned count) {
  return API_CALL(release_in(graph, object, count));
}
