#include "hiptest/runner/testbed/testbed.h"

#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/results/environment.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/suite/host_rtc.h"
#include "hiptest/runner/supervisor/catalogue.h"

static bool read_earlier(struct testbed *testbed, const char *path, struct text *error) {
  if (!read_results_file(&testbed->earlier, path, error)) return false;
  for (size_t i = 0; i < testbed->earlier.count; i++) {
    // Of a target's results on several devices, one that went wrong counts.
    const char *label = testbed->earlier.results[i].label;
    const struct result *other = testbed_earlier_result(testbed, label);
    if (!other || status_is_expected(other->status))
      index_set(&testbed->earlier_by_label, label, i);
  }
  return true;
}

// Without the earlier run's runtime or fault, a rerun would pass and look like a fix.
static bool take_over_earlier_run(struct testbed *testbed, struct text *error) {
  struct options *options = testbed->options;
  if (!read_earlier(testbed, options->rerun_failed, error)) return false;
  SCOPED_TEXT cause = {0};
  return inherit_options(options, testbed->earlier.environment, &cause) ||
         FAIL(error, "%s: %s", options->rerun_failed, text_string(&cause));
}

bool testbed_open(struct testbed *testbed, struct text *error) {
  struct setup *setup = &testbed->manifest.setup;
  if (!manifest_load(&testbed->manifest, error) ||
      (testbed->options->rerun_failed && !take_over_earlier_run(testbed, error)) ||
      !apply_options(testbed->options, setup, &testbed->expectations, error)) {
    return false;
  }
  words_add_all(&testbed->notes, &testbed->expectations.notes);
  setup_prefer_host_rtc(setup);
  catch_interrupts();
  testbed->pool = pool_open(&testbed->supervisor, setup, NULL, (int)testbed->options->jobs);
  return true;
}

void testbed_recall(struct testbed *testbed) {
  const struct options *options = testbed->options;
  SCOPED_TEXT ignored = {0};
  if (options->out && !options->rerun_failed) read_earlier(testbed, options->out, &ignored);
}

const struct result *testbed_earlier_result(const struct testbed *testbed, const char *label) {
  size_t position;
  const bool found = index_find(&testbed->earlier_by_label, label, &position);
  return found ? &testbed->earlier.results[position] : NULL;
}

uint64_t testbed_first_seed(const struct testbed *testbed, const struct target *target) {
  const struct options *options = testbed->options;
  const struct result *earlier = testbed_earlier_result(testbed, target->label);
  const bool reproduce = options->rerun_failed && !words_contain(&options->given, "seed");
  return reproduce && earlier && earlier->seed <= MAX_SEED ? earlier->seed : options->seed;
}

static bool failed_earlier(const struct target *target, const void *testbed) {
  const struct result *result = testbed_earlier_result(testbed, target->label);
  return result && (!status_is_expected(result->status) || result_lacks_gates(result));
}

static bool select_failed(struct testbed *testbed, struct text *error) {
  const struct options *options = testbed->options;
  selection_keep(&testbed->selection, failed_earlier, testbed);
  return testbed->selection.count ||
         FAIL(error, "nothing to rerun: no selected target failed in %s", options->rerun_failed);
}

static bool select_callers(struct testbed *testbed, struct text *error) {
  return guide_load(&testbed->guide, &testbed->manifest, error) &&
         select_calls(&testbed->selection, &testbed->guide, &testbed->options->calls, error);
}

static bool is_harmless(const struct target *target, const void *unused) {
  (void)unused;
  return !target_has_tag(target, "disruptive");
}

// Other jobs may be about to start on a node that is checked.
static bool select_for_budget(struct selection *selection, struct text *error) {
  selection_keep(selection, is_harmless, NULL);
  return selection->count || FAIL(error, "--budget runs no disruptive target");
}

bool testbed_select(struct testbed *testbed, struct text *error) {
  const struct options *options = testbed->options;
  struct selection *selection = &testbed->selection;
  return select_patterns(selection, &testbed->manifest.scenarios, &options->operands, error) &&
         select_tags(selection, &testbed->manifest.setup, &options->tags, error) &&
         select_axes(selection, &options->axis_values, error) &&
         (!options->calls.count || select_callers(testbed, error)) &&
         (!options->budget || select_for_budget(selection, error)) &&
         select_undisruptive(selection, &options->operands, &options->tags, error) &&
         (!options->rerun_failed || select_failed(testbed, error)) &&
         select_shard(selection, options->shard.number, options->shard.count, error);
}

void testbed_probe_rtc(struct testbed *testbed) {
  struct setup *setup = &testbed->manifest.setup;
  if (!setup->rtc.count) return;
  SCOPED_ATTEMPT attempt = {0};
  pool_run(testbed->pool, &(struct job){.action = ACTION_PROBE_RTC}, &attempt);
  note_rtc_version(setup, &attempt);
  if (setup->rtc_version || !setup_is_reference(setup)) return;
  words_add(&testbed->notes,
            "no hiprtc told its version, and the CPU reference has none of its own. Set ROCM_PATH "
            "to a ROCm, or leave out what needs it with --tags -hiprtc,-device-count-0.");
}

bool testbed_probe_devices(struct testbed *testbed, struct text *error) {
  const struct probe *probe = pool_probe(testbed->pool, error);
  if (!probe) return false;
  testbed->probe = *probe;
  platform_of_host(&testbed->host, &probe->environment, probe_is_emulated(probe));
  if (*probe->lacking) words_adopt(&testbed->notes, format_string(LACKING_ADVICE, probe->lacking));
  explain_mismatches(&testbed->manifest.setup, &testbed->host, &testbed->notes);
  return true;
}

bool testbed_probe(struct testbed *testbed, struct text *error) {
  if (testbed->has_derived_faults && !check_derived_faults_are_safe(testbed->pool, error))
    return false;
  bool needs_device = false, needs_rtc = false;
  for (size_t i = 0; i < testbed->selection.count; i++) {
    const struct target *target = testbed->selection.targets[i];
    if (target->incompatible) continue;
    needs_device |= target_device_count(target) > 0;
    needs_rtc |= target_uses_rtc(target);
  }
  if (needs_rtc) testbed_probe_rtc(testbed);
  return !needs_device || testbed_probe_devices(testbed, error);
}

const struct expectation *testbed_expectation(const struct testbed *testbed,
                                              const struct target *target) {
  return expectations_find(&testbed->expectations, &testbed->manifest.setup, &testbed->host,
                           target);
}

json_t *testbed_environment_json(const struct testbed *testbed) {
  return environment_json(&testbed->manifest.setup, &testbed->probe, testbed->options);
}

void testbed_free(struct testbed *testbed) {
  supervisor_free(&testbed->supervisor);
  words_free(&testbed->notes);
  platform_free(&testbed->host);
  index_free(&testbed->earlier_by_label);
  report_free(&testbed->earlier);
  selection_free(&testbed->selection);
  guide_free(&testbed->guide);
  expectations_free(&testbed->expectations);
  manifest_free(&testbed->manifest);
}
