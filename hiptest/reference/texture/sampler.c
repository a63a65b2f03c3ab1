// The texture unit. Like a GPU's, it turns each coordinate into a texel's index and a weight of 8
// bits, and applies the address mode to the indices.
#include <math.h>
#include <string.h>

#include "hiptest/reference/texture/image_abi.h"
#include "hiptest/reference/texture/texture.h"

enum { WHOLE_WEIGHT = 256, OUTSIDE = -1 };

// Beyond this a float has no fraction.
static const float FARTHEST = 0x1p24F;

static float from_half(uint32_t bits) {
  const int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
  const float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                     : exponent     ? ldexpf((float)(1024 + fraction), exponent - 25)
                                    : ldexpf((float)fraction, -24);
  return bits >> 15 ? -size : size;
}

static float from_srgb(float value) {
  return value <= 0.04045F ? value / 12.92F : powf((value + 0.055F) / 1.055F, 2.4F);
}

static hipReferenceTexel decode(const texture_object *object, const char *bytes) {
  const int bits = object->format.x;
  const bool is_signed = object->format.f == hipChannelFormatKindSigned;
  hipReferenceTexel texel = {0};
  for (unsigned i = 0; i < channel_count(&object->format); i++) {
    memcpy(&texel.word[i], bytes + i * bits / 8, bits / 8);
    if (bits == 32) continue;
    const uint32_t top = 1U << (bits - 1);
    if (is_signed) texel.word[i] = (texel.word[i] ^ top) - top;
    if (object->format.f == hipChannelFormatKindFloat) {
      texel.real[i] = from_half(texel.word[i]);
    } else if (object->sampling.readMode == hipReadModeNormalizedFloat) {
      const float most = (float)(is_signed ? top - 1 : 2 * top - 1);
      texel.real[i] = fmaxf((float)(int32_t)texel.word[i] / most, -1);
      if (object->sampling.sRGB && bits == 8 && !is_signed && i < 3)
        texel.real[i] = from_srgb(texel.real[i]);
    }
  }
  return texel;
}

static int clamp(int index, int side) {
  return index < 0 ? 0 : index < side ? index : side - 1;
}

static int address(const texture_object *object, int axis, int index, int side) {
  const enum hipTextureAddressMode mode = object->sampling.addressMode[axis];
  if (mode == hipAddressModeBorder) return index >= 0 && index < side ? index : OUTSIDE;
  if (mode == hipAddressModeClamp || !object->sampling.normalizedCoords) return clamp(index, side);
  const int period = mode == hipAddressModeWrap ? side : 2 * side;
  const int phase = (index % period + period) % period;
  return phase < side ? phase : period - 1 - phase;
}

// The indices beyond the texture's dimensions are 0, or the slice of a layer or face.
static hipReferenceTexel texel_at(const texture_object *object, const texture_level *level,
                                  const int indices[3]) {
  size_t place[3];
  for (int axis = 0; axis < 3; axis++) {
    const int side = level->sides[axis];
    const int index = axis < object->dimensions ? address(object, axis, indices[axis], side)
                                                : clamp(indices[axis], side);
    if (index == OUTSIDE) {
      hipReferenceTexel border;
      memcpy(&border, object->sampling.borderColor, sizeof border);
      return border;
    }
    place[axis] = index;
  }
  return decode(object, level->base + (place[2] * level->sides[1] + place[1]) * level->pitch +
                            place[0] * element_size(&object->format));
}

static hipReferenceTexel blend(hipReferenceTexel from, hipReferenceTexel to, int weight) {
  for (int i = 0; i < 4; i++) {
    from.real[i] += (to.real[i] - from.real[i]) * (float)weight / WHOLE_WEIGHT;
  }
  return from;
}

typedef struct {
  int first[3];
  int weights[3];  // Of the texel after the first.
} footprint;

static footprint locate(const texture_object *object, const texture_level *level, const float at[3],
                        int slice, bool blends) {
  footprint found = {.first = {0, 0, slice}};
  for (int axis = 0; axis < object->dimensions; axis++) {
    const bool scales = object->sampling.normalizedCoords || object->is_cubemap;
    const float scaled = at[axis] * (scales ? (float)level->sides[axis] : 1);
    const float place = isnan(scaled) ? 0 : fminf(fmaxf(scaled, -FARTHEST), FARTHEST);
    const long long fixed = blends ? llrintf(place * WHOLE_WEIGHT) - WHOLE_WEIGHT / 2
                                   : llrintf(floorf(place)) * WHOLE_WEIGHT;
    found.weights[axis] = (int)(fixed & (WHOLE_WEIGHT - 1));
    found.first[axis] = (int)((fixed - found.weights[axis]) / WHOLE_WEIGHT);
  }
  return found;
}

// Blends along the first `axes` axes.
static hipReferenceTexel filter(const texture_object *object, const texture_level *level,
                                footprint part, int axes) {
  if (axes == 0) return texel_at(object, level, part.first);
  const hipReferenceTexel near = filter(object, level, part, axes - 1);
  if (part.weights[axes - 1] == 0) return near;
  part.first[axes - 1]++;
  return blend(near, filter(object, level, part, axes - 1), part.weights[axes - 1]);
}

static int face_of(const float direction[3]) {
  const float x = fabsf(direction[0]), y = fabsf(direction[1]), z = fabsf(direction[2]);
  const int major = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
  return 2 * major + (direction[major] < 0);
}

// Turns a vector into a face's frame: across, down and outwards.
static void turn(int face, const float vector[3], float turned[3]) {
  const float x = vector[0], y = vector[1], z = vector[2];
  const float frames[6][3] = {{-z, -y, x}, {z, -y, -x}, {x, z, y},
                              {x, -z, -y}, {x, -y, z},  {-x, -y, -z}};
  memcpy(turned, frames[face], sizeof frames[face]);
}

hipReferenceTexel hipReferenceSample(const void *texture, const float at[3], int layer,
                                     float level) {
  const texture_object *object = texture;
  const hipTextureDesc *sampling = &object->sampling;
  float on_face[3];
  int slice = layer;
  if (object->is_cubemap) {
    const int face = face_of(at);
    turn(face, at, on_face);
    for (int i = 0; i < 2; i++) on_face[i] = (on_face[i] / on_face[2] + 1) / 2;
    at = on_face;
    slice = 6 * clamp(layer, object->levels[0].sides[2] / 6) + face;
  }

  level = fminf(fmaxf(level + sampling->mipmapLevelBias, sampling->minMipmapLevelClamp),
                sampling->maxMipmapLevelClamp);
  level = fminf(fmaxf(level, 0), (float)(object->level_count - 1));
  if (sampling->mipmapFilterMode == hipFilterModePoint) level = roundf(level);
  const int fixed = (int)lrintf(level * WHOLE_WEIGHT), weight = fixed % WHOLE_WEIGHT;
  hipReferenceTexel texels[2];
  for (int i = 0; i <= (weight > 0); i++) {
    const texture_level *chosen = &object->levels[fixed / WHOLE_WEIGHT + i];
    const bool blends = sampling->filterMode == hipFilterModeLinear;
    texels[i] = filter(object, chosen, locate(object, chosen, at, slice, blends), 3);
  }
  return weight > 0 ? blend(texels[0], texels[1], weight) : texels[0];
}

static float length_in_texels(const texture_object *object, const float at[3],
                              const float gradient[3]) {
  float step[3] = {gradient[0], gradient[1], gradient[2]}, squares = 0;
  if (object->is_cubemap) {
    float place[3];
    turn(face_of(at), at, place);
    turn(face_of(at), gradient, step);
    for (int i = 0; i < 2; i++) step[i] = (step[i] - place[i] * step[2] / place[2]) / place[2] / 2;
  }
  for (int axis = 0; axis < 3 && axis < object->dimensions; axis++) {
    const float texels = step[axis] * (float)object->levels[0].sides[axis];
    squares += texels * texels;
  }
  return sqrtf(squares);
}

float hipReferenceLevel(const void *texture, const float at[3], const float dx[3],
                        const float dy[3]) {
  return log2f(fmaxf(length_in_texels(texture, at, dx), length_in_texels(texture, at, dy)));
}

hipReferenceTexel hipReferenceGather(const void *texture, float x, float y, int channel) {
  const texture_object *object = texture;
  const footprint square = locate(object, object->levels, (const float[3]){x, y}, 0, true);
  const int left = square.first[0], top = square.first[1];
  const int corners[4][3] = {{left, top + 1}, {left + 1, top + 1}, {left + 1, top}, {left, top}};
  hipReferenceTexel gathered;
  for (int i = 0; i < 4; i++) {
    gathered.word[i] = texel_at(object, object->levels, corners[i]).word[channel & 3];
  }
  return gathered;
}

hipReferenceTexel hipReferenceLoad(const void *texture, int index) {
  const texture_object *object = texture;
  if (index < 0 || index >= object->levels[0].sides[0]) return (hipReferenceTexel){0};
  return decode(object, object->levels[0].base + index * element_size(&object->format));
}
