#include <stdio.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/dead/dead_run.h"
#include "hiptest/runner/results/console.h"

static int dead(struct options *options, struct text *error) {
  static const char *const DROPPED[] = {"launches", "work"};
  const double started = monotonic_seconds();
  SCOPED_TESTBED testbed = {.options = options};
  const bool ready = testbed_open(&testbed, error) && testbed_select(&testbed, error) &&
                     testbed_probe(&testbed, error);
  if (!ready) return EXIT_WRONG_CALL;
  supervisor_finish(&testbed.supervisor);  // The worker that probed has a live runtime.

  size_t wrong = 0, tried = 0;
  for (size_t i = 0; i < COUNT_OF(DROPPED); i++) {
    struct dead_tally tally = {0};
    if (!run_on_dead_runtime(&testbed, DROPPED[i], &tally, error))
      return was_interrupted() ? EXIT_NOT_AS_EXPECTED : EXIT_WRONG_CALL;
    printf("Without %s: %zu fail, %zu pass as declared, %zu skipped, %zu not as declared\n",
           DROPPED[i], tally.failed, tally.declared, tally.skipped, tally.wrong);
    wrong += tally.wrong;
    tried += tally.failed + tally.declared + tally.wrong;
  }
  print_remarks("Problem", &testbed.supervisor.incidents);
  const bool green = !wrong && !testbed.supervisor.incidents.count;
  SCOPED_TEXT counts = {0};
  text_add(&counts, "%zu of %zu runs as declared,", tried - wrong, tried);
  SCOPED_JSON *environment = testbed_environment_json(&testbed);
  print_verdict(green, tried, counts.bytes, monotonic_seconds() - started, environment);
  return exit_status(green, tried);
}

const struct command dead_command = {
    .name = "dead",
    .operands = "[PATTERN...]",
    .summary = "Run targets on runtimes that do nothing, where only declared ones may pass",
    .options =
        "tags,calls,axis,jobs,seed,effort,timeout,time-scale,expectations,runtime,emulator,help",
    .examples =
        "hiptest dead\n"
        "hiptest dead //hiptest/perf/...",
    .run = dead,
};
