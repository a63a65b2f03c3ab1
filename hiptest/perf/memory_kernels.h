#ifndef HIPTEST_PERF_MEMORY_KERNELS_H_
#define HIPTEST_PERF_MEMORY_KERNELS_H_

#include "hiptest/common/api/types.h"
#include "hiptest/common/noise.h"

#ifdef __cplusplus
extern "C" {
#endif

// Every bit varies, since a GPU moves constant data faster. It is linear in the seed, so a triad of
// two patterns is a third.
HT_PORTABLE uint32_t pattern_word(uint32_t seed, size_t index) {
  const uint32_t scrambled = (uint32_t)index * 0x9e3779b9U;
  return seed * ((scrambled ^ scrambled >> 15) | 1);
}

// These use the null stream.
hipError_t launch_write_pattern(void *words, size_t count, uint32_t seed);
hipError_t launch_count_right(const void *words, size_t count, uint32_t seed, void *right);

enum { STREAM_GRANULE = 64 << 10, TRIAD_FACTOR = 3 };

// out = a + TRIAD_FACTOR * b, or a part of that.
typedef struct {
  void *out;
  const void *a, *b;
  size_t size;    // A multiple of STREAM_GRANULE.
  uint32_t seed;  // What `write` writes, and what `read` should find.
} stream_job;

// Each takes a stream_job. `read` sets the word at `out` if it finds a wrong one.
hipError_t launch_read(const void *argument, hipStream_t stream);
hipError_t launch_write(const void *argument, hipStream_t stream);
hipError_t launch_copy(const void *argument, hipStream_t stream);
hipError_t launch_triad(const void *argument, hipStream_t stream);

enum { LINE_BYTES = 128, CHASE_STEPS = 20011 };

// Visits every line once in a cycle, if `lines` is a power of two.
HT_PORTABLE uint32_t next_line(uint32_t line, uint32_t lines) {
  return (line * 1664525U + 1013904223U) & (lines - 1);
}

typedef struct {
  void *chain;
  uint32_t lines;
  void *state;  // Two words: the line that was reached, and the launches so far.
} chase_job;

hipError_t launch_link_chain(const chase_job *job);
hipError_t launch_chase(const void *argument, hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_PERF_MEMORY_KERNELS_H_
