// The boxes that fills and copies are swept over.
#ifndef HIPTEST_SUPPORT_SHAPES_H_
#define HIPTEST_SUPPORT_SHAPES_H_

#include "hiptest/support/operation.h"

// How a box lies in memory.
typedef struct {
  size_t misalignment;
  size_t pitch;       // 0 for no row padding.
  size_t spare_rows;  // After the box, in each slice.
  hipPos position;
} ht_lie;

// Widths, pitches and offsets count the form's elements, which for most are bytes.
typedef struct {
  hipExtent extent;
  ht_lie dst, src;
  uint32_t value;
} ht_shape;

typedef struct {
  ht_shape *items;
  size_t count;
} ht_shapes;

// "common", "full_rows", "values", "empty", "long", "vast", "tall", "wide" or "deep", cut to the
// form's dimensions.
ht_shapes ht_shapes_named(ht_test *t, const char *name, const ht_form *form);

#endif  // HIPTEST_SUPPORT_SHAPES_H_
