#include "hiptest/common/journal/recording.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "hiptest/common/api/routing.h"
#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/code.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/host_functions.h"
#include "hiptest/common/journal/host_memory.h"

enum { MAX_STEPS = 500000, SHORTEST_PAUSE_MICROSECONDS = 1000 };

static ht_story *story;
static const char *path;
static bool is_cut_short;
static int64_t idle_before;

static void introduce_code(ht_story *its_story, int kind, uint64_t address) {
  ht_entry *entry = (ht_entry *)ht_describe_code(kind, address);
  size_t size = 0;
  if (kind == HT_CODE_VARIABLE && ht_runtime.on_hipGetSymbolSize)
    (void)ht_runtime.on_hipGetSymbolSize(&size, (const void *)(uintptr_t)address);
  entry->size = size;
  ht_code *code = (ht_code *)ht_payload(entry);
  const bool may_have_limits =
      *code->source && strcmp(HT_BACKEND, "cpu") == 0 && ht_runtime.on_hipKernelNameRefByPtr;
  const char *name =
      may_have_limits ? ht_runtime.on_hipKernelNameRefByPtr((const void *)(uintptr_t)address, NULL)
                      : NULL;
  hipFuncAttributes limits;
  if (name && strcmp(name, code->name) == 0 &&
      !ht_runtime.on_hipFuncGetAttributes(&limits, (const void *)(uintptr_t)address)) {
    code->max_threads = limits.maxThreadsPerBlock;
    code->shared_bytes = limits.sharedSizeBytes;
  }
  ht_story_add(its_story, entry);
}

static int64_t microseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

// How long this thread has not been running.
static int64_t idle_time(void) {
  return microseconds(CLOCK_MONOTONIC) - microseconds(CLOCK_THREAD_CPUTIME_ID);
}

static const char *path_in(const char *folder) {
  return ht_text("%s/recording", folder);
}

void ht_recording_begin(const char *folder, double time_scale) {
  story = ht_live_story();
  story->introduce_code = introduce_code;
  story->introduce_memory = ht_introduce_host_memory;
  path = path_in(folder);
  is_cut_short = false;
  idle_before = idle_time();
  ht_forget_loaded_functions();
  ht_forget_host_memory();
  ht_begin_host_functions(time_scale);
}

ht_story *ht_recorded_story(void) {
  return story;
}

static bool has_room(void) {
  is_cut_short |= story->count >= MAX_STEPS || !ht_arena_has_room();
  return !is_cut_short;
}

static void note_pause(const ht_entry *next) {
  const int64_t pause = next->thread ? 0 : idle_time() - idle_before;
  if (pause < SHORTEST_PAUSE_MICROSECONDS || !story->has_work_in_flight) return;
  ht_entry *entry = ht_new(sizeof *entry);
  *entry = (ht_entry){.kind = HT_ENTRY_PAUSE, .number = pause, .length = sizeof *entry};
  ht_story_add(story, entry);
}

static ht_entry *copy_of(const ht_entry *entry) {
  return memcpy(ht_new(entry->length), entry, entry->length);
}

// A call is added as it returns, and a wait behind a gate may outlast the failure.
static void note_start_of_wait(const ht_step *step) {
  if (!step->entry->thread || !story->closed_gates || !ht_calls(step, "Synchronize")) return;
  ht_entry *start = copy_of(step->entry);
  start->is_begun = true;
  ht_story_add(story, start);
}

void ht_recording_prepare(ht_entry *call) {
  if (!has_room()) return;
  note_pause(call);
  void *mark = ht_arena_mark();
  const size_t count = story->count;
  const ht_step *step = ht_story_read(story, call);
  ht_note_host_writes(story, step);
  ht_note_host_function(story, step, call);
  note_start_of_wait(step);
  if (story->count == count) ht_arena_rewind(mark);
}

static void note_function_name(const ht_step *step) {
  const ht_field *name = ht_input_named(step, "name");
  if (!name || !name->before.piece) return;
  HT_FOR_EACH_FIELD(field, step) {
    if (field->makes)
      ht_note_loaded_function(field->after.object->value,
                              (const char *)ht_blob_before(name->before.piece->blob));
  }
}

void ht_recording_add(const ht_entry *entry) {
  if (!has_room()) return;
  if (entry->kind == HT_ENTRY_OPEN || entry->kind == HT_ENTRY_ASK || entry->kind == HT_ENTRY_GATE) {
    if (entry->kind != HT_ENTRY_GATE) note_pause(entry);
    ht_note_host_writes(story, NULL);
  }
  const ht_step *step = ht_story_add(story, copy_of(entry));
  if (ht_calls(step, "hipModuleGetFunction|hipLibraryGetKernel")) note_function_name(step);
  ht_note_other_writes(story, step);
  if (!entry->thread) idle_before = idle_time();
}

void ht_recording_allow_refusal(uint32_t thread) {
  for (size_t i = story->count; i-- > 0 && !is_cut_short;) {
    ht_entry *entry = (ht_entry *)story->steps[i]->entry;
    if (entry->kind != HT_ENTRY_CALL || entry->thread != thread) continue;
    entry->may_refuse = !entry->status;
    return;
  }
}

void ht_recording_finish(const ht_clue *clue) {
  const int file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
  if (file < 0) return;
  if (!clue) {
    (void)!write(file, "", 1);
    close(file);
    return;
  }
  if (has_room() && clue->kind != HT_CLUE_STATUS && clue->kind < HT_CLUE_DEATH) {
    ht_note_last_results(story, clue);
    ht_note_results_of_jobs(clue);
  }
  bool is_written = !is_cut_short && write(file, clue, sizeof *clue) == sizeof *clue;
  for (size_t i = 0; i < story->count && is_written; i++) {
    const ht_entry *entry = story->steps[i]->entry;
    is_written = write(file, entry, entry->length) == entry->length;
  }
  if (!is_written) (void)!ftruncate(file, 0);
  close(file);
}

ht_story *ht_recording_load(const char *folder, bool takes_jobs, const ht_clue **clue,
                            const char **problem) {
  const int file = open(path_in(folder), O_RDONLY | O_CLOEXEC);
  struct stat status = {0};
  if (file >= 0) fstat(file, &status);
  char *bytes = ht_new(status.st_size), *end = bytes + status.st_size;
  const bool is_read = status.st_size && read(file, bytes, status.st_size) == status.st_size;
  if (file >= 0) close(file);
  *problem = file < 0
                 ? "it went wrong outside its own calls, as in its clean-up or in a second process"
                 : "it takes more steps to go wrong than a recording has room for";
  if (status.st_size == 1) *problem = "it went wrong among calls that a recording leaves out";
  if (!is_read || status.st_size == 1) return NULL;
  *clue = (const ht_clue *)bytes;
  ht_story *loaded = ht_new_lasting(sizeof *loaded);
  loaded->is_whole = true;
  loaded->takes_jobs = takes_jobs;
  for (bytes += sizeof **clue; bytes < end; bytes += ((const ht_entry *)bytes)->length)
    ht_story_add(loaded, (const ht_entry *)bytes);
  return loaded;
}
