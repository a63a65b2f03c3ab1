#include "hiptest/support/reclaim.h"

#include <malloc.h>

// An object that leaks keeps at least malloc's smallest block, which is twice NOISE_PER_OBJECT.
enum { BATCHES = 6, BATCH = 32, NOISE_PER_OBJECT = 16, PROBE_BYTES = 1 << 20 };

ht_heap ht_heap_now(void) {
#if __GLIBC_PREREQ(2, 33)
  const struct mallinfo2 heap = mallinfo2();
#else
  const struct mallinfo heap = mallinfo();
#endif
  return (ht_heap){(ptrdiff_t)heap.uordblks + (ptrdiff_t)heap.hblkhd,
                   (ptrdiff_t)heap.arena + (ptrdiff_t)heap.hblkhd};
}

static void require_counted_heap(ht_test *t) {
  const ptrdiff_t before = ht_heap_now().in_use;
  ht_alloc(t, PROBE_BYTES, 1);
  if (ht_heap_now().in_use - before < PROBE_BYTES / 2)
    ht_skip(t, "malloc has been replaced by one that does not count the memory in use");
}

void ht_expect_memory_comes_back(ht_test *t, const ht_object_kind *kind) {
  require_counted_heap(t);
  ptrdiff_t taken = 0, kept = 0;
  bool came_back = false;
  for (int batch = 0; batch < BATCHES && !came_back; batch++) {
    void *objects[BATCH];
    const ptrdiff_t before = ht_heap_now().in_use;
    for (int i = 0; i < BATCH; i++) objects[i] = kind->make(t);
    taken = ht_heap_now().in_use - before;
    for (int i = 0; i < BATCH; i++) kind->destroy(t, objects[i]);
    kept = ht_heap_now().in_use - before;
    came_back = kept < taken / 2 || kept < (ptrdiff_t)BATCH * NOISE_PER_OBJECT;
  }
  HT_EXPECT(
      came_back,
      "each of %d batches of %d kept its host memory once destroyed, the last %td of %td bytes",
      BATCHES, BATCH, kept, taken);
}
