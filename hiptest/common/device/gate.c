#include "hiptest/common/gate.h"

#include <math.h>
#include <string.h>
#include <sys/prctl.h>
#include <time.h>

#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/failure.h"
#include "hiptest/common/device/blocking.h"
#include "hiptest/common/device/gate_state.h"
#include "hiptest/common/device/harness_kernels.h"
#include "hiptest/common/device/quiet.h"
#include "hiptest/common/device/transfer.h"
#include "hiptest/common/device/waiting.h"
#include "hiptest/common/journal/journal.h"
#include "hiptest/common/preload.h"
#include "hiptest/common/sampling.h"

enum { MAX_GATES = 16, COUNTER_STRIDE = 32, PACE_MARGIN = 4, RECORDING_MARGIN = 10 };
static const double DEADLINE_SECONDS = 3, MOMENT_SECONDS = 1e-4, LONGEST_PACED_SECONDS = 1e-3;

// The host opens a gate by its deadline. The kernel's own bound is for a host that cannot.
static const double KERNEL_SECONDS = 8;

static const double QUIET_SECONDS = 0.05, DEBUGGING_SECONDS = 12 * 3600;

struct ht_gate {
  size_t slot;
  unsigned ticket;
  bool may_expire;
  bool is_void;  // It has no kernel and no deadline.
  bool is_open;
  const char *blocked_call;  // Set when the deadline was missed.
  double patience;
  double deadline;  // Infinite until the kernel is queued.
  double opened_at;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ht_gate *slots[MAX_GATES];

// One thread keeps every deadline, and is woken only for one that comes before its alarm.
static bool has_keeper;
static double alarm_time = INFINITY;
static pthread_cond_t alarm_is_earlier;

// Pinned, and kept for the life of the process. A counter only rises, so a slot can serve again
// before its last kernel has seen it open. The one after the gates' is for trying launches.
static unsigned *counters;
static enum { UNTRIED, RETURN_AT_ONCE, BLOCK } launches;

__attribute__((constructor)) static void prepare_alarm(void) {
  ht_init_monotonic_condition(&alarm_is_earlier);
}

static unsigned *counter_of(size_t slot) {
  return counters + slot * COUNTER_STRIDE;
}

static void open_locked(ht_gate *gate) {
  if (gate->is_open) return;
  gate->is_open = true;
  gate->opened_at = ht_now();
  __atomic_store_n(counter_of(gate->slot), gate->ticket, __ATOMIC_RELEASE);
  if (!gate->blocked_call) slots[gate->slot] = NULL;
}

// Returns the earliest deadline of the others.
static double open_overdue_gates(void) {
  const double now = ht_now();
  double earliest = INFINITY;
  for (size_t i = 0; i < MAX_GATES; i++) {
    ht_gate *gate = slots[i];
    if (!gate || gate->is_open) continue;
    if (gate->deadline <= now) {
      if (!gate->may_expire) gate->blocked_call = ht_last_scenario_call();
      open_locked(gate);
    } else if (gate->deadline < earliest) {
      earliest = gate->deadline;
    }
  }
  return earliest;
}

static void *keep_deadlines(void *unused) {
  prctl(PR_SET_TIMERSLACK, 1);  // The default would add 50 microseconds to every wait.
  pthread_mutex_lock(&lock);
  for (;;) {
    alarm_time = open_overdue_gates();
    if (isinf(alarm_time)) {
      pthread_cond_wait(&alarm_is_earlier, &lock);
    } else {
      const struct timespec alarm = ht_timespec_of(alarm_time);
      pthread_cond_timedwait(&alarm_is_earlier, &lock, &alarm);
    }
  }
  return unused;
}

static void start_keeper(ht_test *t) {
  pthread_t keeper;
  pthread_mutex_lock(&lock);
  const int error = has_keeper ? 0 : pthread_create(&keeper, NULL, keep_deadlines, NULL);
  has_keeper = !error;
  pthread_mutex_unlock(&lock);
  if (error) HT_CANNOT_RUN("cannot start the gates' thread: %s", strerror(error));
}

static void restart_deadline(ht_gate *gate) {
  pthread_mutex_lock(&lock);
  gate->deadline = ht_now() + gate->patience;
  const bool is_earlier = !gate->is_open && gate->deadline < alarm_time;
  if (is_earlier) alarm_time = gate->deadline;
  pthread_mutex_unlock(&lock);
  if (is_earlier) pthread_cond_signal(&alarm_is_earlier);
}

static void finish(void *argument) {
  ht_gate *gate = argument;
  pthread_mutex_lock(&lock);
  open_locked(gate);
  if (slots[gate->slot] == gate) slots[gate->slot] = NULL;
  pthread_mutex_unlock(&lock);
}

static hipError_t allocate_counters(void) {
  const size_t size = sizeof *counters * COUNTER_STRIDE * (MAX_GATES + 1);
  const unsigned flags = hipHostMallocPortable | hipHostMallocMapped | hipHostMallocCoherent;
  const hipError_t status = hipHostMalloc((void **)&counters, size, flags);
  if (status == hipSuccess) memset(counters, 0, size);
  return status;
}

static hipError_t try_launches(const ht_test *t, int device) {
  unsigned *alias;
  bool they_block;
  hipError_t status = counters ? hipSuccess : allocate_counters();
  if (status == hipSuccess) status = hipHostGetDevicePointer((void **)&alias, counters, 0);
  if (status == hipSuccess) {
    status = ht_try_launches(t, ht_transfer_stream(device), counter_of(MAX_GATES),
                             alias + MAX_GATES * COUNTER_STRIDE, &they_block);
  }
  if (status == hipSuccess) launches = they_block ? BLOCK : RETURN_AT_ONCE;
  return status;
}

bool ht_launches_block(ht_test *t) {
  int device;
  HT_SETUP(hipGetDevice(&device));
  if (!ht_kernels_run(device))
    HT_CANNOT_RUN("hipLaunchKernel succeeds, but its kernel has no effect");
  ht_preload_kernels(t);
  pthread_mutex_lock(&lock);
  const hipError_t status = launches == UNTRIED ? try_launches(t, device) : hipSuccess;
  const bool they_block = launches == BLOCK;
  t->outcome->without_gates = they_block;
  pthread_mutex_unlock(&lock);
  ht_require_success(HT_HERE, "trying whether launches block", status);
  return they_block;
}

void ht_expect_launches_return(ht_site site) {
  ht_count_check(site.t);
  if (!ht_launches_block(site.t)) return;
  ht_fail(site,
          "kernel launches block the host, as with HIP_LAUNCH_BLOCKING, AMD_SERIALIZE_KERNEL or "
          "CUDA_LAUNCH_BLOCKING, so the other targets check their data but not its order");
}

static void take_slot(ht_test *t, ht_gate *gate) {
  pthread_mutex_lock(&lock);
  while (gate->slot < MAX_GATES && slots[gate->slot]) gate->slot++;
  if (gate->slot < MAX_GATES) {
    slots[gate->slot] = gate;
    gate->ticket = *counter_of(gate->slot) + 1;
  }
  pthread_mutex_unlock(&lock);
  if (gate->slot == MAX_GATES) HT_CANNOT_RUN("%d gates can be closed at once at most", MAX_GATES);
}

// Under `hiptest run --debug`, the host may stand at a breakpoint for a working day. Waits keep
// their length.
static double scale_deadline(const ht_test *t, double seconds) {
  return ht_has_need(t, "debugger") ? DEBUGGING_SECONDS : ht_scale_time(t, seconds);
}

static ht_gate *close_gate(ht_test *t, hipStream_t stream, double patience, bool may_expire) {
  ht_gate *gate = ht_alloc(t, 1, sizeof *gate);
  *gate = (ht_gate){.may_expire = may_expire,
                    .is_void = ht_launches_block(t),
                    .patience = patience,
                    .deadline = INFINITY};
  start_keeper(t);
  take_slot(t, gate);
  ht_defer_in(t, HT_PHASE_UNBLOCK, finish, gate);
  if (gate->is_void) {
    if (!atomic_exchange(&t->noted_void_gate, true))
      ht_note(t, "launches block, so this checked its data, and not the order of its work");
    if (may_expire) finish(gate);
    return gate;
  }
  void *counter;
  HT_SETUP(hipHostGetDevicePointer(&counter, counters, 0));
  HT_SETUP(ht_launch_gate((unsigned *)counter + gate->slot * COUNTER_STRIDE, gate->ticket,
                          scale_deadline(t, KERNEL_SECONDS), stream));
  restart_deadline(gate);
  return gate;
}

static ht_gate *tell_of_closing(ht_gate *gate, hipStream_t stream) {
  const uint64_t milliseconds = gate->may_expire ? (uint64_t)(gate->patience * 1e3) + 1 : 0;
  ht_journal_event((ht_entry){.kind = HT_ENTRY_GATE,
                              .address = (uintptr_t)gate,
                              .size = milliseconds,
                              .number = (uintptr_t)stream},
                   NULL, 0);
  return gate;
}

ht_gate *ht_gate_close(ht_test *t, hipStream_t stream) {
  return tell_of_closing(close_gate(t, stream, scale_deadline(t, DEADLINE_SECONDS), false), stream);
}

ht_gate *ht_gate_hold(ht_test *t, hipStream_t stream, int milliseconds) {
  return tell_of_closing(close_gate(t, stream, ht_scale_time(t, milliseconds / 1e3), true), stream);
}

ht_gate *ht_gate_close_for(ht_test *t, void *stream, int milliseconds) {
  return milliseconds ? close_gate(t, stream, milliseconds / 1e3, true) : ht_gate_close(t, stream);
}

void ht_gate_release(ht_gate *gate) {
  finish(gate);
}

ht_gate *ht_gate_hold_each_call(ht_test *t, hipStream_t stream, double seconds_a_call) {
  const double longest = ht_scale_time(t, LONGEST_PACED_SECONDS);
  const double paced = ht_scale_time(t, MOMENT_SECONDS) + PACE_MARGIN * seconds_a_call;
  const bool is_paced = seconds_a_call > 0 && paced < longest && ht_budget(t, true, false);
  ht_gate *gate = close_gate(t, stream, ht_scale_time(t, DEADLINE_SECONDS), true);
  gate->patience = is_paced ? paced : longest;
  // Recording a call takes time, in which the gate must not open.
  if (ht_journal_is_recording()) gate->patience = RECORDING_MARGIN * longest;
  return tell_of_closing(gate, stream);
}

void ht_gate_renew(ht_gate *gate) {
  if (gate->may_expire) restart_deadline(gate);
}

double ht_gate_seconds_open(ht_gate *gate) {
  pthread_mutex_lock(&lock);
  const double seconds = gate->is_open ? ht_now() - gate->opened_at : 0;
  pthread_mutex_unlock(&lock);
  return seconds;
}

bool ht_gate_is_open(ht_gate *gate) {
  pthread_mutex_lock(&lock);
  const bool is_open = gate->is_open;
  pthread_mutex_unlock(&lock);
  ht_journal_event((ht_entry){.kind = HT_ENTRY_ASK, .address = (uintptr_t)gate, .number = is_open},
                   NULL, 0);
  return is_open;
}

static bool any_not_opened(bool is_void) {
  bool found = false;
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < MAX_GATES; i++)
    found |= slots[i] && !slots[i]->is_open && slots[i]->is_void == is_void;
  pthread_mutex_unlock(&lock);
  return found;
}

bool ht_any_gate_is_closed(void) {
  return any_not_opened(false);
}

bool ht_any_gate_is_void(void) {
  return any_not_opened(true);
}

static void expect_not_blocked(ht_site site, const ht_gate *gate) {
  if (!gate || !gate->blocked_call) return;
  ht_clue clue = ht_clue_about(HT_CLUE_BLOCKED, gate->blocked_call);
  clue.address = (uintptr_t)gate;
  ht_fail_with(site, &clue, true,
               "the host was blocked behind a closed gate for %g s, in or after %s",
               ht_scale_time(site.t, DEADLINE_SECONDS), gate->blocked_call);
}

void ht_gate_open_at(ht_site site, ht_gate *gate) {
  if (!gate->is_void) ht_count_check(site.t);
  ht_journal_event((ht_entry){.kind = HT_ENTRY_OPEN, .address = (uintptr_t)gate}, NULL, 0);
  finish(gate);
  expect_not_blocked(site, gate);
}

void ht_gate_wait_a_moment(ht_site site) {
  const struct timespec moment = ht_timespec_of(ht_scale_time(site.t, MOMENT_SECONDS));
  prctl(PR_SET_TIMERSLACK, 1);
  nanosleep(&moment, NULL);
  prctl(PR_SET_TIMERSLACK, 0);  // The default again, since the runtime's new threads inherit it.
  if (strcmp(HT_BACKEND, "cpu") == 0) ht_await_quiet_threads(ht_scale_time(site.t, QUIET_SECONDS));
  const ht_gate *missed = NULL;
  pthread_mutex_lock(&lock);
  for (size_t i = 0; i < MAX_GATES && !missed; i++) {
    if (slots[i] && slots[i]->blocked_call) missed = slots[i];
  }
  pthread_mutex_unlock(&lock);
  expect_not_blocked(site, missed);
}
