#include "hiptest/rtc/output.h"

enum { ERROR_LINE = 3 };

static const struct {
  const char *name;
  const char *line;
  const char *clue;  // The log says this.
} ERRORS[] = {
    {"undeclared_name", KERNEL "f(int *p) { *p = never_declared; }", "never_declared"},
    {"syntax", KERNEL "f(int *p) { *p = (1 + ; }", "expected"},
    {"wrong_type", "struct Crate {}; " KERNEL "f(int *p) { *p = Crate(); }", "Crate"},
    {"static_assertion", "static_assert(sizeof(int) == 3, \"three\" \"bytes\");", "threebytes"},
    {"error_directive", "#error stopped_on_purpose", "stopped_on_purpose"},
    {"missing_header", "#include \"never_given.h\"", "never_given.h"},
    {"instantiation",
     "template <class T> __global__ void f(T t) { t.absent(); } template __global__ void f(int);",
     "instantiation"},
    {"kernel_returns_value", "__global__ int f() { return 1; }", "void"},
};

// HIP does not promise the final zero that NVRTC writes. It is the only one that may be there.
static void expect_text_fills(ht_test *t, output log) {
  ht_subject(t, "hiprtcGetProgramLogSize,hiprtcGetProgramLog");
  const size_t length = strlen(log.bytes);
  HT_EXPECT(length + 1 >= log.size, "the log has %zu of its %zu bytes", length, log.size);
  if (HT_RTC_IS_NVRTC) HT_EXPECT_EQ(length + 1, log.size);
}

// An error in the source gives HIPRTC_ERROR_COMPILATION, and a log that places it.
// Source: hiprtc.h, on hiprtcCompileProgram.
HT_SCENARIO(rtc_source_error) {
  ht_subject(t, "hiprtcCompileProgram,hiprtcGetProgramLog");
  const __typeof__(*ERRORS) *error = HT_AXIS_ROW(t, "error", ERRORS);
  hiprtcProgram program = ht_rtc_program(t, ht_format(t, "// One.\n// Two.\n%s\n", error->line));
  HT_RTC_STATUS(ht_rtc_compile(t, program, NULL), HIPRTC_ERROR_COMPILATION);
  const output log = log_of(t, program);
  HT_EXPECT_ERROR_ON_LINE(log.bytes, ERROR_LINE);
  HT_EXPECT(mentions(log, error->clue), "the log lacks \"%s\":\n%s", error->clue, log.bytes);
  expect_text_fills(t, log);
}

// A compile that succeeds has a log too, which holds its warnings.
// Source: parity with NVRTC.
HT_SCENARIO(rtc_log_warning) {
  ht_subject(t, "hiprtcCompileProgram,hiprtcGetProgramLog");
  hiprtcProgram program = ht_rtc_program(t, "#warning heed_this\n" KERNEL "still_built() {}\n");
  HT_COMPILES(program, NULL);
  const output log = log_of(t, program);
  HT_EXPECT(mentions(log, "heed_this"), "the log lacks the warning:\n%s", log.bytes);
  expect_text_fills(t, log);
  ht_subject(t, "hiprtcCompileProgram");
  EXPECT_SYMBOL(code_of(t, program), "still_built");
}

// A log far longer than a page comes back whole, and reading it does not use it up.
// Source: hiprtc.h, on hiprtcGetProgramLog.
HT_SCENARIO(rtc_log_long) {
  enum { ERROR_COUNT = 16, NAME_LENGTH = 1000 };  // clang gives up after 20 errors.
  const char *source = "";
  for (int i = 0; i < ERROR_COUNT; i++) {
    source = ht_format(t, "%s__device__ int f%d() { return x%0*d; }\n", source, i, NAME_LENGTH, i);
  }
  hiprtcProgram program = ht_rtc_program(t, source);
  HT_DOES_NOT_COMPILE(program, NULL);
  ht_subject(t, "hiprtcGetProgramLog,hiprtcGetProgramLogSize");
  const output log = log_of(t, program);
  for (int line = 1; line <= ERROR_COUNT; line++) HT_EXPECT_ERROR_ON_LINE(log.bytes, line);
  expect_text_fills(t, log);
}
