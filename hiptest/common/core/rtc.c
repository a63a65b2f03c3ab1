// These calls are the subject of the scenarios that use them, so faults must reach them.
#undef HT_HARNESS

#include "hiptest/common/rtc.h"

#include <stdio.h>
#include <string.h>

#include "hiptest/common/core/context.h"
#include "hiptest/common/core/failure.h"

enum { MAX_OPTIONS = 64 };

const char *ht_rtc_status_name(hiprtcResult status) {
#define NAME(status) [status] = #status
  static const char *const NAMES[] = {
      NAME(HIPRTC_SUCCESS),
      NAME(HIPRTC_ERROR_OUT_OF_MEMORY),
      NAME(HIPRTC_ERROR_PROGRAM_CREATION_FAILURE),
      NAME(HIPRTC_ERROR_INVALID_INPUT),
      NAME(HIPRTC_ERROR_INVALID_PROGRAM),
      NAME(HIPRTC_ERROR_INVALID_OPTION),
      NAME(HIPRTC_ERROR_COMPILATION),
      NAME(HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE),
      NAME(HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION),
      NAME(HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION),
      NAME(HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID),
      NAME(HIPRTC_ERROR_INTERNAL_ERROR),
  };
#undef NAME
  return (size_t)status < HT_COUNT(NAMES) ? NAMES[status] : "another status";
}

void ht_rtc_expect_status(ht_site site, const char *call, hiprtcResult status,
                          const hiprtcResult *permitted, size_t count) {
  ht_count_check(site.t);
  if (status == HIPRTC_SUCCESS) site.t->successes++;
  char expected[HT_LABEL_SIZE] = "";
  for (size_t i = 0; i < count; i++) {
    if (status == permitted[i]) return;
    ht_append(expected, sizeof expected, "%s%s", i ? " or " : "", ht_rtc_status_name(permitted[i]));
  }
  ht_clue clue = ht_clue_about_status(call, (int)status, (const int *)permitted, count);
  ht_fail_with(site, &clue, true, "returned %s (%d), and not %s", ht_rtc_status_name(status),
               (int)status, expected);
}

static void destroy(void *resource) {
  ht_test *t = ht_current_frame()->test;
  const hiprtcResult status = hiprtcDestroyProgram(&(hiprtcProgram){resource});
  if (status != HIPRTC_SUCCESS)
    HT_CANNOT_RUN("hiprtcDestroyProgram gave %s", ht_rtc_status_name(status));
}

hiprtcProgram ht_rtc_adopt(ht_test *t, hiprtcProgram program) {
  ht_defer(t, destroy, program);
  return program;
}

hiprtcProgram ht_rtc_program(ht_test *t, const char *source) {
  hiprtcProgram program = NULL;
  HT_RTC_OK(hiprtcCreateProgram(&program, source, "source.cu", 0, NULL, NULL));
  if (!program) ht_fail(HT_HERE, "hiprtcCreateProgram succeeded, and gave no program");
  return ht_rtc_adopt(t, program);
}

const char *ht_rtc_architecture(ht_test *t) {
  if (ht_has_need(t, "device-count-0")) {
    return HT_RTC_IS_NVRTC ? "--gpu-architecture=compute_80" : "--gpu-architecture=gfx90a";
  }
  hipDeviceProp_t device;
  HT_SETUP(ht_direct_hipGetDeviceProperties(&device, t->request->devices[0]));
#ifdef __HIP_PLATFORM_NVIDIA__
  return ht_format(t, "--gpu-architecture=compute_%d%d", device.major, device.minor);
#else
  return ht_format(t, "--gpu-architecture=%s", device.gcnArchName);
#endif
}

hiprtcResult ht_rtc_compile(ht_test *t, hiprtcProgram program, const char *const *options) {
  const char *all[MAX_OPTIONS] = {ht_rtc_architecture(t)};
  int count = 1;
  for (; options && *options; options++) {
    if (count == MAX_OPTIONS) HT_CANNOT_RUN("a compile takes %d options at most", MAX_OPTIONS);
    all[count++] = *options;
  }
  return hiprtcCompileProgram(program, count, all);
}

const char *ht_rtc_log(ht_test *t, hiprtcProgram program) {
  size_t size = 0;
  HT_RTC_OK(hiprtcGetProgramLogSize(program, &size));
  char *log = ht_alloc(t, size + 1, 1);  // AMD's size leaves out the final zero.
  if (size) HT_RTC_OK(hiprtcGetProgramLog(program, log));
  return log;
}

static void expect_compile_status(ht_site site, hiprtcProgram program, const char *const *options,
                                  hiprtcResult expected) {
  ht_count_check(site.t);
  const hiprtcResult status = ht_rtc_compile(site.t, program, options);
  if (status == expected) return;
  ht_clue clue = ht_clue_about_status("hiprtcCompileProgram", (int)status, &(int){expected}, 1);
  ht_fail_with(site, &clue, true, "returned %s (%d), and not %s. Its log:\n%s",
               ht_rtc_status_name(status), (int)status, ht_rtc_status_name(expected),
               ht_rtc_log(site.t, program));
}

void ht_rtc_expect_compiles(ht_site site, hiprtcProgram program, const char *const *options) {
  expect_compile_status(site, program, options, HIPRTC_SUCCESS);
}

const char *ht_rtc_expect_refusal(ht_site site, hiprtcProgram program, const char *const *options) {
  expect_compile_status(site, program, options, HIPRTC_ERROR_COMPILATION);
  return ht_rtc_log(site.t, program);
}

// What follows a place in the source is a severity, such as "fatal error", and then a colon.
static bool names_an_error(const char *text) {
  return memmem(text, strcspn(text, ":\n"), "error", strlen("error"));
}

bool ht_rtc_has_error_on_line(const char *log, int line) {
  char place[32];
  int length = snprintf(place, sizeof place, "(%d):", line);
  for (const char *found = log; (found = strstr(found, place)); found++) {
    if (names_an_error(found + length)) return true;
  }
  length = snprintf(place, sizeof place, ":%d:", line);
  for (const char *found = log; (found = strstr(found, place)); found++) {
    const char *after_column = found + length + strspn(found + length, "0123456789");
    if (*after_column == ':' && names_an_error(after_column + 1)) return true;
  }
  return false;
}
