// Invalid arguments whose outcome is defined.
#ifndef HIPTEST_SUPPORT_MISTAKES_H_
#define HIPTEST_SUPPORT_MISTAKES_H_

#include "hiptest/support/route.h"

// Spoils a valid operation as the axis "mistake" says. Called and queued, it must be refused and
// write nothing, and the valid one must then still work.
void ht_expect_mistake_refused(ht_test *t, const ht_form *form, const ht_operation *valid);

#endif  // HIPTEST_SUPPORT_MISTAKES_H_
