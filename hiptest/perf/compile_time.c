// How long hiprtc takes.
#include <string.h>
#include <time.h>

#include "hiptest/common/rtc.h"
#include "hiptest/common/sampling.h"

typedef struct {
  ht_test *t;
  const char *body;
  unsigned *serial;
} compilation;

// Each kernel has a new name, so that no cache can serve it, and the name must be in the code.
static hipError_t compile(const void *argument, hipStream_t stream) {
  (void)stream;
  const compilation *job = argument;
  ht_test *t = job->t;
  const char *name = ht_format(t, "timed_%u", ++*job->serial);
  hiprtcProgram program = ht_rtc_program(
      t, ht_format(t, "extern \"C\" __global__ void %s(double *x) { %s }", name, job->body));
  HT_COMPILES(program, NULL);
  size_t size;
  HT_RTC_OK(hiprtcGetCodeSize(program, &size));
  char *code = ht_alloc(t, size, 1);
  HT_RTC_OK(hiprtcGetCode(program, code));
  HT_EXPECT(memmem(code, size, name, strlen(name)), "the code lacks the kernel %s", name);
  return hipSuccess;
}

// This measures the time that hiprtc takes to compile a small kernel that no cache has.
// Source: hiptest's own benchmark. It has no limit, and is compared with earlier runs.
HT_SCENARIO(compile_time) {
  static const struct source {
    const char *name;
    const char *body;
  } SOURCES[] = {
      {"store", "*x = 1;"},
      {"math", "for (int i = 0; i < 8; i++) x[i] = pow(sin(x[i]), erf(x[i + 1])) + lgamma(x[i]);"},
  };
  // A cache on disk outlives a run, so the serial numbers start at the clock.
  unsigned serial = (unsigned)time(NULL) * 1000;
  const compilation job = {t, HT_AXIS_ROW(t, "kernel", SOURCES)->body, &serial};
  ht_measure_on_host(t, (ht_workload){"compile", "ms", 1e3, .launch = compile, .argument = &job});
}
