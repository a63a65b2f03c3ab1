#include "hiptest/runner/matrix/campaign.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/matrix/witnesses.h"
#include "hiptest/runner/testbed/order.h"
#include "hiptest/runner/testbed/progress.h"

static const double tick_seconds = 0.1;

// The selected targets of the family that starts at `first`. It borrows their array.
static struct selection family_at(const struct selection *selection, size_t first) {
  const struct family *family = selection->targets[first]->family;
  size_t end = first + 1;
  while (end < selection->count && selection->targets[end]->family == family) end++;
  return (struct selection){.targets = selection->targets + first, .count = end - first};
}

// Smoke targets are the family's own pick of what matters, so one of them tends to end the search.
static struct selection smoke_first(const struct selection *family, const struct options *options) {
  size_t *positions = list_positions(family->count, options);
  struct selection ordered = {.targets = allocate(family->count, sizeof(const struct target *))};
  for (int smoke = 1; smoke >= 0; smoke--) {
    for (size_t i = 0; i < family->count; i++) {
      const struct target *target = family->targets[positions[i]];
      if (target_has_tag(target, "smoke") == smoke) ordered.targets[ordered.count++] = target;
    }
  }
  free(positions);
  return ordered;
}

bool fault_is_wanted(const struct options *options, const char *fault) {
  return options->faults.count == 0 || words_contain(&options->faults, fault);
}

static void plan_family(struct matrix *matrix, struct testbed *testbed,
                        const struct catalogue *catalogue, const struct selection *targets) {
  const struct family *family = targets->targets[0]->family;
  SCOPED_WORDS planned = {0};
  for (size_t i = 0; i < family->catches.count; i++) {
    const char *fault = catalogue_main_name(catalogue, family->catches.items[i]);
    if (!fault_is_wanted(testbed->options, fault) || words_contain(&planned, fault)) continue;
    words_add(&planned, fault);
    SCOPED_TEXT cause = {0};
    if (!catalogue_check_name(catalogue, fault, &cause)) {
      words_adopt(&matrix->problems, format_string("%s: %s", family->label, cause.bytes));
      continue;
    }
    matrix->trials = make_room(matrix->trials, matrix->count, sizeof *matrix->trials);
    matrix->trials[matrix->count++] = (struct trial){
        .testbed = testbed, .fault = fault, .targets = smoke_first(targets, testbed->options)};
  }
}

static int compare_trials(const void *a, const void *b) {
  const int order = strcmp(((const struct trial *)a)->fault, ((const struct trial *)b)->fault);
  return order ? order : strcmp(trial_family(a)->label, trial_family(b)->label);
}

static void plan(struct matrix *matrix, struct testbed *testbed,
                 const struct catalogue *catalogue) {
  for (size_t first = 0; first < testbed->selection.count;) {
    const struct selection targets = family_at(&testbed->selection, first);
    plan_family(matrix, testbed, catalogue, &targets);
    first += targets.count;
  }
  if (matrix->count) qsort(matrix->trials, matrix->count, sizeof *matrix->trials, compare_trials);
}

static void report_unnamed_faults(struct matrix *matrix, const struct options *options,
                                  const struct catalogue *catalogue) {
  const bool whole_suite = options->operands.count == 0 && options->tags.count == 0;
  if (!whole_suite && options->faults.count == 0) return;
  for (size_t i = 0; i < catalogue->names.count; i++) {
    const char *fault = catalogue->names.items[i];
    if (strcmp(fault, catalogue->main_names.items[i]) != 0) continue;
    bool named = false;
    for (size_t j = 0; j < matrix->count; j++) named |= strcmp(matrix->trials[j].fault, fault) == 0;
    // A fault that costs only time is for the benchmarks.
    if (named || !fault_is_wanted(options, fault) || starts_with(fault, "slow_")) continue;
    words_adopt(&matrix->problems, format_string("no %sfamily names the fault %s",
                                                 whole_suite ? "" : "selected ", fault));
  }
}

static void judge_family(struct matrix *matrix, struct testbed *testbed,
                         const struct selection *targets) {
  const struct family *family = targets->targets[0]->family;
  size_t findings[FINDING_COUNT] = {0};
  for (size_t i = 0; i < matrix->count; i++) {
    findings[matrix->trials[i].finding] += trial_family(&matrix->trials[i]) == family;
  }
  bool only_measures = true;
  for (size_t i = 0; i < targets->count; i++) {
    only_measures &= target_has_tag(targets->targets[i], "perf");
  }
  if (findings[FINDING_CAUGHT] || findings[FINDING_NOT_RUN] || only_measures) return;
  if (findings[FINDING_SKIPPED] && !findings[FINDING_SURVIVED]) {
    words_adopt(&testbed->notes, format_string("%s is wholly skipped here", family->label));
  } else {
    words_adopt(&matrix->problems, format_string("%s catches no fault", family->label));
  }
}

static void judge_families(struct matrix *matrix, struct testbed *testbed) {
  for (size_t first = 0; first < testbed->selection.count;) {
    const struct selection targets = family_at(&testbed->selection, first);
    judge_family(matrix, testbed, &targets);
    first += targets.count;
  }
}

static void run_trials(struct matrix *matrix, struct testbed *testbed) {
  size_t *positions = list_positions(matrix->count, testbed->options);
  for (size_t i = 0; i < matrix->count; i++) trial_proceed(&matrix->trials[positions[i]]);
  free(positions);
  struct progress progress;
  progress_start(&progress, matrix->count, (double)matrix->count);
  while (pool_has_jobs(testbed->pool) && !was_interrupted()) {
    supervisor_step(&testbed->supervisor, tick_seconds, NULL, 0);
    progress.done = 0;
    for (size_t i = 0; i < matrix->count; i++) progress.done += matrix->trials[i].done;
    progress.done_work = (double)progress.done;
    progress_tick(&progress);
  }
  progress_erase(&progress);
  supervisor_finish(&testbed->supervisor);
  words_add_all(&matrix->problems, &testbed->supervisor.incidents);
  if (was_interrupted()) words_add(&matrix->problems, "the run stopped early: interrupted");
}

static bool names_a_wanted_fault(const struct target *target, const void *options) {
  const struct words *catches = &target->family->catches;
  for (size_t i = 0; i < catches->count; i++) {
    if (fault_is_wanted(options, catches->items[i])) return true;
  }
  return false;
}

bool fill_matrix(struct matrix *matrix, struct testbed *testbed, const struct catalogue *catalogue,
                 struct text *error) {
  struct options *options = testbed->options;
  catalogue_add_other_names(catalogue, &options->faults);
  if (options->faults.count) selection_keep(&testbed->selection, names_a_wanted_fault, options);
  plan(matrix, testbed, catalogue);
  if (options->out && !options->shuffle) recall_witnesses(matrix, options->out);
  report_unnamed_faults(matrix, options, catalogue);
  if ((options->out && !write_matrix(matrix, testbed, error)) || !testbed_probe(testbed, error)) {
    return false;
  }
  run_trials(matrix, testbed);
  if (options->faults.count == 0) judge_families(matrix, testbed);
  struct text problem = {0};
  if (options->out && !write_matrix(matrix, testbed, &problem)) {
    words_adopt(&matrix->problems, text_take(&problem));
  }
  return true;
}
