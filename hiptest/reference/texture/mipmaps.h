// A mipmapped array is one array for each level.
#ifndef HIPTEST_REFERENCE_TEXTURE_MIPMAPS_H_
#define HIPTEST_REFERENCE_TEXTURE_MIPMAPS_H_

#include "hiptest/reference/memory/array.h"

typedef struct {
  handle_kind handle;
  unsigned level_count;
  image_array *levels[MAX_IMAGE_LEVELS];
} mipmap_chain;

#endif  // HIPTEST_REFERENCE_TEXTURE_MIPMAPS_H_
