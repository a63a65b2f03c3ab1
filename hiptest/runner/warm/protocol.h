// What a warm cc_test and `hiptest serve` say to each other. A message is one packet that holds a
// JSON object, or else a greeting.
#ifndef HIPTEST_RUNNER_WARM_PROTOCOL_H_
#define HIPTEST_RUNNER_WARM_PROTOCOL_H_

#include "hiptest/runner/base/json.h"
#include "hiptest/runner/supervisor/channel.h"

// The server starts the client's worker, so the channel's layout is part of the version.
#define PROTOCOL_VERSION (UINT64_C(5) << 32 | CHANNEL_LAYOUT)
#define OTHER_VERSION "it is of another version"
#define MALFORMED "malformed message: "

// Among a request's variables, these two say which job the test is part of, and what its cache key
// holds about the driver and the GPUs.
#define CONFINEMENT_VARIABLE "HIPTEST_CONFINEMENT"
#define MACHINE_VARIABLE "HIPTEST_MACHINE"

enum { MAX_MESSAGE_SIZE = 192 << 10 };

// Adds the version, and takes the reference.
void encode_message(struct text *message, json_t *object);
// Returns null unless it is an object of this version.
json_t *decode_message(const struct text *message, struct text *error);
// Like json_unpack.
bool unpack_message(json_t *object, struct text *error, const char *format, ...);

#endif  // HIPTEST_RUNNER_WARM_PROTOCOL_H_
