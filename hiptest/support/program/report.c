// Turns a failing program into a bug report.
#include <fnmatch.h>
#include <stdio.h>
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

enum { MOST_SUBJECTS = 3, NAME_SIZE = 64 };

typedef struct {
  char names[MOST_SUBJECTS][NAME_SIZE];
  size_t count;
} subjects;

// Adds the function that the text begins with, if it fits the pattern and is new.
static void add_subject(subjects *list, const char *text, const char *pattern) {
  if (list->count == MOST_SUBJECTS) return;
  char name[NAME_SIZE];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "( "), text);
  if (fnmatch(pattern, name, 0) != 0) return;
  for (size_t i = 0; i < list->count; i++) {
    if (strcmp(list->names[i], name) == 0) return;
  }
  memcpy(list->names[list->count++], name, sizeof name);
}

// A call that survives shrinking is needed for the failure, unless nearly every program makes it.
static void blame_what_is_left(ht_test *t, const transcript *failure) {
  static const char *const LEAST_ROUTINE_FIRST[] = {"hipGraphNodeSetEnabled",
                                                    "hipGraphExec*SetParams*",
                                                    "hipGraphExecUpdate",
                                                    "hipGraph*SetParams*",
                                                    "hipMemPoolTrimTo",
                                                    "hipFree*",
                                                    "hipHostFree",
                                                    "hipMem*2D*",
                                                    "hipGraphAdd*",
                                                    "hipEventSynchronize",
                                                    "hipStreamWaitEvent",
                                                    "hipMemsetD*",
                                                    "hipMemcpyAsync",
                                                    "hipMemset",
                                                    "hipLaunch*",
                                                    "hipMemsetAsync",
                                                    "hipGraphLaunch"};
  subjects list = {0};
  add_subject(&list, failure->problem, "hip*");
  for (size_t i = 0; i < HT_COUNT(LEAST_ROUTINE_FIRST); i++) {
    for (const char *at = failure->calls; (at = strstr(at, "OK(hip")); at++) {
      // A stall only gives other work the chance to go wrong.
      const char *stall = strstr(at, "stall");
      if (stall && stall < at + strcspn(at, "\n")) continue;
      add_subject(&list, at + strlen("OK("), LEAST_ROUTINE_FIRST[i]);
    }
  }
  ht_subject(t, "%s,%s,%s", list.names[0], list.names[1], list.names[2]);
}

static void expect_success(ht_test *t, world *w, program *source, time_t latest) {
  transcript failure;
  ht_count_check(t);
  if (program_execute(t, w, source, &failure)) return;
  const size_t steps = source->count;
  const time_t deadline = MIN(time(NULL) + (time_t)ht_scale_time(t, 30), latest);
  program_shrink(source, still_fails, &(shrinking){t, w, &failure, deadline});
  blame_what_is_left(t, &failure);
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
