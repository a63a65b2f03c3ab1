#include "hiptest/runner/supervisor/startup.h"

#include <stdlib.h>

#include "hiptest/runner/supervisor/variables.h"

enum { DEFAULT_SECONDS = 120, MAX_SECONDS = 24 * 3600 };

bool startup_seconds(const struct pool *pool, double *seconds, struct text *error) {
  const char *setting = variable_get(&pool->variables, "HIPTEST_START_TIMEOUT");
  char *end;
  const double given = strtod(setting, &end);
  *seconds = (*setting ? given : DEFAULT_SECONDS) * pool->setup->time_scale;
  return !*setting || (!*end && given > 0 && given <= MAX_SECONDS) ||
         FAIL(error, "HIPTEST_START_TIMEOUT takes seconds above 0 and up to %d, not '%s'",
              MAX_SECONDS, setting);
}

void startup_note_hang(struct pool *pool, bool with_runtime, const char *cause) {
  struct text *hang = &pool->start_hangs[with_runtime];
  if (hang->length) return;
  text_add(hang, "the %s hangs as it starts: %s", with_runtime ? "runtime" : "harness", cause);
}

static void finish_opening(struct job *job, struct attempt *attempt) {
  struct pool *pool = job->owner;
  pool->opening = OPENING_DONE;
  if (attempt->status != STATUS_TIMEOUT) return;
  SCOPED_TEXT cause = {0};
  text_add(&cause, "while it opened the devices, %s", text_string(&attempt->message));
  startup_note_hang(pool, true, text_string(&cause));
}

void startup_note_attempt(struct pool *pool, const struct job *job, const struct attempt *attempt) {
  if (pool->opening != OPENING_UNKNOWN || job->action != ACTION_RUN || !job_uses_runtime(job))
    return;
  if (attempt->status == STATUS_PASS || attempt->status == STATUS_FAIL)
    pool->opening = OPENING_DONE;
  if (attempt->status != STATUS_TIMEOUT) return;
  pool->opening = OPENING_DOUBTED;
  pool->opening_job = (struct job){.action = ACTION_LIST_CAPABILITIES,
                                   .isolate = true,
                                   .finished = finish_opening,
                                   .owner = pool};
}

const char *startup_hang(const struct pool *pool, bool with_runtime) {
  const char *of_harness = pool->start_hangs[false].bytes;  // Every worker loads that.
  return of_harness ? of_harness : pool->start_hangs[with_runtime].bytes;
}

const char *pool_start_hang(const struct pool *pool) {
  return startup_hang(pool, true);
}
