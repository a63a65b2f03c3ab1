// Every fill and copy, of any dimension, is one strided box.
#ifndef HIPTEST_REFERENCE_MEMORY_TRANSFER_BOX_H_
#define HIPTEST_REFERENCE_MEMORY_TRANSFER_BOX_H_

#include "hiptest/reference/memory/allocation.h"

typedef struct {
  char *start;
  size_t row_pitch;
  size_t slice_pitch;
} box_side;

typedef struct {
  hipExtent extent;  // The width is in bytes.
  box_side to;
  box_side from;  // No start makes it a fill.
  uint32_t value;
  unsigned element_size;  // Of a fill's value: 1, 2 or 4.
} box_transfer;

static inline bool box_is_empty(hipExtent extent) {
  return extent.width == 0 || extent.height == 0 || extent.depth == 0;
}

// Places a box that is not empty in pitched memory, and checks that it fits there.
hipError_t box_locate(hipPitchedPtr memory, hipPos position, hipExtent extent, box_side *side,
                      memory_kind *kind);

void box_run(const box_transfer *box);

// The 1D and 2D calls' memory, in the terms of the 3D ones.
static inline hipPitchedPtr box_plane(const void *start, size_t pitch, size_t height) {
  return (hipPitchedPtr){.ptr = (void *)start, .pitch = pitch, .xsize = pitch, .ysize = height};
}

#endif  // HIPTEST_REFERENCE_MEMORY_TRANSFER_BOX_H_
