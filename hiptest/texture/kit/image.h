// Memory that textures and surfaces are made of, with a copy of every texel on the host.
#ifndef HIPTEST_TEXTURE_KIT_IMAGE_H_
#define HIPTEST_TEXTURE_KIT_IMAGE_H_

#include "hiptest/memory/array/arrays.h"
#include "hiptest/texture/kit/kernels.h"

enum { MOST_LEVELS = 8, LONGEST_SIDE = 40 };

typedef struct {
  const char *name;
  geometry geometry;
  int dimensions;  // Of one layer or face.
  hipResourceType resource;
  hipExtent extent;  // As hipMalloc3DArray takes it.
  unsigned flags;
} image_shape;

// "linear", "pitched", "1d", "2d", "3d", "layered_1d", "layered_2d", "cubemap" or
// "layered_cubemap". No side is a power of two.
const image_shape *shape_named(ht_test *t, const char *name);

static inline unsigned faces_of(const image_shape *shape) {
  return shape->flags & hipArrayCubemap ? 6 : 1;
}

// Of a full chain of mipmaps.
unsigned level_count_of(const image_shape *shape);
hipExtent level_extent_of(const image_shape *shape, unsigned level);

typedef struct {
  size_t sides[3];  // Each is at least 1. The last counts a volume's slices, or all layers' faces.
  size_t pitch;
  uint8_t *texels;
  hipArray_t array;
} image_level;

typedef struct {
  const image_shape *shape;
  const array_format *format;
  unsigned channels;
  size_t texel_size;
  unsigned level_count;
  image_level levels[MOST_LEVELS];
  hipResourceDesc resource;
  ht_buffer *memory;  // Unless it is an array.
} image;

// A member that is left out means "2d", "f32", 4 channels, no more flags and no mipmaps.
typedef struct {
  const char *shape, *format;
  unsigned channels, flags;
  bool has_mipmaps;
  bool stays_empty;  // For a scenario that runs no kernel on it.
} image_spec;

// It holds random texels, which are normal numbers in a float format, until the scenario ends.
image *image_new(ht_test *t, image_spec spec);

static inline uint8_t *texel_of(const image *source, unsigned level, size_t x, size_t y, size_t z) {
  const image_level *in = &source->levels[level];
  return in->texels + (z * in->sides[1] + y) * in->pitch + x * source->texel_size;
}

// Changes only the host's copy.
void image_randomize(ht_test *t, image *target);
void random_texel(ht_test *t, const image *kind, void *texel);

// Copies a level between its array and host memory that has no padding.
void copy_level(ht_test *t, const image *source, unsigned level, void *host, hipMemcpyKind kind);

// The level's array holds what the host's copy does.
void expect_level(ht_test *t, const image *source, unsigned level);

// Checks for success, but skips if the status says that AMD's device does not have the feature.
void expect_unless_unsupported(ht_test *t, const char *call, hipError_t status,
                               const char *feature);

#endif  // HIPTEST_TEXTURE_KIT_IMAGE_H_
