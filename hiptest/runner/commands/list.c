#include <stdio.h>

#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/testbed/testbed.h"

static int list(struct options *options, struct text *error) {
  SCOPED_TESTBED testbed = {.options = options};
  if (!manifest_load(&testbed.manifest, error) || !testbed_select(&testbed, error)) {
    return EXIT_WRONG_CALL;
  }
  for (size_t i = 0; i < testbed.selection.count; i++) puts(testbed.selection.targets[i]->label);
  return EXIT_AS_EXPECTED;
}

const struct command list_command = {
    .name = "list",
    .operands = "[PATTERN...]",
    .summary = "Print the labels of targets, one a line",
    .options = "tags,calls,axis,shard,rerun-failed,help",
    .examples =
        "hiptest list //hiptest/memory/...\n"
        "hiptest list '//...:*capture*' --calls 'hipMemset*' --axis stream=null\n"
        "hiptest list --tags smoke,-image-support",
    .run = list,
};
