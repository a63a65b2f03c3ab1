#include "hiptest/texture/kit/model.h"

#include <math.h>
#include <string.h>

// CUDA keeps a filter's weight "in 9-bit fixed point format with 8 bits of fractional value".
static const double WEIGHT_STEP = 0x1p-8;

// How far a probe must be from a jump: in texels, and in levels that come from gradients.
static const double MARGIN = 0x1p-6, GRADIENT_MARGIN = 0.3;

double number_in(const void *channels, unsigned index, hipChannelFormatKind kind, int bits) {
  uint32_t raw = 0;
  memcpy(&raw, (const char *)channels + index * bits / 8, bits / 8);
  if (kind == hipChannelFormatKindUnsigned) return raw;
  if (kind == hipChannelFormatKindSigned) return raw >> (bits - 1) ? raw - exp2(bits) : raw;
  if (bits == 16) raw = (raw & 0x8000) << 16 | (raw & 0x7fff) << 13;
  float real;
  memcpy(&real, &raw, sizeof real);
  return bits == 16 ? real * 0x1p112 : real;
}

static bool is_promoted(const modelled_texture *texture) {
  const array_format *format = texture->source->format;
  return texture->sampling.readMode == hipReadModeNormalizedFloat &&
         format->kind != hipChannelFormatKindFloat;
}

value_type result_type(const modelled_texture *texture) {
  const array_format *format = texture->source->format;
  const bool is_real = is_promoted(texture) || format->kind == hipChannelFormatKindFloat;
  return (value_type){is_real ? hipChannelFormatKindFloat : format->kind,
                      is_real ? 32 : format->bits, texture->source->channels};
}

static double largest_code(const array_format *format) {
  return exp2(format->bits - (format->kind == hipChannelFormatKindSigned)) - 1;
}

static double linear_light(double encoded) {
  return encoded > 0.04045 ? pow((encoded + 0.055) / 1.055, 2.4) : encoded / 12.92;
}

// The weighted sum of one channel, and the range of the texels that a device may have used.
typedef struct {
  double sum, least, most, conversion_error;
} tally;

static void add(tally *total, double weight, double value) {
  total->sum += weight * value;
  total->least = fmin(total->least, value);
  total->most = fmax(total->most, value);
}

static void add_texel(const modelled_texture *texture, tally totals[4], double weight,
                      const uint8_t *texel) {
  const array_format *format = texture->source->format;
  for (unsigned i = 0; i < texture->source->channels; i++) {
    double value = number_in(texel, i, format->kind, format->bits);
    if (is_promoted(texture)) {
      const double code = 1 / largest_code(format);
      value = fmax(value * code, -1);
      totals[i].conversion_error = 0x1p-23;
      if (texture->sampling.sRGB && i < 3) {
        // No precision is documented, so it need only be nearer to its own code than to another.
        totals[i].conversion_error = linear_light(value + code / 2) - linear_light(value);
        value = linear_light(value);
      }
    }
    add(&totals[i], weight, value);
  }
}

typedef struct {
  double position;  // In texels.
  size_t side;
  hipTextureAddressMode mode;
  bool blends;
  bool is_exact;  // The device has been given this very position, and computes none.
} axis;

// The texels along an axis that may count, and their weights. The index `side` is the border.
typedef struct {
  size_t count, indices[LONGEST_SIDE + 1];
  double weights[LONGEST_SIDE + 1];
} shares;

static void share(shares *found, size_t index, double weight) {
  found->indices[found->count] = index;
  found->weights[found->count++] = weight;
}

static bool weigh(axis along, shares *found) {
  const double side = (double)along.side;
  double position = along.position;
  if (!along.blends) {
    const double from_edge = fabs(remainder(position, 1));
    if (from_edge < MARGIN && !(along.is_exact && from_edge == 0)) return false;
    position += MARGIN / 2;  // An edge belongs to the texel after it.
  }
  if (along.mode == hipAddressModeMirror) position = fabs(remainder(position, 2 * side));
  if (along.mode == hipAddressModeMirror || along.mode == hipAddressModeClamp)
    position = fmin(fmax(position, 0.5), side - 0.5);
  if (along.mode == hipAddressModeWrap && along.side == 1) position = 0.5;

  const double reach = !along.blends ? 0.5 : along.is_exact ? 1 : 1 + WEIGHT_STEP;
  double rest = 1;
  found->count = 0;
  for (size_t i = 0; i < along.side; i++) {
    const double offset = position - ((double)i + 0.5);
    const double distance =
        fabs(along.mode == hipAddressModeWrap ? remainder(offset, side) : offset);
    if (distance >= reach) continue;
    const double weight = along.blends ? fmax(1 - distance, 0) : 1;
    share(found, i, weight);
    rest -= weight;
  }
  if (along.mode == hipAddressModeBorder && fabs(position - side / 2) > side / 2 + 0.5 - reach)
    share(found, along.side, rest);
  return true;
}

// A place in one layer or face, in the coordinates that the texture takes.
typedef struct {
  double at[3];
  size_t slice;
} place;

static double dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

// Where a ray from the cube's centre leaves it. This is CUDA's table "Cubemap Fetch" as vectors.
static place hit_cube(const double ray[3]) {
  static const struct {
    double normal[3], right[3], down[3];
  } FACES[] = {
      {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}},
      {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},   {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}},
      {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
  };
  size_t hit = 0;
  for (size_t i = 1; i < HT_COUNT(FACES); i++) {
    if (dot(ray, FACES[i].normal) > dot(ray, FACES[hit].normal)) hit = i;
  }
  const double span = 2 * dot(ray, FACES[hit].normal);
  return (place){{0.5 + dot(ray, FACES[hit].right) / span, 0.5 + dot(ray, FACES[hit].down) / span},
                 hit};
}

// The probe's place, after a step of `amount` along a gradient.
static place place_of(const image_shape *shape, const probe *asked, const float gradient[3],
                      double amount) {
  place found = {0};
  for (int i = 0; i < 3; i++) found.at[i] = asked->at[i] + amount * gradient[i];
  if (faces_of(shape) > 1) found = hit_cube(found.at);
  found.slice += faces_of(shape) * (size_t)asked->slice;
  return found;
}

static axis axis_of(const modelled_texture *texture, unsigned level, int index, double coordinate) {
  const hipTextureDesc *sampling = &texture->sampling;
  const size_t side = texture->source->levels[level].sides[index];
  const bool is_normalized = sampling->normalizedCoords;
  hipTextureAddressMode mode = sampling->addressMode[index];
  if (!is_normalized && mode != hipAddressModeBorder) mode = hipAddressModeClamp;
  return (axis){coordinate * (is_normalized ? (double)side : 1), side, mode,
                sampling->filterMode == hipFilterModeLinear, !is_normalized};
}

static bool add_around(const modelled_texture *texture, unsigned level, const axis axes[3],
                       size_t slice, double weight, tally totals[4]) {
  const image *source = texture->source;
  shares along[3] = {{1, {0}, {1}}, {1, {0}, {1}}, {1, {slice}, {1}}};
  for (int i = 0; i < source->shape->dimensions; i++) {
    if (!weigh(axes[i], &along[i])) return false;
    // Nothing says whether a filter reaches into the next face.
    const double to_edge = fmin(axes[i].position, (double)axes[i].side - axes[i].position);
    if (faces_of(source->shape) > 1 && axes[i].blends && to_edge < 0.5 + MARGIN) return false;
  }
  const size_t *sides = source->levels[level].sides;
  for (size_t n = 0; n < along[0].count * along[1].count * along[2].count; n++) {
    const size_t i = n % along[0].count, j = n / along[0].count % along[1].count;
    const size_t k = n / along[0].count / along[1].count;
    const size_t x = along[0].indices[i], y = along[1].indices[j], z = along[2].indices[k];
    const double part = weight * along[0].weights[i] * along[1].weights[j] * along[2].weights[k];
    if (x < sides[0] && y < sides[1] && z < sides[2]) {
      add_texel(texture, totals, part, texel_of(source, level, x, y, z));
    } else {
      for (int c = 0; c < 4; c++) add(&totals[c], part, texture->sampling.borderColor[c]);
    }
  }
  return true;
}

// How many texels of the first level a gradient crosses, by a small step along it.
static double texels_crossed(const image *source, const probe *asked, const float gradient[3]) {
  const double step = 0x1p-20;
  const place from = place_of(source->shape, asked, gradient, 0);
  const place to = place_of(source->shape, asked, gradient, step);
  double length = 0;
  for (int i = 0; i < source->shape->dimensions; i++)
    length = hypot(length, (to.at[i] - from.at[i]) / step * (double)source->levels[0].sides[i]);
  return length;
}

// A device may measure a gradient by a whole step along it, which means nothing on another face.
static bool leaves_face(const image_shape *shape, const probe *asked, const float gradient[3]) {
  return place_of(shape, asked, gradient, 1).slice != place_of(shape, asked, gradient, -1).slice ||
         place_of(shape, asked, gradient, 1).slice != place_of(shape, asked, gradient, 0).slice;
}

// The levels are one more axis, whose texels are centred on whole numbers.
static bool weigh_levels(const modelled_texture *texture, const image_call *call,
                         const probe *asked, shares *levels) {
  const hipTextureDesc *sampling = &texture->sampling;
  double level = call->kind == FETCH_LOD ? asked->level : 0;
  if (call->kind == FETCH_GRAD) {
    const image_shape *shape = texture->source->shape;
    if (leaves_face(shape, asked, asked->dx) || leaves_face(shape, asked, asked->dy)) return false;
    level = log2(fmax(texels_crossed(texture->source, asked, asked->dx),
                      texels_crossed(texture->source, asked, asked->dy)));
    if (fabs(remainder(level, 1)) > 0.5 - GRADIENT_MARGIN) return false;
  }
  level = fmin(fmax(level + sampling->mipmapLevelBias, sampling->minMipmapLevelClamp),
               sampling->maxMipmapLevelClamp);
  return weigh((axis){level + 0.5, texture->source->level_count, hipAddressModeClamp,
                      sampling->mipmapFilterMode == hipFilterModeLinear, false},
               levels);
}

static void start(tally totals[4]) {
  for (int i = 0; i < 4; i++) totals[i] = (tally){.least = INFINITY, .most = -INFINITY};
}

// An error of one step in a weight moves the result by at most that share of the texels' range. A
// filter may also round its result to the precision of the format.
static void conclude(const image *source, const tally *total, int weights, double *value,
                     double *tolerance) {
  const array_format *format = source->format;
  const double size = fmax(fabs(total->least), fabs(total->most));
  const double rounding = format->kind != hipChannelFormatKindFloat ? 1 / largest_code(format)
                          : format->bits == 16                      ? size * 0x1p-10
                                                                    : size * 0x1p-22;
  *value = total->sum;
  *tolerance = total->conversion_error;
  if (weights) *tolerance += weights * WEIGHT_STEP * (total->most - total->least) + rounding;
}

// A gather is four point fetches, counter-clockwise from the lower left (PTX, on tld4).
static bool predict_gather(const modelled_texture *texture, int channel, const probe *asked,
                           prediction *due) {
  static const double CORNERS[4][2] = {{-0.5, 0.5}, {0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}};
  for (int corner = 0; corner < 4; corner++) {
    axis axes[3] = {0};
    for (int i = 0; i < 2; i++) {
      axes[i] = axis_of(texture, 0, i, asked->at[i]);
      axes[i].position += CORNERS[corner][i];
      axes[i].blends = axes[i].is_exact = false;
    }
    tally totals[4];
    start(totals);
    if (!add_around(texture, 0, axes, 0, 1, totals)) return false;
    conclude(texture->source, &totals[channel], 0, &due->value[corner], &due->tolerance[corner]);
  }
  return true;
}

bool predict(const modelled_texture *texture, const image_call *call, const probe *asked,
             prediction *due) {
  const image *source = texture->source;
  if (call->kind == FETCH_GATHER) return predict_gather(texture, call->channel, asked, due);
  tally totals[4];
  start(totals);
  int weights = 0;
  if (call->kind == FETCH_INDEXED) {
    if (asked->x >= 0 && (size_t)asked->x < source->levels[0].sides[0])
      add_texel(texture, totals, 1, texel_of(source, 0, asked->x, 0, 0));
  } else {
    shares levels;
    if (!weigh_levels(texture, call, asked, &levels)) return false;
    const place where = place_of(source->shape, asked, asked->dx, 0);
    for (size_t n = 0; n < levels.count; n++) {
      const unsigned level = levels.indices[n];
      axis axes[3];
      for (int i = 0; i < 3; i++) axes[i] = axis_of(texture, level, i, where.at[i]);
      if (!add_around(texture, level, axes, where.slice, levels.weights[n], totals)) return false;
    }
    if (texture->sampling.filterMode == hipFilterModeLinear) weights = source->shape->dimensions;
    weights += levels.count > 1;
  }
  for (unsigned i = 0; i < source->channels; i++)
    conclude(source, &totals[i], weights, &due->value[i], &due->tolerance[i]);
  return true;
}
