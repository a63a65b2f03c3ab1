// The `hiptest` command.
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/suite/manifest.h"

static int print_version(struct text *error) {
  SCOPED_MANIFEST manifest = {0};
  if (!manifest_load(&manifest, error)) return EXIT_WRONG_CALL;
  const struct setup *setup = &manifest.setup;
  SCOPED_TEXT architectures = {0};
  text_add_words(&architectures, &setup->gpu_archs, ", ");
  printf("hiptest %s\nbackend %s, built against HIP %s for %s\n", or_empty(setup->version),
         setup->backend, or_empty(setup->hip_version),
         setup_is_reference(setup) ? "the CPU reference" : text_string(&architectures));
  return EXIT_AS_EXPECTED;
}

static int dispatch(char **arguments, struct text *error) {
  const char *name = arguments[1];
  if (!name) {
    print_general_help();
    return EXIT_WRONG_CALL;
  }
  if (strcmp(name, "--version") == 0) return print_version(error);
  const bool wants_help = list_has("help,--help,-h", name);
  if (wants_help && !arguments[2]) {
    print_general_help();
    return EXIT_AS_EXPECTED;
  }
  const struct command *command = find_command(wants_help ? arguments[2] : name, error);
  if (!command) return EXIT_WRONG_CALL;
  SCOPED_OPTIONS options = {.program = arguments[0]};
  if (!options_parse(&options, command->options, arguments + 2, error)) return EXIT_WRONG_CALL;
  if (wants_help || options.help) {
    print_command_help(command);
    return EXIT_AS_EXPECTED;
  }
  if (options.operands.count && !command->operands) {
    text_add(error, "%s takes only options, not '%s'", name, options.operands.items[0]);
    return EXIT_WRONG_CALL;
  }
  return command->run(&options, error);
}

// git would take a wrong call's status for a bad commit. The mistake may come before the option.
static bool asks_to_bisect(char **arguments) {
  for (; *arguments; arguments++) {
    if (strcmp(*arguments, "--bisect") == 0) return true;
  }
  return false;
}

int main(int count, char **arguments) {
  if (count < 1) return EXIT_WRONG_CALL;
  SCOPED_TEXT error = {0};
  int status = dispatch(arguments, &error);
  if (status == EXIT_WRONG_CALL && asks_to_bisect(arguments)) status = EXIT_BISECT_ABORT;
  if (error.length) complain(error.bytes);
  if (fflush(stdout) == 0 && !ferror(stdout)) return status;
  fprintf(stderr, "hiptest: cannot write to standard output: %s\n", strerror(errno));
  return status == EXIT_AS_EXPECTED ? EXIT_WRONG_CALL : status;
}
