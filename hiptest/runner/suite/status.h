#ifndef HIPTEST_RUNNER_SUITE_STATUS_H_
#define HIPTEST_RUNNER_SUITE_STATUS_H_

#include <stdbool.h>

enum status {
  STATUS_NOT_RUN,
  STATUS_PASS,
  STATUS_SKIP,
  STATUS_KNOWN_FAIL,
  STATUS_FAIL,
  STATUS_CRASH,
  STATUS_TIMEOUT,
  STATUS_FLAKY,
  STATUS_UNEXPECTED_PASS,
  STATUS_COUNT,
};

const char *status_name(enum status status);
// Ignores letter case.
bool status_parse(const char *name, enum status *status);
// Fail, crash, timeout or flaky: the ways in which a scenario itself goes wrong.
bool status_is_failure(enum status status);
// Pass, skip or known-fail.
bool status_is_expected(enum status status);
// A verdict that is not as expected. Not-run is no verdict.
bool status_is_red(enum status status);

#endif  // HIPTEST_RUNNER_SUITE_STATUS_H_
