#include <stdio.h>
#include <stdlib.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/matrix/campaign.h"

static void print_fault_json(const struct fault *fault) {
  SCOPED_WORDS hooks = {0};
  words_split(&hooks, fault->hooks, ",");
  SCOPED_TEXT line = {0};
  text_add_json(&line, json_pack("{ss ss ss ss so}", "name", fault->name, "main_name",
                                 fault->main_name, "side", fault->side, "description",
                                 fault->description, "functions", words_json(&hooks)));
  puts(text_string(&line));
}

static void print_catalogue(const struct catalogue *catalogue, const struct options *options) {
  for (size_t i = 0; i < catalogue->count; i++) {
    const struct fault *fault = &catalogue->faults[i];
    if (fault_is_derived(fault) != options->derived || !fault_is_wanted(options, fault->name))
      continue;
    if (options->json) {
      print_fault_json(fault);
      continue;
    }
    printf("%-44s %-6s %s%s%s%s\n", fault->name, fault->side, fault->description,
           fault->kind == HT_FAULT_CATCH_ALL ? " A catch-all." : "",
           *fault->exemption ? " Not tried: " : "", fault->exemption);
  }
}

static bool check_name(const struct catalogue *catalogue, const char *name, bool wants_derived,
                       struct text *error) {
  const struct fault *fault = catalogue_find(catalogue, name, error);
  return fault && (fault_is_derived(fault) == wants_derived ||
                   FAIL(error,
                        wants_derived ? "%s is no derived fault; leave out --derived"
                                      : "%s is a derived fault; add --derived",
                        name));
}

static int faults(struct options *options, struct text *error) {
  const double started = monotonic_seconds();
  if (options->json && !options->list) {
    text_add(error, "--json goes with --list. Without it, --out writes faults.json");
    return EXIT_WRONG_CALL;
  }
  // Some functions have no effect with one device.
  if (options->derived) setenv("HIPTEST_REFERENCE_DEVICES", "2", 0);
  SCOPED_TESTBED testbed = {.options = options, .has_derived_faults = options->derived};
  SCOPED_CATALOGUE catalogue = {0};
  bool ready = testbed_open(&testbed, error) && testbed_select(&testbed, error) &&
               catalogue_load(&catalogue, testbed.pool, error);
  for (size_t i = 0; ready && i < options->faults.count; i++) {
    ready = check_name(&catalogue, options->faults.items[i], options->derived, error);
  }
  if (!ready) return EXIT_WRONG_CALL;
  if (options->list) {
    print_catalogue(&catalogue, options);
    return EXIT_AS_EXPECTED;
  }
  SCOPED_MATRIX matrix = {0};
  if (!fill_matrix(&matrix, &testbed, &catalogue, error)) return EXIT_WRONG_CALL;
  print_matrix(&matrix, &testbed, monotonic_seconds() - started);
  return matrix_exit_status(&matrix);
}

const struct command faults_command = {
    .name = "faults",
    .operands = "[PATTERN...]",
    .summary = "Show that each family catches the runtime faults that it names",
    .options =
        "tags,calls,axis,out,jobs,isolate,shuffle,seed,effort,timeout,time-scale,expectations,"
        "fault,derived,runtime,emulator,list,json,help",
    .examples =
        "hiptest faults --list\n"
        "hiptest faults --out results\n"
        "hiptest faults --derived\n"
        "hiptest faults //hiptest/memory/... --fault captured_fill_is_dropped",
    .run = faults,
};
