#include "hiptest/runner/dead/dead_run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/supervisor/variables.h"
#include "hiptest/runner/testbed/progress.h"

struct dead_run {
  const struct testbed *testbed;
  const char *dropped;
  struct dead_tally *tally;
  struct progress progress;
};

static void complain_of(const struct job *job, const char *complaint,
                        const struct attempt *attempt) {
  struct dead_run *run = job->owner;
  const char *message = text_string(&attempt->message);
  progress_erase(&run->progress);
  printf("%s %s without %s%s%.*s\n", job->target->label, complaint, run->dropped,
         *message ? ": " : "", (int)strcspn(message, "\n"), message);
  run->tally->wrong++;
  run->progress.unexpected++;
}

static void judge(struct job *job, struct attempt *attempt) {
  struct dead_run *run = job->owner;
  run->progress.done++;
  const bool is_declared = list_has(or_empty(job->target->passes_without), run->dropped);

  // A GPU's runtime may fail a target for a bug of its own, which leaves the declaration true.
  const bool is_sound = setup_is_reference(&run->testbed->manifest.setup) &&
                        !testbed_expectation(run->testbed, job->target);
  if (attempt->status == STATUS_SKIP) {
    run->tally->skipped++;
  } else if (attempt->status == STATUS_NOT_RUN) {
    complain_of(job, "could not be tried", attempt);
  } else if (attempt->status == STATUS_TIMEOUT) {
    complain_of(job, "came to no end", attempt);
  } else if (attempt->status == STATUS_PASS && !is_declared) {
    complain_of(job, "is not declared to, but passes", attempt);
  } else if (attempt->status == STATUS_PASS) {
    run->tally->declared++;
  } else if (is_declared && is_sound) {
    complain_of(job, "is declared to pass, but fails", attempt);
  } else {
    run->tally->failed++;
  }
}

// The loader only warns of a library that it cannot preload.
static bool preload(struct words *variables, const struct setup *setup, const char *dropped,
                    struct text *error) {
  SCOPED_TEXT library = {0};
  char *folder = parent_folder(setup->harness);
  text_add(&library, "%s/libhiptest_without_%s.so", folder, dropped);
  free(folder);
  if (access(library.bytes, R_OK) != 0) return FAIL(error, "%s is not here", library.bytes);
  if (strpbrk(library.bytes, " :")) {
    return FAIL(error, "LD_PRELOAD cannot name %s; move the bundle to a path with no ' ' or ':'",
                library.bytes);
  }
  variables_inherit(variables);
  variable_set_paths(variables, "LD_PRELOAD", library.bytes, variable_get(variables, "LD_PRELOAD"));
  return true;
}

static bool is_to_be_tried(const struct testbed *testbed, const struct target *target) {
  const struct expectation *listed = testbed_expectation(testbed, target);
  return !target->incompatible && target_device_count(target) > 0 &&
         !(listed && listed->status == STATUS_SKIP);
}

bool run_on_dead_runtime(struct testbed *testbed, const char *dropped, struct dead_tally *tally,
                         struct text *error) {
  const struct setup *setup = &testbed->manifest.setup;
  SCOPED_WORDS variables = {0};
  if (!preload(&variables, setup, dropped, error)) return false;
  struct pool *pool =
      pool_open(&testbed->supervisor, setup, &variables, (int)testbed->options->jobs);
  struct dead_run run = {.testbed = testbed, .dropped = dropped, .tally = tally};
  size_t total = 0;
  struct job *jobs = allocate(testbed->selection.count, sizeof *jobs);
  for (size_t i = 0; i < testbed->selection.count; i++) {
    const struct target *target = testbed->selection.targets[i];
    if (!is_to_be_tried(testbed, target)) {
      tally->skipped++;
      continue;
    }
    jobs[i] = job_for(target, setup, testbed->options);
    jobs[i].rerun_alone = false;  // Nearly all fail, and each would cost a process.
    jobs[i].finished = judge;
    jobs[i].owner = &run;
    total++;
    pool_submit(pool, &jobs[i]);
  }
  progress_start(&run.progress, total, (double)total);
  progress_await(&run.progress, &testbed->supervisor);
  supervisor_finish(&testbed->supervisor);
  free(jobs);
  const size_t left = total - run.progress.done;
  return !left || FAIL(error, "interrupted, with %zu target%s still to run", left, plural(left));
}
