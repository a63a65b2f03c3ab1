// One worker process, as its supervisor sees it. Nothing here blocks.
#ifndef HIPTEST_RUNNER_SUPERVISOR_WORKER_H_
#define HIPTEST_RUNNER_SUPERVISOR_WORKER_H_

#include <poll.h>

#include "hiptest/runner/suite/setup.h"
#include "hiptest/runner/supervisor/job.h"

enum {
  WORKER_POLL_COUNT = 2,
  OUTPUT_HEAD_SIZE = 12 << 10,  // A sanitizer's report starts with what matters,
  OUTPUT_TAIL_SIZE = 4 << 10,   // and a chatty scenario ends with it.
};

enum worker_state {
  WORKER_LOADING,
  WORKER_IDLE,
  WORKER_BUSY,
  WORKER_ENDING,  // Told to go, or dying, and not yet reaped.
  WORKER_GONE,
};

// Why a worker is ending.
enum worker_end { END_BY_ITSELF, END_STOPPED, END_KILLED, END_TIMED_OUT };

struct worker {
  enum worker_state state;
  enum worker_end end;
  bool loaded;
  struct channel *channel;
  pid_t pid;
  int socket;  // This and the next are -1 once closed.
  int output_pipe;
  double started;  // When the state began.
  double allowed;  // How many seconds it may last.
  double time_scale;
  int wait_status;
  bool abandoned;   // SIGKILL did not end it, as when it is stuck in a driver.
  bool is_overdue;  // It has been asked for its last words.
  struct text output;
  size_t output_dropped;
  char *emulator_folder;  // May be null.
};

// `environment` holds "NAME=value" entries.
struct worker *worker_start(const struct setup *setup, const struct words *environment,
                            bool with_runtime, double load_seconds, struct text *error);
// Turns this process into a worker that runs the one job. Returns only if it cannot.
void worker_become(const struct setup *setup, const struct job *job, struct text *error);
// Hands over the request that lies in the channel.
void worker_send(struct worker *worker, double timeout);
// Lets it exit in order, so that a sanitizer can have its say.
void worker_stop(struct worker *worker);
void worker_kill(struct worker *worker);
// Kills it, and takes it for gone.
void worker_leave_behind(struct worker *worker);

// Fills in WORKER_POLL_COUNT entries. Returns how many seconds the next update can wait.
double worker_watch(const struct worker *worker, struct pollfd *entries);
void worker_update(struct worker *worker, const struct pollfd *entries);

// For a worker that is gone: whether it went in a way that its supervisor did not ask for.
bool worker_ended_badly(const struct worker *worker);
// Such as "was ended by signal 11 (Segmentation fault)".
void worker_describe_end(const struct worker *worker, struct text *description);
// Also adds the bare name to `calls`.
void worker_describe_last_call(const struct worker *worker, struct text *description,
                               struct text *calls);
// Moves what it has printed since the last call, made printable.
void worker_take_output(struct worker *worker, struct text *output);
// For a worker that is gone.
void worker_free(struct worker *worker);

#endif  // HIPTEST_RUNNER_SUPERVISOR_WORKER_H_
