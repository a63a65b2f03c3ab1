// For --json, which keeps standard output for one document.
#ifndef HIPTEST_RUNNER_COMMANDS_JSON_OUTPUT_H_
#define HIPTEST_RUNNER_COMMANDS_JSON_OUTPUT_H_

#include <stdio.h>

#include "hiptest/runner/base/json.h"

// Returns what was standard output, or null. From here on, all that is printed goes to standard
// error.
FILE *begin_json_output(struct text *error);
// Closes the file. The document may be null.
bool finish_json_output(FILE *file, const json_t *document, struct text *error);

#endif  // HIPTEST_RUNNER_COMMANDS_JSON_OUTPUT_H_
