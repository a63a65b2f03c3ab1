// Texture objects that differ from their descriptors.
#include <string.h>

#include "hiptest/faults/kit/arena.h"

// If the condition holds, the statement changes `resource`, `sampling` or `view`.
#define WRONG_TEXTURE(name, description, condition, ...)                                          \
  static hipError_t create_##name(hipTextureObject_t *object, const hipResourceDesc *given,       \
                                  const hipTextureDesc *asked, const hipResourceViewDesc *seen) { \
    if (!given || !asked) return hipCreateTextureObject(object, given, asked, seen);              \
    hipResourceDesc resource = *given;                                                            \
    hipTextureDesc sampling = *asked;                                                             \
    hipResourceViewDesc view = seen ? *seen : (hipResourceViewDesc){0};                           \
    const bool applies = (condition);                                                             \
    if (applies) __VA_ARGS__;                                                                     \
    return ht_fires_on_success(                                                                   \
        applies, hipCreateTextureObject(object, &resource, &sampling, seen ? &view : NULL));      \
  }                                                                                               \
  HT_FAULT(name, description) {                                                                   \
    ht_hooks.on_hipCreateTextureObject = create_##name;                                           \
  }

#define IS_LINEAR (resource.resType == hipResourceTypeLinear)

WRONG_TEXTURE(mirror_wraps, "A texture wraps along x where it should mirror.",
              sampling.normalizedCoords &&sampling.addressMode[0] == hipAddressModeMirror,
              sampling.addressMode[0] = hipAddressModeWrap)
WRONG_TEXTURE(axes_share_address_mode, "A texture has the address mode of x along every axis.",
              sampling.addressMode[1] != sampling.addressMode[0],
              sampling.addressMode[1] = sampling.addressMode[2] = sampling.addressMode[0])
WRONG_TEXTURE(border_is_black, "A texture's border is 0, whatever its colour.",
              sampling.borderColor[0] != 0,
              memset(sampling.borderColor, 0, sizeof sampling.borderColor))
WRONG_TEXTURE(texture_does_not_filter, "A texture takes the nearest texel where it should blend.",
              sampling.filterMode == hipFilterModeLinear && !IS_LINEAR,
              sampling.filterMode = hipFilterModePoint)
WRONG_TEXTURE(texture_ignores_normalized, "A pitched texture always counts coordinates in texels.",
              sampling.normalizedCoords &&resource.resType == hipResourceTypePitch2D,
              sampling.normalizedCoords = 0)
WRONG_TEXTURE(texture_ignores_srgb, "A texture leaves sRGB colours as they are.", sampling.sRGB,
              sampling.sRGB = 0)
WRONG_TEXTURE(levels_do_not_blend, "A texture takes the nearest level where it should blend two.",
              sampling.mipmapFilterMode == hipFilterModeLinear,
              sampling.mipmapFilterMode = hipFilterModePoint)
WRONG_TEXTURE(texture_ignores_level_limits, "A texture has no bias, and no lowest level.",
              sampling.mipmapLevelBias != 0 || sampling.minMipmapLevelClamp != 0,
              sampling.mipmapLevelBias = sampling.minMipmapLevelClamp = 0)
WRONG_TEXTURE(promotion_ignores_sign, "Signed texels of linear memory are promoted as unsigned.",
              IS_LINEAR &&sampling.readMode == hipReadModeNormalizedFloat &&
                  resource.res.linear.desc.f == hipChannelFormatKindSigned,
              resource.res.linear.desc.f = hipChannelFormatKindUnsigned)
WRONG_TEXTURE(pitched_texture_has_wrong_pitch,
              "A pitched texture's rows are taken to be 512 bytes apart if they fit in that.",
              resource.resType == hipResourceTypePitch2D &&
                  resource.res.pitch2D.pitchInBytes > 512 && resource.res.pitch2D.width <= 32,
              resource.res.pitch2D.pitchInBytes = 512)
WRONG_TEXTURE(linear_texture_is_too_long, "A linear texture goes on for 64 bytes after its end.",
              IS_LINEAR &&ht_extent_holds(resource.res.linear.devPtr, resource.res.linear.devPtr,
                                          resource.res.linear.sizeInBytes + 64),
              resource.res.linear.sizeInBytes += 64)
WRONG_TEXTURE(texture_rounds_address_down, "Misaligned linear memory is silently aligned.",
              IS_LINEAR && (uintptr_t)resource.res.linear.devPtr % 256,
              resource.res.linear.devPtr = (char *)resource.res.linear.devPtr -
                                           (uintptr_t)resource.res.linear.devPtr % 256)
WRONG_TEXTURE(view_of_bytes_is_ignored, "A view of four bytes gives two integers of 16 bits.",
              view.format == hipResViewFormatUnsignedChar4,
              view.format = hipResViewFormatUnsignedShort2)
WRONG_TEXTURE(view_starts_at_zero, "A view starts at the first layer and the first level.",
              view.firstLayer || view.firstMipmapLevel, view.firstLayer = view.firstMipmapLevel = 0)

static hipError_t create_in_texels(hipTextureObject_t *object, const HIP_RESOURCE_DESC *resource,
                                   const HIP_TEXTURE_DESC *asked,
                                   const HIP_RESOURCE_VIEW_DESC *view) {
  if (!resource || !asked || resource->resType != HIP_RESOURCE_TYPE_ARRAY)
    return hipTexObjectCreate(object, resource, asked, view);
  HIP_TEXTURE_DESC sampling = *asked;
  sampling.flags &= ~HIP_TRSF_NORMALIZED_COORDINATES;
  return ht_fires_on_success(sampling.flags != asked->flags,
                             hipTexObjectCreate(object, resource, &sampling, view));
}

HT_FAULT(driver_texture_ignores_normalized,
         "hipTexObjectCreate drops the flag for normalized coordinates of an array.") {
  ht_hooks.on_hipTexObjectCreate = create_in_texels;
}

// Whether the memory could be copied to the arena, which the resource then names.
static bool move_to_arena(hipResourceDesc *resource) {
  const size_t size = resource->res.linear.sizeInBytes;
  if (!ht_arena() || size > HT_ARENA_BYTES ||
      hipMemcpy(ht_arena(), resource->res.linear.devPtr, size, hipMemcpyDeviceToDevice)) {
    return false;
  }
  resource->res.linear.devPtr = ht_arena();
  return hipStreamSynchronize(NULL) == hipSuccess;
}

static hipError_t create_on_copy(hipTextureObject_t *object, const hipResourceDesc *given,
                                 const hipTextureDesc *sampling, const hipResourceViewDesc *view) {
  if (!given) return hipCreateTextureObject(object, given, sampling, view);
  hipResourceDesc resource = *given;
  const bool was_moved = IS_LINEAR && move_to_arena(&resource);
  return ht_fires_on_success(was_moved, hipCreateTextureObject(object, &resource, sampling, view));
}

HT_FAULT(texture_copies_its_memory, "A linear texture holds a copy of its memory as it once was.") {
  ht_will_use_arena();
  ht_hooks.on_hipCreateTextureObject = create_on_copy;
}
