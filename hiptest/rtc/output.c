#include "hiptest/rtc/output.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

enum { GUARD_BYTES = 64, UNWRITTEN = 0xa5 };

static output guarded(ht_test *t, size_t size) {
  return (output){memset(ht_alloc(t, size + GUARD_BYTES, 1), UNWRITTEN, size + GUARD_BYTES), size};
}

static output within_its_size(ht_test *t, output read, const char *functions) {
  for (size_t i = read.size; i < read.size + GUARD_BYTES; i++) {
    HT_BLAMING(functions,
               HT_EXPECT((unsigned char)read.bytes[i] == UNWRITTEN,
                         "hiprtc asked for %zu bytes, and wrote at offset %zu", read.size, i));
  }
  read.bytes[read.size] = '\0';
  return read;
}

output log_of(ht_test *t, hiprtcProgram program) {
  size_t size = 0;
  HT_RTC_OK(hiprtcGetProgramLogSize(program, &size));
  const output log = guarded(t, size);
  if (size) HT_RTC_OK(hiprtcGetProgramLog(program, log.bytes));
  return within_its_size(t, log, "hiprtcGetProgramLog,hiprtcGetProgramLogSize");
}

output code_of(ht_test *t, hiprtcProgram program) {
  size_t size = 0;
  HT_RTC_OK(hiprtcGetCodeSize(program, &size));
  HT_BLAMING("hiprtcGetCodeSize,hiprtcCompileProgram",
             HT_EXPECT(size > 0, "the program compiled, and has no code"));
  const output code = guarded(t, size);
  HT_RTC_OK(hiprtcGetCode(program, code.bytes));
  return within_its_size(t, code, "hiprtcGetCode,hiprtcGetCodeSize");
}

output bitcode_of(ht_test *t, hiprtcProgram program) {
  size_t size = 0;
  HT_RTC_OK(hiprtcGetBitcodeSize(program, &size));
  HT_BLAMING("hiprtcGetBitcodeSize,hiprtcCompileProgram",
             HT_EXPECT(size > 0, "the program compiled, and has no bitcode"));
  const output bitcode = guarded(t, size);
  HT_RTC_OK(hiprtcGetBitcode(program, bitcode.bytes));
  return within_its_size(t, bitcode, "hiprtcGetBitcode,hiprtcGetBitcodeSize");
}

output compile(ht_test *t, const char *source, const char *const *options) {
  hiprtcProgram program = ht_rtc_program(t, source);
  HT_COMPILES(program, options);
  return code_of(t, program);
}

bool mentions(output text, const char *word) {
  return memmem(text.bytes, text.size, word, strlen(word));
}

static void remove_path(void *path) {
  remove(path);
}

const char *write_file(ht_test *t, const char *name, const void *bytes, size_t size) {
  const char *temporary = getenv("TMPDIR");
  char *folder = ht_format(t, "%s/hiptest-rtc-XXXXXX", temporary ? temporary : "/tmp");
  if (!mkdtemp(folder)) HT_CANNOT_RUN("cannot make %s: %s", folder, strerror(errno));
  ht_defer(t, remove_path, folder);
  char *path = ht_format(t, "%s/%s", folder, name);
  ht_defer(t, remove_path, path);
  FILE *file = fopen(path, "wb");
  const bool written = file && fwrite(bytes, 1, size, file) == size;
  if ((file && fclose(file)) || !written)
    HT_CANNOT_RUN("cannot write %s: %s", path, strerror(errno));
  return folder;
}
