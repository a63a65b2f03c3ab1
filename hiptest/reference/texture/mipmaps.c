#include "hiptest/reference/texture/mipmaps.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"

static void discard_chain(mipmap_chain *chain) {
  for (unsigned i = 0; i < chain->level_count; i++) discard_array(chain->levels[i]);
  free(chain);
}

// Returns false if the level is the smallest. Layers and faces do not shrink.
static bool halve(hipExtent *extent, unsigned flags) {
  const bool is_volume = !(flags & (hipArrayLayered | hipArrayCubemap));
  size_t *sides[] = {&extent->width, &extent->height, &extent->depth};
  bool has_shrunk = false;
  for (int i = 0; i < 2 + is_volume; i++) {
    if (*sides[i] < 2) continue;
    *sides[i] /= 2;
    has_shrunk = true;
  }
  return has_shrunk;
}

// As on CUDA, the number of levels is clamped to those that the extent has.
static hipError_t create_chain(hipMipmappedArray_t *result, const hipChannelFormatDesc *format,
                               hipExtent extent, unsigned wanted_levels, unsigned flags) {
  if (!result) return hipErrorInvalidValue;
  mipmap_chain *chain = new_zeroed(sizeof *chain);
  do {
    hipArray_t level;
    const hipError_t status = create_array(&level, format, extent, flags);
    if (status != hipSuccess) {
      discard_chain(chain);
      return status;
    }
    chain->levels[chain->level_count] = (image_array *)level;
    chain->levels[chain->level_count++]->is_level = true;
  } while (chain->level_count < wanted_levels && halve(&extent, flags));
  handle_open(&chain->handle, HANDLE_MIPMAPS);
  *result = (hipMipmappedArray_t)chain;
  return hipSuccess;
}

hipError_t hipMallocMipmappedArray(hipMipmappedArray_t *mipmappedArray,
                                   const hipChannelFormatDesc *desc, hipExtent extent,
                                   unsigned numLevels, unsigned flags) {
  return API_CALL(create_chain(mipmappedArray, desc, extent, numLevels, flags));
}

hipError_t hipMipmappedArrayCreate(hipMipmappedArray_t *pHandle, HIP_ARRAY3D_DESCRIPTOR *Desc,
                                   unsigned numMipmapLevels) {
  if (!Desc) return API_CALL(hipErrorInvalidValue);
  const hipChannelFormatDesc format = format_from_driver(Desc->Format, Desc->NumChannels);
  const hipExtent extent = {Desc->Width, Desc->Height, Desc->Depth};
  return API_CALL(create_chain(pHandle, &format, extent, numMipmapLevels, Desc->Flags));
}

static hipError_t destroy_chain(mipmap_chain *chain) {
  if (!handle_is(chain, HANDLE_MIPMAPS)) return hipErrorInvalidValue;
  TRY(capture_check_unsafe_call());
  handle_close(&chain->handle);
  discard_chain(chain);
  return hipSuccess;
}

hipError_t hipFreeMipmappedArray(hipMipmappedArray_t mipmappedArray) {
  return API_CALL(destroy_chain((mipmap_chain *)mipmappedArray));
}

hipError_t hipMipmappedArrayDestroy(hipMipmappedArray_t hMipmappedArray) {
  return hipFreeMipmappedArray(hMipmappedArray);
}

static hipError_t get_level(hipArray_t *result, const mipmap_chain *chain, unsigned level) {
  if (!handle_is(chain, HANDLE_MIPMAPS)) return hipErrorInvalidHandle;
  if (!result || level >= chain->level_count) return hipErrorInvalidValue;
  *result = (hipArray_t)chain->levels[level];
  return hipSuccess;
}

hipError_t hipGetMipmappedArrayLevel(hipArray_t *levelArray,
                                     hipMipmappedArray_const_t mipmappedArray, unsigned level) {
  return API_CALL(get_level(levelArray, (const mipmap_chain *)mipmappedArray, level));
}

hipError_t hipMipmappedArrayGetLevel(hipArray_t *pLevelArray, hipMipmappedArray_t hMipMappedArray,
                                     unsigned level) {
  return hipGetMipmappedArrayLevel(pLevelArray, hMipMappedArray, level);
}
