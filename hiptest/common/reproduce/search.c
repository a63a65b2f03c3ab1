// Each replay has a fresh process, so that none spoils the next. The search keeps no state: each
// process takes it from the start, with the verdicts so far, up to the first replay that is new.
#include "hiptest/common/reproduce/search.h"

#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/recording.h"
#include "hiptest/common/journal/slice.h"
#include "hiptest/common/reproduce/program.h"
#include "hiptest/common/reproduce/replay.h"

// Each replay reads the whole recording, so a long one gets fewer.
enum { MAX_REPLAYS = 150, MAX_STEPS_READ = 1000000, CONFIRMATIONS = 2 };

// Further back, a pause is one that the machine made.
enum { MAX_STEPS_AFTER_PAUSE = 256 };

typedef struct {
  ht_test *test;
  ht_plan plan;
  const char *verdicts;
  size_t replays;
  size_t *candidates;  // The steps that the evidence does not need, newest first.
  size_t candidate_count;
  bool *needed;  // For each step: it is a candidate that the failure is known to need.
  ht_preferences prefers;
} search;

// Takes what is needed, and the newest `count` candidates.
static void choose(search *s, size_t count) {
  bool *extras = memcpy(ht_new(s->plan.story->count), s->needed, s->plan.story->count);
  for (size_t i = 0; i < count; i++) extras[s->candidates[i]] = true;
  ht_plan_choose(&s->plan, extras, s->prefers);
}

static bool is_out_of_time(const search *s) {
  return *s->verdicts == '.';
}

static bool may_shorten(const search *s) {
  return s->replays < MAX_REPLAYS && s->replays * s->plan.story->count < MAX_STEPS_READ &&
         !is_out_of_time(s);
}

static bool replay_goes_wrong(search *s, size_t count) {
  s->replays++;
  if (is_out_of_time(s)) return false;
  if (*s->verdicts) return *s->verdicts++ == 'y';
  choose(s, count);
  if (ht_obstacle_in_plan(&s->plan) || !ht_replay(s->test, &s->plan)) ht_skip(s->test, "%s", "");
  ht_conclude(s->test, HT_VERDICT_FAIL, true, "the replay went wrong as the scenario did");
  ht_leave();
}

// A race may have gone the wrong way by chance.
static bool goes_wrong_with(search *s, size_t count) {
  for (int i = 0; i < CONFIRMATIONS; i++) {
    if (!replay_goes_wrong(s, count)) return false;
  }
  return true;
}

static bool can_be_added(const search *s, const ht_step *step, const bool *is_usable) {
  if (ht_obstacle_in_step(&s->plan, step) || ht_is_overtaken_wait(s->plan.evidence, step))
    return false;
  HT_FOR_EACH_FIELD(field, step) {
    const ht_object *object = field->piece->is_input ? field->before.object : NULL;
    if (object && object->maker && !is_usable[object->maker->index]) return false;
  }
  return true;
}

static void list_candidates(search *s) {
  const ht_story *story = s->plan.story;
  const size_t end = ht_last_sighted(s->plan.evidence);
  bool *is_usable = ht_new(story->count);
  for (size_t i = 0; i < end; i++) is_usable[i] = can_be_added(s, story->steps[i], is_usable);
  s->candidates = ht_new(story->count * sizeof *s->candidates);
  s->needed = ht_new(story->count);
  for (size_t i = end; i-- > 0;) {
    const ht_step *step = story->steps[i];
    const ht_entry_kind kind = step->entry->kind;
    const bool acts = ht_is_call(step) || ht_is_host_write(step) || kind == HT_ENTRY_GATE ||
                      (kind == HT_ENTRY_PAUSE && end - i < MAX_STEPS_AFTER_PAUSE);
    if (acts && is_usable[i] && !step->is_kept) s->candidates[s->candidate_count++] = i;
  }
}

static size_t wider(const search *s, size_t count) {
  const size_t more = count ? count * 6 : 12;
  return more < s->candidate_count ? more : s->candidate_count;
}

static bool has_other_thread(const ht_story *story) {
  for (size_t i = 0; i < story->count; i++) {
    if (story->steps[i]->entry->thread) return true;
  }
  return false;
}

// The ways that make a program longer come later.
static bool goes_wrong_in_some_way(search *s, size_t count) {
  for (int way = 0; way < (has_other_thread(s->plan.story) ? 4 : 2); way++) {
    s->prefers = (ht_preferences){.aside = way & 1, .threads = way & 2};
    if (goes_wrong_with(s, count)) return true;
  }
  return false;
}

// Finds how many of the newest candidates are enough. A long history is seldom needed.
static bool find_enough(search *s, size_t *enough) {
  for (*enough = 0;; *enough = wider(s, *enough)) {
    if (goes_wrong_in_some_way(s, *enough)) return true;
    if (*enough == s->candidate_count) return false;
  }
}

// The oldest candidate of the fewest that are enough is needed. Returns how many are undecided.
static size_t narrow_down(search *s, size_t enough) {
  while (enough && may_shorten(s)) {
    size_t too_few = 0;
    while (enough - too_few > 1) {
      if (!may_shorten(s)) return enough;
      const size_t middle = (too_few + enough) / 2;
      *(goes_wrong_with(s, middle) ? &enough : &too_few) = middle;
    }
    s->needed[s->candidates[--enough]] = true;
    if (enough && goes_wrong_with(s, 0)) return 0;
  }
  return enough;
}

// No call can be taken out of a round, since the program might then leak by itself.
static const char *find_leaking_rounds(search *s, ht_evidence *evidence) {
  const ht_story *story = s->plan.story;
  for (size_t i = 0; i < story->count; i++) {
    ht_step *end = story->steps[i];
    if (end->entry->kind != HT_ENTRY_ROUNDS || !end->entry->number) continue;
    evidence->count = 1;
    *evidence->sightings = (ht_sighting){.kind = HT_SEEN_LEAK, .step = end};
    s->needed = ht_new(story->count);
    for (size_t k = ht_start_of_rounds(story, end)->index; k < i; k++)
      s->needed[k] = ht_is_call(story->steps[k]) && !story->steps[k]->entry->is_begun;
    choose(s, 0);
    const char *obstacle = ht_obstacle_in_plan(&s->plan);
    if (obstacle) return obstacle;
    if (!goes_wrong_in_some_way(s, 0)) continue;
    choose(s, 0);
    return NULL;
  }
  if (s->plan.has_windows_of_check || s->plan.evidence->clue->address != HT_GAUGE_HEAP)
    return "a few of its rounds do not leak when they are repeated";
  s->plan.has_windows_of_check = true;
  return find_leaking_rounds(s, evidence);
}

static const char *find_plan(search *s) {
  if (!s->plan.evidence->count)
    return "the recorded calls do not show what the failed check looked at";
  ht_plan_choose(&s->plan, NULL, s->prefers);
  const char *obstacle = ht_obstacle_in_plan(&s->plan);
  if (obstacle) return obstacle;
  list_candidates(s);
  size_t enough;
  if (!find_enough(s, &enough)) {
    return is_out_of_time(s) ? "the time ran out before a replay went wrong"
                             : "its calls do not go wrong when they are replayed one at a time";
  }
  size_t count = narrow_down(s, enough);
  // What narrowing took away may be what makes a race go wrong every time.
  while (!goes_wrong_with(s, count) && !is_out_of_time(s)) {
    if (count == s->candidate_count)
      return "its calls go wrong only now and then when they are replayed";
    count = count < enough ? enough : wider(s, count);
  }
  choose(s, count);
  return NULL;
}

static ht_evidence *load(search *s, bool takes_jobs) {
  const ht_clue *clue;
  const char *problem;
  s->plan.story =
      ht_recording_load(s->test->request->reproduction.folder, takes_jobs, &clue, &problem);
  if (!s->plan.story) ht_skip(s->test, "%s", problem);
  ht_evidence *evidence = ht_find_evidence(s->plan.story, clue);
  s->plan.evidence = evidence;
  return evidence;
}

static bool has_host_function(const ht_story *story) {
  const ht_object *object = story->newest_object;
  while (object && !(object->code && object->code->kind == HT_CODE_CALLBACK))
    object = object->older;
  return object;
}

void ht_search_for_program(ht_test *t) {
  const ht_reproduction *reproduction = &t->request->reproduction;
  if (!ht_arena_open()) ht_skip(t, "there is no memory for the recording");
  search s = {t, {.time_scale = ht_scale_time(t, 1)}, .verdicts = reproduction->verdicts + 1};
  ht_evidence *evidence = load(&s, false);
  if (has_host_function(s.plan.story) && evidence->count && ht_needs_host_functions(&s.plan))
    evidence = load(&s, true);
  const char *problem =
      ht_is_about_leak(&s.plan) ? find_leaking_rounds(&s, evidence) : find_plan(&s);
  if (!problem) problem = ht_write_program(&s.plan, reproduction->folder, reproduction->sources);
  ht_skip(t, "%s", problem ? problem : "");
}
