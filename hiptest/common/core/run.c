#include "hiptest/common/core/run.h"

#include <string.h>

#include "hiptest/common/api/ledger.h"
#include "hiptest/common/api/routing.h"
#include "hiptest/common/check.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/failure.h"
#include "hiptest/common/journal/journal.h"
#include "hiptest/common/noise.h"
#include "hiptest/common/reproduce/search.h"

typedef struct {
  void (*body)(ht_test *t);
  bool has_devices;
} plan;

static uint64_t mix_text(uint64_t seed, const char *text) {
  for (; text && *text; text++) seed = ht_noise(seed, (unsigned char)*text);
  return seed;
}

static void clear(ht_outcome *outcome) {
  memset(outcome, 0, sizeof *outcome);
  outcome->reusable = true;
}

static void run_body(ht_test *t, void *argument) {
  const plan *scenario = argument;
  ht_parse_axes(t);
  if (scenario->has_devices) {
    if (!ht_device_harness.prepare) HT_CANNOT_RUN("the device harness is not loaded");
    ht_device_harness.prepare(t);
  }
  if (ht_armed_fault.before) ht_armed_fault.before();
  scenario->body(t);
}

static void fail(ht_test *t, const char *message) {
  ht_conclude(t, HT_VERDICT_FAIL, false, message);
}

// A scenario that came to its end must also have earned its pass.
static void judge_pass(ht_test *t) {
  if (t->checks == 0) fail(t, "the scenario made no check");
  if (t->is_strict && t->checks == t->successes) {
    fail(t, "the scenario checked only that calls succeeded, and no effect or refusal");
  }
  for (size_t i = 0; i < t->axis_count; i++) {
    const ht_axis_value *axis = &t->axes[i];
    char message[HT_LABEL_SIZE] = "";
    if (!axis->was_read) {
      ht_append(message, sizeof message, "the scenario never read the axis \"%s\"", axis->name);
    } else if (t->is_strict && !axis->was_recognized) {
      ht_append(message, sizeof message,
                "the scenario does not know the value \"%s\" of the axis \"%s\". Name every value, "
                "with ht_axis_either or HT_AXIS_VALUES",
                axis->value, axis->name);
    }
    if (*message) fail(t, message);
  }
}

static void clean_up(ht_test *t, bool has_devices) {
  ht_run_deferred(t, HT_PHASE_UNBLOCK);
  char leaks[1024] = "";
  ht_ledger_end_captures(leaks, sizeof leaks);
  if (has_devices) ht_device_harness.settle(t);
  if (ht_armed_fault.after) ht_armed_fault.after();
  ht_run_deferred(t, HT_PHASE_RELEASE);
  if (!ht_ledger_release_all(leaks, sizeof leaks)) t->outcome->reusable = false;

  // After a failure or a skip, what is left was cut short and not forgotten.
  if (*leaks && !t->ended) {
    char message[sizeof leaks + 32] = "";
    ht_append(message, sizeof message, "the scenario leaked:%s", leaks);
    ht_append(t->outcome->blame.symptom, sizeof t->outcome->blame.symptom, "leak");
    fail(t, message);
  }
  if (has_devices && !ht_device_harness.restore(t)) t->outcome->reusable = false;
}

void ht_run(void (*body)(ht_test *t), bool is_strict, const ht_request *request,
            ht_outcome *outcome) {
  clear(outcome);
  ht_test test = {.request = request,
                  .outcome = outcome,
                  .is_strict = is_strict,
                  .lock = PTHREAD_MUTEX_INITIALIZER};
  test.random_state = mix_text(mix_text(request->seed, request->scenario), request->axes);
  const bool replays = request->reproduction.folder && *request->reproduction.verdicts;
  plan scenario = {replays ? ht_search_for_program : body, !ht_has_need(&test, "device-count-0")};

  ht_journal_note_family(body);
  ht_api_begin(request);
  ht_protect(&test, run_body, &scenario);
  clean_up(&test, scenario.has_devices && ht_device_harness.prepare);
  if (!test.ended) judge_pass(&test);
  if (outcome->verdict == HT_VERDICT_FAIL) ht_blame_by_message(&test);
  ht_api_end(outcome);
  ht_run_deferred(&test, HT_PHASE_FREE_HOST);
  outcome->checks = test.checks;
}

void ht_run_from_table(const ht_scenario *const *begin, const ht_scenario *const *end,
                       bool is_strict, const ht_request *request, ht_outcome *outcome) {
  for (const ht_scenario *const *entry = begin; entry != end; entry++) {
    if (strcmp((*entry)->name, request->scenario) != 0) continue;
    ht_run((*entry)->body, is_strict, request, outcome);
    return;
  }
  clear(outcome);
  outcome->verdict = HT_VERDICT_FAIL;
  ht_append(outcome->message, HT_MESSAGE_SIZE, "the family has no HT_SCENARIO(%s)",
            request->scenario);
  for (const ht_scenario *const *entry = begin; entry != end; entry++) {
    ht_append(outcome->message, HT_MESSAGE_SIZE, "%s%s", entry == begin ? "; it has " : ", ",
              (*entry)->name);
  }
}
