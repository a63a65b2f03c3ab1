// The inside of the context, for the harness alone.
#ifndef HIPTEST_COMMON_CORE_CONTEXT_H_
#define HIPTEST_COMMON_CORE_CONTEXT_H_

#include <pthread.h>
#include <setjmp.h>

#include "hiptest/common/execution.h"
#include "hiptest/common/scenario.h"

enum { HT_MAX_AXES = 16, HT_LABEL_SIZE = 256 };

// Clean-up runs in this order. Releasing memory waits for the device, so gates open first.
typedef enum { HT_PHASE_UNBLOCK, HT_PHASE_RELEASE, HT_PHASE_FREE_HOST, HT_PHASE_COUNT } ht_phase;

typedef struct ht_deferred ht_deferred;
struct ht_gate;
struct ht_kernel_entry;

typedef struct {
  const char *name;
  const char *value;
  atomic_bool was_read;
  atomic_bool was_recognized;
} ht_axis_value;

struct ht_test {
  const ht_request *request;
  ht_outcome *outcome;
  bool is_strict;
  pthread_mutex_t lock;  // Guards the outcome, `ended` and `deferred`.
  bool ended;            // The outcome holds a failure or a skip.
  atomic_bool noted_void_gate;
  atomic_uint_fast64_t checks;
  atomic_uint_fast64_t successes;  // The checks that saw no more than a call that succeeded.
  atomic_uint_fast64_t random_state;
  ht_deferred *deferred[HT_PHASE_COUNT];
  ht_axis_value axes[HT_MAX_AXES];
  size_t axis_count;
  char subject[2 * HT_LABEL_SIZE];
};

// What each thread of a scenario has for itself.
typedef struct {
  ht_test *test;
  jmp_buf exit;
  char variant[HT_LABEL_SIZE];
  char subcase[HT_LABEL_SIZE];
  const char *blamed;  // Null outside HT_BLAMING.
} ht_frame;

// The calling thread's frame, or null outside a scenario.
ht_frame *ht_current_frame(void);

// Runs `body`, and returns when it does or when it fails or skips.
void ht_protect(ht_test *t, void (*body)(ht_test *t, void *argument), void *argument);

// Stores a verdict and returns. The first failure stands, and a failure overrides a skip.
void ht_conclude(ht_test *t, ht_verdict verdict, bool by_check, const char *message);
__attribute__((noreturn)) void ht_leave(void);

void ht_defer_in(ht_test *t, ht_phase phase, void (*release)(void *), void *resource);
void ht_run_deferred(ht_test *t, ht_phase phase);

void ht_parse_axes(ht_test *t);
bool ht_has_need(const ht_test *t, const char *word);

// Adds to a string, and cuts what does not fit.
HT_PRINTF(3) void ht_append(char *text, size_t size, const char *format, ...);

// The steps around a scenario that has devices. The device harness sets them as it loads.
typedef struct {
  void (*prepare)(ht_test *t);  // May fail or skip.
  void (*enter_thread)(ht_test *t);
  void (*settle)(ht_test *t);   // Waits until the devices are idle.
  bool (*restore)(ht_test *t);  // Returns whether the process is as good as new.
  const struct ht_kernel_entry *(*newest_kernel)(void);
  // For replays. A gate with no time is one that the host is to open.
  struct ht_gate *(*close_gate)(ht_test *t, void *stream, int milliseconds);
  void (*open_gate)(struct ht_gate *gate);
  bool (*gate_is_open)(struct ht_gate *gate);
} ht_device_steps;
extern ht_device_steps ht_device_harness;

// An armed fault's steps, around the scenario's body. The device is current and idle in both.
typedef struct {
  void (*before)(void);
  void (*after)(void);
} ht_fault_steps;
extern ht_fault_steps ht_armed_fault;

// The fault library exports this. It gives the host fault that is armed, or null.
const ht_fault_info *ht_fault_armed(void);

#endif  // HIPTEST_COMMON_CORE_CONTEXT_H_
