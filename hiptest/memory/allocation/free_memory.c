#include "hiptest/memory/allocation/allocators.h"

// Runtimes take memory from the driver in steps, and keep a little for themselves.
enum { BLOCK = 256 << 20, SLACK = 64 << 20 };

static size_t free_memory(ht_test *t) {
  size_t free_bytes = SIZE_MAX, total = 0;
  HT_OK(hipMemGetInfo(&free_bytes, &total));
  HT_EXPECT(free_bytes <= total, "%zu of %zu bytes are free", free_bytes, total);
  return free_bytes;
}

static void expect_free_near(ht_test *t, size_t expected) {
  const size_t actual = free_memory(t);
  HT_EXPECT(actual + SLACK >= expected && actual <= expected + SLACK,
            "%zu MiB are free, and about %zu should be", actual >> 20, expected >> 20);
}

// Free memory falls by an allocation's size, and comes back when it is freed.
// Source: HIP's header, on hipMemGetInfo. The slack of 64 MiB is hiptest's own.
HT_SCENARIO(free_memory_follows) {
  ht_subject(t, "hipMemGetInfo");
  const allocator *from = chosen_allocator(t);
  const size_t before = free_memory(t);
  for (int round = 0; round < 2; round++) {
    void *block;
    ht_subcase(t, "allocated, round %d", round);
    ht_subject(t, "hipMemGetInfo,%s", from->maker);
    HT_OK(from->allocate(&block, BLOCK));
    expect_free_near(t, before - BLOCK);
    ht_subcase(t, "freed, round %d", round);
    ht_subject(t, "%s,hipMemGetInfo", from->freer);
    HT_OK(from->release(block));
    expect_free_near(t, before);
  }
}

// A request a little above what is free fails, takes nothing, and leaves the runtime working.
// Source: HIP's header, on hipMalloc and hipErrorOutOfMemory.
HT_SCENARIO(exhaustion) {
  const allocator *from = chosen_allocator(t);
  void *held;
  HT_OK(hipMalloc(&held, 4 * (size_t)BLOCK));
  const size_t before = free_memory(t);
  void *refused;
  ht_subject(t, "%s", from->maker);
  HT_STATUS(from->allocate(&refused, before + BLOCK), hipErrorOutOfMemory);
  HT_OK(hipDeviceSynchronize());
  // A runtime that runs short may give up memory that it had kept, so more can be free.
  const size_t after = free_memory(t);
  HT_EXPECT(after + SLACK >= before, "the failed request took %zu MiB", (before - after) >> 20);
  HT_OK(hipFree(held));
  expect_runtime_works(t);
}
