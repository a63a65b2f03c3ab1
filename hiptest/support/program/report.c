// Turns a failing program into a bug report.
#include <string.h>
#include <sys/param.h>
#include <time.h>

#include "hiptest/support/program/frame.h"

typedef struct {
  ht_test *test;
  world *world;
  transcript *last_failure;
  time_t deadline;  // On a slow runtime, a longer program is a better report than a time-out.
} shrinking;

// Any wrong byte is like another, but a status must come from the same function.
static bool is_alike(const char *problem, const char *other) {
  return strncmp(problem, "b[", 2) == 0 ? strncmp(other, "b[", 2) == 0
                                        : strcmp(problem, other) == 0;
}

static bool still_fails(const program *candidate, void *context) {
  const shrinking *search = context;
  if (time(NULL) > search->deadline) return false;
  transcript attempt;
  if (program_execute(search->test, search->world, candidate, &attempt)) return false;
  if (!is_alike(search->last_failure->problem, attempt.problem)) return false;
  *search->last_failure = attempt;
  return true;
}

static void expect_success(ht_test *t, world *w, program *source, time_t latest) {
  transcript failure;
  ht_count_check(t);
  if (program_execute(t, w, source, &failure)) return;
  const size_t steps = source->count;
  const time_t deadline = MIN(time(NULL) + (time_t)ht_scale_time(t, 30), latest);
  program_shrink(source, still_fails, &(shrinking){t, w, &failure, deadline});
  if (failure.is_cut_short) {
    ht_fail(HT_HERE, "%s. It shrank to %zu steps, which are too many to print", failure.problem,
            source->count);
  }
  ht_fail(HT_HERE, "%s. Shrunk from %zu steps to %zu, this program shows it:\n%s", failure.problem,
          steps, source->count, frame_transcript(t, &failure));
}

void programs_expect_success(ht_test *t, program_style style, size_t count) {
  // Shrinking must end well within the usual time limit, which full effort multiplies by ten.
  const time_t latest = time(NULL) + (time_t)ht_scale_time(t, (double)ht_budget(t, 45, 570));
  world *w = program_world(t);
  program *source = ht_alloc(t, 1, sizeof *source);
  for (size_t round = 0; round < count; round++) {
    ht_subcase(t, "program %zu", round);
    program_generate(source, ht_random(t), round % 4 ? 40 : MAX_STEPS, style);
    expect_success(t, w, source, latest);
  }
  ht_note(t, "ran %zu programs", count);
}
