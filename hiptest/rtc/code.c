#include "hiptest/rtc/output.h"

// The compiled code has all of a long source's kernels, and is the same each time that it is read.
// Source: hiprtc.h, on hiprtcGetCode.
HT_SCENARIO(rtc_code) {
  ht_subject(t, "hiprtcGetCode,hiprtcGetCodeSize");
  const size_t count = ht_axis_number(t, "kernels");
  const char *source = "// A source with no kernel is valid too.\n";
  for (size_t i = 0; i < count; i++) {
    source = ht_format(t, "%s" KERNEL "kernel_%zu_(int *p) { *p = %zu; }\n", source, i, i);
  }
  hiprtcProgram program = ht_rtc_program(t, source);
  HT_COMPILES(program, NULL);
  const output code = code_of(t, program);
  for (size_t i = 0; i < count; i++) EXPECT_SYMBOL(code, ht_format(t, "kernel_%zu_", i));

  // This buffer starts with other bytes, so any that hiprtc leaves unwritten differ.
  char *again = ht_alloc(t, code.size + 1, 1);
  HT_RTC_OK(hiprtcGetCode(program, again));
  HT_EXPECT_BYTES(again, code.bytes, code.size);
}

// With -fgpu-rdc, AMD's hiprtc leaves LLVM bitcode, which may call what another program defines.
// Source: hiprtc.h, on hiprtcGetBitcode.
HT_SCENARIO(rtc_bitcode) {
  ht_subject(t, "hiprtcCompileProgram");
  hiprtcProgram program = ht_rtc_program(
      t, "__device__ int elsewhere();\n" KERNEL "caller(int *p) { *p = elsewhere(); }\n");
  const hiprtcResult status = ht_rtc_compile(t, program, HT_OPTIONS("-fgpu-rdc"));

  // A library with no linker takes no -fgpu-rdc either. This call skips the scenario there.
  (void)hiprtcGetBitcodeSize(program, &(size_t){0});
  HT_EXPECT(status == HIPRTC_SUCCESS, "hiprtcCompileProgram returned %s. Its log:\n%s",
            ht_rtc_status_name(status), ht_rtc_log(t, program));
  ht_subject(t, "hiprtcGetBitcode,hiprtcGetBitcodeSize");
  const output bitcode = bitcode_of(t, program);
  HT_EXPECT_BYTES(bitcode.bytes, "BC\xc0\xde", 4);
  EXPECT_SYMBOL(bitcode, "caller");
}
