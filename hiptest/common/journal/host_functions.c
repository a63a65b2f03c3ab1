#include "hiptest/common/journal/host_functions.h"

#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/host_memory.h"
#include "hiptest/common/journal/objects.h"
#include "hiptest/common/journal/snapshot.h"
#include "hiptest/common/journal/trial.h"

// Each trial takes a process.
enum { MAX_TRIALS = 256, POINTERS_IN_ARGUMENT = 8 };

static struct result {
  uint64_t address, size;
  bool is_of_destructor;
} results[MAX_TRIALS * HT_MAX_DEEDS];
static size_t result_count, trial_count;
static uint64_t misfit;  // The latest function that had no job, which may have taken long to find.

static double patience_seconds;

void ht_begin_host_functions(double time_scale) {
  patience_seconds = time_scale > 0 ? time_scale : 1;
  result_count = trial_count = misfit = 0;
}

static ht_object *host_region_at(const ht_story *story, uint64_t address) {
  ht_object *region = ht_find_region(story, address);
  const bool holds_word = region && address - region->value + sizeof(uint32_t) <= region->size;
  return holds_word && !region->is_gone && ht_root_of(region)->is_on_host ? region : NULL;
}

// A trial changes its inputs, so none may be a pointer.
static void add_input(ht_trial *trial, uint64_t address) {
  uint64_t word = 0;
  ht_try_to_read(&word, address, sizeof word);
  bool is_unfit = ht_try_to_read(&(char){0}, word, 1);
  for (size_t i = 0; i < trial->input_count; i++) is_unfit |= trial->inputs[i] == address;
  if (!is_unfit) trial->inputs[trial->input_count++] = address;
}

// The argument is the function's data in the runtime's memory, or else may point to its data.
static void find_inputs(ht_story *story, ht_trial *trial) {
  if (trial->argument < HT_FIRST_ADDRESS) return;
  if (!host_region_at(story, trial->argument))
    ht_introduce_host_memory(story, trial->argument, sizeof(uint32_t));
  const ht_object *holder = host_region_at(story, trial->argument);
  if (holder && holder->maker && ht_is_call(holder->maker)) {
    add_input(trial, trial->argument);
    return;
  }
  for (size_t i = 0; holder && i < POINTERS_IN_ARGUMENT; i++) {
    const uint64_t place = trial->argument + i * sizeof(void *);
    uint64_t pointer;
    if (!holder->is_guessed && place + sizeof pointer > holder->value + holder->size) return;
    if (!ht_try_to_read(&pointer, place, sizeof pointer)) return;
    if (!ht_find_region(story, pointer) && ht_is_in_host_block(pointer))
      ht_introduce_host_memory(story, pointer, sizeof(uint32_t));
    const ht_object *target = host_region_at(story, pointer);
    if (target && !target->is_guessed && ht_root_of((ht_object *)target)->shadow)
      add_input(trial, pointer);
  }
}

// Other guessed regions are mostly parts of the stack, which a trial needs for itself.
static bool find_places(const ht_story *story, ht_trial *trial) {
  const ht_object *holder = host_region_at(story, trial->argument);
  for (const ht_object *region = story->newest_region; region; region = region->older) {
    if (!region->is_on_host || region->is_gone || region->owner) continue;
    if (region->is_guessed && region != holder) continue;
    if (trial->place_count == HT_MAX_TRIAL_PLACES) return false;
    unsigned char *bytes = region->shadow ? ht_new(region->size) : NULL;
    if (bytes && !ht_try_to_read(bytes, region->value, region->size)) continue;
    trial->places[trial->place_count++] =
        (struct ht_trial_place){region->value, region->size, bytes};
  }
  return true;
}

static void attach(const ht_job *job, const ht_step *step, const ht_field *argument,
                   ht_entry *call) {
  ht_blob *blob = (ht_blob *)((char *)call + call->length);
  const uint32_t size = job->count * sizeof(ht_deed);
  *blob = (ht_blob){.size = size,
                    .count = size / sizeof(uint64_t),
                    .place = argument->place,
                    .parent = argument->piece - step->pieces,
                    .type = ht_plain_type(HT_PLAIN_WIDE),
                    .is_job = true};
  memcpy(ht_blob_before(blob), job->deeds, size);
  call->length = (char *)ht_next_blob(blob) - (char *)call;
  call->blob_count++;
}

static void note_results(const ht_job *job, bool is_destructor) {
  for (const ht_deed *deed = job->deeds; deed->kind != HT_DEED_END; deed++) {
    bool is_new = deed->to && deed->kind != HT_DEED_COPY;
    for (size_t i = 0; i < result_count; i++) is_new &= results[i].address != deed->to;
    const uint64_t size = deed->kind == HT_DEED_KEEP_STREAM ? sizeof(void *) : sizeof(uint32_t);
    if (is_new) results[result_count++] = (struct result){deed->to, size, is_destructor};
  }
}

void ht_note_host_function(ht_story *story, const ht_step *step, ht_entry *call) {
  const ht_field *function = ht_host_function_of(step);
  const ht_field *argument = function ? ht_input_named(step, "argument|userData|ptr") : NULL;
  if (!argument || ht_raw(function->before) == misfit || trial_count == MAX_TRIALS) return;
  trial_count++;
  ht_trial trial = {ht_raw(function->before), ht_raw(argument->before),
                    .is_callback = ht_calls(step, "AddCallback"),
                    .patience_seconds = patience_seconds};
  find_inputs(story, &trial);
  ht_job job;
  if (!find_places(story, &trial) || !ht_find_job(&trial, &job)) {
    misfit = trial.function;
    return;
  }
  attach(&job, step, argument, call);
  note_results(&job, ht_calls(step, "UserObject"));
}

// A check of a call's answer names a plain variable, and a job's word is behind a pointer.
static bool may_have_seen(const ht_clue *clue, const struct result *result, uint64_t value) {
  const bool is_null_stream = result->size == sizeof(void *) && !value;
  if (clue->kind == HT_CLUE_WORDS) {
    return (result->is_of_destructor && ht_text_has(clue->words, "destructor")) ||
           (is_null_stream && ht_text_has(clue->words, "callback"));
  }
  const bool is_indirect = *clue->text == '*' || ht_text_has(clue->text, "->");
  return clue->kind == HT_CLUE_VALUE && is_indirect && value == clue->got &&
         (result->size < sizeof(void *) || value < HT_FIRST_ADDRESS);
}

void ht_note_results_of_jobs(const ht_clue *clue) {
  for (size_t i = 0; i < result_count; i++) {
    const struct result *result = &results[i];
    uint64_t value = 0;
    if (!ht_try_to_read(&value, result->address, result->size) ||
        !may_have_seen(clue, result, value)) {
      continue;
    }
    ht_add_host_step((ht_entry){.kind = HT_ENTRY_READ,
                                .address = result->address,
                                .size = result->size,
                                .thread = clue->thread,
                                .is_guessed = true},
                     &value, result->size);
  }
}
