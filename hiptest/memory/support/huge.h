// Operations that reach past 4 GiB, where a 32-bit size or offset wraps. No host model is that big.
#ifndef HIPTEST_MEMORY_SUPPORT_HUGE_H_
#define HIPTEST_MEMORY_SUPPORT_HUGE_H_

#include "hiptest/support/route.h"

// Does the operation that the axis "span" names, as the axis "via" says ("sync" or "created").
//   far    A few short rows, more than 4 GiB from first to last. Windows around them are modelled.
//   solid  More than 4 GiB with no gap. A kernel checks it.
void ht_reach_past_4_gib(ht_test *t, const ht_form *form);

#endif  // HIPTEST_MEMORY_SUPPORT_HUGE_H_
