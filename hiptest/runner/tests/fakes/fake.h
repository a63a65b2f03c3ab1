// Stand-ins for a runtime, the harness, the faults and a family. They implement execution.h with no
// HIP at all, and misbehave on request.
#ifndef HIPTEST_RUNNER_TESTS_FAKES_FAKE_H_
#define HIPTEST_RUNNER_TESTS_FAKES_FAKE_H_

#include <stdlib.h>
#include <unistd.h>

#include "hiptest/common/execution.h"

// Lives in the harness, so every family of a process shares it.
extern struct fake_state {
  bool polluted;
  const char *fault;
  uint64_t fault_firings;
} fake_state;

extern const char fake_runtime_version[];

static inline const char *fake_setting(const char *variable, const char *fallback) {
  const char *value = getenv(variable);
  return value ? value : fallback;
}

// Longer than any test, yet bounded.
static inline void fake_hang(void) {
  sleep(100);
}

#endif  // HIPTEST_RUNNER_TESTS_FAKES_FAKE_H_
