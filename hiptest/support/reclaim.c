#include "hiptest/support/reclaim.h"

#include "hiptest/common/hints/leak.h"

// An object that leaks keeps at least malloc's smallest block, which is twice NOISE_PER_OBJECT.
enum { BATCHES = 6, BATCH = 32, NOISE_PER_OBJECT = 16, PROBE_BYTES = 1 << 20 };

static void make_and_destroy(ht_test *t, void *argument, size_t count) {
  const ht_object_kind *kind = argument;
  for (size_t i = 0; i < count; i++) kind->destroy(t, kind->make(t));
}

static void require_counted_heap(ht_test *t) {
  const ptrdiff_t before = ht_read_gauge(t, HT_GAUGE_HEAP);
  ht_alloc(t, PROBE_BYTES, 1);
  if (ht_read_gauge(t, HT_GAUGE_HEAP) - before < PROBE_BYTES / 2)
    ht_skip(t, "malloc has been replaced by one that does not count the memory in use");
}

void ht_expect_memory_comes_back(ht_test *t, const ht_object_kind *kind) {
  require_counted_heap(t);
  ht_begin_leak_search(t, make_and_destroy, (void *)kind);
  ptrdiff_t taken = 0, kept = 0;
  bool came_back = false;
  for (int batch = 0; batch < BATCHES && !came_back; batch++) {
    void *objects[BATCH];
    const ptrdiff_t before = ht_read_gauge(t, HT_GAUGE_HEAP);
    for (int i = 0; i < BATCH; i++) objects[i] = kind->make(t);
    taken = ht_read_gauge(t, HT_GAUGE_HEAP) - before;
    for (int i = 0; i < BATCH; i++) kind->destroy(t, objects[i]);
    kept = ht_read_gauge(t, HT_GAUGE_HEAP) - before;
    came_back = kept < taken / 2 || kept < (ptrdiff_t)BATCH * NOISE_PER_OBJECT;
  }
  ht_end_leak_search();
  ht_count_check(t);
  if (came_back) return;
  ht_fail_for_leak(
      HT_HERE, (ht_leak){make_and_destroy, (void *)kind, HT_GAUGE_HEAP, BATCH, kept},
      "each of %d batches of %d kept its host memory once destroyed, the last %td of %td bytes",
      BATCHES, BATCH, kept, taken);
}
