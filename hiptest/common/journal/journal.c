#include "hiptest/common/journal/journal.h"

#include <link.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/blame.h"
#include "hiptest/common/journal/code.h"
#include "hiptest/common/journal/last_words.h"
#include "hiptest/common/journal/recording.h"
#include "hiptest/common/journal/ring.h"
#include "hiptest/common/journal/snapshot.h"
#include "hiptest/common/journal/wording.h"

enum { THOROUGH_ENTRY_SIZE = 4 << 20 };

static _Atomic(const ht_request *) request;  // Null outside a scenario, and during a replay.
static atomic_bool is_recording, is_looking_away;
static atomic_uint scenario_number, thread_count;
static atomic_uintptr_t family_code, family_code_size;

// Guards the arena, and so all that is made from the entries.
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ht_story *traced;

static _Atomic(const ht_entry *) latest_open;
static _Thread_local struct {
  unsigned scenario_number, number;
  const ht_entry *open;
  bool shows_next;
} own;

static unsigned thread_number(void) {
  const unsigned present = atomic_load_explicit(&scenario_number, memory_order_relaxed);
  if (own.scenario_number != present) {
    own.scenario_number = present;
    own.number = atomic_fetch_add_explicit(&thread_count, 1, memory_order_relaxed);
  }
  return own.number;
}

static const ht_request *present_request(void) {
  return atomic_load_explicit(&request, memory_order_acquire);
}

static bool takes_entries(void) {
  return present_request() && !atomic_load_explicit(&is_looking_away, memory_order_relaxed);
}

void ht_journal_look_away(bool looks_away) {
  atomic_store_explicit(&is_looking_away, looks_away, memory_order_relaxed);
}

static ht_story *story_so_far(void) {
  if (!ht_arena_open() || !ht_arena_has_room()) return NULL;
  return is_recording ? ht_recorded_story() : ht_ring_story();
}

static const ht_step *explain(ht_clue *clue, const ht_entry *open, const char *subject,
                              ht_blame *blame) {
  ht_story *story = story_so_far();
  if (story && open) ht_story_add(story, open);
  // The calls that went wrong are not in it.
  if (is_recording) ht_recording_finish(is_looking_away ? NULL : clue);
  is_recording = false;
  return story ? ht_lay_blame(story, ht_find_evidence(story, clue), subject, blame) : NULL;
}

// The lock may be held for good, and then the supervisor has only the last call's name.
static void say_last_words(void) {
  const ht_request *dying = present_request();
  if (!dying || !dying->trace || pthread_mutex_trylock(&lock)) return;
  ht_code_stays_nameless();
  const ht_entry *open = own.open ? own.open : latest_open;
  explain(&(ht_clue){.kind = HT_CLUE_DEATH}, open, "", &dying->trace->last_words);
  pthread_mutex_unlock(&lock);
}

void ht_journal_begin(const ht_request *next) {
  scenario_number++;
  thread_count = 0;
  ht_journal_look_away(false);
  thread_number();
  ht_ring_clear();
  const ht_reproduction *reproduction = &next->reproduction;
  if (reproduction->folder && *reproduction->verdicts) return;
  // A benchmark of a call's overhead would measure the journal too.
  if (ht_text_has(next->needs, "perf") && !reproduction->folder && next->trace_descriptor <= 0)
    return;
  if (next->trace) ht_await_last_words(say_last_words);
  is_recording = reproduction->folder && ht_arena_open();
  if (is_recording) ht_recording_begin(reproduction->folder, next->time_scale);
  if (next->trace_descriptor > 0 && !is_recording && ht_arena_open()) {
    traced = ht_live_story();
    traced->forgets_steps = true;
    const char *axes = next->axes ? next->axes : "";
    dprintf(next->trace_descriptor, "trace of %s%s%s, seed %llu\n", next->scenario,
            *axes ? " with " : "", axes, (unsigned long long)next->seed);
  }
  request = next;
}

void ht_journal_end(void) {
  request = NULL;
  pthread_mutex_lock(&lock);
  traced = NULL;
  is_recording = false;
  ht_arena_close();
  pthread_mutex_unlock(&lock);
}

bool ht_journal_is_recording(void) {
  return atomic_load_explicit(&is_recording, memory_order_relaxed);
}

static void trace(const ht_entry *entry, int descriptor) {
  pthread_mutex_lock(&lock);
  if (traced && ht_arena_has_room()) {
    void *mark = ht_arena_mark();
    const char *line = ht_trace_line(ht_story_add(traced, entry));
    if (line) dprintf(descriptor, "  %s\n", line);
    ht_arena_rewind(mark);
  }
  pthread_mutex_unlock(&lock);
}

static void record(ht_entry *entry) {
  pthread_mutex_lock(&lock);
  if (is_recording && entry->has_returned) ht_recording_add(entry);
  if (is_recording && !entry->has_returned) ht_recording_prepare(entry);
  pthread_mutex_unlock(&lock);
}

static void add_quickly(ht_entry *entry) {
  const ht_request *present = present_request();
  ht_ring_add(entry);
  if (present && present->trace_descriptor > 0) trace(entry, present->trace_descriptor);
}

void ht_journal_call(ht_open_call *call, ht_function function, const void *arguments,
                     bool is_by_harness) {
  call->entry = NULL;
  if (!takes_entries()) return;
  ht_entry *thorough = ht_journal_is_recording() ? malloc(THOROUGH_ENTRY_SIZE) : NULL;
  ht_entry *entry = call->entry = thorough ? thorough : (ht_entry *)call->room;
  *entry = (ht_entry){.kind = HT_ENTRY_CALL,
                      .function = function,
                      .thread = thread_number(),
                      .is_by_harness = is_by_harness};
  ht_snapshot_before(entry, thorough ? THOROUGH_ENTRY_SIZE : sizeof call->room, arguments,
                     thorough);
  if (thorough) record(entry);
  own.open = entry;
  atomic_store_explicit(&latest_open, entry, memory_order_relaxed);
}

void ht_journal_return(ht_open_call *call, const ht_entry *result) {
  ht_entry *entry = call->entry;
  if (!entry) return;
  own.open = NULL;
  if (atomic_load_explicit(&latest_open, memory_order_relaxed) == entry)
    atomic_store_explicit(&latest_open, NULL, memory_order_relaxed);
  entry->status = result->status;
  entry->address = result->address;
  entry->number = result->number;
  entry->gives_answer = result->gives_answer;
  entry->has_returned = true;
  const bool is_thorough = entry != (ht_entry *)call->room;
  ht_snapshot_after(entry, is_thorough ? THOROUGH_ENTRY_SIZE : sizeof call->room, is_thorough);
  if (!is_thorough) {
    add_quickly(entry);
    return;
  }
  record(entry);
  free(entry);
}

void ht_journal_allow_refusal(void) {
  if (!ht_journal_is_recording() || !takes_entries()) return;
  pthread_mutex_lock(&lock);
  if (is_recording) ht_recording_allow_refusal(thread_number());
  pthread_mutex_unlock(&lock);
}

void ht_journal_event(ht_entry event, const void *payload, size_t size) {
  if (!takes_entries()) return;
  uint64_t room[HT_QUICK_ENTRY_SIZE / 8];
  ht_entry *thorough = ht_journal_is_recording() ? calloc(1, sizeof event + ht_padded(size)) : NULL;
  ht_entry *entry = thorough ? thorough : (ht_entry *)room;
  if (!thorough && size > sizeof room - sizeof event) size = sizeof room - sizeof event;
  *entry = event;
  entry->length = sizeof event + ht_padded(size);
  entry->thread = thread_number();
  entry->has_returned = entry->is_by_harness = true;
  if (size) memcpy(ht_payload(entry), payload, size);
  if (thorough) {
    record(entry);
  } else {
    add_quickly(entry);
  }
  free(thorough);
}

void ht_journal_show_next(void) {
  own.shows_next = true;
}

static int find_family(struct dl_phdr_info *library, size_t size, void *body) {
  (void)size;
  for (int i = 0; i < library->dlpi_phnum; i++) {
    const uintptr_t begin = library->dlpi_addr + library->dlpi_phdr[i].p_vaddr;
    if (library->dlpi_phdr[i].p_type != PT_LOAD ||
        *(uintptr_t *)body - begin >= library->dlpi_phdr[i].p_memsz)
      continue;
    family_code = begin;
    family_code_size = library->dlpi_phdr[i].p_memsz;
    return true;
  }
  return false;
}

static bool is_in_family(uintptr_t code) {
  return code - atomic_load_explicit(&family_code, memory_order_relaxed) <
         atomic_load_explicit(&family_code_size, memory_order_relaxed);
}

void ht_journal_note_family(void (*body)(ht_test *t)) {
  uintptr_t address = (uintptr_t)body;
  if (!is_in_family(address)) dl_iterate_phdr(find_family, &address);
}

bool ht_journal_takes(const void *caller) {
  const bool takes = own.shows_next || (!own.open && is_in_family((uintptr_t)caller));
  own.shows_next = false;
  return takes;
}

const char *ht_journal_explain(ht_clue *clue, const char *subject, ht_blame *blame) {
  if (!present_request()) return NULL;
  clue->thread = thread_number();
  pthread_mutex_lock(&lock);
  const ht_step *step = explain(clue, NULL, subject, blame);
  const char *words = !step                          ? NULL
                      : clue->kind == HT_CLUE_STATUS ? ht_word_call(step)
                                                     : ht_trace_line(step);
  char *kept = words ? memcpy(ht_new_lasting(strlen(words) + 1), words, strlen(words)) : NULL;
  pthread_mutex_unlock(&lock);
  return kept;
}
