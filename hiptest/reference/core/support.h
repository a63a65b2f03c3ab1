// Helpers that need no runtime state.
#ifndef HIPTEST_REFERENCE_CORE_SUPPORT_H_
#define HIPTEST_REFERENCE_CORE_SUPPORT_H_

#include <pthread.h>
#include <stddef.h>
#include <stdint.h>

__attribute__((noreturn, format(printf, 1, 2))) void fatal(const char *format, ...);

// For the runtime's own bookkeeping, where running out of memory is fatal.
__attribute__((returns_nonnull)) void *must_have(void *memory);
__attribute__((returns_nonnull)) void *new_zeroed(size_t size);
__attribute__((returns_nonnull)) void *new_aligned(size_t alignment, size_t size);

// The thread blocks asynchronous signals, which belong to the application's threads.
pthread_t start_thread(void *(*body)(void *), void *argument);

// Each call writes different bytes.
void fill_with_noise(void *memory, size_t size);

int64_t monotonic_nanoseconds(void);

// Orders a tsearch tree by its keys' addresses.
int compare_addresses(const void *left, const void *right);

static inline size_t round_up(size_t size, size_t step) {
  return (size + step - 1) / step * step;
}

#endif  // HIPTEST_REFERENCE_CORE_SUPPORT_H_
