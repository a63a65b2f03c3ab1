// Mutations of fetches and of surface accesses. accesses_faults.c describes them. None takes a
// surface access outside its surface, which would be a trap.
#ifndef HIPTEST_FAULTS_TEXTURE_ACCESSES_H_
#define HIPTEST_FAULTS_TEXTURE_ACCESSES_H_

#include <type_traits>

#include "hiptest/faults/kit/mutant.h"

#if !__HIP_NO_IMAGE_SUPPORT

namespace {
namespace ht_mutant {

// Both forms of a fetch, with arguments that the statement may change.
#define MUTANT_FETCH(name, parameters, arguments, change)                                       \
  template <typename T>                                                                         \
  __device__ T mutant_##name(hipTextureObject_t object, MUTANT_LIST parameters) {               \
    change;                                                                                     \
    return name<T>(object, MUTANT_LIST arguments);                                              \
  }                                                                                             \
  template <typename T>                                                                         \
  __device__ void mutant_##name(T *result, hipTextureObject_t object, MUTANT_LIST parameters) { \
    *result = mutant_##name<T>(object, MUTANT_LIST arguments);                                  \
  }
#define MUTANT_LIST(...) __VA_ARGS__

template <typename T>
__device__ T fetch_indexed(hipTextureObject_t object, int x) {
  if (x < 0 && HT_MUTATION(indexed_fetch_clamps)) x = 0;
  T value = tex1Dfetch<T>(object, x);
  if constexpr (std::is_same_v<T, float1>) {
    if (x > 0 && HT_MUTATION(indexed_fetch_filters))
      value.x = (value.x + tex1Dfetch<T>(object, x - 1).x) / 2;
  }
  if constexpr (std::is_same_v<T, short2>) {
    if (HT_MUTATION(fetch_swaps_two_channels)) value = make_short2(value.y, value.x);
  }
  return value;
}

template <typename T>
__device__ T fetch_gathered(hipTextureObject_t object, float x, float y, int channel) {
  if (HT_MUTATION(gather_channel_is_off_by_one)) channel = (channel + 3) % 4;
  T value = tex2Dgather<T>(object, x, y, channel);
  if (HT_MUTATION(gather_goes_clockwise)) {
    const auto second = value.y;
    value.y = value.w;
    value.w = second;
  }
  return value;
}

MUTANT_FETCH(fetch_indexed, (int x), (x), )
MUTANT_FETCH(fetch_gathered, (float x, float y, int channel), (x, y, channel), )
MUTANT_FETCH(tex1D, (float x), (x), if (HT_MUTATION(filter_has_four_bits)) x = floorf(16 * x) / 16)
MUTANT_FETCH(tex1DLayered, (float x, int layer), (x, layer),
             if (layer && HT_MUTATION(layered_fetch_takes_first_layer)) layer = 0)
MUTANT_FETCH(texCubemap, (float x, float y, float z), (x, y, z),
             if (HT_MUTATION(cubemap_is_mirrored)) z = -z)
MUTANT_FETCH(tex2DLayeredLod, (float x, float y, int layer, float level), (x, y, layer, level),
             if (level > 0 && HT_MUTATION(layered_fetch_ignores_level)) level = 0)
MUTANT_FETCH(tex3DGrad, (float x, float y, float z, float4 dx, float4 dy), (x, y, z, dx, dy),
             if (HT_MUTATION(volume_ignores_first_gradient)) dx = dy)
MUTANT_FETCH(texCubemapGrad, (float x, float y, float z, float4 dx, float4 dy), (x, y, z, dx, dy),
             if (HT_MUTATION(cubemap_gradients_give_zero)) return make_float4(0, 0, 0, 0))

template <typename T>
__device__ T fetch_3d(hipTextureObject_t object, float x, float y, float z) {
  return tex3D<T>(object, x, y, z);
}

template <typename T>
__device__ void fetch_3d(T *result, hipTextureObject_t object, float x, float y, float z) {
  const bool swaps = HT_MUTATION(stored_fetch_swaps_axes);
  tex3D(result, object, swaps ? y : x, swaps ? x : y, z);
}

__device__ inline int read_layer(int layer) {
  return layer && HT_MUTATION(surface_read_takes_layer_for_level) ? 0 : layer;
}

__device__ inline int written_layer(int layer) {
  return layer && HT_MUTATION(surface_write_takes_layer_for_level) ? 0 : layer;
}

template <typename T>
__device__ void read_2d(T *value, hipSurfaceObject_t object, int x, int y) {
  constexpr int size = sizeof(T);
  if (size > 1 && HT_MUTATION(surface_scales_x_twice)) x = x / size / size * size;
  surf2Dread(value, object, x, y);
}

template <typename T, typename Mode>
__device__ void read_2d(T *value, hipSurfaceObject_t object, int x, int y, Mode mode) {
  if (mode == hipBoundaryModeClamp && HT_MUTATION(surface_ignores_boundary_mode))
    mode = hipBoundaryModeZero;
  surf2Dread(value, object, x, y, mode);
}

}  // namespace ht_mutant
}  // namespace

#define tex1Dfetch ht_mutant::mutant_fetch_indexed
#define tex2Dgather ht_mutant::mutant_fetch_gathered
#define tex1D ht_mutant::mutant_tex1D
#define tex3D ht_mutant::fetch_3d
#define tex1DLayered ht_mutant::mutant_tex1DLayered
#define texCubemap ht_mutant::mutant_texCubemap
#define tex2DLayeredLod ht_mutant::mutant_tex2DLayeredLod
#define tex3DGrad ht_mutant::mutant_tex3DGrad
#define texCubemapGrad ht_mutant::mutant_texCubemapGrad
#define surf2Dread ht_mutant::read_2d

// A macro does not expand its own name, so these call the real function.
#define surf1DLayeredread(value, object, x, layer) \
  surf1DLayeredread(value, object, x, ht_mutant::read_layer(layer))
#define surf2DLayeredread(value, object, x, y, layer) \
  surf2DLayeredread(value, object, x, y, ht_mutant::read_layer(layer))
#define surf1DLayeredwrite(value, object, x, layer) \
  surf1DLayeredwrite(value, object, x, ht_mutant::written_layer(layer))
#define surf2DLayeredwrite(value, object, x, y, layer) \
  surf2DLayeredwrite(value, object, x, y, ht_mutant::written_layer(layer))

#endif

#endif  // HIPTEST_FAULTS_TEXTURE_ACCESSES_H_
