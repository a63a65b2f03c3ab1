// The calls that ask or change something, and make nothing. An errand makes a few of them with
// values that depend on its round, and checks the answers.
#ifndef HIPTEST_ENDURANCE_KIT_ERRAND_H_
#define HIPTEST_ENDURANCE_KIT_ERRAND_H_

#include "hiptest/endurance/kit/scale.h"

// What one thread's errands work on.
typedef struct desk desk;

typedef struct {
  const char *name;
  void (*prepare)(ht_test *t, desk *d);  // May be null.
  void (*run)(ht_test *t, desk *d, size_t round);
  size_t on_gpu, on_small_device;  // How many rounds can be afforded.
} errand;

// The one that the axis "calls" names.
const errand *chosen_errand(ht_test *t);

// The scenario's main thread makes each, with its own number.
desk *desk_new(ht_test *t, const errand *work, size_t number);

#endif  // HIPTEST_ENDURANCE_KIT_ERRAND_H_
