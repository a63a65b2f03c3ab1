// Turns seconds, or a time of ht_now, into what the system's waits take.
#ifndef HIPTEST_COMMON_DEVICE_WAITING_H_
#define HIPTEST_COMMON_DEVICE_WAITING_H_

#include <time.h>

static inline struct timespec ht_timespec_of(double seconds) {
  const time_t whole = (time_t)seconds;
  return (struct timespec){whole, (long)((seconds - (double)whole) * 1e9)};
}

#endif  // HIPTEST_COMMON_DEVICE_WAITING_H_
