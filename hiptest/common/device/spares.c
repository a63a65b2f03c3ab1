#include "hiptest/common/device/spares.h"

#include <string.h>

#include "hiptest/common/api/ledger.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/journal.h"

enum { MAX_SPARES = 128, MAX_BYTES = 96 << 20, MAX_BYTES_OF_ONE = 24 << 20 };

typedef struct {
  ht_spare_key key;
  ht_allocation allocation;
} spare;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;  // A scenario's threads may take at once.
static spare spares[MAX_SPARES];                          // The oldest comes first.
static size_t count, bytes;

// The ledger does not see a call past the list of functions, which only a strict family rules out.
static bool leaves_allocations_alone(const ht_test *t) {
  return t->is_strict && !ht_ledger_changes();
}

static bool are_equal(const ht_spare_key *left, const ht_spare_key *right) {
  const ht_buffer_spec *a = &left->spec, *b = &right->spec;
  return left->device == right->device && a->memory == b->memory && a->placement == b->placement &&
         a->width == b->width && a->height == b->height && a->depth == b->depth &&
         a->pitch == b->pitch && a->slice_rows == b->slice_rows;
}

static ht_allocation withdraw(size_t index) {
  const ht_allocation allocation = spares[index].allocation;
  bytes -= allocation.layout.size;
  memmove(&spares[index], &spares[index + 1], (--count - index) * sizeof *spares);
  return allocation;
}

bool ht_take_spare(const ht_test *t, const ht_spare_key *key, ht_allocation *allocation) {
  if (!leaves_allocations_alone(t) || ht_journal_is_recording()) return false;
  pthread_mutex_lock(&lock);
  size_t end = count;
  while (end && !are_equal(&spares[end - 1].key, key)) end--;
  if (end) *allocation = withdraw(end - 1);
  pthread_mutex_unlock(&lock);
  if (!end) return false;
  ht_journal_event((ht_entry){.kind = HT_ENTRY_REGION,
                              .address = (uintptr_t)allocation->base,
                              .size = allocation->layout.size,
                              .number = allocation->host_base != NULL},
                   NULL, 0);
  return true;
}

static void release_oldest(ht_test *t) {
  ht_allocation oldest = withdraw(0);
  ht_release(t, &oldest);
}

bool ht_leave_spare(ht_test *t, const ht_spare_key *key, const ht_allocation *allocation) {
  // Where managed memory resides depends on who touched it last, and a scenario should not.
  if (t->ended || ht_journal_is_recording() || !leaves_allocations_alone(t) ||
      allocation->memory == HT_MANAGED || allocation->layout.size > MAX_BYTES_OF_ONE) {
    return false;
  }
  while (count == MAX_SPARES || bytes + allocation->layout.size > MAX_BYTES) release_oldest(t);
  spares[count++] = (spare){*key, *allocation};
  bytes += allocation->layout.size;
  return true;
}

void ht_release_spares(ht_test *t) {
  while (count) release_oldest(t);
}
