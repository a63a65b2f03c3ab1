#include "hiptest/common/check.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "hiptest/common/api/routing.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/diff.h"

static void record_failure(ht_site site, bool by_check, const char *format, va_list arguments) {
  char message[HT_MESSAGE_SIZE] = "";
  const char *file = strncmp(site.file, "./", 2) == 0 ? site.file + 2 : site.file;
  ht_append(message, sizeof message, "%s:%d: ", file, site.line);
  const ht_frame *frame = ht_current_frame();
  if (frame && (*frame->variant || *frame->subcase)) {
    ht_append(message, sizeof message, "[%s%s%s] ", frame->variant,
              *frame->variant && *frame->subcase ? ", " : "", frame->subcase);
  }
  const size_t used = strlen(message);
  vsnprintf(message + used, sizeof message - used, format, arguments);
  ht_conclude(site.t, HT_VERDICT_FAIL, by_check, message);
}

void ht_fail(ht_site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record_failure(site, true, format, arguments);
  va_end(arguments);
  ht_leave();
}

void ht_cannot_run(ht_site site, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  record_failure(site, false, format, arguments);
  va_end(arguments);
  ht_leave();
}

void ht_count_check(ht_test *t) {
  atomic_fetch_add_explicit(&t->checks, 1, memory_order_relaxed);
}

void ht_expect_equal(ht_site site, const char *text, uint64_t actual, uint64_t expected) {
  ht_count_check(site.t);
  if (actual == expected) return;
  ht_fail(site, "%s is %" PRId64 " (%#" PRIx64 "), and should be %" PRId64 " (%#" PRIx64 ")", text,
          (int64_t)actual, actual, (int64_t)expected, expected);
}

void ht_expect_bytes(ht_site site, const char *text, const void *actual, const void *expected,
                     size_t size) {
  ht_count_check(site.t);
  if (size == 0 || memcmp(actual, expected, size) == 0) return;
  char diff[HT_DIFF_SIZE];
  const ht_layout layout = {
      .size = size, .width = size, .height = 1, .depth = 1, .pitch = size, .slice_pitch = size};
  ht_describe_diff(diff, &layout, actual, expected);
  ht_fail(site, "%s: %s", text, diff);
}

hipError_t ht_expect_status(ht_site site, const char *call, hipError_t status,
                            const hipError_t *permitted, size_t count) {
  ht_count_check(site.t);
  if (status == hipSuccess) site.t->successes++;
  for (size_t i = 0; i < count; i++) {
    if (status == permitted[i]) return status;
  }
  char names[512] = "";
  for (size_t i = 0; i < count; i++) {
    ht_append(names, sizeof names, "%s%s", i ? " or " : "", ht_status_name(permitted[i]));
  }
  ht_fail(site, "%s\n  returned %s (%d), and should return %s", call, ht_status_name(status),
          (int)status, names);
}

hipError_t ht_expect_refusal(ht_site site, const char *call, hipError_t status) {
  ht_count_check(site.t);
  if (status == hipSuccess) ht_fail(site, "%s\n  succeeded, and should return an error", call);
  return status;
}

void ht_require_success(ht_site site, const char *call, hipError_t status) {
  if (status == hipSuccess) return;
  ht_cannot_run(site, "set-up failed: %s\n  returned %s (%d)", call, ht_status_name(status),
                (int)status);
}
