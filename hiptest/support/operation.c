#include "hiptest/support/operation.h"

#include <string.h>

ht_store *ht_store_of(ht_test *t, ht_buffer *buffer) {
  ht_store *store = ht_alloc(t, 1, sizeof *store);
  *store = (ht_store){.buffer = buffer, .element_size = 1, .device = ht_device(t, 0)};
  return store;
}

bool ht_is_on_host(const ht_store *store) {
  return store && !store->array && store->buffer->memory != HT_DEVICE &&
         store->buffer->memory != HT_MANAGED;
}

bool ht_is_pageable(const ht_store *store) {
  return ht_is_on_host(store) && store->buffer->memory == HT_PAGEABLE;
}

// An array has no address, so this takes a copy. It goes by the route that no fault touches.
static void move_image(ht_test *t, const ht_store *store, hipMemcpyKind direction) {
  const ht_buffer *image = store->buffer;
  const hipPitchedPtr rows = ht_box_pitched(ht_whole(store->buffer));
  hipMemcpy3DParms copy = {
      .extent = make_hipExtent(image->width / store->element_size, image->height, image->depth),
      .kind = direction};
  *(direction == hipMemcpyHostToDevice ? &copy.dstArray : &copy.srcArray) = store->array;
  *(direction == hipMemcpyHostToDevice ? &copy.srcPtr : &copy.dstPtr) = rows;
  HT_SETUP(ht_direct_hipMemcpy3D(&copy));
  HT_SETUP(ht_direct_hipStreamSynchronize(NULL));
}

void ht_store_renoise(ht_test *t, ht_store *store) {
  if (!store) return;
  if (!store->has_unused_noise) ht_renoise(store->buffer);
  store->has_unused_noise = false;
  if (store->array) move_image(t, store, hipMemcpyHostToDevice);
}

static void invert(uint8_t *to, const uint8_t *from, size_t size) {
  size_t done = 0;
  for (uint64_t word; done + sizeof word <= size; done += sizeof word) {
    memcpy(&word, from + done, sizeof word);
    word = ~word;
    memcpy(to + done, &word, sizeof word);
  }
  for (; done < size; done++) to[done] = ~from[done];
}

// The image last held what went into the array, which is often just what should come out.
static void spoil_image(const ht_buffer *image) {
  for (size_t z = 0; z < image->depth; z++) {
    for (size_t y = 0; y < image->height; y++) {
      const size_t row = z * image->slice_pitch + y * image->pitch;
      invert((uint8_t *)image->host + row, image->model + row, image->width);
    }
  }
}

ht_buffer *ht_store_fetch(ht_test *t, ht_store *store) {
  if (!store->array) return store->buffer;
  spoil_image(store->buffer);
  move_image(t, store, hipMemcpyDeviceToHost);
  return store->buffer;
}

ht_side ht_side_at(ht_store *store, hipPos position) {
  const ht_buffer *buffer = store->buffer;
  return (ht_side){store, 0, buffer->pitch, buffer->slice_pitch / buffer->pitch, position};
}

size_t ht_side_begin(ht_side side) {
  const size_t row = side.position.z * side.slice_rows + side.position.y;
  return side.offset + row * side.pitch + side.position.x;
}

size_t ht_side_end(ht_side side, hipExtent extent) {
  if (!extent.width || !extent.height || !extent.depth) return ht_side_begin(side);
  const size_t last_row = (extent.depth - 1) * side.slice_rows + extent.height - 1;
  return ht_side_begin(side) + last_row * side.pitch + extent.width;
}

ht_operation ht_copy_of(ht_side dst, ht_side src, hipExtent extent, size_t index) {
  static const hipMemcpyKind FROM_TO[2][2] = {{hipMemcpyDeviceToDevice, hipMemcpyDeviceToHost},
                                              {hipMemcpyHostToDevice, hipMemcpyHostToHost}};
  // The parity of the bits has no period, so it cannot fall into step with a loop.
  const hipMemcpyKind direction = __builtin_parityl(index)
                                      ? hipMemcpyDefault
                                      : FROM_TO[ht_is_on_host(src.store)][ht_is_on_host(dst.store)];
  return (ht_operation){.dst = dst, .src = src, .extent = extent, .direction = direction};
}

static ht_box box_in(ht_buffer *view, ht_side side, hipExtent extent) {
  *view = (ht_buffer){.model = side.store->buffer->model + ht_side_begin(side),
                      .pitch = side.pitch,
                      .slice_pitch = side.pitch * side.slice_rows};
  return (ht_box){view, 0, 0, 0, extent.width, extent.height, extent.depth};
}

void ht_model_operation(const ht_operation *op) {
  ht_buffer dst, src;
  if (op->src.store) {
    ht_model_copy(box_in(&dst, op->dst, op->extent), box_in(&src, op->src, op->extent));
  } else {
    ht_model_fill_elements(box_in(&dst, op->dst, op->extent), op->value, op->element_size);
  }
}

void ht_name_subcase(ht_test *t, const ht_operation *op) {
#define BOX_TEXT "%zu x %zu x %zu bytes to offset %zu (pitch %zu, %zu rows a slice)"
#define BOX                                                                                     \
  op->extent.width, op->extent.height, op->extent.depth, ht_side_begin(op->dst), op->dst.pitch, \
      op->dst.slice_rows
  if (op->src.store) {
    ht_subcase(t, BOX_TEXT " from offset %zu (pitch %zu, %zu rows a slice), %s direction", BOX,
               ht_side_begin(op->src), op->src.pitch, op->src.slice_rows,
               op->direction == hipMemcpyDefault ? "default" : "stated");
  } else {
    ht_subcase(t, BOX_TEXT ", value %#x", BOX, op->value);
  }
}
