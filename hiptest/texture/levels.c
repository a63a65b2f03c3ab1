// Mipmapped arrays, and fetches that choose among their levels.
#include <string.h>

#include "hiptest/texture/kit/fetches.h"

static image *mipmaps_new(ht_test *t, const char *shape) {
  return image_new(t, (image_spec){.shape = shape, .has_mipmaps = true});
}

// A fetch with a level of detail reads that level of a mipmapped array, or blends the two nearest
// under the linear filter.
// Source: HIP's page "Texture fetching", and CUDA's programming guide.
HT_SCENARIO(texture_lod) {
  const image *source = mipmaps_new(t, ht_axis(t, "shape"));
  for (int i = 0; i < 4; i++) {
    const char *filter = i % 2 ? "linear" : "point";
    ht_subcase(t, "%s filter, %s between levels", filter, i / 2 ? "linear" : "point");
    const bool wraps = i % 2 && faces_of(source->shape) == 1;
    hipTextureDesc sampling = sampling_of(t, source, filter, wraps ? "wrap" : "clamp");
    sampling.mipmapFilterMode = i / 2 ? hipFilterModeLinear : hipFilterModePoint;
    modelled_texture *texture = texture_new(t, source, sampling, NULL);
    texture->tests_fetch = i == 0;  // The later ones differ only in their descriptor.
    expect_fetches(t, texture, FETCH_LOD);
  }
}

// A fetch with gradients reads the level in which the longer gradient crosses one texel.
// Source: no formula is documented, so only gradients on which the usual formulas agree are tried.
HT_SCENARIO(texture_gradients) {
  const image *source = mipmaps_new(t, ht_axis(t, "shape"));
  expect_fetches(
      t, testing_fetch(texture_new(t, source, sampling_of(t, source, "point", "clamp"), NULL)),
      FETCH_GRAD);
}

// A texture's bias is added to the level of detail, which is then clamped to the texture's limits.
// Source: CUDA's documentation of cudaCreateTextureObject.
HT_SCENARIO(texture_level_limits) {
  const image *source = mipmaps_new(t, "2d");
  hipTextureDesc sampling = sampling_of(t, source, "point", "clamp");
  if (ht_axis_either(t, "limit", "bias", "clamp")) {
    sampling.mipmapLevelBias = 1;
  } else {
    sampling.minMipmapLevelClamp = 1;
    sampling.maxMipmapLevelClamp = 3;
  }
  const modelled_texture *texture = texture_new(t, source, sampling, NULL);
  expect_fetches(t, texture, FETCH_GRAD);
  expect_fetches(t, texture, FETCH_LOD);
}

// In a texture with a view, the view's first level and first layer become number 0.
// Source: CUDA's documentation of cudaCreateTextureObject.
HT_SCENARIO(texture_view_part) {
  const bool cuts_levels = ht_axis_either(t, "part", "levels", "layers");
  const image *source =
      cuts_levels ? mipmaps_new(t, "2d") : image_new(t, (image_spec){.shape = "layered_2d"});
  hipResourceViewDesc view = whole_view(source);
  image seen = *source;
  if (cuts_levels) {
    view.firstMipmapLevel = 1, view.lastMipmapLevel = seen.level_count = 3;
    memcpy(seen.levels, source->levels + 1, seen.level_count * sizeof *seen.levels);
  } else {
    view.firstLayer = 2, view.lastLayer = 3;
    seen.levels[0].texels = texel_of(source, 0, 0, 0, view.firstLayer);
    seen.levels[0].sides[2] = 2;
  }
  expect_fetches(t, texture_new(t, &seen, sampling_of(t, source, "point", "clamp"), &view),
                 cuts_levels ? FETCH_LOD : FETCH_PLAIN);
}

typedef struct {
  bool is_driver;
  void *handle;
} chain;

static chain chain_new(ht_test *t, bool is_driver, const image *like, unsigned levels) {
  const hipChannelFormatDesc format = array_channels(like->format, like->channels);
  const hipExtent extent = like->shape->extent;
  HIP_ARRAY3D_DESCRIPTOR wanted = {extent.width,   extent.height,
                                   extent.depth,   like->format->driver_name,
                                   like->channels, like->shape->flags};
  hipMipmappedArray_t mipmaps = NULL;
  ht_driver_mipmaps driver_mipmaps = NULL;
  const char *call = is_driver ? "hipMipmappedArrayCreate" : "hipMallocMipmappedArray";
  ht_subject(t, "%s,%s", call,
             is_driver ? "hipMipmappedArrayGetLevel" : "hipGetMipmappedArrayLevel");
  expect_unless_unsupported(
      t, call,
      is_driver ? hipMipmappedArrayCreate(&driver_mipmaps, &wanted, levels)
                : hipMallocMipmappedArray(&mipmaps, &format, extent, levels, wanted.Flags),
      "mipmaps");
  HT_EXPECT(mipmaps || driver_mipmaps, "%s succeeded, and gave no handle", call);
  return (chain){is_driver, is_driver ? (void *)driver_mipmaps : (void *)mipmaps};
}

static hipError_t get_level(chain mipmaps, unsigned level, hipArray_t *array) {
  if (!mipmaps.is_driver) return hipGetMipmappedArrayLevel(array, mipmaps.handle, level);
  ht_driver_array found = NULL;
  const hipError_t status = hipMipmappedArrayGetLevel(&found, mipmaps.handle, level);
  *array = (hipArray_t)found;
  return status;
}

static hipError_t destroy(chain mipmaps) {
  return mipmaps.is_driver ? hipMipmappedArrayDestroy(mipmaps.handle)
                           : hipFreeMipmappedArray(mipmaps.handle);
}

// Each level of a mipmapped array is an array of its own, with half the sides of the one before,
// and all of its layers.
// Source: CUDA's documentation of cudaMallocMipmappedArray and cudaGetMipmappedArrayLevel.
HT_SCENARIO(mipmap_levels) {
  const bool is_driver = ht_axis_either(t, "style", "driver", "runtime");
  static const char *const SHAPES[] = {"1d", "2d", "3d", "layered_1d", "layered_2d"};
  for (size_t n = 0; n < HT_COUNT(SHAPES); n++) {
    ht_variant(t, "%s", SHAPES[n]);
    image own = *image_new(t, (image_spec){SHAPES[n], "s16", 2, .has_mipmaps = true});
    const chain mipmaps = chain_new(t, is_driver, &own, own.level_count);
    for (unsigned i = 0; i < own.level_count; i++) {
      ht_subcase(t, "level %u", i);
      own.levels[i].array = NULL;
      HT_OK(get_level(mipmaps, i, &own.levels[i].array));
      ht_subject(t, "%s,%s", ht_last_scenario_call(),
                 is_driver ? "hipMipmappedArrayCreate" : "hipMallocMipmappedArray");
      HT_EXPECT(own.levels[i].array, "the call succeeded, and gave no array");
      const hipExtent due = level_extent_of(own.shape, i);
      const hipChannelFormatDesc due_format = array_channels(own.format, own.channels);
      hipExtent extent = {0};
      hipChannelFormatDesc format = {0};
      HT_OK(hipArrayGetInfo(&format, &extent, &(unsigned){0}, own.levels[i].array));
      HT_EXPECT_BYTES(&format, &due_format, sizeof format);
      HT_EXPECT_EQ(extent.width, due.width);
      if (due.height) HT_EXPECT_EQ(extent.height, due.height);
      if (due.depth) HT_EXPECT_EQ(extent.depth, due.depth);
      copy_level(t, &own, i, own.levels[i].texels, hipMemcpyHostToDevice);
    }
    for (unsigned i = 0; i < own.level_count; i++) {
      ht_subcase(t, "level %u, once all are written", i);
      expect_level(t, &own, i);
    }
    HT_OK(destroy(mipmaps));
  }
}

// A mipmapped array has as many levels as were asked for, or as its extent has if those are fewer.
// Source: CUDA's documentation of cudaMallocMipmappedArray.
HT_SCENARIO(mipmap_level_count) {
  const bool is_driver = ht_axis_either(t, "style", "driver", "runtime");
  const image *like = image_new(t, (image_spec){.stays_empty = true});
  const bool asks_too_many = ht_axis_either(t, "levels", "too_many", "few");
  const unsigned due = asks_too_many ? level_count_of(like->shape) : 2;
  const chain mipmaps = chain_new(t, is_driver, like, asks_too_many ? due + 2 : due);
  hipArray_t last = NULL, beyond = NULL;
  HT_OK(get_level(mipmaps, due - 1, &last));
  HT_STATUS(get_level(mipmaps, due, &beyond), hipErrorInvalidValue);
  HT_EXPECT(last && !beyond, "the last level is %p, and the next %p", (void *)last, (void *)beyond);
  HT_OK(destroy(mipmaps));
}
