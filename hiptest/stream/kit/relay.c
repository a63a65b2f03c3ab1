#include "hiptest/stream/kit/relay.h"

#include <unistd.h>

ht_buffer *small_buffer(ht_test *t, ht_memory memory) {
  return ht_buffer_1d(t, memory, HT_GUARDED, 256);
}

relay relay_new(ht_test *t) {
  return (relay){.source = small_buffer(t, HT_DEVICE), .result = small_buffer(t, HT_DEVICE)};
}

void relay_start(ht_test *t, relay *r, hipStream_t first) {
  r->gate = ht_gate_close(t, first);
  ht_scribble(t, r->source, first);
}

void relay_finish(ht_test *t, relay *r, hipStream_t second) {
  ht_snapshot(t, r->result, r->source, second);
  relay_release(t, r, second);
}

void relay_release(ht_test *t, relay *r, hipStream_t second) {
  HT_EXPECT_UNTOUCHED(r->result);
  ht_gate_open(r->gate);
  HT_OK(hipStreamSynchronize(second));
  HT_EXPECT_MODEL(r->result);
}

void sleep_milliseconds(double milliseconds) {
  usleep((useconds_t)(milliseconds * 1e3));
}
