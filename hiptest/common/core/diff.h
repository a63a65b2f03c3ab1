// Says where two images of an allocation differ.
#ifndef HIPTEST_COMMON_CORE_DIFF_H_
#define HIPTEST_COMMON_CORE_DIFF_H_

#include <stddef.h>
#include <stdint.h>

enum { HT_DIFF_SIZE = 1024 };

// A box of payload inside `size` bytes. The bytes before and after its slices are guards.
typedef struct {
  size_t size;
  size_t origin;
  size_t width, height, depth;
  size_t pitch, slice_pitch;
} ht_layout;

// The images must differ.
void ht_describe_diff(char text[HT_DIFF_SIZE], const ht_layout *layout, const uint8_t *actual,
                      const uint8_t *expected);

#endif  // HIPTEST_COMMON_CORE_DIFF_H_
