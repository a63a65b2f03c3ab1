#include <stdio.h>

#include "hiptest/runner/tests/fakes/fake.h"

struct fake_state fake_state;

// HIPTEST_FAKE_RTC is the version. With a '+' before it, finding it leaves its mark on the process.
bool ht_probe_rtc(const char *libraries, char *version, size_t size) {
  const char *setting = *libraries ? fake_setting("HIPTEST_FAKE_RTC", "") : "";
  if (strcmp(setting, "abort") == 0) abort();
  const bool compiles = *setting == '+';
  fake_state.polluted |= compiles;
  snprintf(version, size, "%s", setting + compiles);
  return !compiles;
}
