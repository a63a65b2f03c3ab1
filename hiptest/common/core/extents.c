#include "hiptest/common/extents.h"

#include <pthread.h>
#include <stdint.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static ht_extent *extents;

void ht_extent_add(ht_extent *extent) {
  pthread_mutex_lock(&lock);
  extent->next = extents;
  extents = extent;
  pthread_mutex_unlock(&lock);
}

void ht_extent_remove(ht_extent *extent) {
  pthread_mutex_lock(&lock);
  ht_extent **link = &extents;
  while (*link && *link != extent) link = &(*link)->next;
  if (*link) *link = extent->next;
  pthread_mutex_unlock(&lock);
}

static bool holds(const ht_extent *extent, const void *begin, size_t size) {
  const uintptr_t offset = (uintptr_t)begin - (uintptr_t)extent->begin;
  return offset <= extent->size && size <= extent->size - offset;
}

bool ht_extent_holds(const void *anchor, const void *begin, size_t size) {
  pthread_mutex_lock(&lock);
  const ht_extent *extent = extents;
  while (extent && !holds(extent, anchor, 1)) extent = extent->next;
  const bool inside = extent && holds(extent, begin, size);
  pthread_mutex_unlock(&lock);
  return inside;
}
