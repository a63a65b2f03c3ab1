// One piece of work for a worker, and what came of it.
#ifndef HIPTEST_RUNNER_SUPERVISOR_JOB_H_
#define HIPTEST_RUNNER_SUPERVISOR_JOB_H_

#include "hiptest/runner/suite/status.h"
#include "hiptest/runner/suite/target.h"
#include "hiptest/runner/supervisor/channel.h"

#define SCOPED_ATTEMPT SCOPED(attempt_free) struct attempt

// What a failure points to, as ht_blame has it.
struct blame {
#define DECLARE_TEXT(member) struct text member;
  HT_BLAME_TEXTS(DECLARE_TEXT)
#undef DECLARE_TEXT
};

// All of its text is printable.
struct attempt {
  enum status status;  // Pass, skip, a failure, or not-run when the job could not be tried.
  double seconds;
  uint64_t checks;
  bool check_failed;
  bool without_gates;
  uint64_t fault_firings;
  int device;  // The first one that it had, or -1.
  struct text missing_need;
  struct text missing_function;
  // After a crash or a time-out, `calls` has only the last one.
  struct text calls;     // The HIP functions that the scenario called, separated by ','.
  struct text refusals;  // Those of them that refused a call.
  struct text message;   // For a listing action, the listing.
  struct text output;    // What the process printed.
  struct blame blame;
  int figure_count;
  ht_figure figures[HT_MAX_FIGURES];
};

// What went wrong in a used process, while the job is rerun alone.
struct warm_failure {
  struct blame blame;
  struct text message;  // Empty at other times.
  struct text output;
  enum status status;
  int device;
};

struct job {
  enum action action;
  const struct target *target;  // Only for ACTION_RUN, as are the next ten.
  uint64_t seed;
  ht_effort effort;
  double timeout;
  const char *fault;    // Names, separated by ','. May be null.
  bool is_control;      // Runs the build that holds the fault, and leaves the fault off.
  uint64_t library_id;  // Stands for the library's content, where that can change. Else 0.
  bool isolate;         // Runs in a process of its own.
  bool rerun_alone;     // A failure in a used process is tried again in a fresh one.
  bool should_fail;     // A failed check is foretold, and so casts no doubt on the worker.
  ht_reproduction reproduction;

  // May submit jobs, this one included, and may take the attempt's text.
  void (*finished)(struct job *job, struct attempt *attempt);
  void *owner;
  struct job *next;  // This and the next two are the pool's.
  uint64_t sequence;
  struct warm_failure warm;
};

bool job_is_rerun(const struct job *job);
void job_forget_warm_failure(struct job *job);
bool job_uses_runtime(const struct job *job);
bool job_has_tag(const struct job *job, const char *tag);
// Fails when a field is too long for the channel.
bool job_write_request(const struct job *job, struct channel_request *request, struct text *error);

void attempt_read_reply(struct attempt *attempt, enum action action,
                        const struct channel_reply *reply);
void attempt_read_blame(struct attempt *attempt, const ht_blame *blame);
// Replaces `to`, and leaves `from` empty.
void attempt_move(struct attempt *to, struct attempt *from);
void attempt_free(struct attempt *attempt);

// For the channel's strings. Null becomes "". Returns false when the string is cut short.
#define SET_FIELD(field, string) set_field(field, sizeof(field), string)
bool set_field(char *field, size_t size, const char *string);
// Terminates a string that a worker wrote, and replaces what is not printable ASCII.
#define TIDY_FIELD(field) tidy_field(field, sizeof(field))
void tidy_field(char *field, size_t size);

#endif  // HIPTEST_RUNNER_SUPERVISOR_JOB_H_
