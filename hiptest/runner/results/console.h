// Results as people read them, on standard output.
#ifndef HIPTEST_RUNNER_RESULTS_CONSOLE_H_
#define HIPTEST_RUNNER_RESULTS_CONSOLE_H_

#include "hiptest/runner/results/report.h"

// Such as "0.21 ms" or "3.4 s".
void text_add_duration(struct text *text, double seconds);
void print_result_line(const struct result *result);
void print_figures(const struct result *result);
void print_remarks(const char *kind, const struct words *remarks);
// One line: PASSED, FAILED or NOTHING WAS CHECKED, the counts, the time and the device.
void print_verdict(bool green, size_t checked, const char *counts, double seconds,
                   const json_t *environment);
// The failures by cause, the problems, and the verdict on the whole run.
void print_summary(const struct report *report, double seconds);
// The last line of every run. tools/bazel adds these up.
void print_counts(const json_t *environment, const struct tally *tally);

#endif  // HIPTEST_RUNNER_RESULTS_CONSOLE_H_
