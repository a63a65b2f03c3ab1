#ifndef HIPTEST_COMMON_API_LAST_CALL_H_
#define HIPTEST_COMMON_API_LAST_CALL_H_

#include <stdbool.h>

// The function that this thread called last, by either route, or "".
const char *ht_last_call(void);

// The function is an ht_function.
bool ht_scenario_has_called(unsigned function);

#endif  // HIPTEST_COMMON_API_LAST_CALL_H_
