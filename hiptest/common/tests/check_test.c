// Each check fails when it should, and says why.
#include <string.h>

#include "hiptest/common/tests/trial.h"

PASSES(true_checks_pass) {
  HT_EXPECT(t, "no context");
  HT_EXPECT_EQ(2 + 2, 4);
  HT_EXPECT_BYTES("abc", "abc", 3);
  HT_OK(hipDeviceSynchronize());
  HT_STATUS(hipSetDevice(99), hipErrorInvalidValue, hipErrorInvalidDevice);
  HT_REFUSED(hipSetDevice(99));
}

CHECK_FAILS(condition, "the answer is 41") {
  HT_EXPECT(!t, "the answer is %d", 41);
}

CHECK_FAILS(equality, "2 - 3 is -1 (0xffffffffffffffff), and should be 5 (0x5)") {
  HT_EXPECT_EQ(2 - 3, 5);
}

CHECK_FAILS(equality_sees_the_high_half, "0x100000001") {
  HT_EXPECT_EQ(0x100000001, 1);
}

CHECK_FAILS(bytes,
            "2 bad bytes (2 in payload)\n  first at payload, x=1; last at payload, x=3\n"
            "  expected 61 62 63 64 65\n  actual   61 58 63 59 65\n              ^^    ^^") {
  HT_EXPECT_BYTES("aXcYe", "abcde", 5);
}

CHECK_FAILS(success,
            "hipSetDevice(device=99)\n  returned hipErrorInvalidDevice (101), and should return "
            "hipSuccess") {
  HT_OK(hipSetDevice(99));
}

CHECK_FAILS(status, "should return hipErrorNotReady or hipErrorInvalidValue") {
  HT_STATUS(hipDeviceSynchronize(), hipErrorNotReady, hipErrorInvalidValue);
}

CHECK_FAILS(refusal, "succeeded, and should return an error") {
  HT_REFUSED(hipDeviceSynchronize());
}

CHECK_FAILS(failure_names_its_line, "hiptest/common/tests/check_test.c:") {
  HT_EXPECT_EQ(1, 2);
}

CHECK_FAILS(failure_names_its_subcase, "[exact, round 3] ") {
  HT_FOR_EACH_PLACEMENT(placement) {
    ht_subcase(t, "round %d", 3);
    HT_EXPECT_EQ(placement, HT_GUARDED);
  }
}

CANNOT_RUN(set_up_is_not_a_check, "set-up failed: hipSetDevice(device=99)") {
  HT_SETUP(hipSetDevice(99));
}

CANNOT_RUN(no_check, "the scenario made no check") {
  HT_SETUP(hipDeviceSynchronize());
  ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 8);
}

CANNOT_RUN(success_alone_is_no_check, "checked only that calls succeeded") {
  HT_OK(hipDeviceSynchronize());
  HT_STATUS(hipStreamQuery(NULL), hipErrorNotReady, hipSuccess);
}

PASSES(a_refusal_is_a_check) {
  HT_STATUS(hipSetDevice(99), hipErrorInvalidDevice);
}

static void only_succeed(ht_test *t) {
  HT_OK(hipDeviceSynchronize());
}

UNIT_TEST(success_alone_is_enough_for_a_family_that_is_not_strict) {
  static ht_outcome outcome;
  ht_run(only_succeed, false,
         &(ht_request){.scenario = "trial", .needs = TRIAL_NEEDS, .device_count = 1}, &outcome);
  ASSERT_PASSES(&outcome);
}

static void refuse_one_call(ht_test *t) {
  HT_REFUSED(hipSetDevice(99));
  (void)hipPeekAtLastError();
  HT_OK(hipDeviceSynchronize());
}

UNIT_TEST(the_outcome_names_what_refused_a_call_and_not_what_reported_it) {
  ASSERT(strcmp(run(refuse_one_call)->refusals, "hipSetDevice") == 0);
}

static void fail_on_thread_five(ht_test *t, size_t index, void *finished) {
  HT_EXPECT(index != 5, "wrong");
  ++*(atomic_int *)finished;
}

static atomic_int finished;

static void threads_then_more(ht_test *t) {
  ht_threads(t, 16, fail_on_thread_five, &finished);
  finished = -1;
}

UNIT_TEST(failure_on_a_thread_ends_the_scenario) {
  ASSERT_CHECK_FAILS(run(threads_then_more), "[thread 5] wrong");
  ASSERT_EQ(finished, 15);
}

static void long_message(ht_test *t) {
  char *text = memset(ht_alloc(t, 3 * (size_t)HT_MESSAGE_SIZE, 1), 'x', 3 * HT_MESSAGE_SIZE - 1);
  HT_EXPECT(!t, "%s", text);
}

UNIT_TEST(long_message_is_cut) {
  ASSERT_EQ(strlen(run(long_message)->message), HT_MESSAGE_SIZE - 1);
}
