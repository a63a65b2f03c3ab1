// Shows that one stream follows another. The first writes a buffer behind a gate, and the second
// copies that buffer.
#ifndef HIPTEST_STREAM_KIT_RELAY_H_
#define HIPTEST_STREAM_KIT_RELAY_H_

#include "hiptest/stream/kit/handles.h"

// How long a gate holds a stream for a call that must wait for it.
enum { HOLD_MILLISECONDS = 20 };

// The query says "not ready", unless launches block, so that no gate holds anything.
#define EXPECT_PENDING(query) \
  (ht_launches_block(t) ? (void)0 : (void)HT_STATUS_OF(#query, query, hipErrorNotReady))

typedef struct {
  ht_buffer *source, *result;
  ht_gate *gate;
} relay;

ht_buffer *small_buffer(ht_test *t, ht_memory memory);
relay relay_new(ht_test *t);

// Closes the gate, and queues the write behind it.
void relay_start(ht_test *t, relay *r, hipStream_t first);

// Queues the copy, and then does relay_release.
void relay_finish(ht_test *t, relay *r, hipStream_t second);

// Checks that the result is untouched, opens the gate, and checks the result.
void relay_release(ht_test *t, relay *r, hipStream_t second);

// Waiting returns only when the gate has opened by itself.
#define EXPECT_WAITS_FOR(gate, wait)      \
  (HT_STATUS_OF(#wait, wait, hipSuccess), \
   HT_EXPECT(ht_gate_is_open(gate), "%s returned while a gate still held the work", #wait))

void sleep_milliseconds(double milliseconds);

#endif  // HIPTEST_STREAM_KIT_RELAY_H_
