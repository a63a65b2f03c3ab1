#include <pthread.h>

#include "hiptest/rtc/output.h"

static bool is_broken(size_t index) {
  return index % 2;
}

// In turn, the calls still come from different threads, and only their overlap is missing.
static hiprtcResult take_turn(ht_test *t, hiprtcProgram program, const char *const *options) {
  static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
  if (ht_axis_either(t, "compile", "together", "in_turn"))
    return ht_rtc_compile(t, program, options);
  pthread_mutex_lock(&turn);
  const hiprtcResult status = ht_rtc_compile(t, program, options);
  pthread_mutex_unlock(&turn);
  return status;
}

// All have one source and one name, so only an option tells them apart.
static void compile_own(ht_test *t, size_t index, void *shared) {
  hiprtcProgram *programs = shared;
  programs[index] = ht_rtc_program(t, "#if BROKEN\nOWN x;\n#endif\n" KERNEL "OWN() {}\n");
  const char *const *options = HT_OPTIONS(ht_format(t, "-DOWN=owned_by_%zu", index),
                                          is_broken(index) ? "-DBROKEN=1" : "-DBROKEN=0");
  HT_RTC_STATUS(take_turn(t, programs[index], options),
                is_broken(index) ? HIPRTC_ERROR_COMPILATION : HIPRTC_SUCCESS);
}

// Programs keep their own options, logs and code, also when threads compile them at the same time.
// Source: parity with NVRTC.
HT_SCENARIO(rtc_threads) {
  ht_subject(t, "hiprtcCompileProgram");
  const size_t count = ht_axis_number(t, "threads");
  hiprtcProgram *programs = ht_alloc(t, count, sizeof *programs);
  ht_threads(t, count, compile_own, programs);
  for (size_t index = 0; index < count; index++) {
    ht_subcase(t, "the program of thread %zu", index);
    const output result = (is_broken(index) ? log_of : code_of)(t, programs[index]);
    for (size_t owner = 0; owner < count; owner++) {
      const char *name = ht_format(t, "owned_by_%zu", owner);
      HT_EXPECT(mentions(result, name) == (owner == index), "its %s %s %s",
                is_broken(index) ? "log" : "code", owner == index ? "lacks" : "has", name);
    }
  }
}
