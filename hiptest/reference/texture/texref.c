// Texture references. They remember their settings and what they are bound to, and no kernel can
// fetch through one.
#include <string.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/launch/image.h"
#include "hiptest/reference/texture/texture.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

// What HIP's struct has no member for. It hangs from `textureObject`, and is never freed.
typedef struct texref_state {
  bool is_bound;
  hipResourceDesc resource;
  size_t offset;
  float border_color[4];
  struct texref_state *older;
} texref_state;

static texref_state *newest;

static texref_state *state_of(const textureReference *texref) {
  if (!texref->textureObject) {
    texref_state *added = new_zeroed(sizeof *added);
    added->older = newest;
    newest = added;
    ((textureReference *)texref)->textureObject = (hipTextureObject_t)added;
  }
  return (texref_state *)texref->textureObject;
}

static hipError_t check(bool is_valid) {
  if (!is_valid) return hipErrorInvalidValue;
  return runtime_settings.has_images ? hipSuccess : hipErrorNotSupported;
}

// The body of a function that only stores or reports settings.
#define IF_VALID(is_valid, ...) \
  API_CALL(check(is_valid) == hipSuccess ? (__VA_ARGS__, hipSuccess) : check(is_valid))

static hipError_t find_in_module(textureReference **result, hipModule_t module, const char *name) {
  TRY(check(result && name));
  if (!handle_is(module, HANDLE_MODULE)) return hipErrorInvalidHandle;
  const hipReferenceExport *row = image_variable((const image *)module, name);
  if (!row || row->size != sizeof **result) return hipErrorNotFound;
  *result = (textureReference *)row->variable;
  if (!(*result)->textureObject) {
    (*result)->format = HIP_AD_FORMAT_FLOAT;
    (*result)->numChannels = 1;
    state_of(*result);
  }
  return hipSuccess;
}

hipError_t hipModuleGetTexRef(textureReference **texRef, hipModule_t hmod, const char *name) {
  return API_CALL(find_in_module(texRef, hmod, name));
}

hipError_t hipGetTextureReference(const textureReference **texref, const void *symbol) {
  return IF_VALID(texref && symbol, *texref = symbol);
}

static hipError_t bind_to(const textureReference *texref, hipResourceDesc resource, size_t offset) {
  const hipTextureDesc sampling = {.normalizedCoords = texref->normalized};
  texture_object trial;
  TRY(texture_describe(&trial, &resource, &sampling, NULL));
  texref_state *state = state_of(texref);
  state->is_bound = true;
  state->resource = resource;
  state->offset = offset;
  return hipSuccess;
}

// The binding starts at the aligned address before `start`.
static hipError_t bind_linear(size_t *offset, const textureReference *texref, const char *start,
                              hipChannelFormatDesc format, size_t size) {
  const size_t excess = (uintptr_t)start % PITCH_ALIGNMENT;
  TRY(check(start && (offset || !excess)));
  TRY(bind_to(texref,
              (hipResourceDesc){hipResourceTypeLinear,
                                {.linear = {(void *)(start - excess), format, size + excess}}},
              excess));
  if (offset) *offset = excess;
  return hipSuccess;
}

hipError_t hipBindTexture(size_t *offset, const textureReference *tex, const void *devPtr,
                          const hipChannelFormatDesc *desc, size_t size) {
  return API_CALL(tex && desc ? bind_linear(offset, tex, devPtr, *desc, size) : check(false));
}

hipError_t hipTexRefSetAddress(size_t *ByteOffset, textureReference *texRef, hipDeviceptr_t dptr,
                               size_t bytes) {
  if (!texRef) return API_CALL(check(false));
  const hipChannelFormatDesc format = format_from_driver(texRef->format, texRef->numChannels);
  return hipBindTexture(ByteOffset, texRef, dptr, &format, bytes);
}

hipError_t hipBindTexture2D(size_t *offset, const textureReference *tex, const void *devPtr,
                            const hipChannelFormatDesc *desc, size_t width, size_t height,
                            size_t pitch) {
  if (!tex || !desc) return API_CALL(check(false));
  const hipResourceDesc rows = {hipResourceTypePitch2D,
                                {.pitch2D = {(void *)devPtr, *desc, width, height, pitch}}};
  TRY(API_CALL(bind_to(tex, rows, 0)));
  if (offset) *offset = 0;
  return hipSuccess;
}

hipError_t hipTexRefSetAddress2D(textureReference *texRef, const HIP_ARRAY_DESCRIPTOR *desc,
                                 hipDeviceptr_t dptr, size_t Pitch) {
  if (!desc) return API_CALL(check(false));
  const hipChannelFormatDesc format = format_from_driver(desc->Format, desc->NumChannels);
  return hipBindTexture2D(NULL, texRef, dptr, &format, desc->Width, desc->Height, Pitch);
}

static hipError_t bind_array(bool is_valid, const textureReference *texref,
                             hipArray_const_t array) {
  TRY(check(is_valid && texref && array));
  return bind_to(texref, (hipResourceDesc){hipResourceTypeArray, {.array = {(hipArray_t)array}}},
                 0);
}

hipError_t hipBindTextureToArray(const textureReference *tex, hipArray_const_t array,
                                 const hipChannelFormatDesc *desc) {
  return API_CALL(bind_array(desc, tex, array));
}

hipError_t hipTexRefSetArray(textureReference *tex, hipArray_const_t array, unsigned flags) {
  return API_CALL(bind_array(flags == HIP_TRSA_OVERRIDE_FORMAT, tex, array));
}

static hipError_t bind_mipmaps(bool is_valid, const textureReference *texref,
                               hipMipmappedArray_const_t mipmaps) {
  TRY(check(is_valid && texref && mipmaps));
  const hipResourceDesc resource = {hipResourceTypeMipmappedArray,
                                    {.mipmap = {(hipMipmappedArray_t)mipmaps}}};
  return bind_to(texref, resource, 0);
}

hipError_t hipBindTextureToMipmappedArray(const textureReference *tex,
                                          hipMipmappedArray_const_t mipmappedArray,
                                          const hipChannelFormatDesc *desc) {
  return API_CALL(bind_mipmaps(desc, tex, mipmappedArray));
}

hipError_t hipTexRefSetMipmappedArray(textureReference *texRef,
                                      struct hipMipmappedArray *mipmappedArray, unsigned Flags) {
  return API_CALL(bind_mipmaps(Flags == HIP_TRSA_OVERRIDE_FORMAT, texRef, mipmappedArray));
}

hipError_t hipUnbindTexture(const textureReference *tex) {
  return IF_VALID(tex, state_of(tex)->is_bound = false);
}

static bool is_bound_to(const textureReference *texref, hipResourceType type) {
  return texref && state_of(texref)->is_bound && state_of(texref)->resource.resType == type;
}

static bool is_bound_to_memory(const textureReference *texref) {
  return is_bound_to(texref, hipResourceTypeLinear) || is_bound_to(texref, hipResourceTypePitch2D);
}

hipError_t hipGetTextureAlignmentOffset(size_t *offset, const textureReference *texref) {
  return IF_VALID(offset && is_bound_to_memory(texref), *offset = state_of(texref)->offset);
}

// Both kinds of memory have their address in the same place.
hipError_t hipTexRefGetAddress(hipDeviceptr_t *dev_ptr, const textureReference *texRef) {
  return IF_VALID(dev_ptr && is_bound_to_memory(texRef),
                  *dev_ptr = state_of(texRef)->resource.res.linear.devPtr);
}

hipError_t hipTexRefGetMipMappedArray(hipMipmappedArray_t *pArray, const textureReference *texRef) {
  return IF_VALID(pArray && is_bound_to(texRef, hipResourceTypeMipmappedArray),
                  *pArray = state_of(texRef)->resource.res.mipmap.mipmap);
}

#if HAS_LATER_TEXREF_GETTERS
hipError_t hipTexRefGetArray(hipArray_t *pArray, const textureReference *texRef) {
  return IF_VALID(pArray && is_bound_to(texRef, hipResourceTypeArray),
                  *pArray = state_of(texRef)->resource.res.array.array);
}

hipError_t hipTexRefGetBorderColor(float *pBorderColor, const textureReference *texRef) {
  return IF_VALID(pBorderColor && texRef,
                  memcpy(pBorderColor, state_of(texRef)->border_color, sizeof(float[4])));
}
#endif

hipError_t hipTexRefSetBorderColor(textureReference *texRef, float *pBorderColor) {
  return IF_VALID(pBorderColor && texRef,
                  memcpy(state_of(texRef)->border_color, pBorderColor, sizeof(float[4])));
}

hipError_t hipTexRefSetAddressMode(textureReference *texRef, int dim,
                                   enum hipTextureAddressMode am) {
  return IF_VALID(texRef && dim >= 0 && dim < 3, texRef->addressMode[dim] = am);
}

hipError_t hipTexRefGetAddressMode(enum hipTextureAddressMode *pam, const textureReference *texRef,
                                   int dim) {
  return IF_VALID(pam && texRef && dim >= 0 && dim < 3, *pam = texRef->addressMode[dim]);
}

hipError_t hipTexRefSetFilterMode(textureReference *texRef, enum hipTextureFilterMode fm) {
  return IF_VALID(texRef, texRef->filterMode = fm);
}

hipError_t hipTexRefGetFilterMode(enum hipTextureFilterMode *pfm, const textureReference *texRef) {
  return IF_VALID(pfm && texRef, *pfm = texRef->filterMode);
}

hipError_t hipTexRefSetFlags(textureReference *texRef, unsigned Flags) {
  return IF_VALID(texRef,
                  texRef->readMode = Flags & HIP_TRSF_READ_AS_INTEGER ? hipReadModeElementType
                                                                      : hipReadModeNormalizedFloat,
                  texRef->normalized = (Flags & HIP_TRSF_NORMALIZED_COORDINATES) != 0,
                  texRef->sRGB = (Flags & HIP_TRSF_SRGB) != 0);
}

hipError_t hipTexRefGetFlags(unsigned *pFlags, const textureReference *texRef) {
  return IF_VALID(pFlags && texRef,
                  *pFlags = texture_flags(texRef->readMode, texRef->normalized, texRef->sRGB));
}

hipError_t hipTexRefSetFormat(textureReference *texRef, hipArray_Format fmt,
                              int NumPackedComponents) {
  const hipChannelFormatDesc format = format_from_driver(fmt, NumPackedComponents);
  return IF_VALID(texRef && element_size(&format), texRef->format = fmt,
                  texRef->numChannels = NumPackedComponents);
}

hipError_t hipTexRefGetFormat(hipArray_Format *pFormat, int *pNumChannels,
                              const textureReference *texRef) {
  return IF_VALID(pFormat && pNumChannels && texRef, *pFormat = texRef->format,
                  *pNumChannels = texRef->numChannels);
}

hipError_t hipTexRefSetMaxAnisotropy(textureReference *texRef, unsigned maxAniso) {
  return IF_VALID(texRef, texRef->maxAnisotropy = maxAniso);
}

hipError_t hipTexRefGetMaxAnisotropy(int *pmaxAnsio, const textureReference *texRef) {
  return IF_VALID(pmaxAnsio && texRef, *pmaxAnsio = (int)texRef->maxAnisotropy);
}

hipError_t hipTexRefSetMipmapFilterMode(textureReference *texRef, enum hipTextureFilterMode fm) {
  return IF_VALID(texRef, texRef->mipmapFilterMode = fm);
}

hipError_t hipTexRefGetMipmapFilterMode(enum hipTextureFilterMode *pfm,
                                        const textureReference *texRef) {
  return IF_VALID(pfm && texRef, *pfm = texRef->mipmapFilterMode);
}

hipError_t hipTexRefSetMipmapLevelBias(textureReference *texRef, float bias) {
  return IF_VALID(texRef, texRef->mipmapLevelBias = bias);
}

hipError_t hipTexRefGetMipmapLevelBias(float *pbias, const textureReference *texRef) {
  return IF_VALID(pbias && texRef, *pbias = texRef->mipmapLevelBias);
}

hipError_t hipTexRefSetMipmapLevelClamp(textureReference *texRef, float minMipMapLevelClamp,
                                        float maxMipMapLevelClamp) {
  return IF_VALID(texRef, texRef->minMipmapLevelClamp = minMipMapLevelClamp,
                  texRef->maxMipmapLevelClamp = maxMipMapLevelClamp);
}

hipError_t hipTexRefGetMipmapLevelClamp(float *pminMipmapLevelClamp, float *pmaxMipmapLevelClamp,
                                        const textureReference *texRef) {
  return IF_VALID(pminMipmapLevelClamp && pmaxMipmapLevelClamp && texRef,
                  *pminMipmapLevelClamp = texRef->minMipmapLevelClamp,
                  *pmaxMipmapLevelClamp = texRef->maxMipmapLevelClamp);
}
