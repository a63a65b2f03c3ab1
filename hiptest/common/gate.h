// A gate holds a stream while work is queued behind it, so that order is forced and never raced.
//
// These block the host behind a closed gate, so do them before: allocating or freeing memory,
// copies on pageable memory, and queueing more than a few hundred operations.
//
// Streams of one priority may share a hardware queue, so a gate may hold them all. Where another
// stream has to make progress, one of the two must be a "background" stream (see device.h).
//
// Where launches block, a gate holds nothing, and HT_EXPECT_UNTOUCHED checks nothing until the
// scenario opens it. The rest of the scenario runs, and its result says what was left out.
//
// Every time here is multiplied by --time-scale.
#ifndef HIPTEST_COMMON_GATE_H_
#define HIPTEST_COMMON_GATE_H_

#include "hiptest/common/check.h"

typedef struct ht_gate ht_gate;

// The gate opens by itself after 3 seconds, so a call that blocks is a failure and never a hang.
ht_gate *ht_gate_close(ht_test *t, hipStream_t stream);

// Opens the gate, and checks that the host got here before the deadline.
#define ht_gate_open(gate) ht_gate_open_at(HT_HERE, gate)
void ht_gate_open_at(ht_site site, ht_gate *gate);

// A gate that is meant to open by itself, for a call that may block or must block.
ht_gate *ht_gate_hold(ht_test *t, hipStream_t stream, int milliseconds);

// The same for a series of calls, each of which follows an ht_gate_renew. The gate opens once a
// call has taken a moment more than four times `seconds_a_call`, which is what such a call takes
// when nothing holds it. The limit is 1 ms, and applies if that is 0, and at full effort.
ht_gate *ht_gate_hold_each_call(ht_test *t, hipStream_t stream, double seconds_a_call);

// Starts the time of a gate that is meant to open by itself again. It does nothing to any other.
void ht_gate_renew(ht_gate *gate);
double ht_gate_seconds_open(ht_gate *gate);
bool ht_gate_is_open(ht_gate *gate);
bool ht_any_gate_is_closed(void);

// Whether a launch waits for its kernel, or for earlier ones. A process tries that only once. Ask
// before any other check that counts on a gate, such as a query that must say "not ready".
bool ht_launches_block(ht_test *t);

// Fails if they do, with a message that says what follows for other targets.
void ht_expect_launches_return(ht_site site);

// Gives work that jumps the queue time to land, and fails if a gate has missed its deadline.
void ht_gate_wait_a_moment(ht_site site);

#endif  // HIPTEST_COMMON_GATE_H_
