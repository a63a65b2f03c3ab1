// A part of a recording, as a replay runs it and as a program says it. The two must agree, since
// the replay is the only test that the program gets.
#ifndef HIPTEST_COMMON_REPRODUCE_PLAN_H_
#define HIPTEST_COMMON_REPRODUCE_PLAN_H_

#include "hiptest/common/hints/leak.h"
#include "hiptest/common/journal/evidence.h"

// The steps that it has are those that are kept.
typedef struct {
  ht_story *story;
  const ht_evidence *evidence;
  double time_scale;
  // Device memory is read and written in a stream of its own. Otherwise hipMemcpy does that, which
  // is shorter, but waits for other work.
  bool transfers_aside;
  bool transfers_in_capture;
  bool has_windows_of_check;  // Longer ones are safer, but a leak may stop at some limit.
  // Each call is made on its own thread, in the recorded order. They count from 0, the main one.
  unsigned thread_count, *thread_numbers;
} ht_plan;

// What a plan may do although it need not.
typedef struct {
  bool aside, threads;
} ht_preferences;

#define HT_FOR_EACH_KEPT(step, plan)                                                   \
  for (ht_step **its_place = (plan)->story->steps, *step;                              \
       its_place < (plan)->story->steps + (plan)->story->count && (step = *its_place); \
       its_place++)                                                                    \
    if (step->is_kept)

#define HT_FOR_EACH_SIGHTING(sighting, plan, at)                                     \
  for (const ht_sighting *sighting = (plan)->evidence->sightings;                    \
       sighting < (plan)->evidence->sightings + (plan)->evidence->count; sighting++) \
    if (sighting->step == (at))

// Keeps the steps that the evidence needs, and the extras, which may be null.
void ht_plan_choose(ht_plan *plan, const bool *extras, ht_preferences prefers);

// The steps that are kept. For a leak, the calls after `first_repeated` and before the last step
// are the ones to repeat.
typedef struct {
  ht_step **steps;
  size_t count, first_repeated;
} ht_order;
ht_order ht_order_of(const ht_plan *plan);

// The entry that opens the rounds which `end` closes.
ht_step *ht_start_of_rounds(const ht_story *story, const ht_step *end);

// A leak shows if the gauge rises by `least` in each window but the first, which fills caches.
enum { HT_LEAK_WINDOWS = 6 };
typedef struct {
  ht_gauge gauge;
  size_t repeats;  // In one window.
  ptrdiff_t least;
} ht_leak_rule;
ht_leak_rule ht_leak_rule_of(const ht_plan *plan);

static inline bool ht_is_about_leak(const ht_plan *plan) {
  return plan->evidence->clue->kind == HT_CLUE_LEAK;
}

enum { HT_MAX_THREADS = 512 };
unsigned ht_thread_of(const ht_plan *plan, const ht_step *step);

// What the call loads from a path, or null.
const ht_piece *ht_file_of(const ht_step *step);

// Otherwise the evidence is about a call, and any host function may do nothing.
bool ht_needs_host_functions(const ht_plan *plan);

// These return null, or why no program can take the step, or the plan's steps together.
const char *ht_obstacle_in_step(const ht_plan *plan, const ht_step *step);
const char *ht_obstacle_in_plan(const ht_plan *plan);

// Whether the field has its recorded value before the call. Otherwise it has zero.
bool ht_is_preset(const ht_plan *plan, const ht_step *step, const ht_field *field);
ht_value ht_preset_value(const ht_step *step, const ht_field *field);

// A text that a call gave, with '*' for each letter of its paths, which differ from run to run.
// Null if the text can be compared as it is.
const char *ht_pattern_of(const ht_field *text);

typedef enum {
  HT_MUST_SUCCEED,
  HT_MAY_REFUSE,  // If it does, there is no bug to meet.
  HT_MUST_FAIL,
  HT_MAY_DO_EITHER,
  HT_IS_POLLED,  // Until it succeeds.
  HT_IS_JUDGED,
} ht_status_rule;
ht_status_rule ht_status_rule_of(const ht_plan *plan, const ht_step *step);

int ht_gate_milliseconds(const ht_plan *plan, const ht_step *step);
// Long enough for work to run early, or for a new thread to get into its wait.
unsigned ht_moment_in_microseconds(const ht_plan *plan);
// Of a pause, or of the wait before a read that looks for early work. It is 0 for other steps.
unsigned ht_microseconds_before(const ht_plan *plan, const ht_step *step);

#endif  // HIPTEST_COMMON_REPRODUCE_PLAN_H_
