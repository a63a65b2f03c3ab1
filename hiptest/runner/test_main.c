// The main of every scenario's cc_test: one target, as one googletest case.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/common/shim/shim.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/results/environment.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/results/skips.h"
#include "hiptest/runner/results/verdict.h"
#include "hiptest/runner/suite/declaration.h"
#include "hiptest/runner/warm/client.h"
#include "hiptest/runner/warm/hang_notice.h"
#include "hiptest/runner/warm/identity.h"
#include "hiptest/runner/warm/origin.h"

#define BUILD_OPTIONS "setup,label,family,library,axes,needs,attributes,tags,pool"
#define USER_OPTIONS \
  "seed,repeat,effort,timeout,time-scale,require,expectations,runtime,trace,warm,cold,help"

enum { MAX_SETUP_MEBIBYTES = 1 };

struct test {
  struct options options;
  struct setup setup;
  struct expectations expectations;
  struct family family;
  struct target target;
  struct declaration declaration;  // Empty unless the test runs remotely.

  bool warm;
  struct warm_setup warm_setup;
  struct words notes;
  struct supervisor supervisor;
  struct pool *pool;   // Null until this process runs something by itself.
  struct probe probe;  // Zeroed unless a device was opened, here or by the server.
  struct platform host;
  struct result worst;  // Of googletest's repeats.
};

static struct pool *own_pool(struct test *test) {
  if (!test->pool) test->pool = pool_open(&test->supervisor, &test->setup, NULL, 1);
  return test->pool;
}

static void fall_back_to_cold(struct test *test, const struct text *cause) {
  test->warm = false;
  words_adopt(&test->notes, format_string("%s; the test runs by itself", text_string(cause)));
}

static bool execute_warm(struct test *test, const struct job *job, struct attempt *attempt) {
  SCOPED_REPLY reply = {0};
  SCOPED_TEXT cause = {0};
  if (!ask_server(&test->warm_setup, &test->setup, job, &reply, &cause)) {
    fall_back_to_cold(test, &cause);
    return false;
  }
  attempt_move(attempt, &reply.attempt);
  test->probe = reply.probe;
  return true;
}

// Only the first test waits for a runtime that hangs as it starts. On a remote worker nobody could
// take its notice down.
static void execute_cold(struct test *test, struct job *job, struct attempt *attempt) {
  const bool shares_hangs = job_uses_runtime(job) && !test->options.pool;
  if (shares_hangs && hang_notice_read(&test->setup, &attempt->message)) {
    attempt->status = STATUS_NOT_RUN;
    attempt->device = -1;
    return;
  }
  pool_run(own_pool(test), job, attempt);
  const struct probe *probe = pool_known_probe(test->pool);
  test->probe = probe ? *probe : (struct probe){0};
  const char *hang = pool_start_hang(test->pool);
  if (shares_hangs && hang) hang_notice_post(&test->setup, hang);
}

static void execute(struct test *test, struct job *job, struct attempt *attempt) {
  if (!test->warm || !execute_warm(test, job, attempt)) execute_cold(test, job, attempt);
  platform_free(&test->host);
  const ht_environment *environment = &test->probe.environment;
  if (environment->device_count)
    platform_of_host(&test->host, environment, probe_is_emulated(&test->probe));
}

// Bazel's own limit would end the test without naming the last call. Warm, a hang is tried twice.
// Leaves in `remark` what a time-out then has to say.
static void fit_timeout(struct job *job, bool may_rerun, struct text *remark) {
  const double bazel_limit = strtod(or_empty(getenv("TEST_TIMEOUT")), NULL);
  const double share = may_rerun ? 0.45 : 0.9;
  if (bazel_limit <= 0 || bazel_limit * share >= job->timeout) return;
  text_add(remark,
           "Bazel's limit of %g s cut the scenario's limit of %g s short. "
           "For all of it, pass --test_timeout=%.0f.",
           bazel_limit, job->timeout, job->timeout / share + 1);
  job->timeout = bazel_limit * share;
}

// A test has no manifest in which to find the premise of gates, and the scenario of its name.
static bool is_blocking_excused(const struct test *test) {
  static const char *const packages[] = {"//hiptest/memory", "//hiptest/common/self_test"};
  bool excused = false;
  for (size_t i = 0; i < COUNT_OF(packages); i++) {
    SCOPED(family_free)
    struct family family = {.label = format_string("%s:launch_returns_at_once", packages[i])};
    SCOPED(target_free)
    struct target target = {.family = &family,
                            .label = format_string("%s_default", family.label),
                            .needs = copy_string("device-count-1")};
    excused |= expectation_allows_fail(
        expectations_find(&test->expectations, &test->setup, &test->host, &target));
  }
  return excused;
}

static void judge(struct test *test, struct result *result) {
  const struct options *options = &test->options;
  if (test->setup.rtc.count && target_uses_rtc(&test->target)) {
    SCOPED_ATTEMPT rtc = {0};
    execute(test, &(struct job){.action = ACTION_PROBE_RTC}, &rtc);
    note_rtc_version(&test->setup, &rtc);
  }
  if (expectations_need_host(&test->expectations, &test->setup, &test->target)) {
    SCOPED_ATTEMPT ignored = {0};  // If this fails, so does the scenario, with the same message.
    execute(test, &(struct job){.action = ACTION_PROBE}, &ignored);
  }
  const struct expectation *expectation =
      expectations_find(&test->expectations, &test->setup, &test->host, &test->target);
  if (!result_begin(result, &test->target, expectation, options->seed)) return;
  struct job job = job_for(&test->target, &test->setup, options);
  job.should_fail = expectation_allows_fail(expectation);
  SCOPED_TEXT cut_short = {0};
  fit_timeout(&job, test->warm || options->repeat > 1, &cut_short);
  job.isolate = options->repeat == 1;  // Then the device stays claimed until the process has gone.
  for (uint64_t repeat = 0; repeat < options->repeat; repeat++, job.seed++) {
    SCOPED_ATTEMPT attempt = {0};
    execute(test, &job, &attempt);
    if (attempt.status == STATUS_TIMEOUT && cut_short.length) {
      text_add(&attempt.message, "\n%s", cut_short.bytes);
    }
    if (!result_record(result, &job, &attempt, &options->require)) break;
  }
  result->emulated = test->host.emulated;
  result->blocking_excused = result->without_gates && is_blocking_excused(test);
  result_conclude(result, expectation);
}

// The last of --warm and --cold counts.
static bool wants_warm(const struct options *options, bool by_default) {
  bool warm = by_default;
  for (size_t i = 0; i < options->given.count; i++) {
    const char *name = options->given.items[i];
    if (list_has("warm,cold", name)) warm = strcmp(name, "warm") == 0;
  }
  return warm;
}

static void add_rerun_command(struct text *text, const struct test *test, uint64_t seed) {
  SCOPED_WORDS arguments = {0};
  list_rerun_options(&test->options, seed, &arguments);
  // Where hiptest is a dependency, its files lie outside the workspace, and so does its wrapper.
  const bool is_dependency = starts_with(test->options.setup, "../");
  if (test->setup.emulator.library) {
    char *setting = emulator_setting(&test->setup.emulator);
    text_add(text, "env");
    SCOPED_TEXT variable = {0};
    text_add(&variable, "HIPTEST_EMULATOR=%s", setting);
    text_add_argument(text, variable.bytes);
    text_add(text, " ");
    free(setting);
  }
  text_add(text, "%sbazel test --config=%s%s", is_dependency ? "" : "tools/", test->setup.backend,
           test->options.pool ? " --config=remote" : "");
  if (!wants_warm(&test->options, true)) text_add(text, " --config=cold");
  text_add_argument(text, test->target.label);
  for (size_t i = 0; i < arguments.count; i++) {
    SCOPED_TEXT argument = {0};
    text_add(&argument, "--test_arg=%s", arguments.items[i]);
    text_add_argument(text, argument.bytes);
  }
}

static void fail_case(const struct test *test, const struct result *result) {
  SCOPED_TEXT text = {0};
  text_add(&text, "%s %s\n", status_name(result->status), result->label);
  text_add_failure(&text, result);
  if (result->call) text_add(&text, "\nIt points to %s.", result->call);
  SCOPED_WORDS notes = {0};
  explain_mismatches(&test->setup, &test->host, &notes);
  for (size_t i = 0; i < notes.count; i++) text_add(&text, "\nNote: %s", notes.items[i]);
  text_add(&text, "\nRerun: %s", result->rerun);
  ht_shim_fail(test->target.label, -1, text.bytes);
}

static void record_properties(const struct test *test, const struct result *result) {
  ht_shim_property("backend", test->setup.backend);
  if (result->emulated) ht_shim_property("emulated", "true");
  ht_shim_property("verdict", status_name(result->status));
  ht_shim_property("warm", test->warm ? "true" : "false");

  // For `hiptest report` and `hiptest compare`.
  SCOPED_TEXT record = {0};
  text_add_json(&record, json_pack("{si so s[o]}", "schema", 1, "environment",
                                   environment_json(&test->setup, &test->probe, &test->options),
                                   "results", result_json(result)));
  ht_shim_property("hiptest_results", record.bytes);
}

static void finish_own_workers(struct test *test) {
  supervisor_finish(&test->supervisor);
  test->pool = NULL;
  const struct words *incidents = &test->supervisor.incidents;
  for (size_t i = 0; i < incidents->count; i++) {
    ht_shim_fail(test->target.label, -1, incidents->items[i]);
  }
  words_free(&test->supervisor.incidents);
}

// It comes after the scenario, whose worker has probed the runtime anyway. No known failure excuses
// it.
static void check_declaration(const struct test *test, struct result *result) {
  const ht_environment *found = &test->probe.environment;
  struct text error = {0};
  if (!found->device_count ||
      declaration_check(&test->declaration, test->setup.backend, found, &error)) {
    return;
  }
  result->status = STATUS_FAIL;
  free(result->message);
  result->message = text_take(&error);
}

static void run_case(void *context) {
  struct test *test = context;
  struct result result;
  judge(test, &result);
  check_declaration(test, &result);
  print_indented(stdout, 0, or_empty(result.output));
  print_figures(&result);
  if (result.figure_count && setup_is_reference(&test->setup))
    puts("    These are the CPU reference's figures, and no GPU's.");
  if (!status_is_expected(result.status)) {
    struct text command = {0};
    add_rerun_command(&command, test, result.seed);
    result.rerun = text_take(&command);
  }
  record_properties(test, &result);
  if (!status_is_expected(result.status)) {
    fail_case(test, &result);
  } else if (result.status != STATUS_PASS) {
    ht_shim_skip(or_empty(result.message));
  } else {
    print_indented(stdout, 0, or_empty(result.message));
  }
  finish_own_workers(test);
  const bool worse = !test->worst.label || status_is_expected(test->worst.status);
  result_free(worse ? &test->worst : &result);
  if (worse) test->worst = result;
}

// A sanitizer, or a program that the test runs under, has to see the worker from start to end.
static void read_warm_setup(struct test *test, const json_t *document) {
  const char *server = member_string(document, "server");
  const char *machine =
      test->options.pool ? test->options.pool : member_string(document, "machine");
  test->warm_setup = (struct warm_setup){.server = server ? absolute_path(server) : NULL,
                                         .machine = machine ? hash_content(machine) : 0,
                                         .is_remote = test->options.pool != NULL};
  const bool is_bazel_run = getenv("BUILD_WORKSPACE_DIRECTORY");  // One test needs no server.
  const bool by_default = json_is_true(json_object_get(document, "warm")) && !is_bazel_run;
  test->warm = !test->options.trace && wants_warm(&test->options, by_default) &&
               !json_is_true(json_object_get(document, "sanitized")) &&
               !is_run_under_another_program();
}

static bool read_setup(struct test *test, struct text *error) {
  const char *path = test->options.setup;
  if (access(path, F_OK) != 0) {
    return FAIL(error,
                "%s is not here. A test starts in the root of its runfiles, as under "
                "`tools/bazel test` or `tools/bazel run`.",
                path);
  }
  SCOPED_JSON *document = read_json_document(path, MAX_SETUP_MEBIBYTES, error);
  if (!document) return false;
  read_warm_setup(test, document);
  char *here = absolute_path("");
  SCOPED_TEXT cause = {0};
  const char *emulator = member_string(document, "emulator");
  const bool valid = setup_from_json(&test->setup, document, here, &cause) &&
                     (!emulator || setup_use_emulator(&test->setup, emulator, &cause));
  free(here);
  // A skip's reason names its file, and the summary can count only reasons that read the same.
  words_free(&test->setup.expectations);
  return (valid &&
          read_words_member(document, "expectations", &test->setup.expectations, &cause)) ||
         FAIL(error, "%s: %s", path, text_string(&cause));
}

static bool describe_target(struct test *test, struct text *error) {
  const struct options *options = &test->options;
  if (!options->setup || !options->label || !options->family || !options->library ||
      !options->needs) {
    return FAIL(error,
                "the build passes --setup, --label, --family, --library and --needs, so start this "
                "test with `tools/bazel test` or `tools/bazel run`");
  }
  if (options->operands.count) {
    return FAIL(error, "a test takes only options, not '%s'", options->operands.items[0]);
  }
  struct text tags = {0};
  text_add_words(&tags, &options->tags, ",");
  test->family = (struct family){.label = copy_string(options->family),
                                 .library = absolute_path(options->library),
                                 .attributes = copy_string(options->attributes)};
  test->target = (struct target){.family = &test->family,
                                 .label = copy_string(options->label),
                                 .axes = copy_string(options->axes),
                                 .needs = copy_string(options->needs),
                                 .tags = text_take(&tags)};
  return target_validate(&test->target, error);
}

static bool prepare(struct test *test, struct text *error) {
  if (!describe_target(test, error) || !read_setup(test, error) ||
      !apply_options(&test->options, &test->setup, &test->expectations, error)) {
    return false;
  }
  const char *pool = test->options.pool;
  if (pool && !declaration_read(&test->declaration, pool, error)) return false;
  SCOPED_TEXT cause = {0};
  if (test->warm && !share_files(&test->warm_setup, &test->setup, &test->family, &cause)) {
    fall_back_to_cold(test, &cause);
  }
  return true;
}

static void test_free(struct test *test) {
  supervisor_free(&test->supervisor);
  free(test->warm_setup.server);
  words_free(&test->notes);
  result_free(&test->worst);
  platform_free(&test->host);
  declaration_free(&test->declaration);
  target_free(&test->target);
  family_free(&test->family);
  expectations_free(&test->expectations);
  setup_free(&test->setup);
  options_free(&test->options);
}

// tools/bazel gathers these from the end of every test's log.
static void print_last_lines(const struct test *test) {
  const size_t count = test->worst.label != NULL;
  const struct tally tally = tally_results(&test->worst, count);
  print_remarks("Note", &test->expectations.notes);
  print_remarks("Note", &test->notes);
  print_skips(&test->worst, count);
  if ((tally.telling || tally.blanket) && test->worst.device < 0) puts("This used no device.");
  if (test->worst.without_gates) {
    printf("Launches block, so this went without gates%s.\n",
           test->worst.blocking_excused ? ", which a known failure excuses" : "");
  }
  if (tally.blanket) puts("Only a blanket entry excuses this.");
  SCOPED_JSON *environment = environment_json(&test->setup, &test->probe, &test->options);
  print_counts(environment, &tally);
}

int main(int count, char **arguments) {
  ht_shim_init(&count, arguments);
  SCOPED(test_free) struct test test = {0};
  SCOPED_TEXT error = {0};
  const bool parsed =
      options_parse(&test.options, BUILD_OPTIONS "," USER_OPTIONS, arguments + 1, &error);
  if (parsed && test.options.help) {
    puts("\nhiptest's options, for --test_arg:");
    print_options(USER_OPTIONS);
    return EXIT_AS_EXPECTED;
  }
  if (!parsed || !prepare(&test, &error)) {
    complain(text_string(&error));
    return EXIT_WRONG_CALL;
  }
  ht_shim_register(label_name(test.family.label), label_name(test.target.label), test.target.label,
                   0, run_case, &test);
  const int status = ht_shim_run();
  print_last_lines(&test);
  return status;
}
