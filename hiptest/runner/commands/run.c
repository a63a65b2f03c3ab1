#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/batch/batch.h"
#include "hiptest/runner/causes/draft.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/supervisor/catalogue.h"
#include "hiptest/runner/supervisor/worker.h"

// The harness's gates and partners know this need.
#define DEBUGGER "debugger"

// Returns only if it cannot become the target's worker.
static int debug(struct testbed *testbed, struct text *error) {
  const struct options *options = testbed->options;
  for (size_t i = 0; i < options->given.count; i++) {
    const char *name = options->given.items[i];
    if (!list_has("out,jobs,repeat,budget,each-device,quiet,bisect,write-expectations", name))
      continue;
    text_add(error, "--debug runs one target once and prints its verdict, so it takes no --%s",
             name);
    return EXIT_WRONG_CALL;
  }
  const struct target *selected = testbed->selection.targets[0];
  if (testbed->selection.count > 1) {
    text_add(error, "--debug takes one target, and %zu are selected, such as %s",
             testbed->selection.count, selected->label);
    return EXIT_WRONG_CALL;
  }
  if (selected->incompatible) {
    text_add(error, "this build skips %s: %s", selected->label, selected->incompatible);
    return EXIT_NOTHING_CHECKED;
  }
  if (testbed->has_derived_faults && !check_derived_faults_are_safe(testbed->pool, error))
    return EXIT_WRONG_CALL;
  supervisor_finish(&testbed->supervisor);
  SCOPED_TEXT needs = {0};
  text_add(&needs, "%s," DEBUGGER, selected->needs);
  struct target target = *selected;
  target.needs = needs.bytes;
  struct job job = job_for(&target, &testbed->manifest.setup, options);
  job.seed = testbed_first_seed(testbed, selected);
  worker_become(&testbed->manifest.setup, &job, error);
  return EXIT_WRONG_CALL;
}

// A run that went wrong in no target, as when it stopped early, says nothing about the commit.
static int bisect_status(int status, const struct report *report) {
  if (was_interrupted()) return EXIT_BISECT_ABORT;
  for (size_t i = 0; i < report->count; i++) {
    if (status_is_red(report->results[i].status)) return EXIT_NOT_AS_EXPECTED;
  }
  return status == EXIT_AS_EXPECTED ? status : EXIT_BISECT_SKIP;
}

static int run(struct options *options, struct text *error) {
  const double started = monotonic_seconds();
  if (options->bisect && options->runtime && access(options->runtime, F_OK) != 0) {
    text_add(error, "--runtime %s is not there, so this commit cannot be judged", options->runtime);
    return EXIT_BISECT_SKIP;
  }
  SCOPED_TESTBED testbed = {.options = options};
  if (options->budget) testbed.supervisor.deadline = started + options->budget;
  const bool ready =
      testbed_open(&testbed, error) && testbed_select(&testbed, error) &&
      (!options->write_expectations || check_draft_path(options->write_expectations, error)) &&
      (!options->faults.count ||
       check_faults(testbed.pool, &options->faults, &testbed.has_derived_faults, error));
  if (!ready) return EXIT_WRONG_CALL;
  if (options->debug) return debug(&testbed, error);
  testbed_recall(&testbed);
  expectations_find_stale(&testbed.expectations, &testbed.manifest, &testbed.notes);
  SCOPED_REPORT report = {0};
  const int status = run_batch(&testbed, started, &report, error);
  return options->bisect ? bisect_status(status, &report) : status;
}

const struct command run_command = {
    .name = "run",
    .operands = "[PATTERN...]",
    .summary = "Run targets, and write results.json and junit.xml",
    .options =
        "tags,calls,axis,shard,rerun-failed,out,jobs,isolate,shuffle,fail-fast,seed,repeat,effort,"
        "timeout,"
        "time-scale,require,expectations,write-expectations,fault,trace,runtime,emulator,"
        "budget,each-device,quiet,debug,bisect,help",
    .examples =
        "hiptest run --out results\n"
        "hiptest run //hiptest/memory/... --tags -perf --require image-support\n"
        "hiptest run --rerun-failed results --isolate\n"
        "hiptest run --tags smoke --repeat 20 --shuffle\n"
        "hiptest run --each-device --budget 10 --quiet\n"
        "gdb --args hiptest run --debug //hiptest/memory:memset3d_basic\n"
        "hiptest run --runtime build/lib/libamdhip64.so --write-expectations known.txt",
    .run = run,
};
