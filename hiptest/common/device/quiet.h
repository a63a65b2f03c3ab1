// On the CPU reference the device is this process's other threads, and a busy host may keep one
// from its core for longer than any fixed wait.
#ifndef HIPTEST_COMMON_DEVICE_QUIET_H_
#define HIPTEST_COMMON_DEVICE_QUIET_H_

// Returns once each other thread has been seen asleep, or after `seconds`.
void ht_await_quiet_threads(double seconds);

#endif  // HIPTEST_COMMON_DEVICE_QUIET_H_
