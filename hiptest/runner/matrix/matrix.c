#include "hiptest/runner/matrix/matrix.h"

#include <stdlib.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/results/results_file.h"

static const char *const finding_names[] = {"not-run", "caught", "survived",  "skipped",
                                            "untried", "hint",   "no-refusal"};

bool fault_is_wanted(const struct options *options, const char *fault) {
  return options->faults.count == 0 || words_contain(&options->faults, fault);
}

struct trial *matrix_add_trial(struct matrix *matrix, struct testbed *testbed,
                               const struct fault *fault) {
  matrix->trials = make_room(matrix->trials, matrix->count, sizeof *matrix->trials);
  matrix->trials[matrix->count] = (struct trial){.testbed = testbed, .fault = fault};
  return &matrix->trials[matrix->count++];
}

static bool is_red(enum finding finding) {
  return finding == FINDING_SURVIVED || finding == FINDING_NOT_RUN;
}

static bool matrix_is_green(const struct matrix *matrix) {
  for (size_t i = 0; i < matrix->count; i++) {
    if (is_red(matrix->trials[i].finding)) return false;
  }
  return matrix->problems.count == 0;
}

int matrix_exit_status(const struct matrix *matrix) {
  bool caught = false;
  for (size_t i = 0; i < matrix->count; i++) caught |= matrix->trials[i].finding == FINDING_CAUGHT;
  return exit_status(matrix_is_green(matrix), caught);
}

static void print_trial(const struct trial *trial, const struct options *options) {
  const char *label = trial->witness  ? trial->witness->label
                      : trial->family ? trial->family->label
                      : trial->tried  ? trial->targets.targets[0]->label
                                      : NULL;
  printf("  %-9s %s\n", finding_names[trial->finding], label ? label : trial->fault->function);
  print_indented(stdout, 12, text_string(&trial->detail));
  if (trial->finding != FINDING_SURVIVED || !label) return;
  struct options with_fault = *options;
  with_fault.faults = (struct words){.items = (char **)&trial->fault->name, .count = 1};
  char *command = rerun_command(&with_fault, "run", label, options->seed);
  printf("            Rerun: %s\n", command);
  free(command);
}

// A fault counts as caught only when no family that names it lets it through.
static enum finding combine(enum finding a, enum finding b) {
  static const int weight[FINDING_COUNT] = {
      [FINDING_SKIPPED] = 0, [FINDING_CAUGHT] = 1, [FINDING_NOT_RUN] = 2, [FINDING_SURVIVED] = 3};
  return weight[a] > weight[b] ? a : b;
}

static void print_trials(const struct matrix *matrix, const struct options *options,
                         size_t *faults_by_finding) {
  for (size_t i = 0; i < matrix->count;) {
    const struct fault *fault = matrix->trials[i].fault;
    enum finding finding = matrix->trials[i].finding;
    const bool is_shown = finding != FINDING_UNTRIED;  // One note names them all.
    if (is_shown) puts(fault->name);
    for (; i < matrix->count && matrix->trials[i].fault == fault; i++) {
      if (is_shown) print_trial(&matrix->trials[i], options);
      finding = combine(finding, matrix->trials[i].finding);
    }
    faults_by_finding[finding]++;
  }
}

void print_matrix(const struct matrix *matrix, const struct testbed *testbed, double seconds) {
  size_t faults[FINDING_COUNT] = {0};
  print_trials(matrix, testbed->options, faults);
  puts("");
  print_remarks("Note", &testbed->notes);
  print_remarks("Problem", &matrix->problems);
  SCOPED_TEXT counts = {0};
  const bool is_derived = testbed->options->derived;
  text_add(&counts, is_derived ? "%zu derived fault%s," : "%zu pair%s of fault and family,",
           matrix->count, plural(matrix->count));
  SCOPED_JSON *environment = testbed_environment_json(testbed);
  print_verdict(matrix_is_green(matrix), faults[FINDING_CAUGHT], counts.bytes, seconds,
                environment);
  char *backend = describe_backend(environment);
  printf("hiptest: backend %s: %zu faults caught, %zu survived, %zu skipped, %zu not run", backend,
         faults[FINDING_CAUGHT], faults[FINDING_SURVIVED], faults[FINDING_SKIPPED],
         faults[FINDING_NOT_RUN]);
  if (is_derived) {
    printf(", %zu untried, %zu of hints, %zu of functions with no refusal", faults[FINDING_UNTRIED],
           faults[FINDING_HINT], faults[FINDING_NO_REFUSAL]);
  }
  puts("");
  free(backend);
}

static json_t *trial_json(const struct trial *trial) {
  const struct fault *fault = trial->fault;
  return json_pack(
      "{so ss* ss* ss ss* so so*}", "fault", printable_json(fault->name), "family",
      trial->family ? trial->family->label : NULL, "function",
      *fault->function ? fault->function : NULL, "status", finding_names[trial->finding], "target",
      trial->witness ? trial->witness->label : NULL, "message", printable_json(trial->detail.bytes),
      "catch_all", fault->kind == HT_FAULT_CATCH_ALL ? json_true() : NULL);
}

bool write_matrix(const struct matrix *matrix, const struct testbed *testbed, struct text *error) {
  const char *folder = testbed->options->out;
  if (!make_folders(folder, error)) return false;
  struct output output;
  output_open(&output, folder, MATRIX_FILE);
  begin_results_document(&output.pending, testbed_environment_json(testbed), &matrix->problems,
                         &testbed->notes);
  for (size_t i = 0; i < matrix->count; i++) {
    text_add(&output.pending, "%s\n", i ? "," : "");
    text_add_json(&output.pending, trial_json(&matrix->trials[i]));
  }
  text_add(&output.pending, "\n]}\n");
  return output_commit(&output, error);
}

void matrix_free(struct matrix *matrix) {
  for (size_t i = 0; i < matrix->count; i++) trial_free(&matrix->trials[i]);
  free(matrix->trials);
  words_free(&matrix->problems);
}
