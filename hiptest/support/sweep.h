// Lays many operations side by side in one allocation, so that one read-back checks them all. The
// first of each batch is at the allocation's base pointer, and the rest are interior.
//
// These take the route from the axis "via".
#ifndef HIPTEST_SUPPORT_SWEEP_H_
#define HIPTEST_SUPPORT_SWEEP_H_

#include "hiptest/support/route.h"

// A set of shapes from shapes.h.
void ht_sweep_fills(ht_test *t, const ht_form *form, const char *shapes, ht_memory memory);
void ht_sweep_copies(ht_test *t, const ht_form *form, const char *shapes, ht_memory to,
                     ht_memory from);

// For stores that exist already. It leaves out the shapes that they cannot hold.
void ht_sweep_stores(ht_test *t, const ht_form *form, const char *shapes, ht_store *dst,
                     ht_store *src);

// Operations on all of an allocation that has the allocator's own pitch. A fill ignores `from`.
void ht_sweep_allocations(ht_test *t, const ht_form *form, ht_memory to, ht_memory from);

ht_memory ht_memory_axis(ht_test *t, const char *axis);

#endif  // HIPTEST_SUPPORT_SWEEP_H_
