// Runs a scenario body in this process, on the reference, and gives its outcome.
#ifndef HIPTEST_COMMON_TESTS_TRIAL_H_
#define HIPTEST_COMMON_TESTS_TRIAL_H_

#include "hiptest/common/core/run.h"
#include "hiptest/common/hiptest.h"
#include "hiptest/common/shim/unit.h"

#ifndef TRIAL_NEEDS
#define TRIAL_NEEDS "device-count-1"
#endif

static inline const ht_outcome *run_request(void (*body)(ht_test *t), ht_request request) {
  static ht_outcome outcome;
  if (!request.needs) request.needs = TRIAL_NEEDS;
  if (!request.device_count) request.device_count = 1;
  request.scenario = "trial";
  ht_run(body, true, &request, &outcome);
  return &outcome;
}

static inline const ht_outcome *run(void (*body)(ht_test *t)) {
  return run_request(body, (ht_request){0});
}

#define ASSERT_VERDICT(expression, expected, by_check, text)                         \
  do {                                                                               \
    const ht_outcome *seen = expression;                                             \
    ASSERT_CONTAINS(seen->message, text);                                            \
    if (seen->verdict != (expected))                                                 \
      unit_fail(__FILE__, __LINE__, "verdict %d: %s", seen->verdict, seen->message); \
    ASSERT_EQ(seen->check_failed, by_check);                                         \
  } while (0)

#define ASSERT_PASSES(outcome) ASSERT_VERDICT(outcome, HT_VERDICT_PASS, false, "")
#define ASSERT_SKIPS(outcome, text) ASSERT_VERDICT(outcome, HT_VERDICT_SKIP, false, text)
#define ASSERT_CHECK_FAILS(outcome, text) ASSERT_VERDICT(outcome, HT_VERDICT_FAIL, true, text)
#define ASSERT_CANNOT_RUN(outcome, text) ASSERT_VERDICT(outcome, HT_VERDICT_FAIL, false, text)

// A case whose scenario is the block that follows, and must end as `assertion` says.
#define TRIAL(name, assertion, text)   \
  static void name##_body(ht_test *t); \
  UNIT_TEST(name) {                    \
    assertion(run(name##_body), text); \
  }                                    \
  static void name##_body(ht_test *t)

#define CHECK_FAILS(name, text) TRIAL(name, ASSERT_CHECK_FAILS, text)
#define CANNOT_RUN(name, text) TRIAL(name, ASSERT_CANNOT_RUN, text)
#define ASSERT_PASSES_SAYING(outcome, text) ASSERT_VERDICT(outcome, HT_VERDICT_PASS, false, text)
#define PASSES(name) TRIAL(name, ASSERT_PASSES_SAYING, "")

#endif  // HIPTEST_COMMON_TESTS_TRIAL_H_
