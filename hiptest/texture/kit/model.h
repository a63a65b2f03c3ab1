// What a fetch must give, by the formulas of HIP's page "Texture fetching" and the appendix of that
// name in CUDA's guide. It works in double, and gives every texel of the image a weight by its
// distance from the point, where a GPU picks a few texels by their indices.
#ifndef HIPTEST_TEXTURE_KIT_MODEL_H_
#define HIPTEST_TEXTURE_KIT_MODEL_H_

#include "hiptest/texture/kit/image.h"

typedef struct {
  const image *source;  // As the texture's view shows it.
  hipTextureDesc sampling;
  hipTextureObject_t object;
  const char *maker;
  bool tests_fetch;  // A wrong value points to the device function first, and then to the maker.
} modelled_texture;

typedef struct {
  double value[4], tolerance[4];
} prediction;

// Returns false if the probe is so near to a jump, such as a texel's edge under the point filter,
// that a device may take either side.
bool predict(const modelled_texture *texture, const image_call *call, const probe *asked,
             prediction *due);

// The type in which a kernel gets the texture's texels.
value_type result_type(const modelled_texture *texture);

double number_in(const void *channels, unsigned index, hipChannelFormatKind kind, int bits);

#endif  // HIPTEST_TEXTURE_KIT_MODEL_H_
