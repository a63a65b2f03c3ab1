#ifndef HIPTEST_RUNNER_TESTS_FUZZ_FUZZ_TARGET_H_
#define HIPTEST_RUNNER_TESTS_FUZZ_FUZZ_TARGET_H_

#include <stddef.h>
#include <stdint.h>

// Gives the bytes to every parser of the runner, and aborts when one breaks a promise.
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

// How many inputs each parser has accepted. A fuzzer that gets none through tests little.
extern struct fuzz_counts {
  size_t expectations, manifests, reports, requests, replies, options;
} fuzz_accepted;

#endif  // HIPTEST_RUNNER_TESTS_FUZZ_FUZZ_TARGET_H_
