// A hash table from strings to positions in some array. A zeroed one is empty.
#ifndef HIPTEST_RUNNER_BASE_INDEX_H_
#define HIPTEST_RUNNER_BASE_INDEX_H_

#include <stdbool.h>
#include <stddef.h>

#include "hiptest/runner/base/memory.h"

#define SCOPED_INDEX SCOPED(index_free) struct index

struct index {
  struct json_t *table;
};

void index_set(struct index *index, const char *key, size_t position);
// `position` may be null.
bool index_find(const struct index *index, const char *key, size_t *position);
// For an index of counts: adds one to the key's, and returns it.
size_t index_count(struct index *index, const char *key);
void index_free(struct index *index);

#endif  // HIPTEST_RUNNER_BASE_INDEX_H_
