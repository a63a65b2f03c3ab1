// Batches of waits and writes, and all of these in a capture. HIP's header says little more than
// that a batch is queued. The order within it and capturing are from CUDA's documentation.
#include "hiptest/stream/kit/word.h"

static const uint64_t VALUE = 0x0123456776543210;

static hipStreamBatchMemOpParams modelled_write(ht_buffer *buffer, size_t offset, size_t bits,
                                                uint64_t value) {
  model_value(buffer, offset, bits, value);
  return batch_write(bits, (char *)buffer->ptr + offset, value);
}

// A batch of writes takes its place in the stream, and the caller's array is free once the call
// returns. Where its steps write the same word, the last one wins.
// Source: HIP's header, on hipStreamBatchMemOp, and CUDA's documentation for the order.
HT_SCENARIO(value_batch_writes) {
  ht_subject(t, "hipStreamBatchMemOp");
  const size_t count = ht_axis_number(t, "steps");
  const bool share_a_word = ht_axis_either(t, "words", "same", "distinct");
  hipStream_t stream = stream_of(t, "created");
  relay r = {.source = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 8 * count),
             .result = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 8 * count)};
  hipStreamBatchMemOpParams *steps = ht_alloc(t, count, sizeof *steps);
  relay_start(t, &r, stream);
  for (size_t i = 0; i < count; i++)
    steps[i] = modelled_write(r.source, share_a_word ? 0 : 8 * i, i % 2 ? 32 : 64, VALUE + i);
  HT_OK(hipStreamBatchMemOp(stream, (unsigned)count, steps, 0));
  for (size_t i = 0; i < count; i++) steps[i] = batch_write(32, r.source->ptr, 0);
  HT_EXPECT_UNTOUCHED(r.source);
  relay_finish(t, &r, stream);
  HT_EXPECT_MODEL(r.source);
}

// A wait in a batch holds up the steps after it, while its word is too low and while it is too
// high.
// Source: HIP's header, on hipStreamBatchMemOp, and CUDA's documentation for the order.
HT_SCENARIO(value_batch_waits) {
  ht_subject(t, "hipStreamBatchMemOp");
  const size_t bits = ht_axis_number(t, "bits");
  const uint64_t awaited = 1ULL << (bits - 2);
  hipStream_t stream = stream_of(t, "background");
  ht_buffer *result = small_buffer(t, HT_DEVICE);
  word *w = word_new(t, 0, awaited);
  hipStreamBatchMemOpParams steps[] = {
      batch_wait(bits, word_address(w), awaited, hipStreamWaitValueEq),
      modelled_write(result, 8, bits, VALUE)};
  HT_OK(hipStreamBatchMemOp(stream, HT_COUNT(steps), steps, 0));
  word_expect_holds(t, w, result);
  word_store(w, awaited + 1);
  word_expect_holds(t, w, result);
  word_store(w, awaited);
  word_expect_passed(t, w, stream, result);
}

// A captured write of a value writes nothing during the capture, and writes at every launch. The
// graph has its own copy of a batch.
// Source: CUDA's documentation of capturing the memory operations of streams.
HT_SCENARIO(value_write_captured) {
  ht_subject(t, "hipStreamWriteValue*,hipStreamBatchMemOp");
  const size_t bits = ht_axis_number(t, "bits");
  hipStream_t stream = stream_of(t, "created");
  ht_buffer *buffer = small_buffer(t, HT_DEVICE);
  hipStreamBatchMemOpParams steps[] = {batch_write(bits, buffer->ptr, 1),
                                       batch_write(bits, buffer->ptr, VALUE)};
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  if (ht_axis_either(t, "form", "single", "batch")) {
    HT_OK(write_value(bits, stream, buffer->ptr, VALUE));
  } else {
    HT_OK(hipStreamBatchMemOp(stream, HT_COUNT(steps), steps, 0));
  }
  steps[1] = steps[0];
  hipGraphExec_t executable;
  HT_BLAMING("hipStreamWriteValue*,hipStreamBatchMemOp", executable = finish_capture(t, stream));
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_MODEL(buffer);
  for (int launch = 0; launch < 2; launch++) {
    ht_subcase(t, "launch %d", launch);
    ht_scribble(t, buffer, stream);
    HT_OK(hipGraphLaunch(executable, stream));
    model_value(buffer, 0, bits, VALUE);
    HT_OK(hipStreamSynchronize(stream));
    HT_EXPECT_MODEL(buffer);
  }
}

// The condition is true during the capture, and false at the launch.

// A captured wait for a value waits when the graph is launched.
// Source: CUDA's documentation of capturing the memory operations of streams.
HT_SCENARIO(value_wait_captured) {
  ht_subject(t, "hipStreamWaitValue*");
  hipStream_t stream = stream_of(t, "background");
  ht_buffer *result = small_buffer(t, HT_DEVICE);
  word *w = word_new(t, 1, 1);
  HT_OK(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
  HT_OK(wait_value(ht_axis_number(t, "bits"), stream, word_address(w), 1, hipStreamWaitValueEq,
                   UINT64_MAX));
  ht_scribble(t, result, stream);
  hipGraphExec_t executable;
  HT_BLAMING("hipStreamWaitValue*", executable = finish_capture(t, stream));
  HT_OK(hipStreamSynchronize(stream));
  word_store(w, 0);
  HT_OK(hipGraphLaunch(executable, stream));
  word_expect_holds(t, w, result);
  word_store(w, 1);
  word_expect_passed(t, w, stream, result);
}
