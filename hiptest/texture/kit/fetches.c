#include "hiptest/texture/kit/fetches.h"

#include <math.h>
#include <string.h>

hipTextureDesc sampling_of(ht_test *t, const image *source, const char *filter,
                           const char *address) {
  static const char *const FILTERS[] = {"point", "linear"};
  static const char *const MODES[] = {"wrap", "clamp", "mirror", "border"};
  const int mode = (int)ht_find_row(t, "address", address, MODES, sizeof *MODES, HT_COUNT(MODES));
  hipTextureDesc sampling = {
      .addressMode = {mode, mode, mode},
      .filterMode = ht_find_row(t, "filter", filter, FILTERS, sizeof *FILTERS, HT_COUNT(FILTERS)),
      .normalizedCoords = source->level_count > 1 || faces_of(source->shape) > 1,
      .maxMipmapLevelClamp = (float)source->level_count - 1};
#ifdef __HIP_PLATFORM_NVIDIA__
  // Otherwise CUDA may take one level where the formula blends two.
  sampling.disableTrilinearOptimization = 1;
#endif
  return sampling;
}

hipResourceViewDesc whole_view(const image *source) {
  const image_shape *shape = source->shape;
  const size_t layers = shape->flags & hipArrayLayered ? shape->extent.depth / faces_of(shape) : 1;
  return (hipResourceViewDesc){.format = hipResViewFormatFloat4,
                               .width = shape->extent.width,
                               .height = shape->extent.height,
                               .depth = shape->extent.depth,
                               .lastMipmapLevel = source->level_count - 1,
                               .lastLayer = layers - 1};
}

HIP_RESOURCE_DESC driver_resource(const image *source) {
  HIP_RESOURCE_DESC resource = {.resType = (int)source->resource.resType};
  const image_level *first = &source->levels[0];
  if (source->resource.resType == hipResourceTypeMipmappedArray) {
    resource.res.mipmap.hMipmappedArray = (void *)source->resource.res.mipmap.mipmap;
  } else if (source->resource.resType == hipResourceTypeArray) {
    resource.res.array.hArray = (void *)first->array;
  } else if (source->resource.resType == hipResourceTypeLinear) {
    resource.res.linear.devPtr = (hipDeviceptr_t)source->memory->ptr;
    resource.res.linear.format = source->format->driver_name;
    resource.res.linear.numChannels = source->channels;
    resource.res.linear.sizeInBytes = first->pitch;
  } else {
    resource.res.pitch2D.devPtr = (hipDeviceptr_t)source->memory->ptr;
    resource.res.pitch2D.format = source->format->driver_name;
    resource.res.pitch2D.numChannels = source->channels;
    resource.res.pitch2D.width = first->sides[0];
    resource.res.pitch2D.height = first->sides[1];
    resource.res.pitch2D.pitchInBytes = first->pitch;
  }
  return resource;
}

HIP_TEXTURE_DESC driver_sampling(hipTextureDesc sampling) {
  HIP_TEXTURE_DESC same = {
      .filterMode = (int)sampling.filterMode,
      .flags = (sampling.readMode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
               (sampling.normalizedCoords ? HIP_TRSF_NORMALIZED_COORDINATES : 0) |
               (sampling.sRGB ? HIP_TRSF_SRGB : 0),
      .mipmapFilterMode = (int)sampling.mipmapFilterMode,
      .minMipmapLevelClamp = sampling.minMipmapLevelClamp,
      .maxMipmapLevelClamp = sampling.maxMipmapLevelClamp};
  for (int i = 0; i < 3; i++) same.addressMode[i] = (int)sampling.addressMode[i];
  memcpy(same.borderColor, sampling.borderColor, sizeof same.borderColor);
  return same;
}

// AMD's header says that gfx90a has no linear filter in 3D, and its runtime takes no bias.
static const char *optional_feature(const image *source, const hipTextureDesc *sampling) {
  if (sampling->mipmapLevelBias != 0) return "a bias of the level";
  const bool is_deep = source->shape->extent.depth > 0;
  return is_deep && sampling->filterMode == hipFilterModeLinear ? "the linear filter in 3D" : NULL;
}

static modelled_texture *adopt(ht_test *t, const char *call, hipError_t status,
                               modelled_texture made, void (*destroy)(void *)) {
  made.maker = call;
  expect_unless_unsupported(t, call, status, optional_feature(made.source, &made.sampling));
  HT_BLAMING(call, HT_EXPECT(made.object, "%s succeeded, and gave no object", call));
  ht_defer(t, destroy, (void *)made.object);
  return memcpy(ht_alloc(t, 1, sizeof made), &made, sizeof made);
}

static void destroy_texture(void *object) {
  (void)hipDestroyTextureObject((hipTextureObject_t)object);
}

static void destroy_driver_texture(void *object) {
  (void)hipTexObjectDestroy((hipTextureObject_t)object);
}

modelled_texture *texture_new(ht_test *t, const image *source, hipTextureDesc sampling,
                              const hipResourceViewDesc *view) {
  modelled_texture made = {.source = source, .sampling = sampling};
  const hipError_t status =
      hipCreateTextureObject(&made.object, &source->resource, &sampling, view);
  return adopt(t, "hipCreateTextureObject", status, made, destroy_texture);
}

modelled_texture *driver_texture_new(ht_test *t, const image *source, hipTextureDesc sampling,
                                     const hipResourceViewDesc *view) {
  const HIP_RESOURCE_DESC resource = driver_resource(source);
  const HIP_TEXTURE_DESC same_sampling = driver_sampling(sampling);
  HIP_RESOURCE_VIEW_DESC same_view = {0};
  if (view) {
    same_view = (HIP_RESOURCE_VIEW_DESC){(int)view->format,      view->width,
                                         view->height,           view->depth,
                                         view->firstMipmapLevel, view->lastMipmapLevel,
                                         view->firstLayer,       .lastLayer = view->lastLayer};
  }
  modelled_texture made = {.source = source, .sampling = sampling};
  const hipError_t status =
      hipTexObjectCreate(&made.object, &resource, &same_sampling, view ? &same_view : NULL);
  return adopt(t, "hipTexObjectCreate", status, made, destroy_driver_texture);
}

image_call call_for(const modelled_texture *texture, access_kind kind) {
  const image_shape *shape = texture->source->shape;
  image_call call = {.kind = shape->resource == hipResourceTypeLinear ? FETCH_INDEXED : kind,
                     .shape = shape->geometry,
                     .type = result_type(texture)};
  if (kind == FETCH_GATHER) call.type.lanes = 4;
  return call;
}

static double between(ht_test *t, double least, double most) {
  return least + (most - least) * (double)(ht_random(t) >> 40) * 0x1p-24;
}

// Half are inside, and a quarter are near an edge. The rest go out as far as two repeats.
static float draw_coordinate(ht_test *t, double side, bool is_normalized) {
  const unsigned choice = ht_random(t) % 8;
  const double texels = choice < 4   ? between(t, 0, side)
                        : choice < 6 ? between(t, -1.5, 1.5) + (choice == 5 ? side : 0)
                                     : between(t, -2 * side, 3 * side);
  return (float)(is_normalized ? texels / side : texels);
}

// No formula for the level is documented, so the gradients are ones on which all usual formulas
// agree: each lies along an axis, and the longer one crosses about a power of two of texels.
static void draw_gradients(ht_test *t, const image *source, probe *drawn) {
  const bool is_cube = faces_of(source->shape) > 1;
  int major = 0;
  for (int i = 1; i < 3; i++) major = fabsf(drawn->at[i]) > fabsf(drawn->at[major]) ? i : major;
  const double longest = exp2((double)(ht_random(t) % (source->level_count + 2)) - 1);
  const unsigned first = ht_random(t) % 6, longer = ht_random(t) % 2;
  for (unsigned i = 0; i < 2; i++) {
    const unsigned turn = (first + i) % source->shape->dimensions;
    const unsigned along = is_cube ? (major + 1 + turn) % 3 : turn;
    const double span = is_cube ? 2 * fabsf(drawn->at[major]) : 1;
    const double texels = longest * (i == longer ? between(t, 0.95, 1.05) : between(t, 0, 0.25));
    (i ? drawn->dy : drawn->dx)[along] = (float)((ht_random(t) % 2 ? texels : -texels) * span /
                                                 (double)source->levels[0].sides[turn]);
  }
}

static probe draw(ht_test *t, const modelled_texture *texture, access_kind kind, unsigned index) {
  const image *source = texture->source;
  const size_t *sides = source->levels[0].sides;
  const bool is_normalized = texture->sampling.normalizedCoords;
  probe drawn = {.x = (int)(index < 2 ? index * (sides[0] - 1) : ht_random(t) % sides[0]),
                 .level = (float)between(t, -1, source->level_count)};
  if (source->shape->flags & hipArrayLayered)
    drawn.slice = (int)(ht_random(t) % (sides[2] / faces_of(source->shape)));
  for (int i = 0; i < 3; i++) {
    drawn.at[i] = faces_of(source->shape) > 1 ? (float)between(t, -2, 2)
                                              : draw_coordinate(t, (double)sides[i], is_normalized);
    // The edges and the centres of texels.
    if (!is_normalized && kind != FETCH_GATHER && index % 4 == 0)
      drawn.at[i] = roundf(2 * drawn.at[i]) / 2;
  }
  if (kind == FETCH_GRAD) draw_gradients(t, source, &drawn);
  ht_random_bytes(t, drawn.value, sizeof drawn.value);
  return drawn;
}

ht_buffer *probes_new(ht_test *t, const modelled_texture *texture, image_call call) {
  enum { MOST_DRAWS = 1000 };
  const size_t count = ht_budget_from(t, 64, 192, 8192);
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(probe));
  probe *probes = (probe *)buffer->model;
  for (unsigned i = 0; i < count; i++) {
    int draws = 0;
    do {
      if (draws++ == MOST_DRAWS) HT_CANNOT_RUN("the model has an answer for no probe");
      probes[i] = draw(t, texture, call.kind, i);
    } while (!predict(texture, &call, &probes[i], &(prediction){0}));
  }
  ht_write_model(buffer);
  return buffer;
}

const char *access_name(ht_test *t, image_call call) {
  static const char *const SHAPES[] = {[FLAT_1D] = "1D",
                                       [FLAT_2D] = "2D",
                                       [VOLUME] = "3D",
                                       [LAYERED_1D] = "1DLayered",
                                       [LAYERED_2D] = "2DLayered",
                                       [CUBEMAP] = "Cubemap",
                                       [LAYERED_CUBEMAP] = "CubemapLayered"};
  static const char *const KINDS[] = {
      [FETCH_PLAIN] = "",        [FETCH_LOD] = "Lod",       [FETCH_GRAD] = "Grad",
      [FETCH_GATHER] = "gather", [FETCH_INDEXED] = "fetch", [SURFACE_READ] = "read",
      [SURFACE_WRITE] = "write"};
  return ht_format(t, "%s%s%s", call.kind >= SURFACE_READ ? "surf" : "tex", SHAPES[call.shape],
                   KINDS[call.kind]);
}

void queue_fetches(ht_test *t, const modelled_texture *texture, image_call call, ht_buffer *probes,
                   hipStream_t stream) {
#if HIP_VERSION < 50300000
  hipDeviceProp_t device;
  HT_SETUP(hipGetDeviceProperties(&device, ht_device(t, 0)));
  if (strstr(device.gcnArchName, "gfx90a")) ht_skip(t, "this SDK has no fetches for gfx90a");
#endif
  const char *fetch = access_name(t, call);
  ht_subject(t, "%s,%s", texture->tests_fetch ? fetch : texture->maker,
             texture->tests_fetch ? texture->maker : fetch);
  HT_OK(launch_fetches(call, texture->object, probes->ptr, probe_count(probes), stream));
}

static const char *describe(ht_test *t, const image *source, access_kind kind, const probe *asked) {
  if (kind == FETCH_INDEXED) return ht_format(t, "index %d", asked->x);
  const char *text = ht_format(t, "(%.9g", asked->at[0]);
  for (int i = 1; i < source->shape->dimensions + (faces_of(source->shape) > 1); i++)
    text = ht_format(t, "%s, %.9g", text, asked->at[i]);
  text = ht_format(t, "%s)", text);
  if (source->shape->flags & hipArrayLayered)
    text = ht_format(t, "%s, layer %d", text, asked->slice);
  if (kind == FETCH_LOD) return ht_format(t, "%s, level %.9g", text, asked->level);
  if (kind != FETCH_GRAD) return text;
  return ht_format(t, "%s, gradients (%g, %g, %g) and (%g, %g, %g)", text, asked->dx[0],
                   asked->dx[1], asked->dx[2], asked->dy[0], asked->dy[1], asked->dy[2]);
}

void judge_fetches(ht_test *t, const modelled_texture *texture, image_call call,
                   ht_buffer *probes) {
  const unsigned count = probe_count(probes), lanes = call.type.lanes ? call.type.lanes : 1;
  const probe *asked = memcpy(ht_alloc(t, count, sizeof *asked), probes->model, probes->width);
  const probe *answered = ht_read_payload(probes);
  const char *first = NULL;
  unsigned wrong = 0;
  for (unsigned i = 0; i < count; i++) {
    prediction due = {0};
    if (!predict(texture, &call, &asked[i], &due)) HT_CANNOT_RUN("probe %u has no answer", i);
    for (unsigned lane = 0; lane < lanes; lane++) {
      const double got = number_in(answered[i].value, lane, call.type.kind, call.type.bits);
      if (fabs(got - due.value[lane]) <= due.tolerance[lane]) continue;
      if (wrong++) continue;
      first = ht_format(t, "at %s, channel %u is %.10g, and %.10g is due, give or take %.3g",
                        describe(t, texture->source, call.kind, &asked[i]), lane, got,
                        due.value[lane], due.tolerance[lane]);
    }
  }
  HT_EXPECT(!wrong, "%u of %u fetched values are wrong: %s", wrong, count * lanes, first);
  HT_EXPECT_MODEL(probes);
}

void expect_call(ht_test *t, const modelled_texture *texture, image_call call) {
  ht_buffer *probes = probes_new(t, texture, call);
  queue_fetches(t, texture, call, probes, NULL);
  HT_OK(hipStreamSynchronize(NULL));
  judge_fetches(t, texture, call, probes);
}
