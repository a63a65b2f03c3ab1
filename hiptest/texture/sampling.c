// Where a fetch lands, and how it blends. kit/model.h gives the sources of every expectation.
#include "hiptest/texture/kit/fetches.h"

static const char *const FILTERS[] = {"point", "linear"};
static const char *const MODES[] = {"wrap", "clamp", "mirror", "border"};

// Without normalized coordinates, wrap and mirror become clamp (cudaCreateTextureObject).
static void expect_with_both_coordinates(ht_test *t, const image *source, hipTextureDesc sampling) {
  for (int is_normalized = 0; is_normalized < 2; is_normalized++) {
    ht_subcase(t, "%s coordinates", is_normalized ? "normalized" : "texel");
    sampling.normalizedCoords = is_normalized;
    expect_fetches(t, texture_new(t, source, sampling, NULL), FETCH_PLAIN);
  }
}

// A fetch gives the texel at its coordinates, or the blend of those around them, under each filter
// and address mode. A weight may be off by 1/256.
// Source: HIP's page "Texture fetching", and CUDA's programming guide.
HT_SCENARIO(texture_fetch) {
  const image *source = image_new(t, (image_spec){.shape = ht_axis(t, "shape")});
  expect_with_both_coordinates(t, source,
                               sampling_of(t, source, ht_axis(t, "filter"), ht_axis(t, "address")));
}

// Each axis of a texture has an address mode of its own.
// Source: HIP's header, on hipTextureDesc.
HT_SCENARIO(texture_mixed_addresses) {
  const image *source = image_new(t, (image_spec){.shape = ht_axis(t, "shape")});
  for (int first = 0; first < 4; first++) {
    ht_variant(t, "%s along x", MODES[first]);
    hipTextureDesc sampling = sampling_of(t, source, "point", "clamp");
    for (int i = 0; i < 3; i++) sampling.addressMode[i] = (first + i) % 4;
    expect_with_both_coordinates(t, source, sampling);
  }
}

// Under the border address mode, texels outside a texture have its border colour.
// Source: CUDA's documentation of cudaCreateTextureObject.
HT_SCENARIO(texture_border_color) {
  const image *source = image_new(t, (image_spec){.shape = ht_axis(t, "shape")});
  for (size_t i = 0; i < HT_COUNT(FILTERS); i++) {
    ht_variant(t, "%s filter", FILTERS[i]);
    hipTextureDesc sampling = sampling_of(t, source, FILTERS[i], "border");
    // texture_fetch has the case of a border along an axis that the texture lacks.
    for (int axis = source->shape->dimensions; axis < 3; axis++)
      sampling.addressMode[axis] = hipAddressModeClamp;
    for (int channel = 0; channel < 4; channel++)
      sampling.borderColor[channel] = 0.25F * (float)(channel + 1);
    expect_with_both_coordinates(t, source, sampling);
  }
}

// A cubemap fetch samples the face that its direction points to, at the place where it meets that
// face.
// Source: CUDA's programming guide, in its table "Cubemap Fetch".
HT_SCENARIO(texture_cubemap) {
  const image *source = image_new(t, (image_spec){.shape = ht_axis(t, "shape")});
  const hipTextureDesc sampling = sampling_of(t, source, ht_axis(t, "filter"), "clamp");
  expect_fetches(t, testing_fetch(texture_new(t, source, sampling, NULL)), FETCH_PLAIN);
}

// A gather gives one channel of the four texels that the linear filter would blend.
// Source: CUDA's programming guide, and PTX's tld4 for the order.
HT_SCENARIO(texture_gather) {
  static const char *const FORMATS[] = {"f32", "u8", "s16", "u32"};
  const unsigned channel = ht_axis_number(t, "channel");
  for (size_t i = 0; i < 2 * HT_COUNT(FORMATS); i++) {
    const char *format = FORMATS[i / 2], *mode = MODES[(i + channel) % 4];
    const unsigned channels = i % 2 || channel > 1 ? 4 : channel + 1;
    ht_subcase(t, "%u channels of %s, %s", channels, format, mode);
    const image *source = image_new(
        t, (image_spec){.format = format, .channels = channels, .flags = hipArrayTextureGather});
    hipTextureDesc sampling = sampling_of(t, source, "point", mode);
    sampling.normalizedCoords = i < HT_COUNT(FORMATS);
    const modelled_texture *texture = testing_fetch(texture_new(t, source, sampling, NULL));
    image_call call = call_for(texture, FETCH_GATHER);
    call.channel = (int)channel;
    expect_call(t, texture, call);
  }
}

// The filter and the address modes are ignored for linear memory.
// Source: CUDA's documentation of cudaCreateTextureObject.
HT_SCENARIO(indexed_fetch_ignores_modes) {
  const image *source = image_new(t, (image_spec){.shape = "linear", .channels = 1});
  for (size_t i = 0; i < HT_COUNT(MODES); i++) {
    ht_subcase(t, "%s", MODES[i]);
    const hipTextureDesc sampling = sampling_of(t, source, ht_axis(t, "filter"), MODES[i]);
    expect_fetches(t, texture_new(t, source, sampling, NULL), FETCH_INDEXED);
  }
}

// Memory that holds noise lies there.

// tex1Dfetch gives 0 for an index outside the texture, under every address mode.
// Source: parity with what CUDA does. HIP promises nothing.
HT_SCENARIO(indexed_fetch_outside) {
  const image *source = image_new(t, (image_spec){.shape = "linear", .channels = 1});
  const int width = (int)source->levels[0].sides[0];
  const bool is_before = ht_axis_either(t, "side", "before", "after");
  for (size_t i = 0; i < HT_COUNT(MODES); i++) {
    ht_subcase(t, "%s", MODES[i]);
    const modelled_texture *texture =
        testing_fetch(texture_new(t, source, sampling_of(t, source, "point", MODES[i]), NULL));
    const image_call call = call_for(texture, FETCH_INDEXED);
    ht_buffer *probes = probes_new(t, texture, call);
    for (int n = 0; n < 32; n++) ((probe *)probes->model)[n].x = is_before ? -1 - n : width + n;
    ht_write_model(probes);
    queue_fetches(t, texture, call, probes, NULL);
    HT_OK(hipStreamSynchronize(NULL));
    judge_fetches(t, texture, call, probes);
  }
}

// The form of a fetch that takes a pointer stores there what the other form returns.
// Source: HIP's texture_indirect_functions.h.
HT_SCENARIO(texture_stores_result) {
  const bool gathers = ht_axis_is(t, "shape", "gather");
  image_spec spec = {.shape = gathers ? "2d" : ht_axis(t, "shape"),
                     .flags = gathers ? hipArrayTextureGather : 0};
  const bool has_levels = !gathers && shape_named(t, spec.shape)->resource == hipResourceTypeArray;
  for (access_kind kind = FETCH_PLAIN; kind <= (has_levels ? FETCH_GRAD : FETCH_PLAIN); kind++) {
    ht_subcase(t, "%s", (const char *[]){"plain", "Lod", "Grad"}[kind]);
    spec.has_mipmaps = kind != FETCH_PLAIN;
    const image *source = image_new(t, spec);
    const modelled_texture *texture =
        testing_fetch(texture_new(t, source, sampling_of(t, source, "point", "clamp"), NULL));
    image_call call = call_for(texture, gathers ? FETCH_GATHER : kind);
    call.stores_result = true;
    call.channel = 2;
    expect_call(t, texture, call);
  }
}
