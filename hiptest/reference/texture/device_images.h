// The fetches from texture objects, and the reads and writes of surface objects.
#ifndef HIPTEST_REFERENCE_TEXTURE_DEVICE_IMAGES_H_
#define HIPTEST_REFERENCE_TEXTURE_DEVICE_IMAGES_H_

#include <hip/hip_runtime_api.h>
#include <hip/hip_vector_types.h>

#include <cstring>
#include <type_traits>

#include "hiptest/reference/texture/image_abi.h"

namespace hip_reference {

template <typename T>
constexpr size_t channel_size() {
  if constexpr (std::is_arithmetic_v<T>) {
    return sizeof(T);
  } else {
    return sizeof(T::x);
  }
}

// A narrow channel takes the low bytes of its word.
template <typename T>
T from_texel(const hipReferenceTexel &texel) {
  constexpr size_t size = channel_size<T>();
  T value{};
  for (size_t i = 0; i < sizeof(T) / size; i++) {
    std::memcpy(reinterpret_cast<char *>(&value) + i * size, &texel.word[i], size);
  }
  return value;
}

struct Coordinates {
  float along[3];
};

template <typename T>
T sample(hipTextureObject_t object, Coordinates at, int layer, float level) {
  return from_texel<T>(hipReferenceSample(object, at.along, layer, level));
}

template <typename T>
T sample(hipTextureObject_t object, Coordinates at, int layer, Coordinates dx, Coordinates dy) {
  return sample<T>(object, at, layer, hipReferenceLevel(object, at.along, dx.along, dy.along));
}

inline Coordinates coordinates(float x) {
  return {{x, 0, 0}};
}
inline Coordinates coordinates(float x, float y, float z = 0) {
  return {{x, y, z}};
}
inline Coordinates coordinates(float2 vector) {
  return {{vector.x, vector.y, 0}};
}
inline Coordinates coordinates(float4 vector) {
  return {{vector.x, vector.y, vector.z}};
}

}  // namespace hip_reference

#define HIP_REFERENCE_LIST(...) __VA_ARGS__

// Defines a fetch, and its form that stores the result.
#define HIP_REFERENCE_FETCH(name, parameters, ...)                                 \
  template <typename T>                                                            \
  T name(hipTextureObject_t object, HIP_REFERENCE_LIST parameters) {               \
    using namespace hip_reference;                                                 \
    return __VA_ARGS__;                                                            \
  }                                                                                \
  template <typename T>                                                            \
  void name(T *result, hipTextureObject_t object, HIP_REFERENCE_LIST parameters) { \
    using namespace hip_reference;                                                 \
    *result = __VA_ARGS__;                                                         \
  }

// Defines a shape's plain fetch, and those with a level and with gradients.
#define HIP_REFERENCE_SHAPE(name, place, at, layer, Gradient)                           \
  HIP_REFERENCE_FETCH(name, place, sample<T>(object, coordinates at, layer, 0))         \
  HIP_REFERENCE_FETCH(name##Lod, (HIP_REFERENCE_LIST place, float level),               \
                      sample<T>(object, coordinates at, layer, level))                  \
  HIP_REFERENCE_FETCH(name##Grad, (HIP_REFERENCE_LIST place, Gradient dx, Gradient dy), \
                      sample<T>(object, coordinates at, layer, coordinates(dx), coordinates(dy)))

HIP_REFERENCE_FETCH(tex1Dfetch, (int x), from_texel<T>(hipReferenceLoad(object, x)))
HIP_REFERENCE_FETCH(tex2Dgather, (float x, float y, int channel = 0),
                    from_texel<T>(hipReferenceGather(object, x, y, channel)))
HIP_REFERENCE_SHAPE(tex1D, (float x), (x), 0, float)
HIP_REFERENCE_SHAPE(tex2D, (float x, float y), (x, y), 0, float2)
HIP_REFERENCE_SHAPE(tex3D, (float x, float y, float z), (x, y, z), 0, float4)
HIP_REFERENCE_SHAPE(tex1DLayered, (float x, int layer), (x), layer, float)
HIP_REFERENCE_SHAPE(tex2DLayered, (float x, float y, int layer), (x, y), layer, float2)
HIP_REFERENCE_SHAPE(texCubemap, (float x, float y, float z), (x, y, z), 0, float4)
HIP_REFERENCE_SHAPE(texCubemapLayered, (float x, float y, float z, int layer), (x, y, z), layer,
                    float4)

// As on CUDA, an access outside the surface is fatal unless the call names another mode.
#define HIP_REFERENCE_SURFACE(name, place, ...)                                        \
  template <typename T>                                                                \
  void name##read(T *value, hipSurfaceObject_t object, HIP_REFERENCE_LIST place,       \
                  int mode = hipBoundaryModeTrap) {                                    \
    const void *at = hipReferenceSurfaceAddress(object, sizeof(T), __VA_ARGS__, mode); \
    *value = T{};                                                                      \
    if (at) std::memcpy(static_cast<void *>(value), at, sizeof(T));                    \
  }                                                                                    \
  template <typename T>                                                                \
  void name##write(T value, hipSurfaceObject_t object, HIP_REFERENCE_LIST place,       \
                   int mode = hipBoundaryModeTrap) {                                   \
    void *at = hipReferenceSurfaceAddress(object, sizeof(T), __VA_ARGS__, mode);       \
    if (at) std::memcpy(at, &value, sizeof(T));                                        \
  }

HIP_REFERENCE_SURFACE(surf1D, (int x), x, 0, 0)
HIP_REFERENCE_SURFACE(surf2D, (int x, int y), x, y, 0)
HIP_REFERENCE_SURFACE(surf3D, (int x, int y, int z), x, y, z)
HIP_REFERENCE_SURFACE(surf1DLayered, (int x, int layer), x, 0, layer)
HIP_REFERENCE_SURFACE(surf2DLayered, (int x, int y, int layer), x, y, layer)
HIP_REFERENCE_SURFACE(surfCubemap, (int x, int y, int face), x, y, face)

// CUDA counts the faces of all layers in one number, and AMD takes a face and a layer.
HIP_REFERENCE_SURFACE(surfCubemapLayered, (int x, int y, int face, int layer), x, y,
                      6 * layer + face)

#undef HIP_REFERENCE_SURFACE
#undef HIP_REFERENCE_SHAPE
#undef HIP_REFERENCE_FETCH
#undef HIP_REFERENCE_LIST

#endif  // HIPTEST_REFERENCE_TEXTURE_DEVICE_IMAGES_H_
