// Nothing that a runtime keeps in a table overflows.
#include "hiptest/endurance/kit/errand.h"
#include "hiptest/endurance/kit/object.h"
#include "hiptest/memory/allocation/allocators.h"

// Very many objects of one kind can be alive at once, and each keeps its own contents. A runtime
// may refuse more than 32 for want of memory, as long as those that it made still work.
// Source: what programs rely on. HIP's header sets no limit on the count.
HT_SCENARIO(many_alive) {
  const object_kind *kind = chosen_object(t);
  board *b = board_new(t, HT_DEVICE, HT_DEVICE, many(t, kind->on_gpu, kind->on_small_device));
  bench at = bench_new(t, kind, b);
  at.is_crowded = true;
  object *objects = ht_alloc(t, b->count, sizeof *objects);
  size_t made = 0;
  for (; made < b->count; made++) {
    objects[made] = (object){made, .way = made % kind->ways};
    const hipError_t status = kind->make(&at, &objects[made]);
    if (HT_STATUS_OF(ht_last_scenario_call(), status, OR_OUT_OF_RESOURCES)) break;
  }
  HT_EXPECT(made == b->count || made >= MODEST_COUNT, "there is room for only %zu", made);
  if (made < b->count) ht_note(t, "there was room for %zu", made);
  (void)hipGetLastError();
  void **handles = ht_alloc(t, made, sizeof *handles);
  for (size_t i = 0; i < made; i++) handles[i] = objects[i].handle;
  expect_distinct(t, handles, made);
  for (size_t i = 0; i < made && kind->load; i++) kind->load(&at, &objects[i]);
  // Half go before the others are used, in an order that is neither that of their making nor its
  // reverse.
  for (size_t half = 0; half < 2; half++) {
    for (size_t i = half; i < made; i += 2) kind->use(&at, &objects[i]);
    HT_OK(hipDeviceSynchronize());
    for (size_t i = half; i < made; i += 2) kind->release(&at, &objects[i]);
  }
  HT_OK(hipDeviceSynchronize());
  board_expect(t, b, made);
  expect_runtime_works(t);
}

// Calls that ask or change something are still right after very many of them.
// Source: what programs rely on. HIP's header sets no limit on the count.
HT_SCENARIO(many_calls) {
  const errand *work = chosen_errand(t);
  desk *d = desk_new(t, work, 0);
  const size_t rounds = many(t, work->on_gpu, work->on_small_device);
  for (size_t round = 0; round < rounds; round++) work->run(t, d, round);
  expect_runtime_works(t);
}
