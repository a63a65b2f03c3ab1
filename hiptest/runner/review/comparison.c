#include "hiptest/runner/review/comparison.h"

#include <math.h>
#include <string.h>

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/results/environment.h"

// Takes the detail.
static void add(struct comparison *comparison, enum change change, const char *subject,
                char *detail) {
  words_add(&comparison->subjects[change], subject);
  words_adopt(&comparison->details[change], detail);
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
    text_add(&subject, "%s %s", after->label, old->name);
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
  return result && result->status != STATUS_NOT_RUN && !status_is_expected(result->status);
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

static void compare_verdicts(struct comparison *comparison, const struct result *before,
                             const struct result *after) {
  comparison->added += !before;
  if (went_wrong(after) && (!went_wrong(before) || (is_red(after) && !is_red(before)))) {
    add(comparison, CHANGE_NEW_FAILURE, after->label, describe_verdicts(before, after));
  } else if (went_wrong(after)) {
    comparison->still_failing++;
  } else if (went_wrong(before) && passed(after)) {
    add(comparison, CHANGE_FIXED, after->label, describe_verdicts(before, after));
  } else if (has_verdict(before) && !passed(after)) {
    add(comparison, after->status == STATUS_SKIP ? CHANGE_NEW_SKIP : CHANGE_MISSING, after->label,
        describe_verdicts(before, after));
  } else if (passed(before)) {
    compare_figures(comparison, before, after);
  }
}

static void index_labels(struct index *index, const struct report *report) {
  for (size_t i = 0; i < report->count; i++) index_set(index, report->results[i].label, i);
}

void compare_reports(struct comparison *comparison, const struct report *before,
                     const struct report *after) {
  list_differences(before->environment, after->environment, &comparison->warnings);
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
  for (size_t i = 0; i < after->problems.count; i++) {
    const char *problem = after->problems.items[i];
    if (!words_contain(&before->problems, problem))
      add(comparison, CHANGE_NEW_PROBLEM, "the run", copy_string(problem));
  }
  SCOPED_INDEX old_labels = {0};
  SCOPED_INDEX new_labels = {0};
  index_labels(&old_labels, before);
  index_labels(&new_labels, after);
  for (size_t i = 0, position; i < after->count; i++) {
    const bool existed = index_find(&old_labels, after->results[i].label, &position);
    compare_verdicts(comparison, existed ? &before->results[position] : NULL, &after->results[i]);
  }
  for (size_t i = 0; i < before->count; i++) {
    const struct result *old = &before->results[i];
    if (has_verdict(old) && !index_find(&new_labels, old->label, NULL))
      add(comparison, CHANGE_MISSING, old->label,
          format_string("%s to absent", status_name(old->status)));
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
  }
}
