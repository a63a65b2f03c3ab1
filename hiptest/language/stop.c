// The source of these promises is HIP's "Kernel language C++ support", under "Assertions". Each
// kernel runs in a process of its own, which the runtime may abort.
#include <signal.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/common/partner.h"
#include "hiptest/language/output.h"
#include "hiptest/language/stop_kernels.h"

typedef struct {
  stop_cause cause;
  unsigned threads, limit;
} stop_order;

typedef struct {
  bool aborted;
  hipError_t status;
  unsigned marks[2];
} stop_report;

static ht_partner *starter;
static unsigned *marks;

static void report(bool aborted, hipError_t status) {
  const stop_report told = {aborted, status, {marks[0], marks[1]}};
  ht_send(starter, &told, sizeof told);
}

static void report_abort(int signal_number) {
  (void)signal_number;
  report(true, hipSuccess);  // NOLINT(bugprone-signal-handler): it comes down to one sendmsg.
  _exit(0);
}

HT_NEWCOMER_SCENARIO(run_stopping_kernel) {
  starter = ht_partner_starter(t);
  stop_order order;
  ht_receive(starter, &order, sizeof order);
  if (dup2(ht_receive_file(starter), STDERR_FILENO) < 0)
    HT_CANNOT_RUN("cannot catch the standard error");
  HT_OK(hipHostMalloc((void **)&marks, 2 * sizeof *marks, hipHostMallocDefault));
  marks[0] = marks[1] = 0;
  ht_abandon_resources(t);
  signal(SIGABRT, report_abort);
  const hipError_t launched = launch_stop(order.cause, order.threads, order.limit, marks);
  report(false, launched != hipSuccess ? launched : hipDeviceSynchronize());
  HT_EXPECT(marks[0], "the kernel did not start");
}

static stop_report outcome_of(ht_test *t, stop_order order, int errors) {
  ht_partner *newcomer = HT_START_NEWCOMER(run_stopping_kernel, .ending = HT_ENDS_ABRUPTLY);
  ht_send(newcomer, &order, sizeof order);
  ht_send_file(newcomer, dup(errors));
  stop_report told;
  ht_receive(newcomer, &told, sizeof told);
  if (!told.aborted) ht_partner_finish(newcomer);
  HT_EXPECT(told.marks[0], "the process was aborted before the kernel started");
  return told;
}

// One thread stops, alone in its block or as the last of many.
static stop_order stopping_order(ht_test *t, stop_cause cause) {
  const unsigned threads = ht_axis_number(t, "threads");
  return (stop_order){cause, threads, threads - 1};
}

// A thread goes no further than a failed assertion or abort(), and the host learns of it: the
// process is aborted, or the wait for the kernel fails.
HT_SCENARIO(kernel_stops) {
  const stop_cause cause = ht_axis_either(t, "cause", "assert", "abort") ? BY_ASSERT : BY_TRAP;
  const stop_report told = outcome_of(t, stopping_order(t, cause), new_output_file(t));
  HT_EXPECT(!told.marks[1], "the thread went on");
  HT_EXPECT(told.aborted || told.status != hipSuccess, "the wait for the kernel succeeded");
}

// A failed assertion names its file, line and expression on the standard error.
HT_SCENARIO(assertion_speaks) {
  const int errors = new_output_file(t);
  outcome_of(t, stopping_order(t, BY_ASSERT), errors);
  const assertion_source source = source_of_assertion();
  const char *message = text_of_output(t, errors);
  HT_EXPECT(strstr(message, ht_format(t, "%s:%d", source.file, source.line)) &&
                strstr(message, source.expression),
            "the message lacks %s:%d or \"%s\":\n%s", source.file, source.line, source.expression,
            message);
}

// An assertion that holds does nothing.
HT_SCENARIO(assertion_holds) {
  const int errors = new_output_file(t);
  const stop_report told = outcome_of(t, (stop_order){BY_ASSERT, 100, 100}, errors);
  HT_EXPECT(!told.aborted, "the process was aborted:\n%s", text_of_output(t, errors));
  HT_EXPECT_EQ(told.status, hipSuccess);
  HT_EXPECT(told.marks[1], "the thread stopped");
}
