// What large memory should hold, as a function of the position, for the host and for kernels.
#ifndef HIPTEST_ENDURANCE_KIT_PATTERN_H_
#define HIPTEST_ENDURANCE_KIT_PATTERN_H_

#include <stdbool.h>
#include <stddef.h>

#include "hiptest/common/noise.h"

// Word i is `first + i * step`. With an odd step no two words are equal, and a fill has no step.
typedef struct {
  uint64_t first, step;
} pattern;

typedef struct {
  size_t offset, pitch, slice_pitch;
} box_layout;

// A background, with one box of another pattern in it.
typedef struct {
  pattern background, source;
  box_layout to, from;
  size_t width, height, depth;
} picture;

typedef struct {
  unsigned long long right_words, first_bad_word;
} findings;

// A run of bytes that all come from one pattern.
typedef struct {
  pattern of;
  size_t start;  // In that pattern.
  size_t length;
} stretch;

HT_PORTABLE uint64_t eight_bytes_at(pattern of, size_t offset) {
  const uint64_t word = of.first + offset / 8 * of.step;
  const unsigned shift = offset % 8 * 8;
  return shift ? word >> shift | (word + of.step) << (64 - shift) : word;
}

HT_PORTABLE size_t offset_in(box_layout box, size_t x, size_t y, size_t z) {
  return box.offset + z * box.slice_pitch + y * box.pitch + x;
}

HT_PORTABLE stretch stretch_at(const picture *p, size_t offset) {
  stretch found = {p->background, offset, p->to.offset - offset};
  if (offset < p->to.offset) return found;
  const size_t z = (offset - p->to.offset) / p->to.slice_pitch;
  const size_t in_slice = offset - p->to.offset - z * p->to.slice_pitch;
  const size_t y = in_slice / p->to.pitch, x = in_slice - y * p->to.pitch;
  found.length = z >= p->depth    ? ~offset
                 : y >= p->height ? p->to.slice_pitch - in_slice
                                  : p->to.pitch - x;
  if (z >= p->depth || y >= p->height || x >= p->width) return found;
  found.of = p->source;
  found.start = offset_in(p->from, x, y, z);
  found.length = p->width - x;
  return found;
}

HT_PORTABLE uint64_t word_across_stretches(const picture *p, size_t index) {
  uint64_t word = 0;
  for (size_t done = 0; done < 8;) {
    const stretch part = stretch_at(p, index * 8 + done);
    word &= ((uint64_t)1 << done * 8) - 1;
    word |= eight_bytes_at(part.of, part.start) << done * 8;
    done += part.length < 8 ? part.length : 8;
  }
  return word;
}

HT_PORTABLE void paint_words(uint64_t *words, size_t i, size_t end, size_t stride, pattern with) {
  for (; i < end; i += stride) words[i] = with.first + i * with.step;
}

// Compares every `stride`th word with the picture, and puts the background back in the same pass.
HT_PORTABLE findings inspect_words(uint64_t *words, size_t i, size_t end, size_t stride,
                                   const picture *p) {
  const pattern background = p->background;
  findings found = {0, ~0ULL};
  while (i < end) {
    const stretch part = stretch_at(p, i * 8);
    if (part.length < 8) {
      if (words[i] != word_across_stretches(p, i)) break;
      words[i] = background.first + i * background.step;
      found.right_words++;
      i += stride;
      continue;
    }
    const size_t stop = part.length / 8 < end - i ? i + part.length / 8 : end;
    const unsigned shift = part.start % 8 * 8;
    uint64_t source = part.of.first + part.start / 8 * part.of.step;
    uint64_t plain = background.first + i * background.step;
    for (; i < stop; i += stride, found.right_words++) {
      if (words[i] != (source >> shift | (source + part.of.step) << 1 << (63 - shift))) break;
      words[i] = plain;
      source += stride * part.of.step;
      plain += stride * background.step;
    }
    if (i < stop) break;
  }
  if (i < end) found.first_bad_word = i;
  return found;
}

#endif  // HIPTEST_ENDURANCE_KIT_PATTERN_H_
