#include "hiptest/endurance/kit/object.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/launch/kit/code.h"
#include "hiptest/memory/sharing/mapping.h"

const object_kind *chosen_object(ht_test *t) {
  static const object_kind *const KINDS[] = {&DEVICE_MEMORY,  &PINNED_MEMORY, &REGISTERED_MEMORY,
                                             &MANAGED_MEMORY, &POOL_MEMORY,   &EXPORTED_MEMORY,
                                             &MEMORY_POOL,    &MAPPING,       &SHARED_MAPPING,
                                             &ARRAY,          &STREAM,        &EVENT,
                                             &EXPORTED_EVENT, &GRAPH,         &EXECUTABLE,
                                             &MEMORY_GRAPH,   &USER_OBJECT,   &MODULE,
                                             &LIBRARY};
  const char *names[HT_COUNT(KINDS)];
  for (size_t i = 0; i < HT_COUNT(KINDS); i++) names[i] = KINDS[i]->name;
  return KINDS[HT_AXIS_ROW(t, "object", names) - names];
}

bench bench_new(ht_test *t, const object_kind *kind, const board *b) {
  bench at = {t, b, .stream = ht_stream(t, "non_blocking")};
  if (kind == &MODULE || kind == &LIBRARY)
    at.module_path = file_of(t, (image){mark_image, mark_image_size});
  if (kind == &MAPPING || kind == &SHARED_MAPPING)
    at.granule = granularity(t, hipMemAllocationGranularityMinimum);
  return at;
}

void live_once(const bench *at, const object_kind *kind, size_t index, unsigned way) {
  ht_test *t = at->t;
  object it = {index, .way = way};
  EXPECT_SUCCESS(kind->make(at, &it));
  if (kind->load) kind->load(at, &it);
  kind->use(at, &it);
  kind->release(at, &it);
}

static int compare_handles(const void *left, const void *right) {
  const uintptr_t a = *(const uintptr_t *)left, b = *(const uintptr_t *)right;
  return (a > b) - (a < b);
}

void expect_distinct(ht_test *t, const void *handles, size_t count) {
  uintptr_t *sorted = ht_alloc(t, count, sizeof *sorted);
  memcpy(sorted, handles, count * sizeof *sorted);
  qsort(sorted, count, sizeof *sorted, compare_handles);
  for (size_t i = 0; i < count; i++)
    HT_EXPECT(sorted[i] != (i ? sorted[i - 1] : 0),
              "%zu objects are alive, and the handle %p is null or not unique", count,
              (void *)sorted[i]);
}
