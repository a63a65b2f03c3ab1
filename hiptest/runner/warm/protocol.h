// What a warm cc_test and `hiptest serve` say to each other. A message is one packet of
// "key=value" fields, each ended by a NUL, so paths and variables may hold any other byte.
#ifndef HIPTEST_RUNNER_WARM_PROTOCOL_H_
#define HIPTEST_RUNNER_WARM_PROTOCOL_H_

#include "hiptest/runner/supervisor/supervisor.h"

#define SCOPED_REPLY SCOPED(reply_free) struct reply

// The server starts the client's worker, so the channel's layout is part of the version.
#define PROTOCOL_VERSION (UINT64_C(3) << 32 | CHANNEL_LAYOUT)

enum { MAX_MESSAGE_SIZE = 192 << 10 };

// Every version understands hello and stop, so that a new server can replace an old one.
enum request_kind { REQUEST_HELLO, REQUEST_STOP, REQUEST_PROBE, REQUEST_RUN };
enum reply_kind { REPLY_ACCEPTED, REPLY_REFUSED, REPLY_DONE };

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

struct reply {
  enum reply_kind kind;
  uint64_t version;
  struct attempt attempt;  // A refusal's cause is the message.
  struct probe probe;      // Zeroed until the runtime is up.
};

void encode_bare_request(struct text *message, enum request_kind kind);
// For the job's action, which is run or probe.
void encode_request(struct text *message, const struct setup *setup, const struct words *variables,
                    const struct job *job, uint64_t stamp);
// `attempt` and `probe` may be null.
void encode_reply(struct text *message, enum reply_kind kind, const struct attempt *attempt,
                  const struct probe *probe);
// Free what these fill in after a failure too.
bool decode_request(struct request *request, const struct text *message, struct text *error);
bool decode_reply(struct reply *reply, const struct text *message, struct text *error);
void request_free(struct request *request);
void reply_free(struct reply *reply);

#endif  // HIPTEST_RUNNER_WARM_PROTOCOL_H_
