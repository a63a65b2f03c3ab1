// What the server answers. A job is first accepted, and later done. Either step may be a refusal.
#ifndef HIPTEST_RUNNER_WARM_REPLY_H_
#define HIPTEST_RUNNER_WARM_REPLY_H_

#include "hiptest/runner/supervisor/supervisor.h"

#define SCOPED_REPLY SCOPED(reply_free) struct reply

enum reply_kind { REPLY_ACCEPTED, REPLY_DONE };

struct reply {
  enum reply_kind kind;
  uint64_t version;  // The server's, once it has accepted.
  struct attempt attempt;
  struct probe probe;  // Zeroed until the runtime is up.
};

void encode_acceptance(struct text *message);
void encode_refusal(struct text *message, const char *cause);
// `probe` may be null.
void encode_outcome(struct text *message, const struct attempt *attempt, const struct probe *probe);
// Fails for a refusal, with its cause. Free the reply after a failure too.
bool decode_reply(struct reply *reply, const struct text *message, struct text *error);
void reply_free(struct reply *reply);

#endif  // HIPTEST_RUNNER_WARM_REPLY_H_
