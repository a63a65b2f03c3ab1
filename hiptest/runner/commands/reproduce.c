#include <stdio.h>
#include <stdlib.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/reproduce/program_file.h"
#include "hiptest/runner/supervisor/catalogue.h"

static bool check_call(const struct options *options, struct text *error) {
  if (options->operands.count != 1) return FAIL(error, "reproduce takes the label of one target");
  if (!options->out) return FAIL(error, "reproduce needs --out FILE, such as --out bug.c");
  return !(is_folder(options->out) || ends_with(options->out, "/")) ||
         FAIL(error, "--out names the program's file here, and %s is a folder", options->out);
}

static bool check_selection(const struct testbed *testbed, struct text *error) {
  const struct target *first = testbed->selection.targets[0];
  if (testbed->selection.count > 1) {
    return FAIL(error, "reproduce takes one target, and %s has %zu, such as %s",
                testbed->options->operands.items[0], testbed->selection.count, first->label);
  }
  return !first->incompatible ||
         FAIL(error, "this build skips %s: %s", first->label, first->incompatible);
}

static int reproduce(struct options *options, struct text *error) {
  options->jobs = 1;
  SCOPED_TESTBED testbed = {.options = options};
  const bool ready = check_call(options, error) && testbed_open(&testbed, error) &&
                     testbed_select(&testbed, error) && check_selection(&testbed, error) &&
                     (!options->faults.count || check_faults(testbed.pool, &options->faults,
                                                             &testbed.has_derived_faults, error)) &&
                     testbed_probe(&testbed, error);
  if (!ready) return EXIT_WRONG_CALL;
  SCOPED_REPRODUCTION reproduction = {.target = testbed.selection.targets[0]};
  const int status = find_program(&reproduction, &testbed, error);
  if (status != EXIT_AS_EXPECTED) return status;
  char *path = save_program(&reproduction, &testbed, options->out, error);
  if (!path) return EXIT_WRONG_CALL;
  SCOPED_TEXT name = {0};
  text_add_printable(&name, path, SIZE_MAX);
  printf("Wrote %s. Its first line says how to build it.\n", name.bytes);
  free(path);
  return EXIT_AS_EXPECTED;
}

const struct command reproducer_command = {
    .name = "reproduce",
    .operands = "LABEL",
    .summary = "Write a short program that shows a target's failure with HIP alone",
    .options =
        "out,seed,repeat,effort,timeout,time-scale,require,expectations,fault,runtime,emulator,"
        "help",
    .examples =
        "hiptest reproduce //hiptest/memory:memset3d_basic --out bug.c\n"
        "hiptest reproduce //hiptest/memory:memset3d_basic --fault fill_drops_top_bit --out bug.c",
    .run = reproduce,
};
