// Turns seconds, or a time of ht_now, into what the system's waits take.
#ifndef HIPTEST_COMMON_DEVICE_WAITING_H_
#define HIPTEST_COMMON_DEVICE_WAITING_H_

#include <pthread.h>
#include <time.h>

static inline struct timespec ht_timespec_of(double seconds) {
  const time_t whole = (time_t)seconds;
  return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

// Its timed waits take a time of ht_now.
static inline void ht_init_monotonic_condition(pthread_cond_t *condition) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(condition, &attributes);
  pthread_condattr_destroy(&attributes);
}

#endif  // HIPTEST_COMMON_DEVICE_WAITING_H_
