#include "hiptest/runner/matrix/trial.h"

#include <inttypes.h>
#include <string.h>

#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/results/verdict.h"

static void take_faulty_run(struct job *job, struct attempt *attempt);
static void take_control_run(struct job *job, struct attempt *attempt);
static void take_confirming_run(struct job *job, struct attempt *attempt);

enum run { FAULTY_RUN, CONTROL_RUN, CONFIRMING_RUN };

static void submit(struct trial *trial, enum run run) {
  static void (*const takers[])(struct job *, struct attempt *) = {
      [FAULTY_RUN] = take_faulty_run,
      [CONTROL_RUN] = take_control_run,
      [CONFIRMING_RUN] = take_confirming_run,
  };
  trial->job.fault = trial->fault->name;
  trial->job.is_control = run == CONTROL_RUN;
  trial->job.finished = takers[run];
  pool_submit(trial->testbed->pool, &trial->job);
}

static void set_detail(struct trial *trial, const char *lead, const char *message) {
  text_truncate(&trial->detail, 0);
  text_add(&trial->detail, "%s%.*s", lead, (int)strcspn(message, "\n"), message);
}

static void note_skip(struct trial *trial, const char *reason) {
  if (trial->skipped++ == 0 && !trial->witness) set_detail(trial, "", reason);
}

static void note_near_miss(struct trial *trial, const char *lead, const struct attempt *attempt) {
  if (trial->witness) return;
  trial->witness = trial->job.target;
  set_detail(trial, lead, text_string(&attempt->message));
}

static void conclude_uncaught(struct trial *trial) {
  trial->done = true;
  // A fault that never fires may lie just where the runtime lacks something, or is known to fail.
  const bool is_out_of_reach = trial->skipped && !trial->firings && !trial->witness;
  const bool are_all_skipped = trial->skipped == trial->targets.count;
  // A derived fault's targets have all passed, so it is the fault that made them skip.
  const bool is_skipped = !fault_is_derived(trial->fault) && (are_all_skipped || is_out_of_reach);
  trial->finding = is_skipped ? FINDING_SKIPPED : FINDING_SURVIVED;
  if (is_skipped && !are_all_skipped && !trial->has_known_failure) {
    SCOPED_TEXT reason = {0};
    text_add(&reason, "%s", text_string(&trial->detail));
    set_detail(trial, "no target that runs here reaches it, and another is skipped: ",
               text_string(&reason));
  }
  if (trial->finding == FINDING_SKIPPED || trial->witness) return;
  text_truncate(&trial->detail, 0);
  if (trial->firings) {
    text_add(&trial->detail, "it fired %" PRIu64 " time%s, and every check passed", trial->firings,
             plural(trial->firings));
  } else {
    text_add(&trial->detail, "it never fired");
  }
  if (trial->skipped) {
    text_add(&trial->detail, "; %zu of %zu targets are skipped here", trial->skipped,
             trial->targets.count);
  }
}

static void note_known_failure(struct trial *trial, const struct expectation *known) {
  if (!trial->witness)
    set_detail(trial,
               "no sound target reaches it, and another is a known failure: ", known->reason);
  trial->has_known_failure = true;
  trial->skipped++;
}

static bool is_set_aside(struct trial *trial, const struct target *target) {
  SCOPED(result_free) struct result result;
  const struct expectation *known = testbed_expectation(trial->testbed, target);
  if (!result_begin(&result, target, known, 0)) {
    note_skip(trial, or_empty(result.message));
    return true;
  }
  // It cannot pass with the fault off, so it can catch nothing.
  if (!known || known->status == STATUS_FLAKY) return false;
  note_known_failure(trial, known);
  return true;
}

void trial_proceed(struct trial *trial) {
  while (trial->tried < trial->targets.count) {
    const struct target *target = trial->targets.targets[trial->tried++];
    if (is_set_aside(trial, target)) continue;
    trial->job = job_for(target, &trial->testbed->manifest.setup, trial->testbed->options);
    trial->job.rerun_alone = false;
    // Wild pointers leave a process unfit for another scenario.
    trial->job.isolate |= fault_is_derived(trial->fault);
    if (trial->timeout > 0 && trial->timeout < trial->job.timeout)
      trial->job.timeout = trial->timeout;
    trial->job.owner = trial;
    submit(trial, FAULTY_RUN);
    return;
  }
  conclude_uncaught(trial);
}

static bool fault_failed_a_check(const struct attempt *attempt) {
  return attempt->status == STATUS_FAIL && attempt->check_failed && attempt->fault_firings;
}

static void take_faulty_run(struct job *job, struct attempt *attempt) {
  struct trial *trial = job->owner;
  const struct expectation *flaky = testbed_expectation(trial->testbed, job->target);
  if (!flaky || attempt->status == STATUS_PASS) trial->firings += attempt->fault_firings;
  if (attempt->status == STATUS_NOT_RUN) {
    set_detail(trial, "", text_string(&attempt->message));
    trial->done = true;
    return;
  }
  if (fault_failed_a_check(attempt)) {
    attempt_move(&trial->failure, attempt);
    submit(trial, CONTROL_RUN);
    return;
  }
  if (attempt->status == STATUS_SKIP) {
    note_skip(trial, text_string(&attempt->message));
  } else if (flaky && attempt->status != STATUS_PASS) {
    note_known_failure(trial, flaky);
  } else if (attempt->status == STATUS_CRASH || attempt->status == STATUS_TIMEOUT) {
    note_near_miss(trial, "a crash or a time-out is no catch: ", attempt);
  } else if (attempt->status == STATUS_FAIL) {
    note_near_miss(trial,
                   attempt->fault_firings ? "it failed, but not by a check of its own: "
                                          : "it failed, but the fault had not fired: ",
                   attempt);
  }
  trial_proceed(trial);
}

static void conclude_caught(struct trial *trial) {
  trial->done = true;
  trial->finding = FINDING_CAUGHT;
  trial->witness = trial->job.target;
  set_detail(trial, "", text_string(&trial->failure.message));
}

// The state of a used process may have had a say, so fresh ones decide.
static void start_over_isolated(struct trial *trial) {
  trial->job.isolate = true;
  submit(trial, FAULTY_RUN);
}

static void take_control_run(struct job *job, struct attempt *attempt) {
  struct trial *trial = job->owner;
  const bool passed = attempt->status == STATUS_PASS;
  if (passed && job->isolate) {
    conclude_caught(trial);
  } else if (passed) {
    submit(trial, CONFIRMING_RUN);
  } else if (!job->isolate) {
    start_over_isolated(trial);
  } else {
    const struct expectation *flaky = testbed_expectation(trial->testbed, job->target);
    if (flaky) {
      note_known_failure(trial, flaky);
    } else {
      note_near_miss(trial, "it does not pass without the fault either: ", attempt);
    }
    trial_proceed(trial);
  }
}

// A bug that strikes once in a process fails the faulty run and spares the control, as a fault
// does.
static void take_confirming_run(struct job *job, struct attempt *attempt) {
  if (fault_failed_a_check(attempt)) {
    conclude_caught(job->owner);
  } else {
    start_over_isolated(job->owner);
  }
}

void trial_free(struct trial *trial) {
  selection_free(&trial->targets);
  text_free(&trial->detail);
  attempt_free(&trial->failure);
}
