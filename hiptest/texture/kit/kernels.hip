#include "hiptest/common/kernel.h"

#include "hiptest/texture/kit/kernels.h"

namespace {

constexpr unsigned THREADS = 64;

// ROCm 5.2's compiler crashes on some fetches for gfx90a, so fetches.c skips there.
#if defined(__gfx90a__) && HIP_VERSION < 50300000
constexpr bool CAN_FETCH = false;
#else
constexpr bool CAN_FETCH = true;
#endif

// A device without images must not even name a fetch. The targets that would launch these skip.
#if !__HIP_NO_IMAGE_SUPPORT

template <typename T>
struct Is {
  using Type = T;
};

template <typename Scalar, typename One, typename Two, typename Four, typename Action>
__device__ void with_lanes(unsigned lanes, Action action) {
  if (lanes == 0) action(Is<Scalar>{});
  if (lanes == 1) action(Is<One>{});
  if (lanes == 2) action(Is<Two>{});
  if (lanes == 4) action(Is<Four>{});
}

template <typename Action>
__device__ void with_type(value_type type, Action action) {
#define TYPE(its_kind, scalar, vector)                                                \
  if (type.kind == hipChannelFormatKind##its_kind && type.bits == 8 * sizeof(scalar)) \
  with_lanes<scalar, vector##1, vector##2, vector##4>(type.lanes, action)
  TYPE(Signed, char, char);
  TYPE(Signed, short, short);
  TYPE(Signed, int, int);
  TYPE(Unsigned, unsigned char, uchar);
  TYPE(Unsigned, unsigned short, ushort);
  TYPE(Unsigned, unsigned, uint);
  TYPE(Float, float, float);
#undef TYPE
}

template <typename T>
__device__ void put(probe &p, T value) {
  memcpy(p.value, &value, sizeof value);
}

template <typename T>
__device__ T take(const probe &p) {
  T value;
  memcpy(static_cast<void *>(&value), p.value, sizeof value);
  return value;
}

// AMD's forms of tex2DLayered and tex2Dgather that take a pointer do not compile.
#define RETURNED(name, ...) value = name<float4>(object, __VA_ARGS__)
#define STORED(name, ...) name(&value, object, __VA_ARGS__)
#if defined(__HIP_PLATFORM_AMD__) && !defined(__HIP_REFERENCE__)
#define IS_AMD 1
#define STORED_UNLESS_AMD(name, ...) (void)0
#else
#define IS_AMD 0
#define STORED_UNLESS_AMD STORED
#endif

#define FETCHES(its_shape, name, PLAIN, FORM, gradients, ...)                                   \
  if (call.shape == its_shape && call.kind == FETCH_PLAIN) PLAIN(name, __VA_ARGS__);            \
  if (call.shape == its_shape && call.kind == FETCH_LOD) FORM(name##Lod, __VA_ARGS__, p.level); \
  if (call.shape == its_shape && call.kind == FETCH_GRAD)                                       \
  FORM(name##Grad, __VA_ARGS__, gradients(p.dx), gradients(p.dy))

#define EVERY_FETCH(FORM, RARE_FORM)                                         \
  if (call.kind == FETCH_INDEXED) FORM(tex1Dfetch, p.x);                     \
  if (call.kind == FETCH_GATHER) RARE_FORM(tex2Dgather, x, y, call.channel); \
  FETCHES(FLAT_1D, tex1D, FORM, FORM, one, x);                               \
  FETCHES(FLAT_2D, tex2D, FORM, FORM, two, x, y);                            \
  FETCHES(VOLUME, tex3D, FORM, FORM, three, x, y, z);                        \
  FETCHES(LAYERED_1D, tex1DLayered, FORM, FORM, one, x, p.slice);            \
  FETCHES(LAYERED_2D, tex2DLayered, RARE_FORM, FORM, two, x, y, p.slice);    \
  FETCHES(CUBEMAP, texCubemap, FORM, FORM, three, x, y, z);                  \
  FETCHES(LAYERED_CUBEMAP, texCubemapLayered, FORM, FORM, three, x, y, z, p.slice)

__device__ float one(const float *v) {
  return v[0];
}
__device__ float2 two(const float *v) {
  return make_float2(v[0], v[1]);
}
__device__ float4 three(const float *v) {
  return make_float4(v[0], v[1], v[2], 0);
}

__device__ bool is_float4(value_type type) {
  return type.kind == hipChannelFormatKindFloat && type.lanes == 4;
}

__device__ void fetch(const image_call &call, hipTextureObject_t object, probe &p) {
  const float x = p.at[0], y = p.at[1], z = p.at[2];
  if (is_float4(call.type)) {
    float4 value = take<float4>(p);
    if (call.stores_result) {
      EVERY_FETCH(STORED, STORED_UNLESS_AMD);
    } else {
      EVERY_FETCH(RETURNED, RETURNED);
    }
    return put(p, value);
  }
  with_type(call.type, [&](auto is) {
    using T = typename decltype(is)::Type;
    if (call.kind == FETCH_INDEXED) put(p, tex1Dfetch<T>(object, p.x));
    if (call.kind == FETCH_PLAIN) put(p, tex2D<T>(object, x, y));
  });
  if (call.kind != FETCH_GATHER) return;
  if (call.type.bits == 8) put(p, tex2Dgather<uchar4>(object, x, y, call.channel));
  if (call.type.bits == 16) put(p, tex2Dgather<short4>(object, x, y, call.channel));
  if (call.type.bits == 32) put(p, tex2Dgather<uint4>(object, x, y, call.channel));
}

#define ACCESS(name, ...)                      \
  do {                                         \
    if (call.kind == SURFACE_WRITE) {          \
      name##write(value, object, __VA_ARGS__); \
    } else {                                   \
      name##read(&value, object, __VA_ARGS__); \
    }                                          \
  } while (0)

__device__ void touch(const image_call &call, hipSurfaceObject_t object, probe &p) {
  if (!is_float4(call.type)) {
    return with_type(call.type, [&](auto is) {
      auto value = take<typename decltype(is)::Type>(p);
      ACCESS(surf2D, p.x, p.y);
      put(p, value);
    });
  }
  float4 value = take<float4>(p);
  if (call.has_boundary_mode) {
#if !IS_AMD
    ACCESS(surf2D, p.x, p.y, call.boundary_mode);
#endif
    return put(p, value);
  }
  if (call.shape == FLAT_1D) ACCESS(surf1D, p.x);
  if (call.shape == FLAT_2D) ACCESS(surf2D, p.x, p.y);
  if (call.shape == VOLUME) ACCESS(surf3D, p.x, p.y, p.slice);
  if (call.shape == LAYERED_1D) ACCESS(surf1DLayered, p.x, p.slice);
  if (call.shape == LAYERED_2D) ACCESS(surf2DLayered, p.x, p.y, p.slice);
  if (call.shape == CUBEMAP) ACCESS(surfCubemap, p.x, p.y, p.slice);
  if (call.shape == LAYERED_CUBEMAP) {
#if defined(__HIP_PLATFORM_NVIDIA__)
    ACCESS(surfCubemapLayered, p.x, p.y, p.slice);
#elif IS_AMD  // Its write does not compile.
    if (call.kind == SURFACE_READ)
      surfCubemapLayeredread(&value, object, p.x, p.y, p.slice % 6, p.slice / 6);
#else
    ACCESS(surfCubemapLayered, p.x, p.y, p.slice % 6, p.slice / 6);
#endif
  }
  put(p, value);
}

#else
__device__ void fetch(const image_call &, hipTextureObject_t, probe &) {}
__device__ void touch(const image_call &, hipSurfaceObject_t, probe &) {}
#endif

__global__ void fetch_all(image_call call, hipTextureObject_t object, probe *probes,
                          unsigned count) {
  for (unsigned i = threadIdx.x; i < count && CAN_FETCH; i += THREADS)
    fetch(call, object, probes[i]);
}

__global__ void touch_all(image_call call, hipSurfaceObject_t object, probe *probes,
                          unsigned count) {
  for (unsigned i = threadIdx.x; i < count; i += THREADS) touch(call, object, probes[i]);
}

}  // namespace

hipError_t launch_fetches(image_call call, hipTextureObject_t object, probe *probes, unsigned count,
                          hipStream_t stream) {
  return ht_launch<fetch_all>(1, THREADS, stream, call, object, probes, count);
}

hipError_t launch_surface_accesses(image_call call, hipSurfaceObject_t object, probe *probes,
                                   unsigned count, hipStream_t stream) {
  return ht_launch<touch_all>(1, THREADS, stream, call, object, probes, count);
}

#ifdef __HIP_PLATFORM_NVIDIA__
void *static_texref(void) {
  return nullptr;
}
#else
// The other constructor would call the runtime as the library loads.
texture<float4, 2> program_texref(0, hipFilterModePoint, hipAddressModeClamp,
                                  {32, 32, 32, 32, hipChannelFormatKindFloat});

void *static_texref(void) {
  return &program_texref;
}
#endif
