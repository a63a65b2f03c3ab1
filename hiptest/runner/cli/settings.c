#include "hiptest/runner/cli/settings.h"

#include <inttypes.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"

enum { FULL_EFFORT_FACTOR = 10 };

bool apply_options(const struct options *options, struct setup *setup,
                   struct expectations *expectations, struct text *error) {
  for (size_t i = 0; i < options->require.count; i++) {
    if (!setup_check_tag(setup, options->require.items[i], error)) return false;
  }
  if (options->emulator && !setup_use_emulator(setup, options->emulator, error)) return false;
  if (options->time_scale > 0) setup->time_scale = options->time_scale;
  setup->traces = options->trace;
  if (options->runtime && !setup_replace_runtime(setup, options->runtime, error)) return false;
  return expectations_load(expectations, &setup->expectations, error) &&
         expectations_load(expectations, &options->expectations, error);
}

static double timeout_for(const struct family *family, const struct options *options) {
  if (options->timeout > 0) return options->timeout;
  const double seconds = family_timeout(family);
  return options->effort == HT_EFFORT_FULL ? seconds * FULL_EFFORT_FACTOR : seconds;
}

struct job job_for(const struct target *target, const struct setup *setup,
                   const struct options *options) {
  return (struct job){
      .action = ACTION_RUN,
      .target = target,
      .seed = options->seed,
      .effort = options->effort,
      .timeout = timeout_for(target->family, options) * setup->time_scale,
      .fault = options->faults.count ? options->fault_names.bytes : NULL,
      .isolate = options->isolate,
      .rerun_alone = true,
  };
}

static void add_each(struct words *arguments, const char *name, const struct words *values) {
  for (size_t i = 0; i < values->count; i++) {
    words_adopt(arguments, format_string("--%s=%s", name, values->items[i]));
  }
}

void list_rerun_options(const struct options *options, uint64_t seed, struct words *arguments) {
  words_adopt(arguments, format_string("--seed=%" PRIu64, seed));
  if (options->effort != HT_EFFORT_DEFAULT) {
    words_adopt(arguments, format_string("--effort=%s", effort_name(options->effort)));
  }
  if (options->time_scale > 0) {
    words_adopt(arguments, format_string("--time-scale=%g", options->time_scale));
  }
  if (options->timeout > 0) words_adopt(arguments, format_string("--timeout=%g", options->timeout));
  if (options->runtime) words_adopt(arguments, format_string("--runtime=%s", options->runtime));
  if (options->emulator) words_adopt(arguments, format_string("--emulator=%s", options->emulator));
  add_each(arguments, "fault", &options->faults);
  add_each(arguments, "require", &options->require);
  add_each(arguments, "expectations", &options->expectations);
}

char *rerun_command(const struct options *options, const char *command, const char *pattern,
                    uint64_t seed) {
  SCOPED_WORDS arguments = {0};
  // A shell would take a=b/hiptest for an assignment.
  const char *program = options->program;
  const bool assigns = program[strcspn(program, "=/")] == '=';
  words_adopt(&arguments, format_string("%s%s", assigns ? "./" : "", program));
  words_add(&arguments, command);
  if (pattern) words_add(&arguments, pattern);
  list_rerun_options(options, seed, &arguments);
  SCOPED_TEXT line = {0};
  for (size_t i = 0; i < arguments.count; i++) text_add_argument(&line, arguments.items[i]);
  return copy_string(text_string(&line) + 1);
}
