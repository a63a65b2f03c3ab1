#ifndef HIPTEST_COMMON_API_LAST_CALL_H_
#define HIPTEST_COMMON_API_LAST_CALL_H_

// The function that this thread called last, by either route, or "".
const char *ht_last_call(void);

#endif  // HIPTEST_COMMON_API_LAST_CALL_H_
