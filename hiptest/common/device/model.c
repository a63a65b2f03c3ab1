#include "hiptest/common/model.h"

#include <string.h>

#include "hiptest/common/core/context.h"

ht_box ht_whole(ht_buffer *buffer) {
  return (ht_box){buffer, 0, 0, 0, buffer->width, buffer->height, buffer->depth};
}

ht_box ht_part(ht_buffer *buffer, hipPos position, hipExtent extent) {
  const ht_box box = {buffer,       position.x,    position.y,  position.z,
                      extent.width, extent.height, extent.depth};
  if (box.x + box.width > buffer->width || box.y + box.height > buffer->height ||
      box.z + box.depth > buffer->depth) {
    ht_test *t = ht_current_frame()->test;
    HT_CANNOT_RUN("a box of %zu x %zu x %zu at (%zu, %zu, %zu) sticks out of its buffer", box.width,
                  box.height, box.depth, box.x, box.y, box.z);
  }
  return box;
}

static size_t row_offset(ht_box box, size_t y, size_t z) {
  return (box.z + z) * box.buffer->slice_pitch + (box.y + y) * box.buffer->pitch + box.x;
}

static uint8_t *model_row(ht_box box, size_t y, size_t z) {
  return box.buffer->model + row_offset(box, y, z);
}

void *ht_box_ptr(ht_box box) {
  return (char *)box.buffer->ptr + row_offset(box, 0, 0);
}

hipPitchedPtr ht_box_pitched(ht_box box) {
  const ht_buffer *buffer = box.buffer;
  const size_t slice_rows = buffer->pitch ? buffer->slice_pitch / buffer->pitch : 1;
  return make_hipPitchedPtr(ht_box_ptr(box), buffer->pitch, buffer->width, slice_rows);
}

hipExtent ht_box_extent(ht_box box) {
  return make_hipExtent(box.width, box.height, box.depth);
}

void ht_model_fill(ht_box box, int value) {
  ht_model_fill_elements(box, (uint8_t)value, 1);
}

void ht_model_fill_elements(ht_box box, uint64_t value, size_t element_size) {
  uint8_t word[32];
  for (size_t x = 0; x < sizeof word; x++) word[x] = value >> (x & (element_size - 1)) * 8;
  for (size_t z = 0; z < box.depth; z++) {
    for (size_t y = 0; y < box.height; y++) {
      uint8_t *row = model_row(box, y, z);
      size_t x = 0;
      for (; x + sizeof word <= box.width; x += sizeof word) memcpy(row + x, word, sizeof word);
      memcpy(row + x, word, box.width - x);
    }
  }
}

void ht_model_copy(ht_box dst, ht_box src) {
  if (dst.width != src.width || dst.height != src.height || dst.depth != src.depth) {
    ht_test *t = ht_current_frame()->test;
    HT_CANNOT_RUN("a copy's two boxes differ in extent");
  }
  for (size_t z = 0; z < dst.depth; z++) {
    for (size_t y = 0; y < dst.height; y++) {
      memmove(model_row(dst, y, z), model_row(src, y, z), dst.width);
    }
  }
}
