// The driver-style calls for texture objects, which translate their descriptors.
#include <string.h>

#include "hiptest/reference/texture/texture.h"

unsigned texture_flags(enum hipTextureReadMode read_mode, int is_normalized, int is_srgb) {
  return (read_mode == hipReadModeElementType ? HIP_TRSF_READ_AS_INTEGER : 0) |
         (is_normalized ? HIP_TRSF_NORMALIZED_COORDINATES : 0) | (is_srgb ? HIP_TRSF_SRGB : 0);
}

// The members that both styles have, under the same names and with the same values.
#define COPY_SAMPLING(to, from)                                                   \
  do {                                                                            \
    for (int i = 0; i < 3; i++) (to).addressMode[i] = (int)(from).addressMode[i]; \
    (to).filterMode = (int)(from).filterMode;                                     \
    (to).maxAnisotropy = (from).maxAnisotropy;                                    \
    (to).mipmapFilterMode = (int)(from).mipmapFilterMode;                         \
    (to).mipmapLevelBias = (from).mipmapLevelBias;                                \
    (to).minMipmapLevelClamp = (from).minMipmapLevelClamp;                        \
    (to).maxMipmapLevelClamp = (from).maxMipmapLevelClamp;                        \
    memcpy((to).borderColor, (from).borderColor, sizeof(to).borderColor);         \
  } while (0)

#define VIEW_MEMBERS(from)                                                      \
  .format = (int)(from).format, .width = (from).width, .height = (from).height, \
  .depth = (from).depth, .firstMipmapLevel = (from).firstMipmapLevel,           \
  .lastMipmapLevel = (from).lastMipmapLevel, .firstLayer = (from).firstLayer,   \
  .lastLayer = (from).lastLayer

static hipResourceDesc resource_from_driver(const HIP_RESOURCE_DESC *from) {
  hipResourceDesc to = {.resType = (int)from->resType};
  if (to.resType == hipResourceTypeArray) {
    to.res.array.array = from->res.array.hArray;
  } else if (to.resType == hipResourceTypeMipmappedArray) {
    to.res.mipmap.mipmap = from->res.mipmap.hMipmappedArray;
  } else if (to.resType == hipResourceTypeLinear) {
    to.res.linear.devPtr = from->res.linear.devPtr;
    to.res.linear.desc = format_from_driver(from->res.linear.format, from->res.linear.numChannels);
    to.res.linear.sizeInBytes = from->res.linear.sizeInBytes;
  } else {
    to.res.pitch2D.devPtr = from->res.pitch2D.devPtr;
    to.res.pitch2D.desc =
        format_from_driver(from->res.pitch2D.format, from->res.pitch2D.numChannels);
    to.res.pitch2D.width = from->res.pitch2D.width;
    to.res.pitch2D.height = from->res.pitch2D.height;
    to.res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
  }
  return to;
}

static HIP_RESOURCE_DESC resource_to_driver(const hipResourceDesc *from) {
  HIP_RESOURCE_DESC to = {.resType = (int)from->resType};
  if (from->resType == hipResourceTypeArray) {
    to.res.array.hArray = from->res.array.array;
  } else if (from->resType == hipResourceTypeMipmappedArray) {
    to.res.mipmap.hMipmappedArray = from->res.mipmap.mipmap;
  } else if (from->resType == hipResourceTypeLinear) {
    to.res.linear.devPtr = from->res.linear.devPtr;
    to.res.linear.format = format_to_driver(&from->res.linear.desc);
    to.res.linear.numChannels = channel_count(&from->res.linear.desc);
    to.res.linear.sizeInBytes = from->res.linear.sizeInBytes;
  } else {
    to.res.pitch2D.devPtr = from->res.pitch2D.devPtr;
    to.res.pitch2D.format = format_to_driver(&from->res.pitch2D.desc);
    to.res.pitch2D.numChannels = channel_count(&from->res.pitch2D.desc);
    to.res.pitch2D.width = from->res.pitch2D.width;
    to.res.pitch2D.height = from->res.pitch2D.height;
    to.res.pitch2D.pitchInBytes = from->res.pitch2D.pitchInBytes;
  }
  return to;
}

hipError_t hipTexObjectCreate(hipTextureObject_t *pTexObject, const HIP_RESOURCE_DESC *pResDesc,
                              const HIP_TEXTURE_DESC *pTexDesc,
                              const HIP_RESOURCE_VIEW_DESC *pResViewDesc) {
  if (!pResDesc || !pTexDesc || pResDesc->flags) return API_CALL(hipErrorInvalidValue);
  const hipResourceDesc resource = resource_from_driver(pResDesc);
  const unsigned flags = pTexDesc->flags;
  hipTextureDesc sampling = {.readMode = flags & HIP_TRSF_READ_AS_INTEGER
                                             ? hipReadModeElementType
                                             : hipReadModeNormalizedFloat,
                             .sRGB = (flags & HIP_TRSF_SRGB) != 0,
                             .normalizedCoords = (flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0};
  COPY_SAMPLING(sampling, *pTexDesc);
  if (!pResViewDesc) return hipCreateTextureObject(pTexObject, &resource, &sampling, NULL);
  const struct hipResourceViewDesc view = {VIEW_MEMBERS(*pResViewDesc)};
  return hipCreateTextureObject(pTexObject, &resource, &sampling, &view);
}

hipError_t hipTexObjectDestroy(hipTextureObject_t texObject) {
  return hipDestroyTextureObject(texObject);
}

hipError_t hipTexObjectGetResourceDesc(HIP_RESOURCE_DESC *pResDesc, hipTextureObject_t texObject) {
  if (!pResDesc) return API_CALL(hipErrorInvalidValue);
  hipResourceDesc resource;
  TRY(hipGetTextureObjectResourceDesc(&resource, texObject));
  *pResDesc = resource_to_driver(&resource);
  return hipSuccess;
}

hipError_t hipTexObjectGetTextureDesc(HIP_TEXTURE_DESC *pTexDesc, hipTextureObject_t texObject) {
  if (!pTexDesc) return API_CALL(hipErrorInvalidValue);
  hipTextureDesc sampling;
  TRY(hipGetTextureObjectTextureDesc(&sampling, texObject));
  *pTexDesc = (HIP_TEXTURE_DESC){
      .flags = texture_flags(sampling.readMode, sampling.normalizedCoords, sampling.sRGB)};
  COPY_SAMPLING(*pTexDesc, sampling);
  return hipSuccess;
}

hipError_t hipTexObjectGetResourceViewDesc(HIP_RESOURCE_VIEW_DESC *pResViewDesc,
                                           hipTextureObject_t texObject) {
  if (!pResViewDesc) return API_CALL(hipErrorInvalidValue);
  struct hipResourceViewDesc view;
  TRY(hipGetTextureObjectResourceViewDesc(&view, texObject));
  *pResViewDesc = (HIP_RESOURCE_VIEW_DESC){VIEW_MEMBERS(view)};
  return hipSuccess;
}
