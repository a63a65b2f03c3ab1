#include "hiptest/runner/base/index.h"

#include <jansson.h>

void index_set(struct index *index, const char *key, size_t position) {
  if (!index->table) index->table = must_have(json_object());
  if (json_object_set_new_nocheck(index->table, key, json_integer((json_int_t)position)) != 0) {
    must_have(NULL);
  }
}

bool index_find(const struct index *index, const char *key, size_t *position) {
  const json_t *value = json_object_get(index->table, key);
  if (value && position) *position = (size_t)json_integer_value(value);
  return value != NULL;
}

size_t index_count(struct index *index, const char *key) {
  size_t count = 0;
  index_find(index, key, &count);
  index_set(index, key, count + 1);
  return count + 1;
}

void index_free(struct index *index) {
  json_decref(index->table);
  index->table = NULL;
}
