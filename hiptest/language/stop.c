// The source of these promises is HIP's "Kernel language C++ support", under "Assertions". Each
// kernel runs in a process of its own, which the runtime may try to abort.
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/common/partner.h"
#include "hiptest/language/output.h"
#include "hiptest/language/stop_kernels.h"

// A process runs one kernel, and its threads may outlast the scenario.
static struct {
  stop_cause cause;
  unsigned threads, limit;
  unsigned *marks;
  int errors;  // The file that stands for the standard error.
  _Atomic bool aborted;
  _Atomic hipError_t status;
  sem_t ended;
} run;

// Holding the thread that aborts keeps the process alive for the verdict.
static void hold_abort(int signal_number) {
  (void)signal_number;
  run.aborted = true;
  sem_post(&run.ended);
  for (;;) pause();
}

static void *launch_and_wait(void *unused) {
  const hipError_t launched = launch_stop(run.cause, run.threads, run.limit, run.marks);
  run.status = launched != hipSuccess ? launched : hipDeviceSynchronize();
  sem_post(&run.ended);
  return unused;
}

// The last `stopping` threads stop. The process that started this one bounds the wait.
static void run_kernel(ht_test *t, stop_cause cause, unsigned threads, unsigned stopping) {
  ht_subject(t, "%s", cause == BY_ASSERT ? "assert" : "abort");
  run.cause = cause;
  run.threads = threads;
  run.limit = threads - stopping;
  run.errors = new_output_file(t);
  if (dup2(run.errors, STDERR_FILENO) < 0) HT_CANNOT_RUN("cannot catch the standard error");
  HT_SETUP(hipHostMalloc((void **)&run.marks, 2 * sizeof *run.marks, hipHostMallocDefault));
  run.marks[0] = run.marks[1] = 0;
  ht_abandon_resources(t);

  sem_init(&run.ended, 0, 0);
  signal(SIGABRT, hold_abort);
  pthread_t thread;
  if (pthread_create(&thread, NULL, launch_and_wait, NULL) != 0)
    HT_CANNOT_RUN("cannot start a thread");
  pthread_detach(thread);
  while (sem_wait(&run.ended) != 0) continue;
  HT_EXPECT(run.marks[0], "the kernel did not start");
}

// A thread goes no further than a failed assertion or abort(), and the host learns of it: the
// process is aborted, or the wait for the kernel fails.
// Source: HIP's "Kernel language C++ support", under "Assertions".
HT_NEWCOMER_SCENARIO(kernel_stops) {
  const stop_cause cause = ht_axis_either(t, "cause", "assert", "abort") ? BY_ASSERT : BY_TRAP;
  run_kernel(t, cause, ht_axis_number(t, "threads"), 1);
  HT_EXPECT(!run.marks[1], "the thread went on");
  HT_EXPECT(run.aborted || run.status != hipSuccess, "the wait for the kernel succeeded");
}

// A failed assertion names its file, line and expression on the standard error.
// Source: HIP's "Kernel language C++ support", under "Assertions".
HT_NEWCOMER_SCENARIO(assertion_speaks) {
  run_kernel(t, BY_ASSERT, ht_axis_number(t, "threads"), 1);
  const assertion_source source = source_of_assertion();
  const char *place = ht_format(t, "%s:%d", source.file, source.line);
  const char *message = text_of_output(t, run.errors);
  HT_EXPECT(strstr(message, place) && strstr(message, source.expression),
            "the message lacks %s or \"%s\":\n%s", place, source.expression, message);
}

// An assertion that holds does nothing.
// Source: HIP's "Kernel language C++ support", under "Assertions".
HT_NEWCOMER_SCENARIO(assertion_holds) {
  run_kernel(t, BY_ASSERT, 100, 0);
  HT_EXPECT(!run.aborted, "the process was aborted:\n%s", text_of_output(t, run.errors));
  HT_EXPECT_EQ(run.status, hipSuccess);
  HT_EXPECT(run.marks[1], "the thread stopped");
}
