// A word for a stream to wait on, which the host can write. A thread stores the value that ends the
// wait when a deadline passes, so that a failure never leaves the device waiting.
#ifndef HIPTEST_STREAM_KIT_WORD_H_
#define HIPTEST_STREAM_KIT_WORD_H_

#include "hiptest/stream/kit/relay.h"

typedef struct word word;

// It has 8 bytes, and starts as `first`. Where launches block, this skips the scenario.
word *word_new(ht_test *t, uint64_t first, uint64_t ends_wait);
void *word_address(const word *w);
void word_store(word *w, uint64_t value);

// Checks that the work which writes `result` is still held up.
void word_expect_holds(ht_test *t, const word *w, ht_buffer *result);

// Waits for the stream, and checks `result`, and that it was not the deadline that ended the wait.
void word_expect_passed(ht_test *t, word *w, hipStream_t stream, ht_buffer *result);

// These call the function for 32 bits or for 64.
hipError_t write_value(size_t bits, hipStream_t stream, void *ptr, uint64_t value);
hipError_t wait_value(size_t bits, hipStream_t stream, void *ptr, uint64_t value,
                      unsigned condition, uint64_t mask);

hipStreamBatchMemOpParams batch_write(size_t bits, void *ptr, uint64_t value);
hipStreamBatchMemOpParams batch_wait(size_t bits, void *ptr, uint64_t value, unsigned condition);

// Tells the model of a write.
void model_value(ht_buffer *buffer, size_t offset, size_t bits, uint64_t value);

#endif  // HIPTEST_STREAM_KIT_WORD_H_
