#include "hiptest/runner/review/comparison.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/causes/causes.h"
#include "hiptest/runner/results/environment.h"
#include "hiptest/runner/review/gather.h"
#include "hiptest/runner/review/variables.h"

// Takes the detail.
static void add(struct comparison *comparison, enum change change, const char *subject,
                char *detail) {
  words_add(&comparison->subjects[change], subject);
  words_adopt(&comparison->details[change], detail);
}

// Where a run has a target more than once, its host and its device tell the results apart.
static void add_subject(struct text *subject, const struct result *result) {
  text_add(subject, "%s", result->label);
  text_add_place(subject, result);
}

static void add_identity(struct text *identity, const struct result *result) {
  text_add(identity, "%s\n%s", result->label, result->place);
}

static char *describe_verdicts(const struct result *before, const struct result *after) {
  const char *message = or_empty(after->message);
  const int length = after->status == STATUS_PASS ? 0 : (int)strcspn(message, "\n");
  return format_string("%s to %s%s%.*s", before ? status_name(before->status) : "absent",
                       status_name(after->status), length ? ": " : "", length, message);
}

// A change counts only when it is beyond what two unchanged runs show, and beyond both runs' noise.
static enum change judge(const ht_figure *before, const ht_figure *after, double slowdown) {
  const double tolerance = fmax(before->tolerance, after->tolerance);
  if (ht_is_inconclusive(before) || ht_is_inconclusive(after) || !isfinite(slowdown))
    return CHANGE_INCONCLUSIVE;
  const double size = fmax(slowdown, 1 / slowdown) - 1;
  if (size <= tolerance) return CHANGE_SAME;
  if (size <= tolerance + before->uncertainty + after->uncertainty) return CHANGE_INCONCLUSIVE;
  return slowdown > 1 ? CHANGE_SLOWER : CHANGE_FASTER;
}

static const ht_figure *find_figure(const struct result *result, const ht_figure *like) {
  for (size_t i = 0; i < result->figure_count; i++) {
    const ht_figure *figure = &result->figures[i];
    if (strcmp(figure->name, like->name) == 0 && strcmp(figure->unit, like->unit) == 0)
      return figure;
  }
  return NULL;
}

static void compare_figures(struct comparison *comparison, const struct result *before,
                            const struct result *after) {
  for (size_t i = 0; i < before->figure_count; i++) {
    const ht_figure *old = &before->figures[i], *new = find_figure(after, old);
    SCOPED_TEXT subject = {0};
    add_subject(&subject, after);
    text_add(&subject, " %s", old->name);
    if (!new) {
      add(comparison, CHANGE_MISSING, subject.bytes, copy_string("the figure is gone"));
      continue;
    }
    const double ratio = new->median / old->median;
    const bool emulated = before->emulated || after->emulated;
    add(comparison,
        emulated ? CHANGE_INCONCLUSIVE : judge(old, new, ht_is_rate(old) ? 1 / ratio : ratio),
        subject.bytes,
        format_string("%.5g to %.5g %s (%+.1f%%)%s", old->median, new->median, old->unit,
                      100 * (ratio - 1), emulated ? ", emulated" : ""));
    if (!emulated && new->cliff > 0 && old->cliff == 0) {
      add(comparison, CHANGE_NEW_CLIFF, subject.bytes,
          format_string("%.1f times as slow as its neighbour", new->cliff));
    }
  }
}

static bool is_red(const struct result *result) {
  return result && status_is_red(result->status);
}

// A failure that is listed as known is still a failure, and an unexpected pass is still a pass.
static bool went_wrong(const struct result *result) {
  return result && (status_is_failure(result->status) || result->status == STATUS_KNOWN_FAIL);
}

static bool passed(const struct result *result) {
  return result && (result->status == STATUS_PASS || result->status == STATUS_UNEXPECTED_PASS);
}

static bool has_verdict(const struct result *result) {
  return passed(result) || went_wrong(result);
}

// Returns the change if it is a new failure or a fix, and else CHANGE_SAME.
static enum change compare_verdicts(struct comparison *comparison, const struct result *before,
                                    const struct result *after) {
  SCOPED_TEXT subject = {0};
  add_subject(&subject, after);
  comparison->added += !before;
  if (went_wrong(after) && (!went_wrong(before) || (is_red(after) && !is_red(before)))) {
    add(comparison, CHANGE_NEW_FAILURE, subject.bytes, describe_verdicts(before, after));
    return CHANGE_NEW_FAILURE;
  }
  if (went_wrong(after)) {
    comparison->still_failing++;
  } else if (went_wrong(before) && passed(after)) {
    add(comparison, CHANGE_FIXED, subject.bytes, describe_verdicts(before, after));
    return CHANGE_FIXED;
  } else if (has_verdict(before) && !passed(after)) {
    add(comparison, after->status == STATUS_SKIP ? CHANGE_NEW_SKIP : CHANGE_MISSING, subject.bytes,
        describe_verdicts(before, after));
  } else if (passed(before)) {
    compare_figures(comparison, before, after);
  }
  return CHANGE_SAME;
}

static int promise_of(const struct result *result) {
  return passed(result) + has_verdict(result);
}

struct lookup {
  const struct report *report;
  struct index by_identity, by_subject, best_by_label, count_by_label, places;
};

static void lookup_fill(struct lookup *lookup) {
  const struct result *results = lookup->report->results;
  for (size_t i = 0; i < lookup->report->count; i++) {
    SCOPED_TEXT subject = {0};
    add_subject(&subject, &results[i]);
    index_set(&lookup->by_subject, text_string(&subject), i);
    SCOPED_TEXT identity = {0};
    add_identity(&identity, &results[i]);
    index_set(&lookup->by_identity, identity.bytes, i);
    index_set(&lookup->places, results[i].place, i);
    size_t best, count = 0;
    if (!index_find(&lookup->best_by_label, results[i].label, &best) ||
        promise_of(&results[i]) > promise_of(&results[best])) {
      index_set(&lookup->best_by_label, results[i].label, i);
    }
    index_find(&lookup->count_by_label, results[i].label, &count);
    index_set(&lookup->count_by_label, results[i].label, count + 1);
  }
}

// The subject of a run's only host or GPU does not name it, so the identity comes first.
static const struct result *find_same(const struct lookup *lookup, const struct result *like) {
  SCOPED_TEXT subject = {0};
  add_subject(&subject, like);
  SCOPED_TEXT identity = {0};
  add_identity(&identity, like);
  size_t position;
  const bool found = index_find(&lookup->by_identity, identity.bytes, &position) ||
                     index_find(&lookup->by_subject, text_string(&subject), &position);
  return found ? &lookup->report->results[position] : NULL;
}

// A host that the old run lacks is held to the best that the target did there.
static const struct result *find_baseline(const struct lookup *old, const struct result *like) {
  const struct result *same = find_same(old, like);
  size_t best;
  if (same || !index_find(&old->best_by_label, like->label, &best)) return same;
  return &old->report->results[best];
}

static size_t count_of(const struct lookup *lookup, const char *label) {
  size_t count = 0;
  index_find(&lookup->count_by_label, label, &count);
  return count;
}

static void lookup_free(struct lookup *lookup) {
  index_free(&lookup->by_identity);
  index_free(&lookup->by_subject);
  index_free(&lookup->best_by_label);
  index_free(&lookup->count_by_label);
  index_free(&lookup->places);
}

// What could not be read may hide a regression, in whichever run it lies.
static void compare_problems(struct comparison *comparison, const struct words *before,
                             const struct words *after) {
  SCOPED_INDEX known = {0};
  for (size_t i = 0; i < before->count; i++) {
    if (starts_with(before->items[i], LOST_RESULTS)) {
      add(comparison, CHANGE_NEW_PROBLEM, "the old run", copy_string(before->items[i]));
    } else {
      index_set(&known, before->items[i], i);
    }
  }
  for (size_t i = 0; i < after->count; i++) {
    if (index_find(&known, after->items[i], NULL)) continue;
    add(comparison, CHANGE_NEW_PROBLEM, "the run", copy_string(after->items[i]));
  }
}

static void add_causes(struct comparison *comparison, enum change change, struct report *report,
                       const bool *chosen) {
  group_chosen(report, chosen);
  for (size_t i = 0; i < report->cause_count; i++) {
    const struct cause *cause = &report->causes[i];
    const struct result *simplest = &report->results[cause->simplest];
    words_adopt(&comparison->causes[change],
                format_string("%s (%zu)", cause->summary, cause->count));
    const bool reruns = change == CHANGE_NEW_FAILURE && simplest->rerun;
    words_add(&comparison->examples[change], reruns ? simplest->rerun : simplest->label);
  }
}

static void compare_results(struct comparison *comparison, const struct lookup *old,
                            struct report *before, struct report *after) {
  bool *broken = allocate(after->count, sizeof *broken);
  bool *fixed = allocate(before->count, sizeof *fixed);
  for (size_t i = 0; i < after->count; i++) {
    const struct result *baseline = find_baseline(old, &after->results[i]);
    const enum change change = compare_verdicts(comparison, baseline, &after->results[i]);
    broken[i] = change == CHANGE_NEW_FAILURE;
    if (change == CHANGE_FIXED) fixed[baseline - before->results] = true;
  }
  add_causes(comparison, CHANGE_NEW_FAILURE, after, broken);
  add_causes(comparison, CHANGE_FIXED, before, fixed);
  free(broken);
  free(fixed);
}

void compare_reports(struct comparison *comparison, struct report *before, struct report *after) {
  list_differences(before->environment, after->environment, &comparison->warnings);
  list_variable_differences(before->environment, after->environment, &comparison->warnings);
  const json_int_t left_out = json_integer_value(json_object_get(after->environment, "left_out"));
  if (left_out) {
    words_adopt(&comparison->warnings,
                format_string("--budget left %lld targets out of the new run", left_out));
  }
  if (strcmp(or_empty(member_string(after->environment, "backend")), "cpu") == 0) {
    words_add(&comparison->warnings,
              "the new run is the CPU reference's, and says nothing about any GPU");
  }
  if (environment_is_emulated(before->environment)) {
    words_add(&comparison->warnings, "the old run is emulated, and no GPU's");
  }
  if (environment_is_emulated(after->environment)) {
    words_add(&comparison->warnings, "the new run is emulated, and no GPU's");
  }
  compare_problems(comparison, &before->problems, &after->problems);
  comparison->checked_nothing = report_checked_nothing(after);
  SCOPED(lookup_free) struct lookup old = {.report = before};
  SCOPED(lookup_free) struct lookup new = {.report = after};
  lookup_fill(&old);
  lookup_fill(&new);
  compare_results(comparison, &old, before, after);
  // A target that has only moved to another host is not missing. Nor are the others, when one
  // run's own folder is held against a fleet.
  const bool is_fleet = after->is_joined || json_object_get(after->environment, "hosts") ||
                        (json_is_true(json_object_get(after->environment, "each_device")) &&
                         !json_object_get(before->environment, "hosts"));
  for (const struct result *result = before->results; result < before->results + before->count;
       result++) {
    const size_t wanted = is_fleet ? count_of(&old, result->label) : 1;
    if (!has_verdict(result) || find_same(&new, result) || count_of(&new, result->label) >= wanted)
      continue;
    // A budget explains a target that is left out, but not a whole device.
    if (left_out && (!is_fleet || index_find(&new.places, result->place, NULL))) continue;
    SCOPED_TEXT subject = {0};
    add_subject(&subject, result);
    add(comparison, CHANGE_MISSING, subject.bytes,
        format_string("%s to absent", status_name(result->status)));
  }
}

size_t count_regressions(const struct comparison *comparison) {
  size_t count = 0;
  for (enum change change = 0; change <= CHANGE_NEW_CLIFF; change++)
    count += comparison->subjects[change].count;
  return count;
}

void comparison_free(struct comparison *comparison) {
  words_free(&comparison->warnings);
  for (enum change change = 0; change < CHANGE_COUNT; change++) {
    words_free(&comparison->subjects[change]);
    words_free(&comparison->details[change]);
    words_free(&comparison->causes[change]);
    words_free(&comparison->examples[change]);
  }
}
