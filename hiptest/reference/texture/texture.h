// A texture object. Nothing changes it once it is made, so kernels read it without the lock.
#ifndef HIPTEST_REFERENCE_TEXTURE_TEXTURE_H_
#define HIPTEST_REFERENCE_TEXTURE_TEXTURE_H_

#include "hiptest/reference/memory/array.h"

typedef struct {
  const char *base;
  size_t pitch;
  int sides[3];  // The last counts a volume's slices, or the faces of all layers.
} texture_level;

typedef struct {
  handle_kind handle;

  // As the program gave them.
  hipResourceDesc resource;
  hipTextureDesc sampling;
  struct hipResourceViewDesc view;
  bool has_view;

  // What a kernel sees through the view.
  hipChannelFormatDesc format;
  int dimensions;  // Of one layer or face.
  bool is_cubemap;
  int level_count;
  texture_level levels[MAX_IMAGE_LEVELS];
} texture_object;

// Checks the descriptors, and fills in all of the object but its handle. The view may be null.
hipError_t texture_describe(texture_object *object, const hipResourceDesc *resource,
                            const hipTextureDesc *sampling, const struct hipResourceViewDesc *view);

// The driver-style flags of a sampling.
unsigned texture_flags(enum hipTextureReadMode read_mode, int is_normalized, int is_srgb);

#endif  // HIPTEST_REFERENCE_TEXTURE_TEXTURE_H_
