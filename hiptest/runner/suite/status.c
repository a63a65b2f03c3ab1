#include "hiptest/runner/suite/status.h"

#include <strings.h>

static const char *const names[STATUS_COUNT] = {
    [STATUS_NOT_RUN] = "not-run",
    [STATUS_PASS] = "pass",
    [STATUS_SKIP] = "skip",
    [STATUS_KNOWN_FAIL] = "known-fail",
    [STATUS_FAIL] = "fail",
    [STATUS_CRASH] = "crash",
    [STATUS_TIMEOUT] = "timeout",
    [STATUS_FLAKY] = "flaky",
    [STATUS_UNEXPECTED_PASS] = "unexpected-pass",
};

const char *status_name(enum status status) {
  return names[status];
}

bool status_parse(const char *name, enum status *status) {
  for (enum status candidate = 0; candidate < STATUS_COUNT; candidate++) {
    if (strcasecmp(name, names[candidate]) != 0) continue;
    *status = candidate;
    return true;
  }
  return false;
}

bool status_is_failure(enum status status) {
  return status == STATUS_FAIL || status == STATUS_CRASH || status == STATUS_TIMEOUT ||
         status == STATUS_FLAKY;
}

bool status_is_expected(enum status status) {
  return status == STATUS_PASS || status == STATUS_SKIP || status == STATUS_KNOWN_FAIL;
}

bool status_is_red(enum status status) {
  return status != STATUS_NOT_RUN && !status_is_expected(status);
}
