// The subcommands of `hiptest`. To add one, write its file and list it here and in command.c.
#ifndef HIPTEST_RUNNER_COMMANDS_COMMAND_H_
#define HIPTEST_RUNNER_COMMANDS_COMMAND_H_

#include "hiptest/runner/cli/options.h"

struct command {
  const char *name;
  const char *operands;  // For the usage line. Null when it takes none.
  const char *summary;
  const char *options;  // Names from the table in options.c, separated by ','.
  const char *examples;
  // Returns the exit status. The caller prints what is left in `error`.
  int (*run)(struct options *options, struct text *error);
};

extern const struct command list_command, run_command, probe_command, faults_command, dead_command,
    report_command, compare_command, coverage_command, expectations_command, serve_command,
    completion_command, manual_command, explain_command, reproducer_command;

// Ends with a null.
extern const struct command *const commands[];

// For the help and the man page.
extern const char general_summary[], general_notes[];

const struct command *find_command(const char *name, struct text *error);
void print_general_help(void);
void print_command_help(const struct command *command);

#endif  // HIPTEST_RUNNER_COMMANDS_COMMAND_H_
