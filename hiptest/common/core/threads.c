#include <string.h>

#include "hiptest/common/check.h"
#include "hiptest/common/core/context.h"

// A compiler or a sanitizer needs this much. Untouched pages cost nothing.
enum { STACK_BYTES = 2 << 20 };

typedef struct {
  ht_test *test;
  const ht_frame *parent;
  void (*body)(ht_test *t, size_t index, void *shared);
  void *shared;
  size_t count;
  // A barrier that can be called off, which pthread's cannot.
  pthread_mutex_t lock;
  pthread_cond_t all_here;
  size_t arrived;
  bool called_off;
} team;

typedef struct {
  team *team;
  size_t index;
  pthread_t thread;
} member;

static bool wait_for_all(team *all) {
  pthread_mutex_lock(&all->lock);
  if (++all->arrived == all->count) pthread_cond_broadcast(&all->all_here);
  while (all->arrived < all->count && !all->called_off) {
    pthread_cond_wait(&all->all_here, &all->lock);
  }
  const bool go = !all->called_off;
  pthread_mutex_unlock(&all->lock);
  return go;
}

static void call_off(team *all) {
  pthread_mutex_lock(&all->lock);
  all->called_off = true;
  pthread_cond_broadcast(&all->all_here);
  pthread_mutex_unlock(&all->lock);
}

static void run_member(ht_test *t, void *argument) {
  const member *self = argument;
  const ht_frame *parent = self->team->parent;
  ht_variant(t, "%s%s%s%sthread %zu", parent->variant, *parent->variant ? ", " : "",
             parent->subcase, *parent->subcase ? ", " : "", self->index);
  ht_current_frame()->blamed = parent->blamed;
  if (ht_device_harness.enter_thread) ht_device_harness.enter_thread(t);
  if (wait_for_all(self->team)) self->team->body(t, self->index, self->team->shared);
}

static void *start_member(void *argument) {
  const member *self = argument;
  ht_protect(self->team->test, run_member, argument);
  return NULL;
}

void ht_threads(ht_test *t, size_t count, void (*body)(ht_test *t, size_t index, void *shared),
                void *shared) {
  team all = {.test = t,
              .parent = ht_current_frame(),
              .body = body,
              .shared = shared,
              .count = count,
              .lock = PTHREAD_MUTEX_INITIALIZER,
              .all_here = PTHREAD_COND_INITIALIZER};
  member *members = ht_alloc(t, count, sizeof *members);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  size_t started = 0;
  int error = 0;
  while (started < count && !error) {
    members[started] = (member){.team = &all, .index = started};
    error = pthread_create(&members[started].thread, &attributes, start_member, &members[started]);
    if (!error) started++;
  }
  pthread_attr_destroy(&attributes);
  if (error) call_off(&all);
  for (size_t i = 0; i < started; i++) pthread_join(members[i].thread, NULL);

  if (error) HT_CANNOT_RUN("cannot start thread %zu of %zu: %s", started, count, strerror(error));
  if (t->ended) ht_leave();
}
