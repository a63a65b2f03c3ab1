// What a test asks of the server.
#ifndef HIPTEST_RUNNER_WARM_REQUEST_H_
#define HIPTEST_RUNNER_WARM_REQUEST_H_

#include "hiptest/runner/suite/setup.h"
#include "hiptest/runner/supervisor/job.h"

enum request_kind { REQUEST_HELLO, REQUEST_STOP, REQUEST_JOB };

// As the server holds it. `target` and `job` point into it, so it must not move.
struct request {
  enum request_kind kind;
  struct setup setup;
  struct words variables;
  struct family family;
  struct target target;
  struct job job;
  uint64_t stamp;  // How the client saw the files.
};

// For the job's action, which is a run or a probe.
void encode_request(struct text *message, const struct setup *setup, const struct words *variables,
                    const struct job *job, uint64_t stamp);
// Free the request after a failure too.
bool decode_request(struct request *request, const struct text *message, struct text *error);
void request_free(struct request *request);

#endif  // HIPTEST_RUNNER_WARM_REQUEST_H_
