#ifndef HIPTEST_COMMON_API_LAST_CALL_H_
#define HIPTEST_COMMON_API_LAST_CALL_H_

// The function that this thread called last, by either route, or "".
const char *ht_last_call(void);

// When the scenario first called an ht_function: in which of its stages, and as which of all its
// functions. Both count from 1, and are 0 for a function that it has not called.
typedef struct {
  unsigned stage, place;
} ht_debut;
ht_debut ht_debut_of(unsigned function);
void ht_begin_stage(void);

#endif  // HIPTEST_COMMON_API_LAST_CALL_H_
