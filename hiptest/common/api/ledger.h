// What a scenario's own HIP calls have created or changed, so that nothing outlives it.
#ifndef HIPTEST_COMMON_API_LEDGER_H_
#define HIPTEST_COMMON_API_LEDGER_H_

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  HT_RESOURCE_CAPTURE,
#define HT_RESOURCE(kind, ...) HT_RESOURCE_##kind,
#include "hiptest/common/api/resources.def"
} ht_resource;

typedef enum {
  HT_STATE_PEERS = 1,
  HT_STATE_POOLS = 2,
  HT_STATE_PROCESS = 4,       // Cannot be restored.
  HT_STATE_ALLOCATIONS = 8,   // No other scenario may get this one's buffers.
  HT_STATE_PREFERENCES = 16,  // A device's flags, and how it divides its cache and shared memory.
  HT_STATE_EVERYTHING = 32,   // A reset. It ends a scenario that may not make one.
} ht_state;

void ht_ledger_add(ht_resource kind, void *handle, const char *creator);
void ht_ledger_remove(ht_resource kind, void *handle);
void ht_ledger_change(ht_state state);

// What is listed is then no leak, and is never released.
void ht_ledger_forget_all(void);

// It is then no leak, and is released after all that is newer. Returns whether it was listed.
bool ht_ledger_entrust(ht_resource kind, void *handle);

// These add a line to `leaks` for what they find. Releasing returns whether it worked.
void ht_ledger_end_captures(char *leaks, size_t size);
bool ht_ledger_release_all(char *leaks, size_t size);

// These return the ht_state bits changed since they were last taken.
unsigned ht_ledger_changes(void);
unsigned ht_ledger_take_changes(void);

#endif  // HIPTEST_COMMON_API_LEDGER_H_
