#include "hiptest/common/journal/blame.h"

#include <stdio.h>

#include "hiptest/common/api/last_call.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/failure.h"
#include "hiptest/common/journal/slice.h"
#include "hiptest/common/journal/suspects.h"
#include "hiptest/common/journal/touches.h"
#include "hiptest/common/journal/wording.h"

enum { LAST_CALLS = 6, LONGEST_LINE = 320 };

static bool is_writer(const ht_step *step) {
  return step->is_writer;
}

static bool is_kept_wait(const ht_step *step) {
  return step->is_kept && step->role == HT_ROLE_STREAM_WAIT && !step->graph;
}

static bool is_kept(const ht_step *step) {
  return step->is_kept && step->role != HT_ROLE_QUERY;
}

static bool is_kept_deed(const ht_step *step) {
  return is_kept(step) && step->role != HT_ROLE_HOST_WAIT;
}

static bool is_deed(const ht_step *step) {
  return step->role != HT_ROLE_QUERY && step->role != HT_ROLE_HOST_WAIT;
}

static bool is_any(const ht_step *step) {
  return step;
}

static const ht_step *newest(const ht_story *story, bool (*fits)(const ht_step *)) {
  for (size_t i = story->count; i-- > 0;) {
    if (ht_is_own_call(story->steps[i]) && fits(story->steps[i])) return story->steps[i];
  }
  return NULL;
}

// For a byte that no call should have written: the call that came closest since it was last set.
static const ht_step *nearest_to(const ht_story *story, const ht_touch *read) {
  const ht_step *best = NULL;
  uint64_t least = UINT64_MAX;
  for (size_t i = story->count; i-- > 0;) {
    const ht_step *step = story->steps[i];
    if (best && ht_is_host_write(step) && step->is_writer) break;
    for (const ht_touch *touch = step->touches; touch && ht_is_own_call(step);
         touch = touch->next) {
      const uint64_t byte = read->area.begin, begin = touch->area.begin,
                     end = ht_area_end(&touch->area);
      const uint64_t distance = byte < begin ? begin - byte : byte >= end ? byte - end + 1 : 0;
      if (touch->object == read->object && distance < least) best = step, least = distance;
    }
  }
  return best;
}

static const ht_step *blame_for_memory(const ht_story *story, const ht_sighting *sighting,
                                       const char *symptom) {
  const ht_step *step = NULL;
  if (strcmp(symptom, "too-early") == 0) step = newest(story, is_kept_wait);
  if (!step) step = newest(story, is_writer);
  if (!step && sighting->step->touches) step = nearest_to(story, sighting->step->touches);
  if (!step) step = newest(story, is_kept_deed);
  return step ? step : newest(story, is_kept);
}

static const ht_step *named_in(const ht_story *story, const char *words) {
  for (const char *at = words; (at = strstr(at, "hip")); at++) {
    const ht_function function = ht_function_at(at);
    for (size_t i = story->count; function != HT_FUNCTION_COUNT && i-- > 0;) {
      if (ht_is_own_call(story->steps[i]) && story->steps[i]->entry->function == function)
        return story->steps[i];
    }
  }
  return NULL;
}

static const ht_step *choose_call(const ht_story *story, const ht_evidence *evidence,
                                  const char *symptom) {
  const ht_sighting *sighting = evidence->count ? evidence->sightings : NULL;
  const ht_step *step = NULL;
  if (sighting && sighting->kind == HT_SEEN_MEMORY) {
    step = blame_for_memory(story, sighting, symptom);
  } else if (sighting && ht_is_call(sighting->step)) {
    step = sighting->step;
  } else {
    step = named_in(story, evidence->clue->words);
  }
  if (!step && sighting) step = newest(story, is_any);
  if (!step) step = newest(story, is_deed);
  return step ? step : newest(story, is_any);
}

static const char *symptom_of(const ht_evidence *evidence) {
  const ht_clue *clue = evidence->clue;
  const ht_sighting *sighting = evidence->count ? evidence->sightings : NULL;
  if (*clue->symptom) return clue->symptom;
  if (clue->kind == HT_CLUE_BLOCKED) return "blocked";
  if (clue->kind == HT_CLUE_ABSENT) return "absent";
  if (clue->kind == HT_CLUE_STATUS) {
    return ht_is_refusal_of_valid_call(clue) ? "refused" : clue->got ? "wrong-status" : "accepted";
  }
  if (sighting && sighting->kind == HT_SEEN_GATE)
    return sighting->got.number ? "blocked" : "too-early";
  return sighting && sighting->kind == HT_SEEN_MEMORY ? "wrong-data" : "wrong-value";
}

static void add_last_call(ht_blame *blame, const char *line) {
  ht_append(blame->last_calls, sizeof blame->last_calls, "%s%.*s%s", *blame->last_calls ? "\n" : "",
            LONGEST_LINE, line, strlen(line) > LONGEST_LINE ? "..." : "");
}

// The message has the call that showed the trouble. If another is blamed, that one is added here.
static void list_last_calls(const ht_story *story, const ht_step *shown, ht_blame *blame) {
  size_t first = story->count;
  for (size_t count = 0; first > 0 && count < LAST_CALLS;)
    count += ht_is_call(story->steps[--first]);
  const ht_step *blamed = named_in(story, blame->call);
  if (blamed && blamed->index < first &&
      (!shown || shown->entry->function != blamed->entry->function)) {
    add_last_call(blame, ht_trace_line(blamed));
    add_last_call(blame, "...");
  }
  for (size_t i = first; i < story->count; i++) {
    const char *line = ht_trace_line(story->steps[i]);
    if (line && story->steps[i]->entry->kind != HT_ENTRY_REGION) add_last_call(blame, line);
  }
}

const ht_step *ht_lay_blame(ht_story *story, const ht_evidence *evidence, const char *subject,
                            ht_blame *blame) {
  const ht_clue *clue = evidence->clue;
  ht_slice(story, evidence, NULL);
  snprintf(blame->symptom, sizeof blame->symptom, "%s", symptom_of(evidence));
  const ht_step *step = choose_call(story, evidence, blame->symptom);
  const char *name = step ? ht_function_of(step) : "";
  const bool is_about_results = clue->kind != HT_CLUE_STATUS && clue->kind != HT_CLUE_ABSENT;
  // The journal leaves out the harness's own transfers and queries.
  const ht_function told = ht_function_at(clue->text);
  if (!is_about_results && !evidence->count) {
    name = told == HT_FUNCTION_COUNT ? ht_last_call() : HT_FUNCTION_NAMES[told];
    step = NULL;
  }
  snprintf(blame->call, sizeof blame->call, "%s", name);
  const bool is_guess = is_about_results &&
                        (!evidence->count || strcmp(blame->symptom, "leak") == 0) &&
                        !named_in(story, clue->words);
  // A device function can give a wrong result, but it does not make the host wait.
  const bool is_computed = is_about_results && strcmp(blame->symptom, "blocked") != 0;
  ht_list_suspects(story, (ht_showing){step, is_guess, is_computed}, subject, blame);
  list_last_calls(story, step, blame);
  return step;
}
