#include "hiptest/common/reproduce/plan.h"

#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/objects.h"
#include "hiptest/common/journal/slice.h"

enum {
  FEWEST_HEAP_ROUNDS = 1024,
  MAX_LITERAL_BYTES = 1 << 20,
  SHORTEST_PATH = 5,
  SHORTEST_FILLING = 8,
  DEADLINE_MILLISECONDS = 3000,
  SHORTEST_HOLD_MILLISECONDS = 100,
  MOMENT_MICROSECONDS = 20000,
  DESTRUCTOR_MICROSECONDS = 500000,
};

static bool is_transfer(const ht_step *step) {
  const bool moves_bytes = ht_is_host_write(step) || step->entry->kind == HT_ENTRY_READ;
  return moves_bytes && step->subject.object && !step->subject.object->is_on_host;
}

static bool depends_on_its_thread(const ht_step *step) {
  return ht_calls(step, "LastError|CaptureMode|BeginCapture|SetDevice|Ctx|_spt|ConfigureCall") ||
         (step->stream && step->stream->kind == HT_OBJECT_CONSTANT && step->stream->value == 2);
}

static bool is_taken_by_thread(const ht_step *step) {
  return (ht_is_call(step) && !step->entry->is_begun) || step->entry->kind == HT_ENTRY_GATE;
}

static void choose_threads(ht_plan *plan, bool prefers_threads) {
  uint32_t highest = 0;
  HT_FOR_EACH_KEPT(step, plan) {
    if (step->entry->thread > highest) highest = step->entry->thread;
    prefers_threads |= depends_on_its_thread(step);
  }
  plan->thread_numbers = ht_new((highest + 1) * sizeof *plan->thread_numbers);
  plan->thread_count = 1;
  HT_FOR_EACH_KEPT(step, plan) {
    unsigned *number = &plan->thread_numbers[step->entry->thread];
    if (prefers_threads && is_taken_by_thread(step) && step->entry->thread && !*number)
      *number = plan->thread_count++;
  }
}

unsigned ht_thread_of(const ht_plan *plan, const ht_step *step) {
  return is_taken_by_thread(step) ? plan->thread_numbers[step->entry->thread] : 0;
}

ht_step *ht_start_of_rounds(const ht_story *story, const ht_step *end) {
  size_t index = end->index - 1;
  while (story->steps[index]->entry->kind != HT_ENTRY_ROUNDS) index--;
  return story->steps[index];
}

// The rest of what rounds need is done once, before them. What cannot be, is no call and so cannot
// be what leaks.
static void trim_rounds(const ht_plan *plan) {
  const ht_step *end = plan->evidence->sightings->step;
  ht_step *start = ht_start_of_rounds(plan->story, end);
  start->is_kept = true;
  for (size_t i = start->index + 1; i < end->index; i++) {
    ht_step *step = plan->story->steps[i];
    const ht_step *maker = step->subject.object ? step->subject.object->maker : NULL;
    const bool can_come_first = maker && step->subject.object->kind != HT_OBJECT_GATE &&
                                (maker->index < start->index || !ht_is_call(maker));
    step->is_kept &= ht_is_call(step) || can_come_first;
  }
}

ht_order ht_order_of(const ht_plan *plan) {
  const ht_step *end = ht_is_about_leak(plan) ? plan->evidence->sightings->step : NULL;
  const size_t start = end ? ht_start_of_rounds(plan->story, end)->index : SIZE_MAX;
  ht_order order = {.steps = (ht_step **)ht_new(plan->story->count * sizeof(ht_step *))};
  for (int is_repeated = 0; is_repeated < 2; is_repeated++) {
    order.first_repeated = order.count;
    HT_FOR_EACH_KEPT(step, plan) {
      const bool is_in_rounds = ht_is_call(step) || step->entry->kind == HT_ENTRY_ROUNDS;
      if ((step->index >= start && is_in_rounds) == is_repeated) order.steps[order.count++] = step;
    }
  }
  return order;
}

// Half the pace that the check saw is enough. The heap's caches take long to fill.
ht_leak_rule ht_leak_rule_of(const ht_plan *plan) {
  const ht_clue *clue = plan->evidence->clue;
  const bool is_short = clue->address == HT_GAUGE_HEAP && clue->size < FEWEST_HEAP_ROUNDS &&
                        !plan->has_windows_of_check;
  const uint64_t rounds = is_short ? FEWEST_HEAP_ROUNDS : clue->size;
  const uint64_t sample = plan->evidence->sightings->step->entry->number;
  return (ht_leak_rule){(ht_gauge)clue->address, (rounds + sample - 1) / sample,
                        (ptrdiff_t)(clue->got * rounds / clue->size + 1) / 2};
}

void ht_plan_choose(ht_plan *plan, const bool *extras, ht_preferences prefers) {
  ht_slice(plan->story, plan->evidence, extras);
  if (ht_is_about_leak(plan)) trim_rounds(plan);
  choose_threads(plan, prefers.threads);
  bool has_gate = false, has_transfer = false, must_go_aside = false;
  plan->transfers_in_capture = false;
  HT_FOR_EACH_KEPT(step, plan) {
    has_gate |= step->entry->kind == HT_ENTRY_GATE;
    if (!is_transfer(step)) continue;
    has_transfer = true;
    must_go_aside |= has_gate && step->is_behind_gate;
    plan->transfers_in_capture |= step->open_capture && step->open_capture->maker->is_kept;
  }
  plan->transfers_aside =
      has_transfer && (prefers.aside || must_go_aside || plan->transfers_in_capture);
}

static const char *obstacle_in_value(ht_value value) {
  const ht_object *object = value.object;
  if (!object || object->kind == HT_OBJECT_CONSTANT) return NULL;
  if (!object->maker) return ht_text("it uses %s, which no recorded call has made", object->name);
  const ht_code *code = object->code;
  if (!code) return NULL;
  if (code->kind == HT_CODE_VARIABLE)
    return object->size ? NULL : "it names a variable that the runtime does not know";
  if (code->kind == HT_CODE_KERNEL && (!*code->source || strchr(code->name, '{')))
    return "it names a kernel whose source is not known";
  return NULL;
}

bool ht_needs_host_functions(const ht_plan *plan) {
  const ht_sighting *seen = plan->evidence->sightings;
  const bool is_about_a_call =
      seen->kind == HT_SEEN_STATUS || seen->kind >= HT_SEEN_GATE ||
      (seen->kind == HT_SEEN_FIELD &&
       (seen->has_due || seen->got.object ||
        ht_text_has(plan->evidence->clue->words, ht_function_of(seen->step))));
  return !is_about_a_call || seen->kind == HT_SEEN_DEATH;
}

const ht_piece *ht_file_of(const ht_step *step) {
  const ht_piece *piece = step->pieces;
  while (piece && !piece->blob->is_file) piece = piece->next;
  return piece;
}

static bool names_folder_of_headers(const ht_step *step) {
  HT_FOR_EACH_FIELD(field, step) {
    const char *text = (const char *)ht_bytes_before(field);
    const bool is_option = field->kind == HT_TYPE_TEXT && ht_text_is(field->name, "options");
    if (is_option && (strncmp(text, "-I", 2) == 0 || ht_text_has(text, "include-path")))
      return true;
  }
  return false;
}

const char *ht_obstacle_in_step(const ht_plan *plan, const ht_step *step) {
  const ht_entry *entry = step->entry;
  if (!ht_is_call(step)) {
    const bool needs_subject = entry->kind != HT_ENTRY_PAUSE && entry->kind != HT_ENTRY_TOUCH &&
                               entry->kind != HT_ENTRY_ROUNDS;
    if (needs_subject && !step->subject.object)
      return "it uses memory that no recorded call has made";
    if (entry->kind == HT_ENTRY_GATE && !step->stream)
      return "it uses a stream that no recorded call has made";
    return entry->kind == HT_ENTRY_BYTES && entry->size > MAX_LITERAL_BYTES
               ? "its input is too large to write out"
               : NULL;
  }
  if (entry->is_begun && depends_on_its_thread(step)) return "it waits for a thread's own stream";
  const ht_clue *clue = plan->evidence->clue;
  const bool is_judged = clue->kind == HT_CLUE_STATUS && plan->evidence->sightings[0].step == step;
  const bool should_work =
      is_judged ? clue->permitted_count && !clue->permitted[0] : !entry->status;
  if (should_work &&
      ((ht_input_named(step, "path") && !ht_file_of(step)) || ht_calls(step, "IpcOpen|Import")))
    return ht_text("%s needs a file or another process", ht_function_of(step));
  if (should_work && names_folder_of_headers(step)) return "it compiles with a folder of headers";
  const ht_sighting *seen = plan->evidence->sightings;
  if (ht_calls(step, "GetCode|GetBitcode") && step->touches && seen->size > 1 &&
      seen->step->subject.object == step->touches->object)
    return "it compares the output of two compiles";
  if (ht_host_function_of(step) && !step->job && ht_needs_host_functions(plan))
    return "it depends on a host function that does more than a program can imitate";
  HT_FOR_EACH_FIELD(field, step) {
    const char *obstacle = field->piece->is_input ? obstacle_in_value(field->before) : NULL;
    if (obstacle) return obstacle;
    if (field->piece->blob->is_cut)
      return ht_text("the arguments of %s are too large", ht_function_of(step));
  }
  return NULL;
}

// Bytes that should have changed must have a call that changes them.
static bool has_writer(const ht_plan *plan) {
  if (plan->evidence->sightings->field && plan->evidence->sightings->field->makes) return true;
  if (!ht_text_is(plan->evidence->clue->symptom, "missing-write|wrong-data")) return true;
  HT_FOR_EACH_KEPT(step, plan) {
    if (step->is_writer && ht_is_call(step)) return true;
  }
  return false;
}

// A host function that runs when it should not looks like a write of the scenario's own.
static bool has_doubtful_write(const ht_plan *plan) {
  const ht_step *read = plan->evidence->sightings->step;
  if (read->entry->kind != HT_ENTRY_READ || !read->entry->is_guessed) return false;
  bool follows_job = false;
  HT_FOR_EACH_KEPT(step, plan) {
    if (follows_job && ht_is_host_write(step) && step->subject.object == read->subject.object)
      return true;
    for (const ht_touch *touch = step->touches; touch && step->job; touch = touch->next)
      follows_job |= touch->writes && touch->object == read->subject.object;
  }
  return false;
}

// A program would have the changed text as a literal, and so be wrong on any runtime.
static bool takes_changed_text(const ht_plan *plan, const ht_step *call) {
  for (const ht_piece *taken = call->pieces; taken; taken = taken->next) {
    if (!taken->is_input || !taken->fields || taken->fields->kind != HT_TYPE_TEXT) continue;
    for (size_t i = 0; i < call->index; i++) {
      for (const ht_piece *given = plan->story->steps[i]->pieces; given; given = given->next) {
        if (given->blob->is_late && given->blob->address == taken->blob->address &&
            strncmp((const char *)ht_blob_after(given->blob),
                    (const char *)ht_blob_before(taken->blob), given->blob->size) != 0) {
          return true;
        }
      }
    }
  }
  return false;
}

const char *ht_obstacle_in_plan(const ht_plan *plan) {
  HT_FOR_EACH_KEPT(step, plan) {
    const char *obstacle = ht_obstacle_in_step(plan, step);
    if (obstacle) return obstacle;
  }
  for (size_t i = 0; i < plan->evidence->count; i++) {
    const ht_sighting *sighting = &plan->evidence->sightings[i];
    const char *obstacle = obstacle_in_value(sighting->is_exact ? sighting->due : sighting->got);
    if (obstacle) return obstacle;
    if (takes_changed_text(plan, sighting->step))
      return "it passes on a text that the runtime has changed since it gave it";
    if (sighting->field && sighting->field->makes && !sighting->is_exact &&
        sighting->got.object == sighting->field->after.object)
      return "the check looked at a new handle or address, which is another in each run";
  }
  if (has_doubtful_write(plan)) return "a host function wrote its result at an unknown time";
  if (!has_writer(plan)) return "no recorded call should have written the bytes that are wrong";
  return plan->thread_count > HT_MAX_THREADS ? ht_text("it needs over %d threads", HT_MAX_THREADS)
                                             : NULL;
}

bool ht_is_preset(const ht_plan *plan, const ht_step *step, const ht_field *field) {
  if (field->piece->is_input) return true;
  // The check may be that the call writes this, or that it does not.
  HT_FOR_EACH_SIGHTING(sighting, plan, step) {
    const bool was_due = sighting->has_due && ht_raw(sighting->due) == field->before.number;
    if (sighting->field == field && !field->piece->blob->is_late)
      return field->kind == HT_TYPE_TEXT || !ht_has_changed(field) || was_due;
  }
  return false;
}

ht_value ht_preset_value(const ht_step *step, const ht_field *field) {
  const bool names_parents = !field->piece->parent && ht_text_is(field->name, "after|after_count");
  return names_parents && ht_follows_dropped_node(step) ? (ht_value){0} : field->before;
}

const char *ht_pattern_of(const ht_field *text) {
  if (text->kind != HT_TYPE_TEXT || !text->piece->blob->is_late) return NULL;
  char *pattern = ht_text("%.*s", (int)text->size, (const char *)ht_bytes_after(text));
  // A text without a final zero runs on into the bytes that the scenario had filled its room with.
  size_t end = strlen(pattern);
  while (end && (unsigned char)pattern[end - 1] > '~') end--;
  bool has_changed = strlen(pattern) - end >= SHORTEST_FILLING;
  if (has_changed) pattern[end] = '\0';
  for (char *at = pattern; (at = strchr(at, '/')); at++) {
    const size_t length = strcspn(at, ": \n");
    if (length < SHORTEST_PATH || (at > pattern && !strchr(" \n", at[-1]))) continue;
    memset(at, '*', length);
    has_changed = true;
  }
  return has_changed ? pattern : NULL;
}

ht_status_rule ht_status_rule_of(const ht_plan *plan, const ht_step *step) {
  bool is_sighted = false;
  HT_FOR_EACH_SIGHTING(sighting, plan, step) {
    if (sighting->kind == HT_SEEN_STATUS) return HT_IS_JUDGED;
    is_sighted |= sighting->kind == HT_SEEN_DEATH || sighting->kind == HT_SEEN_BLOCKED;
  }
  const bool is_query = ht_calls(step, "Query");
  if (is_sighted || step->entry->gives_answer || (is_query && step->entry->status))
    return HT_MAY_DO_EITHER;
  if (is_query) return HT_IS_POLLED;
  return step->entry->status       ? HT_MUST_FAIL
         : step->entry->may_refuse ? HT_MAY_REFUSE
                                   : HT_MUST_SUCCEED;
}

int ht_gate_milliseconds(const ht_plan *plan, const ht_step *step) {
  const double shortest = SHORTEST_HOLD_MILLISECONDS * plan->time_scale,
               held = (double)step->entry->size;
  return (int)(!held             ? DEADLINE_MILLISECONDS * plan->time_scale
               : held > shortest ? held
                                 : shortest);
}

unsigned ht_moment_in_microseconds(const ht_plan *plan) {
  return (unsigned)(MOMENT_MICROSECONDS * plan->time_scale);
}

// No call waits for a destructor.
static bool awaits_destructor(const ht_plan *plan, const ht_step *read) {
  if (read->entry->kind != HT_ENTRY_READ || !read->entry->is_guessed) return false;
  HT_FOR_EACH_KEPT(step, plan) {
    if (step->job && ht_calls(step, "UserObject")) return true;
  }
  return false;
}

unsigned ht_microseconds_before(const ht_plan *plan, const ht_step *step) {
  if (awaits_destructor(plan, step)) return (unsigned)(DESTRUCTOR_MICROSECONDS * plan->time_scale);
  if (step->entry->kind == HT_ENTRY_PAUSE) return (step->entry->number / 1000 + 1) * 2000;
  const bool looks_for_early_work =
      step->is_behind_gate || strcmp(plan->evidence->clue->symptom, "too-early") == 0;
  return step->entry->kind == HT_ENTRY_READ && looks_for_early_work
             ? ht_moment_in_microseconds(plan)
             : 0;
}
