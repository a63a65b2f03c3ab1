// An option's effect is seen with no device: it decides what a kernel is called.
#include "hiptest/rtc/output.h"

static const struct {
  const char *name;
  const char *options[4];
  const char *source;  // It defines the kernel `as_asked` just if the options take effect.
} MACROS[] = {
    {"flag", {"-DFLAG"}, "#if FLAG == 1\n" KERNEL "as_asked() {}\n#endif\n"},
    {"value", {"-DNAME=as_asked"}, KERNEL "NAME() {}\n"},
    {"empty", {"-DEMPTY="}, KERNEL "EMPTY as_asked() {}\n"},
    {"expression", {"-DSUM=(40+2==42)"}, "#if SUM\n" KERNEL "as_asked() {}\n#endif\n"},
    {"function", {"-DJOIN(a,b)=a##b"}, KERNEL "JOIN(as_, asked)() {}\n"},
    {"chain", {"-DA=B", "-DB=C", "-DC=as_asked"}, KERNEL "A() {}\n"},
    {"undefined", {"-DNAME=as_asked", "-Das_asked=other", "-Uas_asked"}, KERNEL "NAME() {}\n"},
};

// The options -D and -U work as they do for any compiler.
// Source: the options of clang, which hiprtc takes, and of NVRTC.
HT_SCENARIO(rtc_macro) {
  ht_subject(t, "hiprtcCompileProgram");
  const __typeof__(*MACROS) *macro = HT_AXIS_ROW(t, "macro", MACROS);
  EXPECT_SYMBOL(compile(t, macro->source, macro->options), "as_asked");
}

// Options belong to one compile, and leave nothing behind for the next program.
// Source: hiprtc.h, on hiprtcCompileProgram.
HT_SCENARIO(rtc_options_do_not_linger) {
  ht_subject(t, "hiprtcCompileProgram");
  const char *source = KERNEL "default_name() {}\n";
  EXPECT_SYMBOL(compile(t, source, HT_OPTIONS("-Ddefault_name=given_name")), "given_name");
  EXPECT_SYMBOL(compile(t, source, NULL), "default_name");
}

static const struct {
  const char *name;
  const char *value;    // Of __cplusplus.
  const char *feature;  // New in that standard.
} STANDARDS[] = {
    {"cxx11", "201103L", "auto x = [](int y) { return y; }(1);"},
    {"cxx14", "201402L", "auto x = [y = 0b1'0] { return y; }();"},
    {"cxx17", "201703L", "int x = 0; if constexpr (sizeof x > 1) x = 1;"},
    {"cxx20", "202002L", "int x = 0; for (int y = 1; int z : \"ab\") x += y * z;"},
};

// The headers that hiprtc includes by itself must compile under every standard.

// The option -std chooses each standard from C++11 to C++20, and a kernel compiles under it.
// Source: the option -std of clang and of NVRTC.
HT_SCENARIO(rtc_standard) {
  ht_subject(t, "hiprtcCompileProgram");
  const __typeof__(*STANDARDS) *standard = HT_AXIS_ROW(t, "standard", STANDARDS);
  const char *source = ht_format(t,
                                 "static_assert(__cplusplus == %s, \"another standard\");\n" KERNEL
                                 "modern(int *p) { %s p[threadIdx.x] = x; }\n",
                                 standard->value, standard->feature);
  const char *option = ht_format(t, "-std=c++%s", standard->name + strlen("cxx"));
  EXPECT_SYMBOL(compile(t, source, HT_OPTIONS(option)), "modern");
}

static const struct {
  const char *name;
  const char *option;
} BAD_OPTIONS[] = {
    {"unknown", "--no-such-option"},
    {"standard", "-std=c++13"},
    {"architecture", "--gpu-architecture=abacus"},
};

// NVRTC calls these an invalid option. AMD's hiprtc leaves them to clang, whose compile fails.

// An unknown option, standard or architecture makes the compile fail, as an invalid option or as an
// error of compilation.
// Source: NVRTC's documentation, and what AMD's hiprtc does.
HT_SCENARIO(rtc_bad_option) {
  ht_subject(t, "hiprtcCompileProgram");
  const char *options[] = {HT_AXIS_ROW(t, "option", BAD_OPTIONS)->option, ht_rtc_architecture(t)};
  const int count = ht_axis_is(t, "option", "architecture") ? 1 : 2;
  const char *source = KERNEL "valid() {}\n";
  HT_RTC_STATUS(hiprtcCompileProgram(ht_rtc_program(t, source), count, options),
                HIPRTC_ERROR_INVALID_OPTION, HIPRTC_ERROR_COMPILATION);
  ht_subcase(t, "the valid twin");
  EXPECT_SYMBOL(compile(t, source, NULL), "valid");
}
