#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/batch/batch.h"
#include "hiptest/runner/causes/draft.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/supervisor/catalogue.h"

static int run(struct options *options, struct text *error) {
  const double started = monotonic_seconds();
  SCOPED_TESTBED testbed = {.options = options};
  const bool ready =
      testbed_open(&testbed, error) && testbed_select(&testbed, error) &&
      (!options->write_expectations || check_draft_path(options->write_expectations, error)) &&
      (!options->faults.count ||
       check_faults(testbed.pool, &options->faults, &testbed.has_derived_faults, error));
  if (!ready) return EXIT_WRONG_CALL;
  testbed_recall(&testbed);
  expectations_find_stale(&testbed.expectations, &testbed.manifest, &testbed.notes);
  return run_batch(&testbed, started, error);
}

const struct command run_command = {
    .name = "run",
    .operands = "[PATTERN...]",
    .summary = "Run targets, and write results.json and junit.xml",
    .options =
        "tags,calls,axis,shard,rerun-failed,out,jobs,isolate,shuffle,fail-fast,seed,repeat,effort,timeout,"
        "time-scale,require,expectations,write-expectations,fault,trace,runtime,emulator,help",
    .examples =
        "hiptest run --out results\n"
        "hiptest run //hiptest/memory/... --tags -perf --require image-support\n"
        "hiptest run --rerun-failed results --isolate\n"
        "hiptest run --tags smoke --repeat 20 --shuffle\n"
        "hiptest run --runtime build/lib/libamdhip64.so --write-expectations known.txt",
    .run = run,
};
