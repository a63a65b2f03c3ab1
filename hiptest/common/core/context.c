#include "hiptest/common/core/context.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/api/last_call.h"
#include "hiptest/common/check.h"
#include "hiptest/common/journal/host_memory.h"
#include "hiptest/common/journal/journal.h"
#include "hiptest/common/noise.h"

struct ht_deferred {
  void (*release)(void *);
  void *resource;
  ht_deferred *next;
};

ht_device_steps ht_device_harness;
ht_fault_steps ht_armed_fault;
static _Thread_local ht_frame *current_frame;

#define FORMAT_INTO(buffer, format)                       \
  do {                                                    \
    va_list arguments;                                    \
    va_start(arguments, format);                          \
    vsnprintf(buffer, sizeof(buffer), format, arguments); \
    va_end(arguments);                                    \
  } while (0)

ht_frame *ht_current_frame(void) {
  return current_frame;
}

void ht_protect(ht_test *t, void (*body)(ht_test *t, void *argument), void *argument) {
  ht_frame *outer = current_frame;
  ht_frame frame = {.test = t};
  current_frame = &frame;
  if (setjmp(frame.exit) == 0) body(t, argument);
  current_frame = outer;
}

void ht_leave(void) {
  if (!current_frame) {
    fputs("hiptest: a check failed on a thread that ht_threads did not start\n", stderr);
    abort();
  }
  longjmp(current_frame->exit, 1);
}

void ht_conclude(ht_test *t, ht_verdict verdict, bool by_check, const char *message) {
  pthread_mutex_lock(&t->lock);
  ht_outcome *outcome = t->outcome;
  if (!t->ended || (outcome->verdict == HT_VERDICT_SKIP && verdict == HT_VERDICT_FAIL)) {
    t->ended = true;
    outcome->verdict = verdict;
    outcome->check_failed = by_check;
    snprintf(outcome->message, sizeof outcome->message, "%s", message);
  }
  pthread_mutex_unlock(&t->lock);
}

void ht_skip(ht_test *t, const char *format, ...) {
  char reason[1024];
  FORMAT_INTO(reason, format);
  ht_conclude(t, HT_VERDICT_SKIP, false, reason);
  ht_leave();
}

void ht_note(ht_test *t, const char *format, ...) {
  char line[1024];
  FORMAT_INTO(line, format);
  pthread_mutex_lock(&t->lock);
  char *message = t->outcome->message;
  if (!t->ended) ht_append(message, HT_MESSAGE_SIZE, "%s%s", *message ? "\n" : "", line);
  pthread_mutex_unlock(&t->lock);
}

void ht_variant(ht_test *t, const char *format, ...) {
  (void)t;
  FORMAT_INTO(current_frame->variant, format);
  current_frame->subcase[0] = '\0';
}

void ht_subcase(ht_test *t, const char *format, ...) {
  (void)t;
  FORMAT_INTO(current_frame->subcase, format);
}

void ht_subject(ht_test *t, const char *format, ...) {
  pthread_mutex_lock(&t->lock);
  FORMAT_INTO(t->subject, format);
  ht_begin_stage();
  pthread_mutex_unlock(&t->lock);
}

const char *ht_exchange_blame(const char *functions) {
  const char *outer = current_frame->blamed;
  current_frame->blamed = functions;
  return outer;
}

size_t ht_budget_from(const ht_test *t, size_t least, size_t usual, size_t full) {
  const ht_effort effort = t->request->effort;
  return effort == HT_EFFORT_FULL ? full : effort == HT_EFFORT_LEAST ? least : usual;
}

size_t ht_budget(const ht_test *t, size_t usual, size_t full) {
  return ht_budget_from(t, usual, usual, full);
}

double ht_scale_time(const ht_test *t, double time) {
  return t->request->time_scale > 0 ? time * t->request->time_scale : time;
}

uint64_t ht_random(ht_test *t) {
  return ht_noise(atomic_fetch_add(&t->random_state, 1), 0);
}

void ht_random_bytes(ht_test *t, void *bytes, size_t size) {
  const uint64_t seed = ht_random(t);
  const size_t words = size / 8;
  for (size_t i = 0; i < words; i++) {
    const uint64_t word = ht_noise(seed, i);
    memcpy((char *)bytes + i * 8, &word, 8);
  }
  const uint64_t last = ht_noise(seed, words);
  memcpy((char *)bytes + words * 8, &last, size % 8);
}

void ht_defer_in(ht_test *t, ht_phase phase, void (*release)(void *), void *resource) {
  ht_deferred *deferred = malloc(sizeof *deferred);
  if (!deferred) {
    release(resource);
    HT_CANNOT_RUN("the host is out of memory");
  }
  pthread_mutex_lock(&t->lock);
  *deferred = (ht_deferred){release, resource, t->deferred[phase]};
  t->deferred[phase] = deferred;
  pthread_mutex_unlock(&t->lock);
}

void ht_defer(ht_test *t, void (*release)(void *), void *resource) {
  ht_defer_in(t, HT_PHASE_RELEASE, release, resource);
}

static void release_one(ht_test *t, void *argument) {
  (void)t;
  const ht_deferred *deferred = argument;
  deferred->release(deferred->resource);
}

void ht_run_deferred(ht_test *t, ht_phase phase) {
  for (ht_deferred *deferred; (deferred = t->deferred[phase]); free(deferred)) {
    t->deferred[phase] = deferred->next;
    ht_protect(t, release_one, deferred);
  }
}

void *ht_alloc(ht_test *t, size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size ? size : 1);
  if (!memory) HT_CANNOT_RUN("the host has no memory for %zu items of %zu bytes", count, size);
  ht_defer_in(t, HT_PHASE_FREE_HOST, free, memory);
  if (ht_journal_is_recording()) ht_note_host_block(memory, count * size);
  return memory;
}

char *ht_format(ht_test *t, const char *format, ...) {
  char *text;
  va_list arguments;
  va_start(arguments, format);
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  if (length < 0) HT_CANNOT_RUN("the host is out of memory");
  ht_defer_in(t, HT_PHASE_FREE_HOST, free, text);
  return text;
}

void ht_append(char *text, size_t size, const char *format, ...) {
  const size_t used = strlen(text);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text + used, size - used, format, arguments);
  va_end(arguments);
}

bool ht_has_need(const ht_test *t, const char *word) {
  const size_t length = strlen(word);
  for (const char *need = t->request->needs; need && *need; need += *need == ',') {
    const size_t need_length = strcspn(need, ",");
    if (need_length == length && memcmp(need, word, length) == 0) return true;
    need += need_length;
  }
  return false;
}
