// Which functions, and which symptoms, one bug is likely to show in together.
#ifndef HIPTEST_RUNNER_CAUSES_KINSHIP_H_
#define HIPTEST_RUNNER_CAUSES_KINSHIP_H_

#include "hiptest/runner/results/report.h"

// Adds the name that a function shares with its siblings, such as "Memset" for hipMemsetD8Async.
void text_add_stem(struct text *text, const char *function);
// The same word for symptoms that differ only by what a scenario happens to look at.
const char *kind_of_symptom(const char *symptom);
// What follows a function's name in a sentence, such as "writes wrong data".
const char *describe_symptom(const char *symptom);
bool is_device_function(const char *function);
// Whether both are copies, or both fills, and differ in more than how they are queued.
bool are_other_sorts(const char *a, const char *b);

#endif  // HIPTEST_RUNNER_CAUSES_KINSHIP_H_
