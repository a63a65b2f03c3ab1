// Everything that one call makes and another releases, and the ways to use it in between.
#ifndef HIPTEST_ENDURANCE_KIT_OBJECT_H_
#define HIPTEST_ENDURANCE_KIT_OBJECT_H_

#include "hiptest/endurance/kit/board.h"

// What objects work with. Each thread needs a copy with a stream of its own.
typedef struct {
  ht_test *t;
  const board *board;  // Its cells and its marks are device memory.
  hipStream_t stream;
  const char *module_path;
  size_t granule;
  bool is_crowded;  // So objects stay small.
} bench;

typedef struct {
  size_t index;  // Of its cell.
  unsigned way;
  void *handle;
  void *part;
  size_t size;
} object;

// A mark goes into the object and comes out again, so that two objects that are secretly one show.
// Between any two of these calls the object may move to another thread, once its stream is idle.
typedef struct {
  const char *name;
  hipError_t (*make)(const bench *at, object *it);
  void (*load)(const bench *at, object *it);  // May be null.
  void (*use)(const bench *at, object *it);
  void (*release)(const bench *at, object *it);
  unsigned ways;
  size_t on_gpu, on_small_device;  // How many can be afforded at once.
} object_kind;

// The one that the axis "object" names.
const object_kind *chosen_object(ht_test *t);

bench bench_new(ht_test *t, const object_kind *kind, const board *b);

// One object's whole life.
void live_once(const bench *at, const object_kind *kind, size_t index, unsigned way);

// No handle is null, and no two are equal.
void expect_distinct(ht_test *t, const void *handles, size_t count);

// For the files that define the kinds.
extern const object_kind DEVICE_MEMORY, PINNED_MEMORY, REGISTERED_MEMORY, MANAGED_MEMORY,
    POOL_MEMORY, EXPORTED_MEMORY, MEMORY_POOL, MAPPING, SHARED_MAPPING, ARRAY, STREAM, EVENT,
    EXPORTED_EVENT, GRAPH, EXECUTABLE, MEMORY_GRAPH, USER_OBJECT, MODULE, LIBRARY;

#endif  // HIPTEST_ENDURANCE_KIT_OBJECT_H_
