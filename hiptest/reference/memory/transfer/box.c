#include "hiptest/reference/memory/transfer/box.h"

#include <string.h>

#include "hiptest/reference/memory/symbol.h"

// Adds count * step to the total. Returns false on overflow.
static bool advance(size_t *total, size_t count, size_t step) {
  size_t distance;
  return !__builtin_mul_overflow(count, step, &distance) &&
         !__builtin_add_overflow(*total, distance, total);
}

static bool fits(size_t offset, size_t length, size_t room) {
  return length <= room && offset <= room - length;
}

hipError_t box_locate(hipPitchedPtr memory, hipPos position, hipExtent extent, box_side *side,
                      memory_kind *kind) {
  if (!fits(position.x, extent.width, memory.pitch)) return hipErrorInvalidValue;
  size_t slice_pitch = 0;
  bool has_slices = extent.depth > 1 || position.z > 0;
  if (has_slices && !(fits(position.y, extent.height, memory.ysize) &&
                      advance(&slice_pitch, memory.ysize, memory.pitch))) {
    return hipErrorInvalidValue;
  }
  size_t start = position.x;
  size_t end = extent.width;
  if (!advance(&start, position.y, memory.pitch) || !advance(&start, position.z, slice_pitch) ||
      !advance(&end, extent.height - 1, memory.pitch) ||
      !advance(&end, extent.depth - 1, slice_pitch) || !advance(&end, 1, start)) {
    return hipErrorInvalidValue;
  }
  TRY(classify_range(memory.ptr, end, kind));
  if (*kind == MEMORY_PAGEABLE && symbol_holds(memory.ptr)) *kind = MEMORY_DEVICE;
  *side = (box_side){(char *)memory.ptr + start, memory.pitch, slice_pitch};
  return hipSuccess;
}

static char *row_of(const box_side *side, size_t y, size_t z) {
  return side->start + z * side->slice_pitch + y * side->row_pitch;
}

static void fill_row(char *row, const box_transfer *box) {
  size_t width = box->extent.width;
  memcpy(row, &box->value, box->element_size);
  for (size_t done = box->element_size; done < width; done *= 2) {
    memcpy(row + done, row, done < width - done ? done : width - done);
  }
}

void box_run(const box_transfer *box) {
  for (size_t z = 0; z < box->extent.depth; z++) {
    for (size_t y = 0; y < box->extent.height; y++) {
      if (box->from.start) {
        memmove(row_of(&box->to, y, z), row_of(&box->from, y, z), box->extent.width);
      } else {
        fill_row(row_of(&box->to, y, z), box);
      }
    }
  }
}
