#include "hiptest/runner/cli/options.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/nearest.h"
#include "hiptest/runner/supervisor/supervisor.h"

#define OPTION(option_name, option_kind, member, ...) \
  {.name = option_name,                               \
   .kind = option_kind,                               \
   .offset = offsetof(struct options, member),        \
   __VA_ARGS__}

enum { MAX_SECONDS = 7 * 24 * 3600, MAX_REPEATS = 1000000 };

static const struct option_spec specs[] = {
    OPTION("tags", OPTION_LIST, tags, "TAGS", "keep targets with any of a,b and none of -c,-d"),
    OPTION("calls", OPTION_LIST, calls, "FUNCTION", "keep targets that call it; * is a wildcard"),
    OPTION("axis", OPTION_LIST, axis_values, "NAME=VALUE", "keep targets with this value"),
    OPTION("shard", OPTION_SHARD, shard, "I/N", "keep the I-th of N equal parts, from 1/N to N/N"),
    OPTION("rerun-failed", OPTION_STRING, rerun_failed, "DIR",
           "keep what was not as expected in DIR, with its seeds"),
    OPTION("out", OPTION_STRING, out, "DIR", "write the results to this folder"),
    OPTION("jobs", OPTION_NUMBER, jobs, "N", "scenarios at once (default: one a GPU, else a core)",
           1, MAX_JOBS),
    OPTION("isolate", OPTION_SWITCH, isolate, NULL, "give each scenario a process of its own"),
    OPTION("shuffle", OPTION_SWITCH, shuffle, NULL, "run in an order drawn from the seed"),
    OPTION("fail-fast", OPTION_SWITCH, fail_fast, NULL, "stop at the first unexpected result"),
    OPTION("budget", OPTION_SECONDS, budget, "SECONDS",
           "run the most telling targets first, and stop in time"),
    OPTION("each-device", OPTION_SWITCH, each_device, NULL,
           "run every target on every visible device"),
    OPTION("quiet", OPTION_SWITCH, quiet, NULL, "print only the verdict, on one line"),
    OPTION("debug", OPTION_SWITCH, debug, NULL, "run one target in this process, with no deadline"),
    OPTION("bisect", OPTION_SWITCH, bisect, NULL, "exit as `git bisect run` expects"),
    OPTION("seed", OPTION_NUMBER, seed, "N", "the seed of the first run (default: 1)", 0, MAX_SEED),
    OPTION("repeat", OPTION_NUMBER, repeat, "N", "run N times, each with the next seed", 1,
           MAX_REPEATS),
    OPTION("effort", OPTION_EFFORT, effort, "EFFORT", "least, default or full"),
    OPTION("timeout", OPTION_SECONDS, timeout, "SECONDS", "the watchdog's limit for one scenario"),
    OPTION("time-scale", OPTION_FACTOR, time_scale, "N", "multiply every deadline and wait by N",
           .variable = "HIPTEST_TIME_SCALE"),
    OPTION("require", OPTION_LIST, require, "TAG", "turn this tag's skips into failures"),
    OPTION("expectations", OPTION_PATHS, expectations, "FILE", "add a file of known failures"),
    OPTION("write-expectations", OPTION_STRING, write_expectations, "FILE",
           "draft such a file from this run"),
    OPTION("fault", OPTION_LIST, faults, "NAME", "switch on this fault of the catalogue"),
    OPTION("trace", OPTION_SWITCH, trace, NULL, "print each HIP call, one scenario at a time"),
    OPTION("derived", OPTION_SWITCH, derived, NULL,
           "take the two faults of each function, on the CPU reference"),
    OPTION("runtime", OPTION_STRING, runtime, "FILE", "test this build of the runtime library"),
    OPTION("emulator", OPTION_STRING, emulator, "LIBRARY:CONFIG",
           "run on AMD's GPU emulator, rocjitsu", .variable = "HIPTEST_EMULATOR"),
    OPTION("list", OPTION_SWITCH, list, NULL, "print the catalogue, and run nothing"),
    OPTION("hosts", OPTION_STRING, hosts, "FILE", "the names of the hosts that must have results"),
    OPTION("prune", OPTION_STRING, prune, "DIR", "take out of the files what passed in this run"),
    OPTION("markdown", OPTION_SWITCH, markdown, NULL, "print Markdown, and not plain text"),
    OPTION("json", OPTION_SWITCH, json, NULL, "print JSON, and all else on standard error"),
    OPTION("detach", OPTION_SWITCH, detach, NULL, "serve in the background, unless a server is up"),
    OPTION("idle", OPTION_SECONDS, idle, "SECONDS", "exit after this long idle (default: 120)"),
    OPTION("stop", OPTION_SWITCH, stop, NULL, "let the server finish its work, and stop it"),
    OPTION("warm", OPTION_SWITCH, warm, NULL, "hand the scenario to `hiptest serve`"),
    OPTION("cold", OPTION_SWITCH, cold, NULL, "start a worker for this test alone"),
    OPTION("help", OPTION_SWITCH, help, NULL, "print this help"),
    OPTION("setup", OPTION_STRING, setup, "FILE", NULL),
    OPTION("label", OPTION_STRING, label, "LABEL", NULL),
    OPTION("family", OPTION_STRING, family, "LABEL", NULL),
    OPTION("library", OPTION_STRING, library, "FILE", NULL),
    OPTION("axes", OPTION_STRING, axes, "AXES", NULL),
    OPTION("needs", OPTION_STRING, needs, "TAGS", NULL),
    OPTION("attributes", OPTION_STRING, attributes, "PAIRS", NULL),
    OPTION("pool", OPTION_STRING, pool, "FILE", NULL),
};

const struct option_spec *find_option(const char *name) {
  for (size_t i = 0; i < COUNT_OF(specs); i++) {
    if (strcmp(specs[i].name, name) == 0) return &specs[i];
  }
  return NULL;
}

static const char *const effort_names[] = {
    [HT_EFFORT_DEFAULT] = "default", [HT_EFFORT_FULL] = "full", [HT_EFFORT_LEAST] = "least"};

const char *effort_name(ht_effort effort) {
  return effort_names[effort];
}

bool effort_parse(const char *name, ht_effort *effort) {
  for (size_t i = 0; i < COUNT_OF(effort_names); i++) {
    if (strcmp(effort_names[i], name) != 0) continue;
    *effort = (ht_effort)i;
    return true;
  }
  return false;
}

// Returns what follows the digits, or null.
static const char *read_number(const char *digits, uint64_t *number) {
  if (!isdigit((unsigned char)*digits)) return NULL;
  char *end;
  errno = 0;
  *number = strtoull(digits, &end, 10);
  return errno ? NULL : end;
}

static bool parse_number(const struct option_spec *spec, const char *value, uint64_t *number,
                         struct text *wanted) {
  const char *end = read_number(value, number);
  return (end && !*end && *number >= spec->least && *number <= spec->most) ||
         FAIL(wanted, "a whole number from %" PRIu64 " to %" PRIu64, spec->least, spec->most);
}

static bool read_real(const char *value, double *number) {
  char *end;
  *number = strtod(value, &end);
  return !*end;
}

static bool parse_seconds(const char *value, double *seconds, struct text *wanted) {
  return (read_real(value, seconds) && *seconds > 0 && *seconds <= MAX_SECONDS) ||
         FAIL(wanted, "a number of seconds above 0 and up to %d", MAX_SECONDS);
}

// Shorter deadlines than the usual ones would fail a sound runtime.
static bool parse_factor(const char *value, double *factor, struct text *wanted) {
  return (read_real(value, factor) && *factor >= 1 && *factor <= MAX_TIME_SCALE) ||
         FAIL(wanted, "a factor from 1 to %d", MAX_TIME_SCALE);
}

static bool parse_shard(const char *value, struct shard *shard, struct text *wanted) {
  const char *slash = read_number(value, &shard->number);
  const char *end = slash && *slash == '/' ? read_number(slash + 1, &shard->count) : NULL;
  return (end && !*end && shard->number >= 1 && shard->number <= shard->count &&
          shard->count <= UINT32_MAX) ||
         FAIL(wanted, "I/N, with I from 1 to N");
}

static bool store(void *member, const struct option_spec *spec, const char *value,
                  struct text *wanted) {
  switch (spec->kind) {
    case OPTION_SWITCH:
      *(bool *)member = true;
      return !value || FAIL(wanted, "no value");
    case OPTION_STRING:
      *(const char **)member = value;
      return *value || !spec->help || FAIL(wanted, "a path");
    case OPTION_PATHS:
      words_add(member, value);
      return true;
    case OPTION_LIST:
      words_split(member, value, ", ");
      return true;
    case OPTION_NUMBER:
      return parse_number(spec, value, member, wanted);
    case OPTION_SECONDS:
      return parse_seconds(value, member, wanted);
    case OPTION_FACTOR:
      return parse_factor(value, member, wanted);
    case OPTION_SHARD:
      return parse_shard(value, member, wanted);
    case OPTION_EFFORT:
      return effort_parse(value, member) || FAIL(wanted, "least, default or full");
  }
  return false;
}

static bool refuse_option(const char *option, const char *accepted, struct text *error) {
  SCOPED_WORDS candidates = {0};
  for (size_t i = 0; i < COUNT_OF(specs); i++) {
    if (!list_has(accepted, specs[i].name)) continue;
    words_adopt(&candidates, format_string("--%s", specs[i].name));
  }
  text_add(error, "unknown option '%s'", option);
  text_add_nearest(error, option, &candidates);
  return false;
}

// `source` is what the user wrote: the option, or a variable.
static bool give(struct options *options, const struct option_spec *spec, const char *source,
                 const char *value, struct text *error) {
  words_add(&options->given, spec->name);
  SCOPED_TEXT wanted = {0};
  return store((char *)options + spec->offset, spec, value, &wanted) ||
         FAIL(error, "%s takes %s, not '%s'", source, text_string(&wanted), or_empty(value));
}

static bool read_variables(struct options *options, const char *accepted, struct text *error) {
  for (const struct option_spec *spec = specs; spec < specs + COUNT_OF(specs); spec++) {
    const char *value = spec->variable ? or_empty(getenv(spec->variable)) : "";
    const bool applies =
        *value && list_has(accepted, spec->name) && !words_contain(&options->given, spec->name);
    if (applies && !give(options, spec, spec->variable, value, error)) return false;
  }
  return true;
}

// Moves `*cursor` past the value, if that is a separate argument.
static bool parse_option(struct options *options, const char *accepted, char *const **cursor,
                         struct text *error) {
  const char *argument = strcmp(**cursor, "-h") == 0 ? "--help" : **cursor;
  const size_t length = strcspn(argument, "=");
  SCOPED_TEXT option = {0};
  text_add_bytes(&option, argument, length);
  const char *name = text_string(&option);
  const struct option_spec *spec = starts_with(name, "--") ? find_option(name + 2) : NULL;
  if (!spec || !list_has(accepted, spec->name)) return refuse_option(name, accepted, error);

  const char *value = argument[length] ? argument + length + 1 : NULL;
  if (!value && spec->kind != OPTION_SWITCH) {
    value = *++*cursor;
    if (!value || starts_with(value, "--")) {
      return FAIL(error, "%s needs a value: %s %s", name, name, spec->value_name);
    }
  }
  return give(options, spec, name, value, error);
}

bool options_parse(struct options *options, const char *accepted, char *const *arguments,
                   struct text *error) {
  options->seed = 1;
  options->repeat = 1;
  options->shard = (struct shard){1, 1};
  bool only_operands = false;
  for (; *arguments; arguments++) {
    if (only_operands || **arguments != '-') {
      words_add(&options->operands, *arguments);
    } else if (strcmp(*arguments, "--") == 0) {
      only_operands = true;
    } else if (!parse_option(options, accepted, &arguments, error)) {
      return false;
    }
  }
  text_add_words(&options->fault_names, &options->faults, ",");
  if (options->trace) options->jobs = 1;
  return read_variables(options, accepted, error);
}

bool options_select_everything(const struct options *options) {
  return !options->operands.count && !options->tags.count && !options->calls.count &&
         !options->axis_values.count;
}

void print_options(const char *accepted) {
  for (size_t i = 0; i < COUNT_OF(specs); i++) {
    const struct option_spec *spec = &specs[i];
    if (!spec->help || !list_has(accepted, spec->name)) continue;
    SCOPED_TEXT usage = {0};
    text_add(&usage, "--%s %s", spec->name, or_empty(spec->value_name));
    printf("  %-26s %s\n", text_string(&usage), spec->help);
    if (spec->variable) printf("  %-26s (or set %s)\n", "", spec->variable);
  }
}

void options_free(struct options *options) {
  words_free(&options->operands);
  words_free(&options->given);
  words_free(&options->tags);
  words_free(&options->calls);
  words_free(&options->axis_values);
  words_free(&options->require);
  words_free(&options->expectations);
  words_free(&options->faults);
  text_free(&options->fault_names);
}
