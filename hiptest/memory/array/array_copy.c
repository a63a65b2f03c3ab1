#include "hiptest/memory/array/arrays.h"
#include "hiptest/support/mistakes.h"
#include "hiptest/support/sweep.h"

// In elements. No side is a multiple of a tile's.
enum { WIDTH = 67, HEIGHT = 19, DEPTH = 5 };

typedef struct {
  hipPos position;
  hipExtent extent;
} part;

static const part PARTS[] = {
    {{0, 0, 0}, {WIDTH, HEIGHT, DEPTH}},
    {{3, 2, 1}, {33, 9, 3}},
    {{WIDTH - 1, HEIGHT - 1, DEPTH - 1}, {1, 1, 1}},
    {{0, 5, 2}, {WIDTH, 2, 1}},
    {{17, 0, 0}, {1, HEIGHT, 2}},
};

static int dimensions_of_array(ht_test *t, const ht_form *form) {
  return ht_axis_is(t, "call", "array_row") ? 2 : form->dimensions;
}

static ht_store *array_for(ht_test *t, int dimensions, size_t element_size, unsigned flags) {
  return array_new(t, element_size,
                   make_hipExtent(WIDTH, dimensions > 1 ? HEIGHT : 0, dimensions > 2 ? DEPTH : 0),
                   flags);
}

static ht_side in_array(ht_store *array, hipPos position) {
  const ht_buffer *image = array->buffer;
  return ht_side_at(array, make_hipPos(position.x * array->element_size, position.y % image->height,
                                       position.z % image->depth));
}

static hipExtent in_bytes(const ht_form *form, hipExtent extent, size_t element_size) {
  return make_hipExtent(extent.width * element_size, form->dimensions > 1 ? extent.height : 1,
                        form->dimensions > 2 ? extent.depth : 1);
}

// The linear side is in turn packed, oddly padded, and some rows and slices in. Its position within
// a row has a family of its own.
static ht_side in_linear(ht_store *store, const ht_form *form, hipExtent extent,
                         size_t element_size, size_t turn) {
  const hipPos position = turn % 3 == 2 ? make_hipPos(0, form->dimensions > 1, form->dimensions > 2)
                                        : make_hipPos(0, 0, 0);
  size_t pitch =
      extent.width + (turn % 3 == 1 ? 3 : 0) * (form->pitch_counts_elements ? element_size : 1);
  if (form->needs_allocator_pitch && !ht_is_on_host(store)) pitch = (pitch + 511) / 512 * 512;
  return (ht_side){store, 0, pitch, extent.height + turn % 3, position};
}

static void copy_parts(ht_test *t, const ht_form *form, ht_memory memory) {
  ht_route *route = ht_route_new(t, ht_axis(t, "via"));
  const bool writes_array = ht_axis_either(t, "way", "write", "read");
  ht_store *linear = ht_store_of(
      t, ht_buffer_1d(t, memory, HT_GUARDED,
                      (16 * WIDTH + 512) * (HEIGHT + 2) * (form->dimensions > 2 ? DEPTH + 1 : 1)));
  size_t turn = 0;
  for (size_t element_size = 1; element_size <= 16; element_size *= ht_budget(t, 4, 2)) {
    ht_store *array = array_for(t, dimensions_of_array(t, form), element_size, hipArrayDefault);
    for (const part *next = PARTS; next < PARTS + HT_COUNT(PARTS); next++, turn++) {
      const hipExtent extent = in_bytes(form, next->extent, element_size);
      const ht_side inside = in_array(array, next->position),
                    outside = in_linear(linear, form, extent, element_size, turn);
      const ht_operation op = ht_copy_of(writes_array ? inside : outside,
                                         writes_array ? outside : inside, extent, turn);
      ht_submit(route, form, &op, 1);
    }
  }
}

// A copy to or from an array moves exactly its box, bit for bit, whatever the array's own layout.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(array_copy) {
  copy_parts(t, ht_copy_form(t, ht_axis(t, "call")), ht_memory_axis(t, "memory"));
}

// An asynchronous copy to or from an array has finished with pageable memory when it returns.
// Source: parity with what CUDA does.
HT_SCENARIO(array_copy_releases_pageable) {
  ht_form form = *ht_copy_form(t, ht_axis(t, "call"));
  form.releases_pageable = true;
  copy_parts(t, &form, HT_PAGEABLE);
}

// A copy between two arrays moves exactly its box, and each array has its own position. A layered
// array's layers are its slices.
// Source: HIP's header, and parity with CUDA.
HT_SCENARIO(array_to_array) {
  const ht_form *form = ht_copy_form(t, ht_axis(t, "call"));
  ht_route *route = ht_route_new(t, ht_axis(t, "via"));
  const size_t element_size = ht_axis_number(t, "bytes");
  const unsigned flags =
      form->dimensions > 2 && element_size == 8 ? hipArrayLayered : hipArrayDefault;
  ht_store *dst = array_for(t, form->dimensions, element_size, flags);
  ht_store *src = array_for(t, form->dimensions, element_size, hipArrayDefault);
  for (size_t i = 0; i < HT_COUNT(PARTS); i++) {
    const hipExtent extent = PARTS[i].extent;
    const hipPos last =
        make_hipPos(WIDTH - extent.width, HEIGHT - extent.height, DEPTH - extent.depth);
    const hipPos ends[] = {PARTS[i].position, last};
    for (size_t k = 0; k < 2; k++) {
      const ht_operation op = ht_copy_of(in_array(dst, ends[k]), in_array(src, ends[1 - k]),
                                         in_bytes(form, extent, element_size), i);
      ht_submit(route, form, &op, 1);
    }
  }
}

// In the first copy, x is all that the pitch has room for.

// In a 3D copy with an array, the linear side's x counts bytes, whatever the array's element.
// Source: CUDA's documentation of cudaMemcpy3D and cuMemcpy3D.
HT_SCENARIO(array_copy_linear_position) {
  const ht_form *form = ht_copy_form(t, ht_axis(t, "call"));
  ht_route *route = ht_route_new(t, "sync");
  const size_t element_size = ht_axis_number(t, "bytes");
  const ht_side array =
      in_array(array_for(t, 3, element_size, hipArrayDefault), make_hipPos(1, 1, 1));
  const hipExtent extent = make_hipExtent(8 * element_size, 3, 2);
  ht_store *host =
      ht_store_of(t, ht_buffer_3d(t, HT_PAGEABLE, HT_GUARDED, extent.width + 16, 4, 3));
  for (size_t x = 16; x >= 4; x /= 4) {
    const ht_side linear = ht_side_at(host, make_hipPos(x, 1, 1));
    const ht_operation write = ht_copy_of(array, linear, extent, 0),
                       read = ht_copy_of(linear, array, extent, 0);
    ht_submit(route, form, &write, 1);
    ht_submit(route, form, &read, 1);
  }
}

// A copy to or from an array with an invalid argument is refused, writes nothing, and leaves the
// runtime working.
// Source: HIP's header. It seldom names the status, so hipErrorInvalidValue is accepted too.
HT_SCENARIO(array_copy_invalid) {
  const ht_form *form = ht_copy_form(t, ht_axis(t, "call"));
  const bool writes_array = ht_axis_either(t, "way", "write", "read");
  const hipPos origin = make_hipPos(0, 0, 0);
  const ht_side array = in_array(array_for(t, form->dimensions, 4, hipArrayDefault), origin);
  const ht_memory memory = ht_axis_is(t, "call", "array_on_device") ? HT_DEVICE : HT_PAGEABLE;
  const ht_side linear =
      ht_side_at(ht_store_of(t, ht_buffer_3d(t, memory, HT_GUARDED, 32, 4, 2)), origin);
  const ht_operation valid =
      ht_copy_of(writes_array ? array : linear, writes_array ? linear : array,
                 in_bytes(form, make_hipExtent(8, 4, 2), 4), 0);
  ht_expect_mistake_refused(t, form, &valid);
}

// A copy between arrays with an invalid argument is refused, writes nothing, and leaves the runtime
// working.
// Source: HIP's header. It seldom names the status, so hipErrorInvalidValue is accepted too.
HT_SCENARIO(array_to_array_invalid) {
  const ht_form *form = ht_copy_form(t, ht_axis(t, "call"));
  const hipPos origin = make_hipPos(0, 0, 0);
  const ht_side dst = in_array(array_for(t, form->dimensions, 4, hipArrayDefault), origin);
  const ht_side src = in_array(array_for(t, form->dimensions, 4, hipArrayDefault), origin);
  const ht_operation valid = ht_copy_of(dst, src, in_bytes(form, make_hipExtent(8, 4, 1), 4), 0);
  ht_expect_mistake_refused(t, form, &valid);
}

// hipMemcpy3D refuses a side that is both an array and a pointer, and two arrays with different
// sizes of element.
// Source: CUDA's documentation of cudaMemcpy3D.
HT_SCENARIO(array_copy_mismatch) {
  ht_subject(t, "hipMemcpy3D");
  ht_store *dst = array_for(t, 3, 4, hipArrayDefault);
  ht_buffer *linear = ht_buffer_3d(t, HT_DEVICE, HT_GUARDED, 32, 4, 2);
  hipMemcpy3DParms copy = {
      .dstArray = dst->array, .extent = {8, 4, 2}, .kind = hipMemcpyDeviceToDevice};
  const bool has_both = ht_axis_either(t, "mistake", "array_and_pointer", "element_sizes");
  copy.srcArray = array_for(t, 3, has_both ? 4 : 2, hipArrayDefault)->array;
  if (has_both) copy.srcPtr = ht_box_pitched(ht_whole(linear));
  HT_STATUS(hipMemcpy3D(&copy), hipErrorInvalidValue);
  HT_EXPECT_MODEL(ht_store_fetch(t, dst));
}
