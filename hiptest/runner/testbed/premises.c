#include "hiptest/runner/testbed/premises.h"

#include <stdio.h>
#include <string.h>

#include "hiptest/runner/cli/settings.h"

static const struct target *scenario_named_like(const struct testbed *testbed,
                                                const struct target *premise) {
  const struct suite *suite = &testbed->manifest.scenarios;
  for (size_t i = 0; i < suite->target_count; i++) {
    if (strcmp(label_name(suite->targets[i].label), label_name(premise->label)) == 0)
      return &suite->targets[i];
  }
  return NULL;
}

static bool is_selected(const struct selection *selection, const struct target *target) {
  for (size_t i = 0; i < selection->count; i++) {
    if (selection->targets[i] == target) return true;
  }
  return false;
}

static void try_premise(struct testbed *testbed, const struct target *premise) {
  struct job job = job_for(premise, &testbed->manifest.setup, testbed->options);
  job.fault = NULL;
  job.rerun_alone = false;
  SCOPED_ATTEMPT attempt = {0};
  pool_run(testbed->pool, &job, &attempt);

  // Whatever else goes wrong here also goes wrong in the targets that it concerns.
  if (attempt.status != STATUS_FAIL || !attempt.check_failed) return;
  const char *message = text_string(&attempt.message), *after_site = strstr(message, ": ");
  if (after_site) message = after_site + 2;
  if (!testbed->options->quiet) printf("Warning: %s\n", message);
  const struct target *scenario = scenario_named_like(testbed, premise);
  const struct expectation *listed = scenario ? testbed_expectation(testbed, scenario) : NULL;
  if (expectation_allows_fail(listed) ||
      expectation_allows_fail(testbed_expectation(testbed, premise))) {
    testbed->premise_is_excused = true;
    return;
  }
  const bool scenario_runs =
      is_selected(&testbed->selection, scenario) && !(listed && listed->status == STATUS_SKIP);
  if (!scenario_runs) words_add(&testbed->supervisor.incidents, message);
}

void testbed_try_premises(struct testbed *testbed) {
  if (!testbed->probe.environment.device_count) return;
  const struct suite *self_tests = &testbed->manifest.self_tests;
  for (size_t i = 0; i < self_tests->target_count; i++) {
    const struct target *target = &self_tests->targets[i];
    if (target_is_premise(target)) try_premise(testbed, target);
  }
}
