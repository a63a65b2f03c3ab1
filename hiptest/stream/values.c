// A stream's writes of a word, and its waits for one (HIP's header). No argument has its top bit
// set, because HIP on CUDA takes values as signed and CUDA's "at least" is cyclic.
#include "hiptest/stream/kit/word.h"

static const uint64_t VALUE = 0x0123456776543210;

// A stream's write of a value changes only its own bytes, after the work before it and before the
// work after it.
// Source: HIP's header, on hipStreamWriteValue32 and hipStreamWriteValue64.
HT_SCENARIO(value_write) {
  ht_subject(t, "hipStreamWriteValue*");
  const size_t bits = ht_axis_number(t, "bits");
  const ht_memory memory = ht_memory_named(t, ht_axis(t, "memory"));
  hipStream_t stream = stream_of(t, "created");
  HT_FOR_EACH_PLACEMENT(placement) {
    relay r = {.source = ht_buffer_1d(t, memory, placement, 64),
               .result = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64)};
    const size_t offsets[] = {0, 3 * bits / 8, 64 - bits / 8};
    const uint64_t values[] = {0, VALUE, 3ULL << (bits / 2 - 1)};
    relay_start(t, &r, stream);
    for (size_t i = 0; i < HT_COUNT(offsets); i++) {
      HT_OK(write_value(bits, stream, (char *)r.source->ptr + offsets[i], values[i]));
      model_value(r.source, offsets[i], bits, values[i]);
    }
    HT_EXPECT_UNTOUCHED(r.source);
    relay_finish(t, &r, stream);
    HT_EXPECT_MODEL(r.source);
  }
}

// Words that hold up a wait for AWAITED, and words that end it.
enum { AWAITED = 0x50, LOW_BYTE = 0xff, OUTSIDE = 0x100 };
typedef struct {
  const char *name;
  unsigned flags;
  uint32_t misses[2], hits[2];
} condition;

static const condition CONDITIONS[] = {
    {"gte", hipStreamWaitValueGte, {0x10, 0x4f}, {0x50, 0x80}},
    {"eq", hipStreamWaitValueEq, {0x4f, 0x51}, {0x50, 0x50}},
    {"and", hipStreamWaitValueAnd, {0, 0xaf}, {0x10, 0x40}},
    {"nor", hipStreamWaitValueNor, {~0U, ~0x50U}, {~0x51U, 0}},
};

// With 64 bits the upper half decides, and the lower one is the same in every word.
static uint64_t widen(size_t bits, uint32_t half, uint32_t lower) {
  return bits == 32 ? half : (uint64_t)half << 32 | lower;
}

// `stray` is a bit that every word has flipped, and that the mask hides.
static void check_wait(ht_test *t, uint32_t mask, uint32_t stray) {
  const size_t bits = ht_axis_number(t, "bits");
  const condition *c = HT_AXIS_ROW(t, "condition", CONDITIONS);
  const uint32_t lower = c->flags == hipStreamWaitValueNor ? ~0U : 0;
  const uint64_t value = widen(bits, AWAITED | (c->flags == hipStreamWaitValueAnd ? stray : 0), 0);
  hipStream_t stream = stream_of(t, "background");
  ht_buffer *result = small_buffer(t, HT_DEVICE);
  for (int i = 0; i < 2; i++) {
    ht_subcase(t, "%#x, then %#x, then %#x", c->misses[i], c->misses[1 - i], c->hits[i]);
    const uint64_t hit = widen(bits, c->hits[i] ^ stray, lower);
    word *w = word_new(t, widen(bits, c->misses[i] ^ stray, lower), hit);
    HT_OK(wait_value(bits, stream, word_address(w), value, c->flags, widen(bits, mask, ~0U)));
    ht_scribble(t, result, stream);
    word_expect_holds(t, w, result);
    word_store(w, widen(bits, c->misses[1 - i] ^ stray, lower));
    word_expect_holds(t, w, result);
    word_store(w, hit);
    // This wait finds its condition true.
    HT_OK(wait_value(bits, stream, word_address(w), value, c->flags, widen(bits, mask, ~0U)));
    word_expect_passed(t, w, stream, result);
  }
}

// A wait for a value holds its stream until the word meets the condition, and no longer.
// Source: HIP's header, on hipStreamWaitValue32 and hipStreamWaitValue64.
HT_SCENARIO(value_wait) {
  ht_subject(t, "hipStreamWaitValue*");
  check_wait(t, ~0U, 0);
}

// CUDA has no mask.

// A wait for a value ignores the bits of the word that its mask hides.
// Source: HIP's header, on hipStreamWaitValue32 and hipStreamWaitValue64.
HT_SCENARIO(value_wait_masked) {
  ht_subject(t, "hipStreamWaitValue*");
  check_wait(t, LOW_BYTE, OUTSIDE);
}

// The write is queued first, because CUDA may run the two streams in the order of their calls.

// One stream's write of a value ends another's wait for it, and that stream then sees the work
// before the write.
// Source: HIP's header, on hipStreamWaitValue32 and hipStreamWaitValue64.
HT_SCENARIO(value_joins_streams) {
  ht_subject(t, "hipStreamWaitValue*,hipStreamWriteValue*");
  const size_t bits = ht_axis_number(t, "bits");
  const unsigned flags = HT_AXIS_ROW(t, "condition", CONDITIONS)->flags;
  hipStream_t writer = stream_of(t, "non_blocking"), waiter = stream_of(t, "background");
  relay r = relay_new(t);
  word *w = word_new(t, 0, 1);
  relay_start(t, &r, writer);
  HT_OK(write_value(bits, writer, word_address(w), 1));
  HT_OK(wait_value(bits, waiter, word_address(w), 1, flags, UINT64_MAX));
  ht_snapshot(t, r.result, r.source, waiter);
  word_expect_holds(t, w, r.result);
  ht_gate_open(r.gate);
  word_expect_passed(t, w, waiter, r.result);
}
