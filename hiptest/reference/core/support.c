#include "hiptest/reference/core/support.h"

#include <signal.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

void fatal(const char *format, ...) {
  char message[512];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  fprintf(stderr, "hip reference: %s\n", message);
  abort();
}

void *must_have(void *memory) {
  if (!memory) fatal("the host is out of memory");
  return memory;
}

void *new_zeroed(size_t size) {
  return must_have(calloc(1, size ? size : 1));
}

void *new_aligned(size_t alignment, size_t size) {
  void *memory = NULL;
  return must_have(posix_memalign(&memory, alignment, size ? size : 1) == 0 ? memory : NULL);
}

pthread_t start_thread(void *(*body)(void *), void *argument) {
  static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT};
  sigset_t blocked;
  sigset_t previous;
  sigfillset(&blocked);
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);
  pthread_sigmask(SIG_SETMASK, &blocked, &previous);
  pthread_t thread;
  int error = pthread_create(&thread, NULL, body, argument);
  pthread_sigmask(SIG_SETMASK, &previous, NULL);
  if (error) fatal("cannot start a thread: %s", strerror(error));
  return thread;
}

static uint64_t scramble(uint64_t value) {
  value *= 0x9e3779b97f4a7c15;
  value ^= value >> 29;
  value *= 0xbf58476d1ce4e5b9;
  return value ^ (value >> 32);
}

void fill_with_noise(void *memory, size_t size) {
  static _Atomic uint64_t words_used = 1;
  uint64_t word;
  uint64_t position =
      atomic_fetch_add_explicit(&words_used, size / sizeof word + 1, memory_order_relaxed);
  char *next = memory;
  for (; size >= sizeof word; size -= sizeof word, next += sizeof word) {
    word = scramble(position++);
    memcpy(next, &word, sizeof word);
  }
  word = scramble(position);
  memcpy(next, &word, size);
}

int64_t monotonic_nanoseconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

int compare_addresses(const void *left, const void *right) {
  return ((uintptr_t)left > (uintptr_t)right) - ((uintptr_t)left < (uintptr_t)right);
}
