#include "hiptest/runner/results/verdict.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"

// Takes the text. An empty one becomes null.
static void replace(char **string, struct text *text) {
  free(*string);
  *string = NULL;
  if (text->length) *string = text_take(text);
  text_free(text);
}

static void replace_with_copy(char **string, const struct text *text) {
  free(*string);
  *string = text->length ? copy_string(text->bytes) : NULL;
}

static void add_source(struct text *message, const struct expectation *expectation) {
  text_add(message, "%s (", expectation->reason);
  text_add_printable(message, expectation->path, SIZE_MAX);
  text_add(message, ":%zu)", expectation->line);
}

bool result_begin(struct result *result, const struct target *target,
                  const struct expectation *expectation, uint64_t seed) {
  *result = (struct result){.label = copy_string(target->label),
                            .family = copy_string(target->family->label),
                            .axes = copy_string(target->axes),
                            .attributes = copy_string(target->family->attributes),
                            .seed = seed,
                            .device = -1};
  struct text reason = {0};
  if (target->incompatible) {
    text_add_printable(&reason, target->incompatible, SIZE_MAX);
  } else if (expectation && expectation->status == STATUS_SKIP) {
    add_source(&reason, expectation);
  } else {
    return true;
  }
  replace(&result->message, &reason);
  result->status = result->observed = STATUS_SKIP;
  return false;
}

// A skip that names the need it lacks belongs to that tag. Any other belongs to all the target's.
static const char *required_tag_behind(const struct attempt *attempt, const struct target *target,
                                       const struct words *required) {
  for (size_t i = 0; i < required->count && attempt->status == STATUS_SKIP; i++) {
    const char *tag = required->items[i];
    const bool belongs = attempt->missing_need.length
                             ? strcmp(attempt->missing_need.bytes, tag) == 0
                             : target_has_tag(target, tag);
    if (belongs) return tag;
  }
  return NULL;
}

static int severity(enum status status) {
  if (status_is_failure(status)) return 3;
  if (status == STATUS_NOT_RUN) return 2;
  return status == STATUS_PASS;
}

static void keep_details(struct result *result, const struct job *job,
                         const struct attempt *attempt) {
  result->observed = attempt->status;
  result->seed = job->seed;
  result->checks = attempt->checks;
  result->device = attempt->device;
  replace_with_copy(&result->message, &attempt->message);
  replace_with_copy(&result->output, &attempt->output);
  replace_with_copy(&result->missing_need, &attempt->missing_need);
  replace_with_copy(&result->calls, &attempt->calls);
  replace_with_copy(&result->refusals, &attempt->refusals);
  replace_with_copy(&result->missing_function, &attempt->missing_function);
#define KEEP_TEXT(member) replace_with_copy(&result->member, &attempt->blame.member);
  HT_BLAME_TEXTS(KEEP_TEXT)
  result->figure_count = 0;
  for (int i = 0; i < attempt->figure_count; i++) result_add_figure(result, &attempt->figures[i]);
}

static void add_line_to_message(struct result *result, struct text *line, bool in_front) {
  struct text message = {0};
  const char *old = or_empty(result->message);
  const char *added = text_string(line);
  text_add(&message, "%s%s%s", in_front ? added : old, *old ? "\n" : "", in_front ? old : added);
  replace(&result->message, &message);
  text_free(line);
}

// No one kind of known failure may hide another, so only an entry for flakiness covers a mixture.
static void note_other_failure(struct result *result, const struct job *job,
                               const struct attempt *attempt) {
  result->observed = STATUS_FLAKY;
  struct text line = {0};
  text_add(&line, "With seed %" PRIu64 " it went wrong in another way, as %s: %s", job->seed,
           status_name(attempt->status), text_string(&attempt->message));
  add_line_to_message(result, &line, false);
}

bool result_record(struct result *result, const struct job *job, const struct attempt *attempt,
                   const struct words *required) {
  const char *tag = required_tag_behind(attempt, job->target, required);
  const enum status status = tag ? STATUS_FAIL : attempt->status;
  if (result->runs == 0 || severity(status) > severity(result->observed)) {
    keep_details(result, job, attempt);
    result->observed = status;
    struct text line = {0};
    if (tag) {
      text_add(&line, "--require=%s forbids this skip:", tag);
      result->breaks_requirement = true;
    } else if (job->fault && (status == STATUS_PASS || status == STATUS_FAIL)) {
      text_add(&line, "the fault %s fired %" PRIu64 " time%s", job->fault, attempt->fault_firings,
               plural(attempt->fault_firings));
    }
    if (line.length) add_line_to_message(result, &line, tag != NULL);
  } else if (status_is_failure(status) && status != result->observed &&
             result->observed != STATUS_FLAKY) {
    note_other_failure(result, job, attempt);
  }
  result->runs += status != STATUS_NOT_RUN;
  result->without_gates |= attempt->without_gates;
  result->seconds += attempt->seconds;
  if (status_is_failure(status)) {
    result->failed_runs++;
    result_add_failed_seed(result, job->seed);
  }
  return attempt->status != STATUS_NOT_RUN && attempt->status != STATUS_SKIP;
}

struct failure failure_of(const struct result *result) {
  return (struct failure){result->label, or_empty(result->family), result->observed,
                          result_suspects(result), result->symptom};
}

static const struct expectation *excusing(const struct expectation *expectation,
                                          const struct result *result) {
  const struct failure failure = failure_of(result);
  return result->breaks_requirement ? NULL : expectation_excusing(expectation, &failure);
}

bool result_is_doomed(const struct result *result, const struct expectation *expectation) {
  return result->failed_runs && !excusing(expectation, result);
}

static void summarize_repeats(struct result *result) {
  if (result->failed_runs == 0 || result->runs == 1) return;
  if (result->failed_runs < result->runs) result->observed = STATUS_FLAKY;
  struct text line = {0};
  text_add(&line, "%" PRIu64 " of %" PRIu64 " runs went wrong, with seed%s", result->failed_runs,
           result->runs, plural(result->failed_runs));
  for (size_t i = 0; i < result->failed_seed_count; i++) {
    text_add(&line, "%s %" PRIu64, i ? "," : "", result->failed_seeds[i]);
  }
  if (result->failed_runs > result->failed_seed_count) text_add(&line, " and more");
  add_line_to_message(result, &line, false);
}

// Such an entry foretells nothing about this target: a runtime in which nothing works meets it.
static bool is_blanket(const struct expectation *expectation, const struct result *result) {
  const bool passed_once = result->failed_runs < result->runs;
  if (passed_once || ends_with(result->label, expectation->pattern)) return false;
  return expectation->status == STATUS_FLAKY ||
         !pattern_is_within_family(expectation->pattern, result->family);
}

void result_conclude(struct result *result, const struct expectation *expectation) {
  summarize_repeats(result);
  result->status = result->observed;
  if (!expectation || result->breaks_requirement) return;
  const struct expectation *excuse = excusing(expectation, result);
  if (excuse) expectation = excuse;
  SCOPED_TEXT status = {0};
  text_add_listed_status(&status, expectation);
  const char *listed = text_string(&status);
  struct text line = {0};
  if (excuse) {
    result->status = STATUS_KNOWN_FAIL;
    result->listed_in = expectation->path;
    result->blanket = is_blanket(expectation, result);
    text_add(&line, "listed as %s: ", listed);
  } else if (status_is_failure(result->observed)) {
    text_add(&line, "listed as %s, but this is %s", listed, status_name(result->observed));
    if (excuse_is_narrow(&expectation->excuse) && (result->call || result->symptom)) {
      text_add(&line, "(%s%s%s)", or_empty(result->call),
               result->call && result->symptom ? "," : "", or_empty(result->symptom));
    }
    text_add(&line, ": ");
  } else if (result->observed == STATUS_PASS && expectation->status != STATUS_FLAKY) {
    result->status = STATUS_UNEXPECTED_PASS;
    text_add(&line, "it passed, so remove or narrow the entry that lists it as %s: ", listed);
  } else {
    return;
  }
  add_source(&line, expectation);
  add_line_to_message(result, &line, true);
}
