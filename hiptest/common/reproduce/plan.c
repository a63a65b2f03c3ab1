#include "hiptest/common/reproduce/plan.h"

#include <string.h>

#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/fields.h"
#include "hiptest/common/journal/objects.h"
#include "hiptest/common/journal/slice.h"

enum {
  MAX_STEPS = 5000,
  MAX_LITERAL_BYTES = 1 << 20,
  DEADLINE_MILLISECONDS = 3000,
  SHORTEST_HOLD_MILLISECONDS = 100,
  MOMENT_MICROSECONDS = 20000,
};

static bool is_transfer(const ht_step *step) {
  const bool moves_bytes = ht_is_host_write(step) || step->entry->kind == HT_ENTRY_READ;
  return moves_bytes && step->subject.object && !step->subject.object->is_on_host;
}

void ht_plan_choose(ht_plan *plan, const bool *extras, bool prefers_aside) {
  ht_slice(plan->story, plan->evidence, extras);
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
      has_transfer && (prefers_aside || must_go_aside || plan->transfers_in_capture);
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

static bool runs_host_function(const ht_plan *plan, const ht_step *step) {
  const ht_field *function = ht_input_named(step, "callback|fn|destroy");
  const ht_sighting *seen = plan->evidence->sightings;
  const bool is_about_a_call =
      seen->kind == HT_SEEN_STATUS || seen->kind >= HT_SEEN_GATE ||
      (seen->kind == HT_SEEN_FIELD &&
       (seen->has_due || seen->got.object ||
        ht_text_has(plan->evidence->clue->words, ht_function_of(seen->step))));
  return function && function->before.object && (!is_about_a_call || seen->kind == HT_SEEN_DEATH);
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
  const ht_clue *clue = plan->evidence->clue;
  const bool is_judged = clue->kind == HT_CLUE_STATUS && plan->evidence->sightings[0].step == step;
  const bool should_work =
      is_judged ? clue->permitted_count && !clue->permitted[0] : !entry->status;
  if (should_work && (ht_input_named(step, "path") || ht_calls(step, "IpcOpen|Import")))
    return ht_text("%s needs a file or another process", ht_function_of(step));
  const ht_sighting *seen = plan->evidence->sightings;
  if (ht_calls(step, "GetCode|GetBitcode") && step->touches &&
      seen->step->subject.object == step->touches->object)
    return "it compares the output of two compiles";
  if (runs_host_function(plan, step))
    return "it depends on what a host function of the scenario does";
  HT_FOR_EACH_FIELD(field, step) {
    const char *obstacle = field->piece->is_input ? obstacle_in_value(field->before) : NULL;
    if (obstacle) return obstacle;
    if (field->piece->blob->is_cut)
      return ht_text("the arguments of %s are too large", ht_function_of(step));
  }
  return NULL;
}

static bool depends_on_its_thread(const ht_step *step) {
  return step->entry->kind == HT_ENTRY_GATE ||
         ht_calls(step, "LastError|CaptureMode|BeginCapture|SetDevice|Ctx|_spt|ConfigureCall") ||
         (step->stream && step->stream->kind == HT_OBJECT_CONSTANT && step->stream->value == 2);
}

// Bytes that should have changed must have a call that changes them.
static bool has_writer(const ht_plan *plan) {
  if (!ht_text_is(plan->evidence->clue->symptom, "missing-write|wrong-data")) return true;
  HT_FOR_EACH_KEPT(step, plan) {
    if (step->is_writer && ht_is_call(step)) return true;
  }
  return false;
}

const char *ht_obstacle_in_plan(const ht_plan *plan) {
  bool has_other_thread = false, has_state_of_thread = false;
  size_t count = 0;
  HT_FOR_EACH_KEPT(step, plan) {
    const char *obstacle = ht_obstacle_in_step(plan, step);
    if (obstacle) return obstacle;
    has_other_thread |= step->entry->thread != 0;
    has_state_of_thread |= depends_on_its_thread(step);
    count++;
  }
  for (size_t i = 0; i < plan->evidence->count; i++) {
    const ht_sighting *sighting = &plan->evidence->sightings[i];
    const char *obstacle = obstacle_in_value(sighting->is_exact ? sighting->due : sighting->got);
    if (obstacle) return obstacle;
    if (sighting->field && sighting->field->makes && !sighting->is_exact)
      return "the check looked at a new handle or address, which is another in each run";
  }
  if (!has_writer(plan)) return "no recorded call should have written the bytes that are wrong";
  if (has_other_thread && has_state_of_thread) return "it depends on which thread makes a call";
  return count > MAX_STEPS ? ht_text("it needs over %d steps", MAX_STEPS) : NULL;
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
  const bool names_parents = ht_text_is(field->name, "after|after_count") && !field->piece->parent;
  return names_parents && ht_follows_dropped_node(step) ? (ht_value){0} : field->before;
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
  return is_query ? HT_IS_POLLED : step->entry->status ? HT_MUST_FAIL : HT_MUST_SUCCEED;
}

int ht_gate_milliseconds(const ht_plan *plan, const ht_step *step) {
  const double shortest = SHORTEST_HOLD_MILLISECONDS * plan->time_scale,
               held = (double)step->entry->size;
  return (int)(!held             ? DEADLINE_MILLISECONDS * plan->time_scale
               : held > shortest ? held
                                 : shortest);
}

unsigned ht_microseconds_before(const ht_plan *plan, const ht_step *step) {
  if (step->entry->kind == HT_ENTRY_PAUSE) return (step->entry->number / 1000 + 1) * 2000;
  const bool looks_for_early_work =
      step->is_behind_gate || strcmp(plan->evidence->clue->symptom, "too-early") == 0;
  return step->entry->kind == HT_ENTRY_READ && looks_for_early_work
             ? (unsigned)(MOMENT_MICROSECONDS * plan->time_scale)
             : 0;
}
