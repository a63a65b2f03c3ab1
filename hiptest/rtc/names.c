// A name expression instantiates what it names, and lowers to its symbol (hiprtc.h, and NVRTC's
// "Accessing Lowered Names"). The Itanium C++ ABI fixes the symbols.
#include "hiptest/rtc/output.h"

static const char SOURCE[] = KERNEL
    "c_kernel() {}\n"
    "__global__ void plain(int *) {}\n"
    "template <class T> __global__ void typed(T *) {}\n"
    "template <class T, int N> __global__ void sized(T *) {}\n"
    "namespace outer { namespace inner {\n"
    "__global__ void deep(float) {}\n"
    "__device__ int variable;\n"
    "__constant__ int constant = 1;\n"
    "} }\n";

typedef struct {
  const char *name;
  const char *expression;
  const char *symbol;
} naming;

static const naming NAMINGS[] = {
    {"c_linkage", "c_kernel", "c_kernel"},
    {"function", "plain", "_Z5plainPi"},
    {"address", "&plain", "_Z5plainPi"},
    {"namespace", "outer::inner::deep", "_ZN5outer5inner4deepEf"},
    {"template", "typed<float>", "_Z5typedIfEvPT_"},
    {"two_word_type", "typed<unsigned int>", "_Z5typedIjEvPT_"},
    {"two_arguments", "sized<double, 3>", "_Z5sizedIdLi3EEvPT_"},
    {"variable", "&outer::inner::variable", "_ZN5outer5inner8variableE"},
    {"constant", "&outer::inner::constant", "_ZN5outer5inner8constantE"},
};

static void expect_lowered(ht_test *t, const naming *namings, size_t count) {
  hiprtcProgram program = ht_rtc_program(t, SOURCE);
  for (size_t i = 0; i < count; i++)
    HT_RTC_OK(hiprtcAddNameExpression(program, namings[i].expression));
  HT_BLAMING("hiprtcAddNameExpression", HT_COMPILES(program, NULL));

  // A name lasts as long as its program, so all are fetched before any is read.
  const char *lowered[HT_COUNT(NAMINGS)] = {NULL};
  for (size_t i = 0; i < count; i++) {
    HT_RTC_OK(hiprtcGetLoweredName(program, namings[i].expression, &lowered[i]));
  }
  const output code = code_of(t, program);
  for (size_t i = 0; i < count; i++) {
    HT_EXPECT(lowered[i] && strcmp(lowered[i], namings[i].symbol) == 0,
              "%s is lowered to \"%s\", and not %s", namings[i].expression,
              lowered[i] ? lowered[i] : "(null)", namings[i].symbol);
    HT_BLAMING("hiprtcAddNameExpression,hiprtcCompileProgram",
               EXPECT_SYMBOL(code, namings[i].symbol));
  }
}

// A name expression instantiates what it names, and lowers to its symbol in the code.
// Source: hiprtc.h, NVRTC's "Accessing Lowered Names", and the Itanium C++ ABI for the symbols.
HT_SCENARIO(rtc_name) {
  ht_subject(t, "hiprtcGetLoweredName,hiprtcAddNameExpression");
  expect_lowered(t, HT_AXIS_ROW(t, "expression", NAMINGS), 1);
}

// The second compile is the same as the first, so a cache may serve it.

// Name expressions are lowered correctly when the same source is compiled a second time.
// Source: hiprtc.h, on hiprtcGetLoweredName.
HT_SCENARIO(rtc_names_compiled_twice) {
  ht_subject(t, "hiprtcGetLoweredName,hiprtcCompileProgram");
  for (int round = 0; round < 2; round++) {
    ht_subcase(t, "compile %d", round + 1);
    expect_lowered(t, NAMINGS + 2, HT_COUNT(NAMINGS) - 2);  // One expression for each symbol.
  }
}

// Asking for the lowered name of an expression that was never added gives
// HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID.
// Source: hiprtc.h, on hiprtcGetLoweredName.
HT_SCENARIO(rtc_name_never_added) {
  hiprtcProgram program = ht_rtc_program(t, SOURCE);
  HT_RTC_OK(hiprtcAddNameExpression(program, "typed<int>"));
  HT_COMPILES(program, NULL);
  const char *lowered;
  HT_RTC_STATUS(hiprtcGetLoweredName(program, "typed<char>", &lowered),
                HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID);
}

// hiprtc.h has a status for this, but does not say that it is the one returned.

// Asking for a lowered name before the compile is refused.
// Source: hiprtc.h, on hiprtcGetLoweredName.
HT_SCENARIO(rtc_name_before_compile) {
  hiprtcProgram program = ht_rtc_program(t, SOURCE);
  HT_RTC_OK(hiprtcAddNameExpression(program, "plain"));
  const char *lowered;
  HT_RTC_STATUS(hiprtcGetLoweredName(program, "plain", &lowered),
                HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION,
                HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID, HIPRTC_ERROR_COMPILATION);
}

// A name expression that names nothing makes the compile fail, and the log names it.
// Source: what programs rely on.
HT_SCENARIO(rtc_name_of_nothing) {
  ht_subject(t, "hiprtcAddNameExpression,hiprtcCompileProgram");
  hiprtcProgram program = ht_rtc_program(t, SOURCE);
  HT_RTC_OK(hiprtcAddNameExpression(program, "no_such_kernel"));
  const char *log = HT_DOES_NOT_COMPILE(program, NULL);
  HT_EXPECT(strstr(log, "no_such_kernel"), "the log does not name the expression:\n%s", log);
}
