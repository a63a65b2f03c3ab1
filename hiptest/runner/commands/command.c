#include "hiptest/runner/commands/command.h"

#include <stdio.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/nearest.h"

const struct command *const commands[] = {
    &list_command,       &explain_command,      &run_command,
    &reproducer_command, &probe_command,        &faults_command,
    &dead_command,       &report_command,       &compare_command,
    &coverage_command,   &expectations_command, &serve_command,
    &completion_command, &manual_command,       NULL,
};

const char general_summary[] =
    "hiptest checks that a HIP runtime does what HIP promises, at the speed it should.";
const char general_notes[] =
    "A PATTERN is a target's label, a family's label, //package:all or //package/...\n"
    "Exit status: 0 when all is as expected, 1 when a result is not, 2 for a wrong call or a\n"
    "missing runtime, 4 when nothing was checked.";

const struct command *find_command(const char *name, struct text *error) {
  SCOPED_WORDS names = {0};
  for (size_t i = 0; commands[i]; i++) {
    if (strcmp(commands[i]->name, name) == 0) return commands[i];
    words_add(&names, commands[i]->name);
  }
  text_add(error, "unknown command '%s'", name);
  text_add_nearest(error, name, &names);
  return NULL;
}

void print_general_help(void) {
  puts(general_summary);
  puts(
      "\nUsage: hiptest COMMAND [OPTION...]\n"
      "       hiptest COMMAND --help\n"
      "       hiptest --version\n\n"
      "Commands:");
  for (size_t i = 0; commands[i]; i++) {
    printf("  %-14s %s\n", commands[i]->name, commands[i]->summary);
  }
  puts(
      "\nExamples:\n"
      "  hiptest probe\n"
      "  hiptest run --tags smoke\n"
      "  hiptest run //hiptest/memory/... --out results\n");
  puts(general_notes);
}

void print_command_help(const struct command *command) {
  printf("Usage: hiptest %s [OPTION...]%s%s\n\n%s.\n\nOptions:\n", command->name,
         command->operands ? " " : "", or_empty(command->operands), command->summary);
  print_options(command->options);
  puts("\nExamples:");
  print_indented(stdout, 2, command->examples);
}
