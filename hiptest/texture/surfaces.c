// Kernels read and write an array's texels through a surface object, and x counts bytes (HIP's
// "Surface object" reference).
#include <string.h>

#include "hiptest/texture/kit/fetches.h"

typedef struct {
  image *target;
  unsigned level;
  hipSurfaceObject_t object;
  image_call call;
} modelled_surface;

static void destroy_surface(void *object) {
  (void)hipDestroySurfaceObject((hipSurfaceObject_t)object);
}

// That of a mipmapped array is on its second level.
static modelled_surface surface_new(ht_test *t, image_spec spec) {
  spec.flags = hipArraySurfaceLoadStore;
  image *target = image_new(t, spec);
  modelled_surface made = {.target = target, .level = spec.has_mipmaps};
  made.call.shape = target->shape->geometry;
  made.call.type = (value_type){target->format->kind, target->format->bits, target->channels};
  const hipResourceDesc resource = {.resType = hipResourceTypeArray,
                                    .res.array.array = target->levels[made.level].array};
  ht_subject(t, "hipCreateSurfaceObject");
  HT_OK(hipCreateSurfaceObject(&made.object, &resource));
  HT_EXPECT(made.object, "hipCreateSurfaceObject succeeded, and gave no object");
  ht_defer(t, destroy_surface, (void *)made.object);
  return made;
}

// One probe for each `stride`th texel, with a new random value.
static ht_buffer *probes_over(ht_test *t, const modelled_surface *surface, size_t stride) {
  const size_t *sides = surface->target->levels[surface->level].sides;
  const size_t count = sides[0] * sides[1] * sides[2] / stride;
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(probe));
  for (size_t i = 0; i < count; i++) {
    probe *next = (probe *)buffer->model + i;
    const size_t texel = i * stride + ht_random(t) % stride, row = texel / sides[0];
    next->x = (int)(texel % sides[0] * surface->target->texel_size);
    next->y = (int)(row % sides[1]);
    next->slice = (int)(row / sides[1]);
    random_texel(t, surface->target, next->value);
  }
  return buffer;
}

static size_t clamped(int index, size_t side) {
  return index < 0 ? 0 : (size_t)index < side ? (size_t)index : side - 1;
}

// Outside the surface, the mode "zero" reads 0 and drops a write, and "clamp" takes the nearest
// texel (CUDA's guide, on surface functions).
static void expect_accesses(ht_test *t, modelled_surface *surface, access_kind kind,
                            ht_buffer *probes) {
  const image *target = surface->target;
  const size_t *sides = target->levels[surface->level].sides, size = target->texel_size;
  ht_write_model(probes);
  surface->call.kind = kind;
  ht_subject(t, "%s,hipCreateSurfaceObject", access_name(t, surface->call));
  HT_OK(launch_surface_accesses(surface->call, surface->object, probes->ptr, probe_count(probes),
                                NULL));
  HT_OK(hipStreamSynchronize(NULL));
  for (unsigned i = 0; i < probe_count(probes); i++) {
    probe *done = (probe *)probes->model + i;
    const size_t x = clamped(done->x / (int)size, sides[0]), y = clamped(done->y, sides[1]);
    const bool is_void = (x * size != (size_t)done->x || y != (size_t)done->y) &&
                         surface->call.boundary_mode == hipBoundaryModeZero;
    uint8_t *texel = texel_of(target, surface->level, x, y, done->slice);
    if (kind == SURFACE_WRITE && !is_void) memcpy(texel, done->value, size);
    if (kind == SURFACE_READ) memcpy(done->value, is_void ? (uint8_t[16]){0} : texel, size);
  }
  HT_EXPECT_MODEL(probes);
  for (unsigned level = 0; level < target->level_count; level++) expect_level(t, target, level);
}

static image_spec spec_of_shape(ht_test *t) {
  const bool is_level = ht_axis_is(t, "shape", "mipmap_level");
  return (image_spec){.shape = is_level ? "2d" : ht_axis(t, "shape"), .has_mipmaps = is_level};
}

// A surface read gives the texel at its position, layer and face, where x counts bytes.
// Source: HIP's "Surface object" reference.
HT_SCENARIO(surface_read) {
  modelled_surface surface = surface_new(t, spec_of_shape(t));
  expect_accesses(t, &surface, SURFACE_READ, probes_over(t, &surface, 1));
}

// Each surface write lands in its own texel, layer and face, for a copy, a read and a fetch alike.
// Source: HIP's "Surface object" reference.
HT_SCENARIO(surface_write) {
  modelled_surface surface = surface_new(t, spec_of_shape(t));
  const image *target = surface.target;
  const modelled_texture *texture =
      texture_new(t, target, sampling_of(t, target, "point", "clamp"), NULL);
  ht_subcase(t, "copied back");
  expect_accesses(t, &surface, SURFACE_WRITE, probes_over(t, &surface, 2));
  ht_subcase(t, "read back");
  expect_accesses(t, &surface, SURFACE_READ, probes_over(t, &surface, 1));
  ht_subcase(t, "fetched back");
  expect_fetches(t, texture, surface.level ? FETCH_LOD : FETCH_PLAIN);
}

// Surface reads and writes move every bit of each type, as a scalar and as a vector.
// Source: HIP's "Surface object" reference.
HT_SCENARIO(surface_format) {
  static const unsigned LANES[] = {0, 1, 2, 4};
  for (size_t i = 0; i < HT_COUNT(LANES); i++) {
    ht_variant(t, LANES[i] ? "a vector of %u" : "a scalar", LANES[i]);
    modelled_surface surface = surface_new(
        t, (image_spec){.format = ht_axis(t, "format"), .channels = LANES[i] ? LANES[i] : 1});
    surface.call.type.lanes = LANES[i];
    ht_subcase(t, "read");
    expect_accesses(t, &surface, SURFACE_READ, probes_over(t, &surface, 1));
    ht_subcase(t, "written");
    expect_accesses(t, &surface, SURFACE_WRITE, probes_over(t, &surface, 2));
  }
}

// No two of the probes have the same nearest texel.

// Outside a surface, the boundary mode "zero" reads 0 and drops a write, and "clamp" takes the
// nearest texel.
// Source: CUDA's programming guide, on surface functions.
HT_SCENARIO(surface_boundary) {
  modelled_surface surface = surface_new(t, (image_spec){0});
  surface.call.has_boundary_mode = true;
  surface.call.boundary_mode =
      ht_axis_either(t, "mode", "zero", "clamp") ? hipBoundaryModeZero : hipBoundaryModeClamp;
  const int size = (int)surface.target->texel_size;
  const int right = ((int)surface.target->levels[0].sides[0] - 1) * size;
  const int bottom = (int)surface.target->levels[0].sides[1] - 1;
  for (access_kind kind = SURFACE_READ; kind <= SURFACE_WRITE; kind++) {
    ht_subcase(t, kind == SURFACE_READ ? "read" : "written");
    ht_buffer *probes = probes_over(t, &surface, 1);
    for (unsigned i = 0; i < probe_count(probes); i++) {
      probe *moved = (probe *)probes->model + i;
      const int distance = 1 + (int)(i % 3);
      moved->x += ((moved->x == right) - (moved->x == 0)) * distance * size;
      moved->y += ((moved->y == bottom) - (moved->y == 0)) * distance;
    }
    expect_accesses(t, &surface, kind, probes);
  }
}
