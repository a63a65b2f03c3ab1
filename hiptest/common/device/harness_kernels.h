// The launchers of the harness's own kernels.
#ifndef HIPTEST_COMMON_DEVICE_HARNESS_KERNELS_H_
#define HIPTEST_COMMON_DEVICE_HARNESS_KERNELS_H_

#include "hiptest/common/api/types.h"
#include "hiptest/common/noise.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
  uint8_t *first;
  size_t width, height, depth;
  size_t pitch, slice_pitch;
} ht_rows;

// Rows are counted through all slices.
HT_PORTABLE uint8_t *ht_row(ht_rows rows, size_t row) {
  return rows.first + row / rows.height * rows.slice_pitch + row % rows.height * rows.pitch;
}

// Copies the word at `x`, or what a row of this width has of it. A row may have any alignment.
HT_PORTABLE void ht_copy_word(uint8_t *to, const uint8_t *from, size_t x, size_t width) {
  if (x + 8 <= width) {
    __builtin_memcpy(to, from, 8);
  } else {
    for (size_t i = 0; i < 8 && x + i < width; i++) to[i] = from[i];
  }
}

HT_PORTABLE void ht_scribble_word(ht_rows rows, size_t row, size_t x, uint64_t seed) {
  const uint64_t word = ht_noise(seed, row * rows.width + x);
  ht_copy_word(ht_row(rows, row) + x, (const uint8_t *)&word, x, rows.width);
}

hipError_t ht_launch_scribble(ht_rows rows, uint64_t seed, hipStream_t stream);
hipError_t ht_launch_snapshot(ht_rows dst, ht_rows src, hipStream_t stream);

// A 1D copy that needs no copy engine.
hipError_t ht_launch_move(void *dst, const void *src, size_t size, hipStream_t stream);

// The kernel ends when the counter has reached the ticket, or some time after `seconds`.
hipError_t ht_launch_gate(const unsigned *counter, unsigned ticket, double seconds,
                          hipStream_t stream);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_COMMON_DEVICE_HARNESS_KERNELS_H_
