#include "hiptest/runner/matrix/derived.h"

#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/matrix/survey.h"

// A function that is dropped often makes a scenario hang, which is no catch however long it lasts.
enum { SPARE_SECONDS = 5, SLOWDOWN = 10 };

// Where the function refuses no call, each call that a fault drops would have succeeded. Returns
// whether any target that passes calls it.
static bool choose_targets(struct trial *trial, const struct survey *survey) {
  const struct fault *fault = trial->fault;
  trial->targets.targets = allocate(survey->count, sizeof(const struct target *));
  bool is_called = false;
  double longest = 0;
  for (size_t i = 0; i < survey->count; i++) {
    const struct attempt *seen = &survey->sightings[i].attempt;
    if (seen->status != STATUS_PASS || !list_has(text_string(&seen->calls), fault->function)) {
      continue;
    }
    is_called = true;
    const bool refuses = list_has(text_string(&seen->refusals), fault->function);
    if (refuses != (fault->kind == HT_FAULT_NEVER_REFUSES)) continue;
    trial->targets.targets[trial->targets.count++] = survey->sightings[i].job.target;
    if (seen->seconds > longest) longest = seen->seconds;
  }
  trial->timeout = SPARE_SECONDS * trial->testbed->manifest.setup.time_scale + SLOWDOWN * longest;
  return is_called;
}

static void conclude(struct trial *trial, enum finding finding, const char *detail) {
  trial->done = true;
  trial->finding = finding;
  text_add(&trial->detail, "%s", detail);
}

static void plan_trial(struct matrix *matrix, struct trial *trial, const struct survey *survey) {
  const struct fault *fault = trial->fault;
  const bool wants_refusal = fault->kind == HT_FAULT_NEVER_REFUSES;
  if (!choose_targets(trial, survey)) {
    conclude(trial, FINDING_UNTRIED, "no target calls the function here");
  } else if (*fault->exemption) {
    conclude(trial, wants_refusal ? FINDING_NO_REFUSAL : FINDING_HINT, fault->exemption);
    if (!wants_refusal || !trial->targets.count) return;
    words_adopt(&matrix->problems,
                format_string("the list says that %s has no refusal, and it refuses a call of %s",
                              fault->function, trial->targets.targets[0]->label));
  } else if (!trial->targets.count) {
    conclude(trial, FINDING_SURVIVED,
             wants_refusal ? "no target makes the function refuse a call"
                           : "only tests of its refusals call the function");
  }
}

void plan_derived_trials(struct matrix *matrix, struct testbed *testbed,
                         const struct catalogue *catalogue) {
  SCOPED_SURVEY survey = {0};
  survey_take(&survey, testbed, &matrix->problems);
  for (size_t i = 0; i < catalogue->count && !was_interrupted(); i++) {
    const struct fault *fault = &catalogue->faults[i];
    if (!fault_is_derived(fault) || !fault_is_wanted(testbed->options, fault->name)) continue;
    plan_trial(matrix, matrix_add_trial(matrix, testbed, fault), &survey);
  }
}
