// The calls that compile nothing.
#include "hiptest/rtc/output.h"

// hiprtcVersion gives a major version above 0, and a minor one.
// Source: hiprtc.h, on hiprtcVersion.
HT_SCENARIO(rtc_version) {
  ht_subject(t, "hiprtcVersion");
  int major = -1;
  int minor = -1;
  HT_RTC_OK(hiprtcVersion(&major, &minor));
  HT_EXPECT(major > 0 && minor >= 0, "the version is %d.%d", major, minor);
}

// A status's text is its name. NVRTC's names have a prefix of their own.
// Source: hiprtc.h, on hiprtcGetErrorString.
HT_SCENARIO(rtc_error_string) {
  ht_subject(t, "hiprtcGetErrorString");
  for (hiprtcResult status = HIPRTC_SUCCESS; status <= HIPRTC_ERROR_INTERNAL_ERROR; status++) {
    const char *name = ht_rtc_status_name(status);
    const char *text = hiprtcGetErrorString(status);
    const char *rest = text ? strchr(text, '_') : NULL;
    HT_EXPECT(rest && strcmp(rest, strchr(name, '_')) == 0, "%s is called \"%s\"", name,
              text ? text : "(null)");
  }
}

static const char SOURCE[] = KERNEL "nothing() {}";

static hiprtcResult create_into_null(hiprtcProgram valid) {
  (void)valid;
  return hiprtcCreateProgram(NULL, SOURCE, "a.cu", 0, NULL, NULL);
}

static hiprtcResult create_with_negative_count(hiprtcProgram valid) {
  return hiprtcCreateProgram(&valid, SOURCE, "a.cu", -1, NULL, NULL);
}

static hiprtcResult create_with_null_headers(hiprtcProgram valid) {
  return hiprtcCreateProgram(&valid, SOURCE, "a.cu", 1, NULL, NULL);
}

static hiprtcResult destroy_null(hiprtcProgram valid) {
  (void)valid;
  return hiprtcDestroyProgram(NULL);
}

static hiprtcResult add_null_expression(hiprtcProgram valid) {
  return hiprtcAddNameExpression(valid, NULL);
}

static hiprtcResult lower_null_expression(hiprtcProgram valid) {
  const char *name;
  return hiprtcGetLoweredName(valid, NULL, &name);
}

static hiprtcResult lower_into_null(hiprtcProgram valid) {
  return hiprtcGetLoweredName(valid, "nothing", NULL);
}

static hiprtcResult version_into_null(hiprtcProgram valid) {
  (void)valid;
  return hiprtcVersion(NULL, NULL);
}

static hiprtcResult log_size_into_null(hiprtcProgram valid) {
  return hiprtcGetProgramLogSize(valid, NULL);
}

static hiprtcResult log_into_null(hiprtcProgram valid) {
  return hiprtcGetProgramLog(valid, NULL);
}

static hiprtcResult code_size_into_null(hiprtcProgram valid) {
  return hiprtcGetCodeSize(valid, NULL);
}

static hiprtcResult code_into_null(hiprtcProgram valid) {
  return hiprtcGetCode(valid, NULL);
}

static hiprtcResult bitcode_size_into_null(hiprtcProgram valid) {
  return hiprtcGetBitcodeSize(valid, NULL);
}

static hiprtcResult bitcode_into_null(hiprtcProgram valid) {
  return hiprtcGetBitcode(valid, NULL);
}

#define CALL(name) {#name, name}
static const struct {
  const char *name;
  hiprtcResult (*make)(hiprtcProgram valid);
} BAD_CALLS[] = {
    CALL(create_into_null),       CALL(create_with_negative_count), CALL(create_with_null_headers),
    CALL(destroy_null),           CALL(add_null_expression),        CALL(lower_null_expression),
    CALL(lower_into_null),        CALL(version_into_null),          CALL(log_size_into_null),
    CALL(log_into_null),          CALL(code_size_into_null),        CALL(code_into_null),
    CALL(bitcode_size_into_null), CALL(bitcode_into_null),
};

// A null or negative argument gives HIPRTC_ERROR_INVALID_INPUT or HIPRTC_ERROR_INVALID_PROGRAM.
// Source: hiprtc.h, or the agreement of NVRTC and AMD's hiprtc.
HT_SCENARIO(rtc_bad_argument) {
  hiprtcProgram valid = ht_rtc_program(t, SOURCE);
  HT_RTC_OK(hiprtcAddNameExpression(valid, "nothing"));
  if (strstr(ht_axis(t, "call"), "lower")) HT_COMPILES(valid, NULL);
  const hiprtcResult status = HT_AXIS_ROW(t, "call", BAD_CALLS)->make(valid);
  HT_RTC_STATUS(status, HIPRTC_ERROR_INVALID_INPUT, HIPRTC_ERROR_INVALID_PROGRAM);
}
