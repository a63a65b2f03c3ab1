// Making texture objects, asking about them and destroying them.
#include <string.h>

#include "hiptest/support/reclaim.h"
#include "hiptest/texture/kit/fetches.h"

static const char *const RESOURCES[] = {"linear", "pitched", "2d", "mipmaps"};

static image *resource_new(ht_test *t, const char *name, image_spec spec) {
  spec.has_mipmaps = ht_find_row(t, "resource", name, RESOURCES, sizeof *RESOURCES, 4) == 3;
  spec.shape = spec.has_mipmaps ? "2d" : name;
  return image_new(t, spec);
}

// A texture from hipTexObjectCreate samples like any other, and promotes integers unless a flag
// says otherwise.
// Source: HIP's header, on hipTexObjectCreate, and CUDA's documentation of cuTexObjectCreate.
HT_SCENARIO(driver_texture_fetch) {
  const image *source = resource_new(t, ht_axis(t, "resource"), (image_spec){.format = "u16"});
  const bool has_levels = source->level_count > 1;
  for (int promotes = has_levels; promotes < 2; promotes++) {
    ht_subcase(t, promotes ? "promoted and filtered" : "as integers");
    hipTextureDesc sampling = sampling_of(t, source, promotes ? "linear" : "point", "mirror");
    sampling.addressMode[1] = hipAddressModeBorder;
    sampling.readMode = promotes ? hipReadModeNormalizedFloat : hipReadModeElementType;
    sampling.normalizedCoords = promotes && source->shape->resource != hipResourceTypeLinear;
    expect_fetches(t, driver_texture_new(t, source, sampling, NULL),
                   has_levels ? FETCH_LOD : FETCH_PLAIN);
  }
}

// A texture object holds no copy of its memory. A fetch sees the write that precedes it in its
// stream, and not what an earlier fetch left in a cache.
// Source: HIP's stream semantics.
HT_SCENARIO(texture_sees_writes) {
  image *source = image_new(t, (image_spec){.shape = ht_axis(t, "shape"), .channels = 1});
  const modelled_texture *texture =
      texture_new(t, source, sampling_of(t, source, "point", "clamp"), NULL);
  const image_call call = call_for(texture, FETCH_PLAIN);
  const image_level *level = &source->levels[0];
  const size_t row = level->sides[0] * source->texel_size, rows = level->sides[1];
  ht_buffer *next = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, row * rows);
  ht_buffer *probes = probes_new(t, texture, call);
  hipStream_t stream = ht_stream(t, "non_blocking");
  hipGraphExec_t replay = NULL;
  if (ht_axis_either(t, "submit", "graph", "stream")) {
    hipGraph_t graph = NULL;
    HT_SETUP(hipStreamBeginCapture(stream, hipStreamCaptureModeGlobal));
    queue_fetches(t, texture, call, probes, stream);
    HT_SETUP(hipStreamEndCapture(stream, &graph));
    HT_SETUP(hipGraphInstantiate(&replay, graph, NULL, NULL, 0));
    HT_SETUP(hipGraphDestroy(graph));
  }
  for (int round = 0; round < 2; round++) {
    ht_subcase(t, "write %d", round + 1);
    image_randomize(t, source);
    memcpy(next->model, level->texels, next->width);
    ht_write_model(next);
    ht_gate *gate = ht_gate_close(t, stream);
    HT_SETUP(source->memory ? hipMemcpyAsync(source->memory->ptr, next->ptr, row,
                                             hipMemcpyDeviceToDevice, stream)
                            : hipMemcpy2DToArrayAsync(level->array, 0, 0, next->ptr, row, row, rows,
                                                      hipMemcpyDeviceToDevice, stream));
    if (replay) HT_OK(hipGraphLaunch(replay, stream));
    if (!replay) queue_fetches(t, texture, call, probes, stream);
    ht_gate_open(gate);
    HT_OK(hipStreamSynchronize(stream));
    judge_fetches(t, texture, call, probes);
  }
  if (replay) HT_OK(hipGraphExecDestroy(replay));
}

// Every answer starts as bytes that no member should have.
#define ASK(answer, function, texture)     \
  memset(&(answer), 0x55, sizeof(answer)); \
  HT_OK(function(&(answer), (texture)->object))
#define SAME(member) HT_EXPECT_BYTES(&got.member, &due.member, sizeof due.member)

static void expect_resource(ht_test *t, const modelled_texture *texture) {
  hipResourceDesc got, due = texture->source->resource;
  ASK(got, hipGetTextureObjectResourceDesc, texture);
  SAME(resType), SAME(res.array.array);
  if (due.resType == hipResourceTypeLinear) SAME(res.linear.desc), SAME(res.linear.sizeInBytes);
  if (due.resType != hipResourceTypePitch2D) return;
  SAME(res.pitch2D.desc), SAME(res.pitch2D.width), SAME(res.pitch2D.height);
  SAME(res.pitch2D.pitchInBytes);
}

static void expect_driver_resource(ht_test *t, const modelled_texture *texture) {
  HIP_RESOURCE_DESC got, due = driver_resource(texture->source);
  ASK(got, hipTexObjectGetResourceDesc, texture);
  SAME(resType), SAME(res.array.hArray);
  if (due.resType == HIP_RESOURCE_TYPE_LINEAR) SAME(res.linear);
  if (due.resType == HIP_RESOURCE_TYPE_PITCH2D) SAME(res.pitch2D);
}

// A texture object reports the resource that it was made with.
// Source: HIP's header, on hipGetTextureObjectResourceDesc and hipTexObjectGetResourceDesc.
HT_SCENARIO(texture_gives_resource) {
  ht_subject(t, "hip*ResourceDesc,hipCreateTextureObject,hipTexObjectCreate");
  const bool is_driver = ht_axis_either(t, "style", "driver", "runtime");
  const image *source =
      resource_new(t, ht_axis(t, "resource"), (image_spec){NULL, "s16", 2, .stays_empty = true});
  const hipTextureDesc sampling = sampling_of(t, source, "point", "clamp");
  if (is_driver) expect_driver_resource(t, driver_texture_new(t, source, sampling, NULL));
  if (!is_driver) expect_resource(t, texture_new(t, source, sampling, NULL));
}

// A texture object reports the sampling that it was made with, even when another object shares its
// array.
// Source: HIP's header, on hipGetTextureObjectTextureDesc and hipTexObjectGetTextureDesc.
HT_SCENARIO(texture_gives_sampling) {
  ht_subject(t, "hip*TextureDesc,hipCreateTextureObject,hipTexObjectCreate");
  const bool is_driver = ht_axis_either(t, "style", "driver", "runtime");
  const bool asks_color = ht_axis_either(t, "part", "border_color", "modes");
  const image *source = image_new(t, (image_spec){.format = "u8", .stays_empty = true});
  const hipTextureDesc samplings[] = {
      {.addressMode = {hipAddressModeMirror, hipAddressModeBorder, hipAddressModeWrap},
       .filterMode = hipFilterModeLinear,
       .readMode = hipReadModeNormalizedFloat,
       .sRGB = 1,
       .borderColor = {0.25F, 0.5F, 0.75F, 1},
       .normalizedCoords = 1},
      sampling_of(t, source, "point", "clamp"),
  };
  const modelled_texture *textures[HT_COUNT(samplings)];
  for (size_t i = 0; i < HT_COUNT(samplings); i++)
    textures[i] = (is_driver ? driver_texture_new : texture_new)(t, source, samplings[i], NULL);
  for (size_t i = 0; i < HT_COUNT(samplings); i++) {
    ht_subcase(t, "object %zu", i + 1);
    if (is_driver) {
      HIP_TEXTURE_DESC got, due = driver_sampling(samplings[i]);
      ASK(got, hipTexObjectGetTextureDesc, textures[i]);
      if (asks_color) SAME(borderColor);
      if (!asks_color) SAME(addressMode), SAME(filterMode), SAME(flags);
    } else {
      hipTextureDesc got, due = samplings[i];
      ASK(got, hipGetTextureObjectTextureDesc, textures[i]);
      if (asks_color) SAME(borderColor);
      if (!asks_color) SAME(addressMode), SAME(filterMode), SAME(readMode);
      if (!asks_color) SAME(sRGB), SAME(normalizedCoords);
    }
  }
}

#define SAME_VIEW()                                                             \
  SAME(format), SAME(width), SAME(height), SAME(depth), SAME(firstMipmapLevel), \
      SAME(lastMipmapLevel), SAME(firstLayer), SAME(lastLayer)

// A texture object reports the view that it was made with.
// Source: HIP's header, on hipGetTextureObjectResourceViewDesc and hipTexObjectGetResourceViewDesc.
HT_SCENARIO(texture_gives_view) {
  ht_subject(t, "hip*ResourceViewDesc,hipCreateTextureObject,hipTexObjectCreate");
  const image *source = image_new(t, (image_spec){.shape = "layered_2d", .stays_empty = true});
  const hipTextureDesc sampling = sampling_of(t, source, "point", "clamp");
  hipResourceViewDesc due = whole_view(source);
  due.format = hipResViewFormatSignedInt4;
  due.firstLayer = 1, due.lastLayer = 3;
  if (ht_axis_either(t, "style", "driver", "runtime")) {
    HIP_RESOURCE_VIEW_DESC got;
    ASK(got, hipTexObjectGetResourceViewDesc, driver_texture_new(t, source, sampling, &due));
    SAME_VIEW();
  } else {
    hipResourceViewDesc got;
    ASK(got, hipGetTextureObjectResourceViewDesc, texture_new(t, source, sampling, &due));
    SAME_VIEW();
  }
}

// The greatest width of a linear texture admits a texture that works, and does not grow with the
// size of a texel.
// Source: HIP's header, on hipDeviceGetTexture1DLinearMaxWidth.
HT_SCENARIO(linear_texture_limit) {
  size_t narrower = SIZE_MAX;
  for (unsigned channels = 1; channels <= 4; channels *= 2) {
    ht_subcase(t, "%u channels", channels);
    const image *source = image_new(t, (image_spec){"linear", "u8", .channels = channels});
    size_t most = 0;
    HT_OK(hipDeviceGetTexture1DLinearMaxWidth(&most, &source->resource.res.linear.desc,
                                              ht_device(t, 0)));
    expect_fetches(t, texture_new(t, source, sampling_of(t, source, "point", "clamp"), NULL),
                   FETCH_INDEXED);
    ht_subject(t, "hipDeviceGetTexture1DLinearMaxWidth");
    HT_EXPECT(most >= source->levels[0].sides[0] && most <= narrower && most <= INT32_MAX,
              "the limit is %zu texels, a texture of %zu works, and narrower texels have %zu", most,
              source->levels[0].sides[0], narrower);
    narrower = most;
  }
}

// A device makes a texture exactly if it says that it supports images. HIP on CUDA cannot ask, and
// all of its devices do.
// Source: HIP's "C++ language extensions".
HT_SCENARIO(texture_needs_images) {
  ht_subject(t, "hipCreateTextureObject,hipDeviceGetAttribute");
  int has_images = 1;
  if (hipDeviceGetAttribute(&has_images, hipDeviceAttributeImageSupport, ht_device(t, 0)))
    (void)hipGetLastError();
  const image *source = image_new(t, (image_spec){"linear", "u8", 1, .stays_empty = true});
  const hipTextureDesc sampling = sampling_of(t, source, "point", "clamp");
  hipTextureObject_t object = 0;
  HT_STATUS(hipCreateTextureObject(&object, &source->resource, &sampling, NULL),
            has_images ? hipSuccess : hipErrorNotSupported);
  HT_EXPECT_EQ(object != 0, has_images != 0);
  HT_OK(hipDestroyTextureObject(object));
}

static _Thread_local const image *shared_array;

static void *make_texture(ht_test *t) {
  hipTextureObject_t object = 0;
  HT_OK(hipCreateTextureObject(&object, &shared_array->resource, &(hipTextureDesc){0}, NULL));
  return (void *)object;
}

static void *make_driver_texture(ht_test *t) {
  const HIP_RESOURCE_DESC resource = driver_resource(shared_array);
  hipTextureObject_t object = 0;
  HT_OK(hipTexObjectCreate(&object, &resource, &(HIP_TEXTURE_DESC){0}, NULL));
  return (void *)object;
}

static void *make_surface(ht_test *t) {
  hipSurfaceObject_t object = 0;
  HT_OK(hipCreateSurfaceObject(&object, &shared_array->resource));
  return (void *)object;
}

static void *make_mipmaps(ht_test *t) {
  const hipChannelFormatDesc bytes = {.x = 8, .f = hipChannelFormatKindUnsigned};
  hipMipmappedArray_t mipmaps = NULL;
  expect_unless_unsupported(t, "hipMallocMipmappedArray",
                            hipMallocMipmappedArray(&mipmaps, &bytes, (hipExtent){8, 8, 0}, 2, 0),
                            "mipmaps");
  return mipmaps;
}

static void *make_driver_mipmaps(ht_test *t) {
  HIP_ARRAY3D_DESCRIPTOR bytes = {8, 8, 0, HIP_AD_FORMAT_UNSIGNED_INT8, 1, 0};
  ht_driver_mipmaps mipmaps = NULL;
  expect_unless_unsupported(t, "hipMipmappedArrayCreate",
                            hipMipmappedArrayCreate(&mipmaps, &bytes, 2), "mipmaps");
  return mipmaps;
}

HT_DESTROYER(texture, hipDestroyTextureObject((hipTextureObject_t)object))
HT_DESTROYER(driver_texture, hipTexObjectDestroy((hipTextureObject_t)object))
HT_DESTROYER(surface, hipDestroySurfaceObject((hipSurfaceObject_t)object))
HT_DESTROYER(mipmaps, hipFreeMipmappedArray(object))
HT_DESTROYER(driver_mipmaps, hipMipmappedArrayDestroy(object))

// Destroying a texture, a surface or a mipmapped array gives back most of its host memory. The
// array under a texture or a surface stays as it was.
// Source: hiptest's own bound, since HIP names no amount.
HT_SCENARIO(image_destroy) {
  ht_subject(
      t, "hipDestroy*Object,hipTexObjectDestroy,hipFreeMipmappedArray,hipMipmappedArrayDestroy");
  static const ht_object_kind KINDS[] = {
      HT_OBJECT_KIND(texture), HT_OBJECT_KIND(driver_texture), HT_OBJECT_KIND(surface),
      HT_OBJECT_KIND(mipmaps), HT_OBJECT_KIND(driver_mipmaps),
  };
  shared_array = image_new(t, (image_spec){.flags = hipArraySurfaceLoadStore});
  ht_expect_memory_comes_back(t, HT_AXIS_ROW(t, "object", KINDS));
  expect_level(t, shared_array, 0);
}
