// Turns a failing program into a bug report.
#include "hiptest/support/program/execute.h"

// What comes before the calls. It is C and C++ at once, since hipcc compiles it as either.
static const char FRAME[] =
    "#include <hip/hip_runtime_api.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "#include <unistd.h>\n"
    "#define OK(call) if ((call) != hipSuccess) puts(\"failed: \" #call), exit(1)\n"
    "unsigned char *b[6], model[6][1 << 18], seen[1 << 18];\n"
    "hipStream_t s[6];\n"
    "hipEvent_t event;\n"
    "hipGraph_t graph;\n"
    "hipGraphExec_t executable;\n"
    "void stall(void *unused) { (void)unused; usleep(20000); }\n"
    "void noise(int i, unsigned size, unsigned seed) {\n"
    "  for (unsigned k = 0; k < size; k++) model[i][k] = (k + seed * 7919) * 2654435761u >> 21;\n"
    "}\n"
    "void fill(unsigned char *to, int pitch, unsigned word, int width, int height) {\n"
    "  for (int y = 0; y < height; y++)\n"
    "    for (int x = 0; x < width; x++) to[y * pitch + x] = word >> x % 4 * 8;\n"
    "}\n"
    "void copy(unsigned char *to, int to_pitch, unsigned char *from, int pitch, int width, int "
    "height) {\n"
    "  for (int y = 0; y < height; y++) memcpy(to + y * to_pitch, from + y * pitch, width);\n"
    "}\n"
    "void compare(int i, int size) {\n"
    "  for (int k = 0; k < size; k++) {\n"
    "    if (seen[k] == model[i][k]) continue;\n"
    "    printf(\"b[%d][%d] is 0x%02x, and should be 0x%02x\\n\", i, k, seen[k], model[i][k]);\n"
    "    exit(1);\n"
    "  }\n"
    "}\n"
    "int main(void) {\n";

typedef struct {
  ht_test *test;
  transcript *last_failure;
} shrinking;

static bool still_fails(const program *candidate, void *context) {
  const shrinking *search = context;
  transcript attempt;
  if (program_execute(search->test, candidate, &attempt)) return false;
  *search->last_failure = attempt;
  return true;
}

void program_expect_success(ht_test *t, program *source) {
  transcript failure;
  ht_count_check(t);
  if (program_execute(t, source, &failure)) return;
  const size_t steps = source->count;
  program_shrink(source, still_fails, &(shrinking){t, &failure});
  if (failure.is_cut_short) {
    ht_fail(HT_HERE, "%s. It shrank to %zu steps, which are too many to print", failure.problem,
            source->count);
  }
  ht_fail(HT_HERE, "%s. Shrunk from %zu steps to %zu, this program shows it:\n%s%s  return 0;\n}\n",
          failure.problem, steps, source->count, FRAME, failure.calls);
}
