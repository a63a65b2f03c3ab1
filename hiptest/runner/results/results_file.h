// Writes and reads results.json.
#ifndef HIPTEST_RUNNER_RESULTS_RESULTS_FILE_H_
#define HIPTEST_RUNNER_RESULTS_RESULTS_FILE_H_

#include "hiptest/runner/results/report.h"

bool write_results_file(const struct report *report, const char *folder, struct text *error);
// Adds all that comes before the first result. Takes the reference to the environment.
void begin_results_document(struct text *text, json_t *environment, const struct words *problems,
                            const struct words *notes);
// Adds the member "causes", and a comma before it.
void text_add_causes(struct text *text, const struct report *report);
// For these two, `path` is the file or its folder. Free the report after a failure too.
char *results_file_path(const char *path);
bool read_results_file(struct report *report, const char *path, struct text *error);
// One result, for files of other kinds. Free it after a failure too.
json_t *figures_json(const ht_figure *figures, size_t count);
ht_figure figure_from_json(const json_t *object);
json_t *result_json(const struct result *result);
bool result_from_json(struct result *result, const json_t *object, struct text *error);
bool report_from_json(struct report *report, const json_t *document, struct text *error);

#endif  // HIPTEST_RUNNER_RESULTS_RESULTS_FILE_H_
