#include "hiptest/texture/kit/image.h"

#include <string.h>

// Half of it is still a pitch that every device takes.
enum { WIDE_PITCH = 1024 };

const image_shape *shape_named(ht_test *t, const char *name) {
  enum { LAYERS = hipArrayLayered, FACES = hipArrayCubemap };
  static const image_shape SHAPES[] = {
      {"linear", FLAT_1D, 1, hipResourceTypeLinear, {70001, 0, 0}, 0},
      {"pitched", FLAT_2D, 2, hipResourceTypePitch2D, {19, 7, 0}, 0},
      {"1d", FLAT_1D, 1, hipResourceTypeArray, {37, 0, 0}, 0},
      {"2d", FLAT_2D, 2, hipResourceTypeArray, {22, 13, 0}, 0},
      {"3d", VOLUME, 3, hipResourceTypeArray, {7, 6, 11}, 0},
      {"layered_1d", LAYERED_1D, 1, hipResourceTypeArray, {21, 0, 3}, LAYERS},
      {"layered_2d", LAYERED_2D, 2, hipResourceTypeArray, {10, 13, 5}, LAYERS},
      {"cubemap", CUBEMAP, 2, hipResourceTypeArray, {12, 12, 6}, FACES},
      {"layered_cubemap", LAYERED_CUBEMAP, 2, hipResourceTypeArray, {9, 9, 18}, LAYERS | FACES},
  };
  return &SHAPES[ht_find_row(t, "shape", name, SHAPES, sizeof *SHAPES, HT_COUNT(SHAPES))];
}

static size_t shrunk(size_t side, unsigned level) {
  return side >> level ? side >> level : side > 0;
}

hipExtent level_extent_of(const image_shape *shape, unsigned level) {
  const hipExtent whole = shape->extent;
  return (hipExtent){shrunk(whole.width, level), shrunk(whole.height, level),
                     shape->geometry == VOLUME ? shrunk(whole.depth, level) : whole.depth};
}

unsigned level_count_of(const image_shape *shape) {
  const hipExtent whole = shape->extent;
  const size_t bits = whole.width | whole.height | (shape->geometry == VOLUME ? whole.depth : 0);
  return 64 - __builtin_clzll(bits);
}

void expect_unless_unsupported(ht_test *t, const char *call, hipError_t status,
                               const char *feature) {
#ifdef __HIP_PLATFORM_AMD__
  if (feature && status == hipErrorNotSupported) {
    (void)hipGetLastError();
    ht_skip(t, "%s says that the device does not support %s", call, feature);
  }
#else
  (void)feature;
#endif
  HT_STATUS_OF(call, status, hipSuccess);
}

// One integer in eight is an end of the signed or the unsigned range.
static uint32_t random_channel(ht_test *t, const array_format *format) {
  const uint64_t noise = ht_random(t);
  const uint32_t bits = (uint32_t)noise, choice = noise >> 32, top = 1U << (format->bits - 1);
  if (format->kind != hipChannelFormatKindFloat) {
    return choice % 8 ? bits : (const uint32_t[]){0, top - 1, top, ~0U}[choice / 8 % 4];
  }
  return format->bits == 16 ? (bits & 0x83ff) | (14 + choice % 4) << 10
                            : (bits & 0x807fffff) | (126 + choice % 4) << 23;
}

void random_texel(ht_test *t, const image *kind, void *texel) {
  const size_t size = kind->format->bits / 8;
  for (unsigned i = 0; i < kind->channels; i++) {
    memcpy((char *)texel + i * size, &(uint32_t){random_channel(t, kind->format)}, size);
  }
}

void image_randomize(ht_test *t, image *target) {
  for (unsigned level = 0; level < target->level_count; level++) {
    const size_t *sides = target->levels[level].sides;
    for (size_t row = 0; row < sides[1] * sides[2]; row++) {
      for (size_t x = 0; x < sides[0]; x++)
        random_texel(t, target, texel_of(target, level, x, row, 0));
    }
  }
}

void copy_level(ht_test *t, const image *source, unsigned level, void *host, hipMemcpyKind kind) {
  const image_level *part = &source->levels[level];
  const hipPitchedPtr rows = {host, part->pitch, part->sides[0], part->sides[1]};
  hipMemcpy3DParms copy = {.extent = {part->sides[0], part->sides[1], part->sides[2]},
                           .kind = kind};
  if (kind == hipMemcpyHostToDevice) {
    copy.srcPtr = rows, copy.dstArray = part->array;
  } else {
    copy.dstPtr = rows, copy.srcArray = part->array;
  }
  HT_SETUP(ht_direct_hipMemcpy3D(&copy));
  // An upload from pageable memory may return before it has landed.
  HT_SETUP(ht_direct_hipStreamSynchronize(NULL));
}

void expect_level(ht_test *t, const image *source, unsigned level) {
  const image_level *part = &source->levels[level];
  const size_t size = part->pitch * part->sides[1] * part->sides[2];
  uint8_t *copied_from_array = ht_alloc(t, size, 1);
  copy_level(t, source, level, copied_from_array, hipMemcpyDeviceToHost);
  HT_EXPECT_BYTES(copied_from_array, part->texels, size);
}

static void free_array(void *array) {
  (void)ht_direct_hipFreeArray(array);
}

static void free_mipmaps(void *mipmaps) {
  (void)ht_direct_hipFreeMipmappedArray(mipmaps);
}

static void allocate_arrays(ht_test *t, image *made, image_spec spec) {
  const hipChannelFormatDesc format = array_channels(made->format, made->channels);
  const hipExtent extent = made->shape->extent;
  const unsigned flags = made->shape->flags | spec.flags;
  if (!spec.has_mipmaps) {
    HT_SETUP(ht_direct_hipMalloc3DArray(&made->levels[0].array, &format, extent, flags));
    ht_defer(t, free_array, made->levels[0].array);
    made->resource.res.array.array = made->levels[0].array;
    return;
  }
  hipMipmappedArray_t *mipmaps = &made->resource.res.mipmap.mipmap;
  made->resource.resType = hipResourceTypeMipmappedArray;
  expect_unless_unsupported(
      t, "hipMallocMipmappedArray",
      ht_direct_hipMallocMipmappedArray(mipmaps, &format, extent, made->level_count, flags),
      "mipmaps");
  ht_defer(t, free_mipmaps, *mipmaps);
  for (unsigned i = 0; i < made->level_count; i++)
    HT_SETUP(ht_direct_hipGetMipmappedArrayLevel(&made->levels[i].array, *mipmaps, i));
}

// Noise follows a linear texture's last texel, and each row of a pitched one.
static void allocate_memory(ht_test *t, image *made) {
  const hipChannelFormatDesc format = array_channels(made->format, made->channels);
  image_level *only = &made->levels[0];
  hipResourceDesc *resource = &made->resource;
  if (resource->resType == hipResourceTypeLinear) {
    made->memory = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, only->pitch);
    resource->res.linear.devPtr = made->memory->ptr;
    resource->res.linear.desc = format;
    resource->res.linear.sizeInBytes = only->pitch;
  } else {
    made->memory = ht_buffer_new(
        t, (ht_buffer_spec){HT_DEVICE, HT_EXACT, only->pitch, only->sides[1], .pitch = WIDE_PITCH});
    resource->res.pitch2D.devPtr = made->memory->ptr;
    resource->res.pitch2D.desc = format;
    resource->res.pitch2D.width = only->sides[0];
    resource->res.pitch2D.height = only->sides[1];
    resource->res.pitch2D.pitchInBytes = only->pitch = WIDE_PITCH;
  }
  only->texels = made->memory->model;
}

image *image_new(ht_test *t, image_spec spec) {
  image *made = ht_alloc(t, 1, sizeof *made);
  made->shape = shape_named(t, spec.shape ? spec.shape : "2d");
  made->format = array_format_named(t, spec.format ? spec.format : "f32");
  made->channels = spec.channels ? spec.channels : 4;
  made->texel_size = made->channels * made->format->bits / 8;
  made->level_count = spec.has_mipmaps ? level_count_of(made->shape) : 1;
  made->resource.resType = made->shape->resource;
  const bool is_array = made->shape->resource == hipResourceTypeArray;
  for (unsigned i = 0; i < made->level_count; i++) {
    const hipExtent extent = level_extent_of(made->shape, i);
    image_level *level = &made->levels[i];
    *level = (image_level){
        .sides = {extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1},
        .pitch = extent.width * made->texel_size};
    if (is_array) level->texels = ht_alloc(t, level->sides[1] * level->sides[2], level->pitch);
  }
  if (is_array) {
    allocate_arrays(t, made, spec);
  } else {
    allocate_memory(t, made);
  }
  if (spec.stays_empty) return made;

  image_randomize(t, made);
  if (!is_array) ht_write_model(made->memory);
  for (unsigned i = 0; is_array && i < made->level_count; i++)
    copy_level(t, made, i, made->levels[i].texels, hipMemcpyHostToDevice);
  return made;
}
