// How a supervisor and its worker talk. Requests and replies lie in shared memory, and one byte on
// a socket says that the next is ready. The worker sends its first byte once it has loaded the
// libraries, and exits when the socket closes.
#ifndef HIPTEST_RUNNER_SUPERVISOR_CHANNEL_H_
#define HIPTEST_RUNNER_SUPERVISOR_CHANNEL_H_

#include <limits.h>
#include <sys/types.h>

#include "hiptest/common/execution.h"

enum {
  CHANNEL_SOCKET_DESCRIPTOR = 3,
  CHANNEL_MEMORY_DESCRIPTOR = 4,
  CHANNEL_TRACE_DESCRIPTOR = 5,  // The supervisor's standard output, if `traces` is set.
  CHANNEL_REVISION = 3,          // Raise it for a change that keeps the size.
  CHANNEL_FIELD_SIZE = PATH_MAX,
  CHANNEL_LISTING_SIZE = 1 << 20,
};

enum action {
  ACTION_RUN,
  ACTION_PROBE,              // Only brings up the runtime, which fills in `environment`.
  ACTION_LIST_CAPABILITIES,  // One line of tags for each device.
  ACTION_LIST_FAULTS,        // A line for each name, as catalogue.c reads it.
  ACTION_PROBE_RTC,          // The listing is the version of the hiprtc that loads, or empty.
};

// Absent strings are empty.
struct channel_libraries {
  char emulator[CHANNEL_FIELD_SIZE];  // The loader was told to preload it.
  char runtime[CHANNEL_FIELD_SIZE];
  char harness[CHANNEL_FIELD_SIZE];
  char device_harness[CHANNEL_FIELD_SIZE];
  char faults[CHANNEL_FIELD_SIZE];
  char rtc[4 * CHANNEL_FIELD_SIZE];
};

struct channel_request {
  enum action action;
  uint64_t seed;
  ht_effort effort;
  int devices[HT_MAX_SCENARIO_DEVICES];
  int device_count;
  char scenario[CHANNEL_FIELD_SIZE];
  char library[CHANNEL_FIELD_SIZE];
  char mutant_library[CHANNEL_FIELD_SIZE];
  char axes[CHANNEL_FIELD_SIZE];
  char needs[CHANNEL_FIELD_SIZE];
  char attributes[CHANNEL_FIELD_SIZE];
  char fault[HT_MAX_FAULTS * HT_NAME_SIZE];
  bool is_control;
  char recording[CHANNEL_FIELD_SIZE];  // These three are those of ht_reproduction.
  char verdicts[CHANNEL_FIELD_SIZE];
  char sources[CHANNEL_FIELD_SIZE];
};

// A scenario can scribble on this, so the supervisor trusts no count and no terminator in it.
struct channel_reply {
  char error[2 * CHANNEL_FIELD_SIZE];  // Why the worker could not do what was asked.
  double seconds;
  uint64_t fault_firings;
  ht_outcome outcome;
  char runtime_path[CHANNEL_FIELD_SIZE];
  char emulator_path[CHANNEL_FIELD_SIZE];  // Of one that is in the process, asked for or not.
  char lacking[CHANNEL_FIELD_SIZE];
  ht_environment environment;
  char listing[CHANNEL_LISTING_SIZE];
};

struct channel {
  uint64_t layout;
  pid_t supervisor;
  double time_scale;
  bool traces;
  // For --debug. The worker has no supervisor then: it runs the request, and prints the verdict.
  char solo_label[CHANNEL_FIELD_SIZE];
  ht_trace trace;
  struct channel_libraries libraries;
  struct channel_request request;
  struct channel_reply reply;
};

#define CHANNEL_LAYOUT (sizeof(struct channel) * 100 + CHANNEL_REVISION)

#endif  // HIPTEST_RUNNER_SUPERVISOR_CHANNEL_H_
