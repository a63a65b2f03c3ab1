#include "hiptest/runner/matrix/matrix.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/cli/settings.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/results/results_file.h"

static const char *const finding_names[] = {"not-run", "caught", "survived", "skipped"};

static bool is_red(enum finding finding) {
  return finding == FINDING_SURVIVED || finding == FINDING_NOT_RUN;
}

bool matrix_is_green(const struct matrix *matrix) {
  for (size_t i = 0; i < matrix->count; i++) {
    if (is_red(matrix->trials[i].finding)) return false;
  }
  return matrix->problems.count == 0;
}

static void print_trial(const struct trial *trial, const struct options *options) {
  const char *label = trial->witness ? trial->witness->label : trial_family(trial)->label;
  printf("  %-9s %s\n", finding_names[trial->finding], label);
  print_indented(stdout, 12, text_string(&trial->detail));
  if (trial->finding != FINDING_SURVIVED) return;
  struct options with_fault = *options;
  with_fault.faults = (struct words){.items = (char **)&trial->fault, .count = 1};
  char *command = rerun_command(&with_fault, "run", label, options->seed);
  printf("            Rerun: %s\n", command);
  free(command);
}

// A fault counts as caught only when no family that names it lets it through.
static enum finding combine(enum finding a, enum finding b) {
  static const int weight[] = {
      [FINDING_SKIPPED] = 0, [FINDING_CAUGHT] = 1, [FINDING_NOT_RUN] = 2, [FINDING_SURVIVED] = 3};
  return weight[a] > weight[b] ? a : b;
}

static void print_trials(const struct matrix *matrix, const struct options *options,
                         size_t *faults_by_finding) {
  for (size_t i = 0; i < matrix->count;) {
    const char *fault = matrix->trials[i].fault;
    enum finding finding = FINDING_SKIPPED;
    puts(fault);
    for (; i < matrix->count && strcmp(matrix->trials[i].fault, fault) == 0; i++) {
      print_trial(&matrix->trials[i], options);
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
  text_add(&counts, "%zu pair%s of fault and family,", matrix->count, plural(matrix->count));
  SCOPED_JSON *environment = testbed_environment_json(testbed);
  print_verdict(matrix_is_green(matrix), faults[FINDING_CAUGHT], counts.bytes, seconds,
                environment);
  char *backend = describe_backend(environment);
  printf("hiptest: backend %s: %zu faults caught, %zu survived, %zu skipped, %zu not run\n",
         backend, faults[FINDING_CAUGHT], faults[FINDING_SURVIVED], faults[FINDING_SKIPPED],
         faults[FINDING_NOT_RUN]);
  free(backend);
}

static json_t *trial_json(const struct trial *trial) {
  return json_pack("{so ss ss ss* so}", "fault", printable_json(trial->fault), "family",
                   trial_family(trial)->label, "status", finding_names[trial->finding], "target",
                   trial->witness ? trial->witness->label : NULL, "message",
                   printable_json(trial->detail.bytes));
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
