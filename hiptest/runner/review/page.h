// Writes report.html: one file, with the results as data and the script that shows them.
#ifndef HIPTEST_RUNNER_REVIEW_PAGE_H_
#define HIPTEST_RUNNER_REVIEW_PAGE_H_

#include "hiptest/runner/results/report.h"

// `fleet` comes from `survey_fleet`.
bool write_page(const struct report *report, json_t *fleet, const char *folder, struct text *error);

#endif  // HIPTEST_RUNNER_REVIEW_PAGE_H_
