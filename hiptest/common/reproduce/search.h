// The steps of `hiptest reproduce` after the first. See ht_reproduction in execution.h.
#ifndef HIPTEST_COMMON_REPRODUCE_SEARCH_H_
#define HIPTEST_COMMON_REPRODUCE_SEARCH_H_

#include "hiptest/common/scenario.h"

// Stands in for the scenario's body. It ends in a failed check if its replay goes wrong, in a skip
// with no reason if it does not or if it has written the program, and otherwise in a skip that
// says why there can be no program.
void ht_search_for_program(ht_test *t);

#endif  // HIPTEST_COMMON_REPRODUCE_SEARCH_H_
