// A runtime that lacks a function.
#include "hiptest/common/tests/trial.h"

static int claimed_version;

static hipError_t claim_version(int *version) {
  *version = claimed_version;
  return hipSuccess;
}

static const ht_outcome *run_on_partial_runtime(void (*body)(ht_test *t), int version) {
  const ht_api_table whole = ht_runtime;
  claimed_version = version;
  ht_runtime.on_hipRuntimeGetVersion = claim_version;
  ht_runtime.on_hipMemset = NULL;
  ht_runtime.on_hipDeviceSetLimit = NULL;
  const ht_outcome *outcome = run(body);
  ht_runtime = whole;
  return outcome;
}

static void fill(ht_test *t) {
  HT_OK(hipMemset(ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 8)->ptr, 0, 8));
}

static void set_limit(ht_test *t) {
  HT_OK(hipDeviceSetLimit(hipLimitMallocHeapSize, 1 << 20));
}

UNIT_TEST(function_of_the_runtimes_own_version_must_be_there) {
  ASSERT_CANNOT_RUN(run_on_partial_runtime(fill, 60400001), "HIP 6.4, has no hipMemset");
  ASSERT_CANNOT_RUN(run_on_partial_runtime(fill, 50221153), "HIP 5.2, has no hipMemset");
  ASSERT_CANNOT_RUN(run_on_partial_runtime(set_limit, 50300000),
                    "HIP 5.3, has no hipDeviceSetLimit");
}

UNIT_TEST(function_of_a_later_version_is_a_skip) {
  ASSERT_SKIPS(run_on_partial_runtime(set_limit, 50221153),
               "HIP 5.2, has no hipDeviceSetLimit, which came with HIP 5.3");
}

UNIT_TEST(outcome_names_the_missing_function) {
  ASSERT_TEXT(run_on_partial_runtime(fill, 60400001)->missing_function, "hipMemset");
  ASSERT_TEXT(run(fill)->missing_function, "");
}

// 12090 is how CUDA 12.9 answers.
UNIT_TEST(runtime_with_no_hip_version_is_held_to_that_of_the_headers) {
  ASSERT_CANNOT_RUN(run_on_partial_runtime(set_limit, 0), "tells no version and is taken for HIP");
  ASSERT_CANNOT_RUN(run_on_partial_runtime(set_limit, 12090), "tells no version");
}

UNIT_TEST(capability_that_cannot_be_asked_for_is_no_skip) {
  const ht_api_table whole = ht_runtime;
  ht_runtime.on_hipDeviceGetAttribute = NULL;
  const ht_outcome *outcome =
      run_request(fill, (ht_request){.needs = "device-count-1,managed-memory"});
  ht_runtime = whole;
  ASSERT_CANNOT_RUN(outcome, "has no hipDeviceGetAttribute");
}
