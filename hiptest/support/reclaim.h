// Shows that destroying an object has an effect, which no HIP call reports.
#ifndef HIPTEST_SUPPORT_RECLAIM_H_
#define HIPTEST_SUPPORT_RECLAIM_H_

#include "hiptest/common/core.h"

typedef struct {
  const char *name;
  void *(*make)(ht_test *t);
  void (*destroy)(ht_test *t, void *object);
} ht_object_kind;

// The row of a kind whose functions are make_KIND, and the one that HT_DESTROYER defines.
#define HT_OBJECT_KIND(kind) {#kind, make_##kind, destroy_##kind}
#define HT_DESTROYER(kind, call)                         \
  static void destroy_##kind(ht_test *t, void *object) { \
    HT_STATUS_OF(#call, call, hipSuccess);               \
  }

// Destroying a batch of objects gives back most of the host memory that making them took. A runtime
// may fill caches first, so one of several batches has to. Skips if malloc keeps no count.
void ht_expect_memory_comes_back(ht_test *t, const ht_object_kind *kind);

#endif  // HIPTEST_SUPPORT_RECLAIM_H_
