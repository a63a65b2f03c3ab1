// Each replay has a fresh process, so that none spoils the next. The search keeps no state: each
// process takes it from the start, with the verdicts so far, up to the first replay that is new.
#include "hiptest/common/reproduce/search.h"

#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/arena.h"
#include "hiptest/common/journal/recording.h"
#include "hiptest/common/journal/slice.h"
#include "hiptest/common/reproduce/program.h"
#include "hiptest/common/reproduce/replay.h"

enum { MAX_REPLAYS = 150, CONFIRMATIONS = 2 };

typedef struct {
  ht_test *test;
  ht_plan plan;
  const char *verdicts;
  size_t replays;
  size_t *candidates;  // The steps that the evidence does not need, newest first.
  size_t candidate_count;
  bool *needed;  // For each step: it is a candidate that the failure is known to need.
  bool prefers_aside;
} search;

// Takes what is needed, and the newest `count` candidates.
static void choose(search *s, size_t count) {
  bool *extras = memcpy(ht_new(s->plan.story->count), s->needed, s->plan.story->count);
  for (size_t i = 0; i < count; i++) extras[s->candidates[i]] = true;
  ht_plan_choose(&s->plan, extras, s->prefers_aside);
}

static bool is_out_of_time(const search *s) {
  return *s->verdicts == '.';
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
  if (ht_obstacle_in_step(&s->plan, step)) return false;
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
                      kind == HT_ENTRY_PAUSE;
    if (acts && is_usable[i] && !step->is_kept) s->candidates[s->candidate_count++] = i;
  }
}

static size_t wider(const search *s, size_t count) {
  const size_t more = count ? count * 6 : 12;
  return more < s->candidate_count ? more : s->candidate_count;
}

// Finds how many of the newest candidates are enough. A long history is seldom needed.
static bool find_enough(search *s, size_t *enough) {
  for (*enough = 0;; *enough = wider(s, *enough)) {
    for (int aside = 0; aside < 2; aside++) {
      s->prefers_aside = aside;
      if (goes_wrong_with(s, *enough)) return true;
    }
    if (*enough == s->candidate_count) return false;
  }
}

// The oldest candidate of the fewest that are enough is needed. Returns how many are undecided.
static size_t narrow_down(search *s, size_t enough) {
  while (enough && s->replays < MAX_REPLAYS && !is_out_of_time(s)) {
    size_t too_few = 0;
    while (enough - too_few > 1) {
      const size_t middle = (too_few + enough) / 2;
      *(goes_wrong_with(s, middle) ? &enough : &too_few) = middle;
    }
    s->needed[s->candidates[--enough]] = true;
    if (enough && goes_wrong_with(s, 0)) return 0;
  }
  return enough;
}

static const char *find_plan(search *s) {
  if (!s->plan.evidence->count)
    return "the recorded calls do not show what the failed check looked at";
  ht_plan_choose(&s->plan, NULL, false);
  const char *obstacle = ht_obstacle_in_plan(&s->plan);
  if (obstacle) return obstacle;
  list_candidates(s);
  size_t enough;
  if (!find_enough(s, &enough)) {
    return is_out_of_time(s) ? "the time ran out before a replay went wrong"
                             : "its calls do not go wrong when they are replayed on one thread";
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

void ht_search_for_program(ht_test *t) {
  const ht_reproduction *reproduction = &t->request->reproduction;
  if (!ht_arena_open()) ht_skip(t, "there is no memory for the recording");
  const ht_clue *clue;
  const char *problem;
  ht_story *story = ht_recording_load(reproduction->folder, &clue, &problem);
  if (!story) ht_skip(t, "%s", problem);
  search s = {t,
              {story, ht_find_evidence(story, clue), ht_scale_time(t, 1), false, false},
              .verdicts = reproduction->verdicts + 1};
  problem = find_plan(&s);
  if (!problem) problem = ht_write_program(&s.plan, reproduction->folder, reproduction->sources);
  ht_skip(t, "%s", problem ? problem : "");
}
