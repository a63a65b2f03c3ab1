#include "hiptest/runner/matrix/campaign.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/matrix/derived.h"
#include "hiptest/runner/matrix/witnesses.h"
#include "hiptest/runner/testbed/order.h"
#include "hiptest/runner/testbed/progress.h"

static const double tick_seconds = 0.1;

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

static void plan_family(struct matrix *matrix, struct testbed *testbed,
                        const struct catalogue *catalogue, const struct selection *targets) {
  const struct family *family = targets->targets[0]->family;
  SCOPED_WORDS planned = {0};
  for (size_t i = 0; i < family->catches.count; i++) {
    const char *name = catalogue_main_name(catalogue, family->catches.items[i]);
    if (!fault_is_wanted(testbed->options, name) || words_contain(&planned, name)) continue;
    words_add(&planned, name);
    SCOPED_TEXT cause = {0};
    const struct fault *fault = catalogue_find(catalogue, name, &cause);
    if (!fault || fault_is_derived(fault)) {
      if (fault) text_add(&cause, "%s is a derived fault, which `catches` cannot name", name);
      words_adopt(&matrix->problems, format_string("%s: %s", family->label, cause.bytes));
      continue;
    }
    struct trial *trial = matrix_add_trial(matrix, testbed, fault);
    trial->family = family;
    trial->targets = smoke_first(targets, testbed->options);
  }
}

static int compare_trials(const void *left, const void *right) {
  const struct trial *a = left, *b = right;
  const int order = strcmp(a->fault->name, b->fault->name);
  return order ? order : strcmp(a->family->label, b->family->label);
}

static void plan(struct matrix *matrix, struct testbed *testbed,
                 const struct catalogue *catalogue) {
  for (size_t first = 0; first < testbed->selection.count;) {
    const struct selection targets = selection_family_at(&testbed->selection, first);
    plan_family(matrix, testbed, catalogue, &targets);
    first += targets.count;
  }
  if (matrix->count) qsort(matrix->trials, matrix->count, sizeof *matrix->trials, compare_trials);
}

// The whole suite's run leaves out the disruptive families, which name faults of their own.
static bool is_named_in(const struct suite *suite, const struct fault *fault) {
  for (size_t i = 0; i < suite->target_count; i++) {
    if (words_contain(&suite->targets[i].family->catches, fault->name)) return true;
  }
  return false;
}

static void report_unnamed_faults(struct matrix *matrix, const struct testbed *testbed,
                                  const struct catalogue *catalogue) {
  const struct options *options = testbed->options;
  const bool whole_suite = options_select_everything(options);
  if (!whole_suite && options->faults.count == 0) return;
  for (size_t i = 0; i < catalogue->count; i++) {
    const struct fault *fault = &catalogue->faults[i];
    if (fault_is_derived(fault) || strcmp(fault->name, fault->main_name) != 0) continue;
    bool named = false;
    for (size_t j = 0; j < matrix->count; j++) named |= matrix->trials[j].fault == fault;
    if (!named && !options->faults.count) named = is_named_in(&testbed->manifest.scenarios, fault);
    // A fault that costs only time is for the benchmarks.
    if (named || !fault_is_wanted(options, fault->name) || starts_with(fault->name, "slow_"))
      continue;
    words_adopt(&matrix->problems, format_string("no %sfamily names the fault %s",
                                                 whole_suite ? "" : "selected ", fault->name));
  }
}

// What became of one family's trials.
struct record {
  size_t all[FINDING_COUNT];
  size_t particular, particular_skipped;  // Leaving out the catch-alls.
  const char *why_skipped;
};

static struct record record_of(const struct matrix *matrix, const struct family *family) {
  struct record record = {0};
  for (size_t i = 0; i < matrix->count; i++) {
    const struct trial *trial = &matrix->trials[i];
    if (trial->family != family) continue;
    const bool is_particular = trial->fault->kind == HT_FAULT_PARTICULAR;
    record.all[trial->finding]++;
    record.particular += is_particular;
    if (trial->finding != FINDING_SKIPPED) continue;
    record.particular_skipped += is_particular;
    record.why_skipped = text_string(&trial->detail);
  }
  return record;
}

static bool only_measures(const struct selection *targets) {
  for (size_t i = 0; i < targets->count; i++) {
    if (!target_has_tag(targets->targets[i], "perf")) return false;
  }
  return true;
}

static void judge_family(struct matrix *matrix, struct testbed *testbed,
                         const struct selection *targets, struct words *benchmarks) {
  const struct family *family = targets->targets[0]->family;
  const struct record record = record_of(matrix, family);
  if (only_measures(targets)) {
    if (!family->catches.count) words_add(benchmarks, family->label);
    return;
  }
  if (family->is_strict && family->catches.count && !record.particular) {
    words_adopt(
        &matrix->problems,
        format_string("%s names only catch-alls, and no fault that is particular to its promise",
                      family->label));
  }
  if (record.all[FINDING_NOT_RUN]) return;
  if (record.all[FINDING_CAUGHT]) {
    if (!record.particular || record.particular_skipped < record.particular) return;
    words_adopt(&testbed->notes, format_string("%s could be tried only with catch-alls: %s",
                                               family->label, record.why_skipped));
  } else if (record.all[FINDING_SKIPPED] && !record.all[FINDING_SURVIVED]) {
    words_adopt(&testbed->notes, format_string("%s is wholly skipped here, and was not tried: %s",
                                               family->label, record.why_skipped));
  } else {
    words_adopt(&matrix->problems, format_string("%s catches no fault", family->label));
  }
}

static void note_names(struct testbed *testbed, const char *lead, const struct words *names) {
  if (!names->count) return;
  struct text note = {0};
  text_add(&note, "%s: ", lead);
  text_add_words(&note, names, ", ");
  words_adopt(&testbed->notes, text_take(&note));
}

static void note_untried_functions(const struct matrix *matrix, struct testbed *testbed) {
  SCOPED_WORDS untried = {0};
  for (size_t i = 0; i < matrix->count; i++) {
    const char *function = matrix->trials[i].fault->function;
    if (matrix->trials[i].finding == FINDING_UNTRIED && !words_contain(&untried, function))
      words_add(&untried, function);
  }
  words_sort(&untried);
  note_names(testbed, "untried, since no target calls them here", &untried);
}

static void judge_families(struct matrix *matrix, struct testbed *testbed) {
  SCOPED_WORDS benchmarks = {0};
  for (size_t first = 0; first < testbed->selection.count;) {
    const struct selection targets = selection_family_at(&testbed->selection, first);
    judge_family(matrix, testbed, &targets, &benchmarks);
    first += targets.count;
  }
  note_names(testbed, "benchmarks that name no fault were not tried", &benchmarks);
}

static void run_trials(struct matrix *matrix, struct testbed *testbed) {
  size_t *positions = list_positions(matrix->count, testbed->options);
  for (size_t i = 0; i < matrix->count; i++) {
    struct trial *trial = &matrix->trials[positions[i]];
    if (!trial->done) trial_proceed(trial);
  }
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

static bool prepare_named(struct matrix *matrix, struct testbed *testbed,
                          const struct catalogue *catalogue, struct text *error) {
  struct options *options = testbed->options;
  catalogue_add_other_names(catalogue, &options->faults);
  if (options->faults.count) selection_keep(&testbed->selection, names_a_wanted_fault, options);
  plan(matrix, testbed, catalogue);
  if (options->out && !options->shuffle) recall_witnesses(matrix, options->out);
  report_unnamed_faults(matrix, testbed, catalogue);
  return (!options->out || write_matrix(matrix, testbed, error)) && testbed_probe(testbed, error);
}

static bool prepare_derived(struct matrix *matrix, struct testbed *testbed,
                            const struct catalogue *catalogue, struct text *error) {
  // There is no trial before the survey ends, and an empty matrix would read as a green one.
  SCOPED_MATRIX unfinished = {0};
  words_add(&unfinished.problems, "the run has not finished");
  if ((testbed->options->out && !write_matrix(&unfinished, testbed, error)) ||
      !testbed_probe(testbed, error)) {
    return false;
  }
  plan_derived_trials(matrix, testbed, catalogue);
  note_untried_functions(matrix, testbed);
  return true;
}

bool fill_matrix(struct matrix *matrix, struct testbed *testbed, const struct catalogue *catalogue,
                 struct text *error) {
  const struct options *options = testbed->options;
  if (!(options->derived ? prepare_derived : prepare_named)(matrix, testbed, catalogue, error)) {
    return false;
  }
  run_trials(matrix, testbed);
  if (!options->derived && options->faults.count == 0) judge_families(matrix, testbed);
  struct text problem = {0};
  if (options->out && !write_matrix(matrix, testbed, &problem)) {
    words_adopt(&matrix->problems, text_take(&problem));
  }
  return true;
}
