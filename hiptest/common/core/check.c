#include "hiptest/common/check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

#include "hiptest/common/api/routing.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/diff.h"
#include "hiptest/common/core/failure.h"
#include "hiptest/common/journal/journal.h"

void ht_fail(ht_site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ht_record_failure(site, &(ht_clue){.kind = HT_CLUE_WORDS}, true, format, arguments);
  va_end(arguments);
  ht_leave();
}

void ht_cannot_run(ht_site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  ht_record_failure(site, &(ht_clue){.kind = HT_CLUE_WORDS}, false, format, arguments);
  va_end(arguments);
  ht_leave();
}

void ht_count_check(ht_test *t) {
  atomic_fetch_add_explicit(&t->checks, 1, memory_order_relaxed);
}

static void expect_number(ht_site site, const char *text, uint64_t actual, uint64_t expected,
                          const void *place, size_t size, bool is_constant) {
  ht_count_check(site.t);
  if (actual == expected) return;
  ht_clue clue = ht_clue_about(place ? HT_CLUE_MEMORY : HT_CLUE_VALUE, text);
  clue.address = (uintptr_t)place;
  clue.size = size;
  clue.got = actual;
  clue.due = expected;
  clue.is_due_constant = is_constant;
  ht_fail_with(site, &clue, true,
               "%s is %" PRId64 " (%#" PRIx64 "), and should be %" PRId64 " (%#" PRIx64 ")", text,
               (int64_t)actual, actual, (int64_t)expected, expected);
}

void ht_expect_equal(ht_site site, const char *text, uint64_t actual, uint64_t expected) {
  expect_number(site, text, actual, expected, NULL, 0, false);
}

void ht_expect_constant(ht_site site, const char *text, uint64_t actual, uint64_t expected) {
  expect_number(site, text, actual, expected, NULL, 0, true);
}

void ht_expect_holds(ht_site site, const char *text, const volatile void *place, size_t size,
                     uint64_t actual, uint64_t expected) {
  expect_number(site, text, actual, expected, (const void *)place, size, false);
}

void ht_expect_bytes(ht_site site, const char *text, const void *actual, const void *expected,
                     size_t size) {
  ht_count_check(site.t);
  if (size == 0 || memcmp(actual, expected, size) == 0) return;
  char diff[HT_DIFF_SIZE];
  const ht_layout layout = {
      .size = size, .width = size, .height = 1, .depth = 1, .pitch = size, .slice_pitch = size};
  ht_describe_diff(diff, &layout, actual, expected);
  ht_clue clue = ht_clue_about_bytes(text, (uintptr_t)actual, actual, expected, size);
  ht_fail_with(site, &clue, true, "%s: %s", text, diff);
}

hipError_t ht_expect_status(ht_site site, const char *call, hipError_t status,
                            const hipError_t *permitted, size_t count) {
  ht_count_check(site.t);
  if (status == hipSuccess) site.t->successes++;
  for (size_t i = 0; i < count && count > 1 && status == hipSuccess; i++) {
    if (permitted[i] != hipSuccess) ht_journal_allow_refusal();
  }
  for (size_t i = 0; i < count; i++) {
    if (status == permitted[i]) return status;
  }
  char names[512] = "";
  for (size_t i = 0; i < count; i++) {
    ht_append(names, sizeof names, "%s%s", i ? " or " : "", ht_status_name(permitted[i]));
  }
  ht_clue clue = ht_clue_about_status(call, (int)status, (const int *)permitted, count);
  ht_fail_with(site, &clue, true, "returned %s (%d), and should return %s", ht_status_name(status),
               (int)status, names);
}

hipError_t ht_expect_refusal(ht_site site, const char *call, hipError_t status) {
  ht_count_check(site.t);
  if (status != hipSuccess) return status;
  ht_clue clue = ht_clue_about_status(call, hipSuccess, NULL, 0);
  ht_fail_with(site, &clue, true, "succeeded, and should return an error");
}

void ht_require_success(ht_site site, const char *call, hipError_t status) {
  if (status == hipSuccess) return;
  ht_clue clue = ht_clue_about_status(call, (int)status, &(int){hipSuccess}, 1);
  ht_fail_with(site, &clue, false, "returned %s (%d)", ht_status_name(status), (int)status);
}
