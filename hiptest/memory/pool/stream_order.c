#include "hiptest/memory/pool/pools.h"

static void keep_everything(ht_test *t, hipMemPool_t pool) {
  HT_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &(uint64_t){UINT64_MAX}));
}

// A pool that has to grow may wait for the device, so it grows before any gate closes.
static hipMemPool_t grown_pool(ht_test *t, size_t size, hipStream_t stream) {
  hipMemPool_t pool = chosen_pool(t);
  keep_everything(t, pool);
  void *block;
  HT_OK(hipMallocFromPoolAsync(&block, size, pool, stream));
  HT_OK(hipFreeAsync(block, stream));
  HT_OK(hipStreamSynchronize(stream));
  return pool;
}

// Programs reach the default pool through hipMallocAsync.
static void *take(ht_test *t, hipMemPool_t pool, size_t size, hipStream_t stream) {
  void *ptr;
  HT_OK(ht_axis_either(t, "pool", "default", "own")
            ? hipMallocAsync(&ptr, size, stream)
            : hipMallocFromPoolAsync(&ptr, size, pool, stream));
  return ptr;
}

static const char *taker_of(ht_test *t) {
  return ht_axis_is(t, "pool", "default") ? "hipMallocAsync" : "hipMallocFromPoolAsync";
}

// Queues an allocation and a kernel that fills it.
static ht_buffer *produce(ht_test *t, hipMemPool_t pool, size_t size, hipStream_t stream) {
  ht_buffer *block = view_of(t, take(t, pool, size, stream), size);
  ht_scribble(t, block, stream);
  return block;
}

// Queues a kernel that copies the block out, and its free.
static void consume(ht_test *t, ht_buffer *block, ht_buffer *copy, hipStream_t stream) {
  ht_snapshot(t, copy, block, stream);
  HT_OK(hipFreeAsync(block->ptr, stream));
  ht_buffer_free(block);
}

// The third block comes after a free, so the pool may give it the first one's memory.
static void take_and_free(ht_test *t, size_t size, bool frees_third_behind_gate) {
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  hipMemPool_t pool = grown_pool(t, 4 * size, stream);
  ht_buffer *copies[3];
  for (size_t i = 0; i < HT_COUNT(copies); i++)
    copies[i] = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, size);

  ht_gate *gate = ht_gate_close(t, stream);
  ht_buffer *first = produce(t, pool, size, stream);
  ht_buffer *second = produce(t, pool, size, stream);
  consume(t, first, copies[0], stream);
  ht_buffer *third = produce(t, pool, size, stream);
  if (frees_third_behind_gate) consume(t, third, copies[2], stream);
  consume(t, second, copies[1], stream);
  HT_EXPECT_UNTOUCHED(copies[0]);
  ht_gate_open(gate);
  if (!frees_third_behind_gate) consume(t, third, copies[2], stream);
  HT_OK(hipStreamSynchronize(stream));
  for (size_t i = 0; i < HT_COUNT(copies); i++) HT_EXPECT_MODEL(copies[i]);
}

// A pool's block is the stream's from its allocation to its free, and neither call waits for the
// stream.
// Source: HIP's header, on hipMallocAsync and hipFreeAsync.
HT_SCENARIO(pool_stream_order) {
  ht_subject(t, "hipFreeAsync,%s", taker_of(t));
  take_and_free(t, ht_axis_number(t, "size"), false);
}

// hipFreeAsync does not wait for the stream, even for a reused block whose earlier free is still
// queued.
// Source: HIP's header, on hipMallocAsync and hipFreeAsync.
HT_SCENARIO(pool_frees_reused_block) {
  ht_subject(t, "hipFreeAsync");
  take_and_free(t, 4096, true);
}

static void choose_reuse(ht_test *t, hipMemPool_t pool) {
  static const struct policy {
    const char *name;
    int follow_events, opportunistic, internal;
  } POLICIES[] = {{"all", 1, 1, 1},
                  {"events", 1, 0, 0},
                  {"opportunistic", 0, 1, 0},
                  {"internal", 0, 0, 1},
                  {"none", 0, 0, 0}};
  struct policy policy = *HT_AXIS_ROW(t, "reuse", POLICIES);
  HT_OK(
      hipMemPoolSetAttribute(pool, hipMemPoolReuseFollowEventDependencies, &policy.follow_events));
  HT_OK(hipMemPoolSetAttribute(pool, hipMemPoolReuseAllowOpportunistic, &policy.opportunistic));
  HT_OK(hipMemPoolSetAttribute(pool, hipMemPoolReuseAllowInternalDependencies, &policy.internal));
}

enum { BLOCK = 64 << 10 };

// While a block's free is pending in one stream, that stream's earlier writes must not reach what
// another stream allocates.
// Source: HIP's header, on hipMallocAsync and hipFreeAsync.
HT_SCENARIO(pool_pending_free) {
  ht_subject(t, "%s,hipFreeAsync", taker_of(t));
  hipStream_t held = ht_stream(t, "background"), other = ht_stream(t, "non_blocking");
  hipMemPool_t pool = grown_pool(t, 4 * BLOCK, held);
  choose_reuse(t, pool);
  ht_buffer *old_copy = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, BLOCK);
  for (size_t round = 0; round < ht_budget_from(t, 2, 3, 100); round++) {
    ht_subcase(t, "round %zu", round);
    ht_gate_hold(t, held, 3);  // The pool may make the other stream wait for this one.
    consume(t, produce(t, pool, BLOCK, held), old_copy, held);
    ht_buffer *fresh = produce(t, pool, BLOCK, other);
    HT_OK(hipStreamSynchronize(other));
    HT_OK(hipStreamSynchronize(held));
    HT_EXPECT_MODEL(fresh);
    HT_EXPECT_MODEL(old_copy);
    HT_OK(hipFreeAsync(fresh->ptr, other));
    HT_OK(hipStreamSynchronize(other));
    ht_buffer_free(fresh);
  }
}

// A block may be filled in one stream and read and freed in another, if an event orders them.
// Source: HIP's header, on hipMallocAsync and hipFreeAsync.
HT_SCENARIO(pool_hand_over) {
  ht_subject(t, "hipFreeAsync,%s", taker_of(t));
  hipStream_t streams[] = {ht_stream(t, "background"), ht_stream(t, "non_blocking")};
  hipMemPool_t pool = chosen_pool(t);
  choose_reuse(t, pool);
  hipEvent_t filled = ht_event(t);
  const size_t rounds = ht_budget_from(t, 26, 60, 600);
  ht_buffer *in = ht_buffer_2d(t, HT_DEVICE, HT_GUARDED, 4096, rounds);
  ht_buffer *out = ht_buffer_2d(t, HT_DEVICE, HT_GUARDED, 4096, rounds);
  for (size_t round = 0; round < rounds; round++) {
    hipStream_t giver = streams[round % 2], taker = streams[1 - round % 2];
    void *block = take(t, pool, in->width, giver);
    view_of(t, block, in->width);
    HT_OK(hipMemcpyAsync(block, (char *)in->ptr + round * in->pitch, in->width,
                         hipMemcpyDeviceToDevice, giver));
    HT_OK(hipEventRecord(filled, giver));
    if (round % 25 == 0) {
      // The block is full and its reader is held as the free is queued, so an early free shows.
      HT_OK(hipEventSynchronize(filled));
      ht_gate_hold(t, taker, 3);
    }
    HT_OK(hipStreamWaitEvent(taker, filled, 0));
    HT_OK(hipMemcpyAsync((char *)out->ptr + round * out->pitch, block, in->width,
                         hipMemcpyDeviceToDevice, taker));
    HT_OK(hipFreeAsync(block, taker));
  }
  HT_OK(hipDeviceSynchronize());
  ht_model_copy(ht_whole(out), ht_whole(in));
  HT_EXPECT_MODEL(out);
}
