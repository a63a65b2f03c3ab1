#include <stdio.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/matrix/campaign.h"

static void print_catalogue(const struct catalogue *catalogue, const struct options *options) {
  for (size_t i = 0; i < catalogue->names.count; i++) {
    if (!fault_is_wanted(options, catalogue->names.items[i])) continue;
    printf("%-44s %-6s %s\n", catalogue->names.items[i], catalogue->sides.items[i],
           catalogue->descriptions.items[i]);
  }
}

static int faults(struct options *options, struct text *error) {
  const double started = monotonic_seconds();
  SCOPED_TESTBED testbed = {.options = options};
  SCOPED_CATALOGUE catalogue = {0};
  bool ready = testbed_open(&testbed, error) && testbed_select(&testbed, error) &&
               catalogue_load(&catalogue, testbed.pool, error);
  for (size_t i = 0; ready && i < options->faults.count; i++) {
    ready = catalogue_check_name(&catalogue, options->faults.items[i], error);
  }
  if (!ready) return EXIT_WRONG_CALL;
  if (options->list) {
    print_catalogue(&catalogue, options);
    return EXIT_AS_EXPECTED;
  }
  SCOPED_MATRIX matrix = {0};
  if (!fill_matrix(&matrix, &testbed, &catalogue, error)) return EXIT_WRONG_CALL;
  print_matrix(&matrix, &testbed, monotonic_seconds() - started);
  return matrix_is_green(&matrix) ? EXIT_AS_EXPECTED : EXIT_NOT_AS_EXPECTED;
}

const struct command faults_command = {
    .name = "faults",
    .operands = "[PATTERN...]",
    .summary = "Show that each family catches the runtime faults that it names",
    .options =
        "tags,out,jobs,isolate,shuffle,seed,effort,timeout,time-scale,expectations,"
        "fault,runtime,emulator,list,help",
    .examples =
        "hiptest faults --list\n"
        "hiptest faults --out results\n"
        "hiptest faults //hiptest/memory/... --fault captured_fill_is_dropped",
    .run = faults,
};
