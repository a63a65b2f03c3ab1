// Large memory with no host model. It holds a pattern, and is checked where it lies.
#ifndef HIPTEST_ENDURANCE_KIT_CANVAS_H_
#define HIPTEST_ENDURANCE_KIT_CANVAS_H_

#include "hiptest/endurance/kit/kernels.h"
#include "hiptest/endurance/kit/scale.h"
#include "hiptest/support/operation.h"

typedef struct {
  ht_store *store;
  size_t size;
  pattern background;
  size_t painted_words;
  ht_buffer *findings;
} canvas;

// These last until the scenario ends. The first skips it if memory is short.
canvas *canvas_new(ht_test *t, ht_memory memory, size_t size);
canvas *canvas_over(ht_test *t, ht_memory memory, void *ptr, size_t size);

// Gives the background to at least so many bytes. Memory that is never reached costs nothing.
void canvas_prepare(ht_test *t, canvas *c, size_t size);

// What an operation should leave in its destination. A fill has no source.
picture picture_of(const ht_operation *op, const canvas *to, const canvas *from);

// Prepares both sides of an operation, and a margin behind them.
void canvas_prepare_for(ht_test *t, const ht_operation *op, canvas *to, canvas *from);

// Checks the box, all that is before it and a margin behind it, and puts the background back. It
// follows the stream's work, with no wait in between unless the memory is pageable.
void canvas_expect(ht_test *t, canvas *c, const picture *expected, hipStream_t stream);

#endif  // HIPTEST_ENDURANCE_KIT_CANVAS_H_
