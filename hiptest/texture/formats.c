// What a fetch makes of a texel's bits.
#include "hiptest/texture/kit/fetches.h"

// Fetches each type that has the format's channels: the scalar, and the vectors of 1, 2 and 4.
static void expect_each_width(ht_test *t, const char *shape, const char *filter,
                              hipTextureReadMode read_mode) {
  for (unsigned channels = 1; channels <= 4; channels *= 2) {
    ht_subcase(t, "%u channels", channels);
    const image *source = image_new(
        t, (image_spec){.shape = shape, .format = ht_axis(t, "format"), .channels = channels});
    hipTextureDesc sampling = sampling_of(t, source, filter, "border");
    sampling.readMode = read_mode;
    modelled_texture *texture = texture_new(t, source, sampling, NULL);
    image_call call = call_for(texture, FETCH_PLAIN);
    expect_call(t, texture, call);
    if (channels > 1) continue;
    ht_subcase(t, "a scalar");
    texture->tests_fetch = true;  // The same texture has just served a vector.
    call.type.lanes = 0;
    expect_call(t, texture, call);
  }
}

// A fetch gives an integer or a float as it is, and a half as the float of the same value.
// Source: HIP's page "Texture fetching", and CUDA's programming guide.
HT_SCENARIO(texture_format) {
  expect_each_width(t, ht_axis(t, "shape"), "point", hipReadModeElementType);
}

// hipReadModeNormalizedFloat maps an integer's range onto [0, 1] or [-1, 1].
// Source: CUDA's programming guide, on textures.
HT_SCENARIO(texture_promotes) {
  expect_each_width(t, ht_axis(t, "shape"), "point", hipReadModeNormalizedFloat);
}

// The linear filter takes every format that is read as a float.
// Source: HIP's page "Texture fetching", and CUDA's programming guide.
HT_SCENARIO(texture_filters_format) {
  const bool is_real =
      array_format_named(t, ht_axis(t, "format"))->kind == hipChannelFormatKindFloat;
  expect_each_width(t, "2d", "linear",
                    is_real ? hipReadModeElementType : hipReadModeNormalizedFloat);
}

// A fetch from an sRGB texture turns the three colours into linear light, and leaves the fourth
// channel as it is.
// Source: the member sRGB of hipTextureDesc. The precision is hiptest's own bound.
HT_SCENARIO(texture_srgb) {
  const image *source = image_new(t, (image_spec){.format = "u8"});
  hipTextureDesc sampling = sampling_of(t, source, "point", "clamp");
  sampling.readMode = hipReadModeNormalizedFloat;
  sampling.sRGB = 1;
  expect_fetches(t, texture_new(t, source, sampling, NULL), FETCH_PLAIN);
}

// A texture's view reads the same bytes in another format of the same size.
// Source: CUDA's documentation of cudaCreateTextureObject.
HT_SCENARIO(texture_view_format) {
  static const struct {
    const char *format;
    unsigned channels;
    hipResourceViewFormat name;
  } VIEWS[] = {{"u8", 4, hipResViewFormatUnsignedChar4},
               {"s16", 2, hipResViewFormatSignedShort2},
               {"f16", 2, hipResViewFormatHalf2},
               {"s32", 1, hipResViewFormatSignedInt1}};
  const image *source = image_new(t, (image_spec){.format = ht_axis(t, "array"), .channels = 2});
  const bool holds_halves = source->format->kind == hipChannelFormatKindFloat;
  for (size_t i = 0; i < HT_COUNT(VIEWS); i++) {
    // Random integers would make infinities and NaNs.
    if (VIEWS[i].name == hipResViewFormatHalf2 && !holds_halves) continue;
    ht_subcase(t, "as %u channels of %s", VIEWS[i].channels, VIEWS[i].format);
    image seen = *source;
    seen.format = array_format_named(t, VIEWS[i].format);
    seen.channels = VIEWS[i].channels;
    hipResourceViewDesc view = whole_view(source);
    view.format = VIEWS[i].name;
    expect_fetches(t, texture_new(t, &seen, sampling_of(t, source, "point", "clamp"), &view),
                   FETCH_PLAIN);
  }
}
