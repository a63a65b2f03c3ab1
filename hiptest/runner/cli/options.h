// One table of options serves every command, the cc_tests' main, the help and the completion.
#ifndef HIPTEST_RUNNER_CLI_OPTIONS_H_
#define HIPTEST_RUNNER_CLI_OPTIONS_H_

#include <stdint.h>

#include "hiptest/common/execution.h"
#include "hiptest/runner/base/words.h"

#define SCOPED_OPTIONS SCOPED(options_free) struct options

enum {
  EXIT_AS_EXPECTED = 0,
  EXIT_NOT_AS_EXPECTED = 1,
  EXIT_WRONG_CALL = 2,
  EXIT_NOTHING_CHECKED = 4,
  EXIT_BISECT_SKIP = 125,  // These two are for `git bisect run`.
  EXIT_BISECT_ABORT = 128,
};

static inline int exit_status(bool is_green, bool checked_something) {
  if (!is_green) return EXIT_NOT_AS_EXPECTED;
  return checked_something ? EXIT_AS_EXPECTED : EXIT_NOTHING_CHECKED;
}

enum { MAX_TIME_SCALE = 10000 };

#define MAX_SEED (UINT64_C(1) << 52)  // Any JSON reader can hold it, with the repeats added.

// Strings point into the arguments, and are null when absent.
struct options {
  const char *program;
  struct words operands;
  struct words given;  // The names of the options that were there.

  struct words tags, calls, axis_values, require, expectations, faults;
  struct text fault_names;  // `faults`, separated by ','.
  const char *out, *rerun_failed, *write_expectations, *runtime, *emulator;
  const char *hosts, *prune;
  uint64_t seed, repeat, jobs;
  struct shard {
    uint64_t number, count;
  } shard;
  double timeout, idle, budget;
  double time_scale;  // 0 unless something asks for one.
  ht_effort effort;
  bool shuffle, isolate, fail_fast, derived, list, markdown, json, detach, stop, warm, cold, help;
  bool trace, debug, bisect, each_device, quiet;

  // What the build tells a cc_test.
  const char *setup, *label, *family, *library, *axes, *needs, *attributes, *pool;
};

enum option_kind {
  OPTION_SWITCH,
  OPTION_STRING,
  OPTION_PATHS,  // May be given several times.
  OPTION_LIST,   // The same, and commas separate values too.
  OPTION_NUMBER,
  OPTION_SECONDS,
  OPTION_FACTOR,
  OPTION_SHARD,
  OPTION_EFFORT,
};

struct option_spec {
  const char *name;
  enum option_kind kind;
  size_t offset;
  const char *value_name;
  const char *help;
  uint64_t least, most;
  const char *variable;  // Of the environment, which stands in for the option. May be null.
};

const char *effort_name(ht_effort effort);
bool effort_parse(const char *name, ht_effort *effort);

// Null for an unknown name.
const struct option_spec *find_option(const char *name);
// `accepted` lists option names, as in "tags,out". `arguments` ends with a null. Free the options
// after a failure too.
bool options_parse(struct options *options, const char *accepted, char *const *arguments,
                   struct text *error);
// Whether neither a pattern nor a filter narrows the targets. A shard is a part of the whole.
bool options_select_everything(const struct options *options);
void print_options(const char *accepted);
void options_free(struct options *options);

#endif  // HIPTEST_RUNNER_CLI_OPTIONS_H_
