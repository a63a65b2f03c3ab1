// Making, asking and destroying texture objects.
#include "hiptest/reference/texture/texture.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/stream/stream.h"
#include "hiptest/reference/texture/mipmaps.h"

static hipError_t use_memory(texture_object *object, const void *base,
                             const hipChannelFormatDesc *format, size_t width, size_t height,
                             size_t pitch) {
  const size_t row = width * element_size(format);
  if (row == 0 || height == 0 || (uintptr_t)base % PITCH_ALIGNMENT) return hipErrorInvalidValue;
  if (pitch < row || pitch > MAX_PITCH) return hipErrorInvalidValue;
  memory_kind kind;
  TRY(classify_range(base, pitch * (height - 1) + row, &kind));
  if (kind == MEMORY_PAGEABLE) return hipErrorInvalidValue;
  object->format = *format;
  object->levels[object->level_count++] =
      (texture_level){base, pitch, {(int)width, (int)height, 1}};
  return hipSuccess;
}

static hipError_t use_linear(texture_object *object, const hipResourceDesc *resource) {
  const size_t size = resource->res.linear.sizeInBytes;
  const size_t element = element_size(&resource->res.linear.desc);
  if (element == 0 || size / element > MAX_LINEAR_TEXELS) return hipErrorInvalidValue;
  object->dimensions = 1;
  return use_memory(object, resource->res.linear.devPtr, &resource->res.linear.desc, size / element,
                    1, size);
}

static hipError_t use_pitched(texture_object *object, const hipResourceDesc *resource) {
  const size_t width = resource->res.pitch2D.width, height = resource->res.pitch2D.height;
  const size_t pitch = resource->res.pitch2D.pitchInBytes;
  if (width > MAX_IMAGE_SIDE || height > MAX_IMAGE_SIDE || pitch % PITCH_ALIGNMENT) {
    return hipErrorInvalidValue;
  }
  object->dimensions = 2;
  return use_memory(object, resource->res.pitch2D.devPtr, &resource->res.pitch2D.desc, width,
                    height, pitch);
}

// The views' formats are numbered in this order from 1, each with 1, 2 and 4 channels.
static hipChannelFormatDesc format_of_view(hipResourceViewFormat format) {
  static const hipArray_Format KINDS[] = {HIP_AD_FORMAT_UNSIGNED_INT8,  HIP_AD_FORMAT_SIGNED_INT8,
                                          HIP_AD_FORMAT_UNSIGNED_INT16, HIP_AD_FORMAT_SIGNED_INT16,
                                          HIP_AD_FORMAT_UNSIGNED_INT32, HIP_AD_FORMAT_SIGNED_INT32,
                                          HIP_AD_FORMAT_HALF,           HIP_AD_FORMAT_FLOAT};
  const unsigned index = format - 1;
  if (format > hipResViewFormatFloat4) return (hipChannelFormatDesc){0};
  return format_from_driver(KINDS[index / 3], 1U << index % 3);
}

static hipError_t use_arrays(texture_object *object, const image_array *const *arrays,
                             unsigned count) {
  const image_array *top = arrays[0];
  const hipExtent extent = top->extent;
  const size_t element = element_size(&top->format);
  const bool is_layered = top->memory->flags & hipArrayLayered;
  object->is_cubemap = top->memory->flags & hipArrayCubemap;
  object->dimensions = !extent.height                                      ? 1
                       : !extent.depth || is_layered || object->is_cubemap ? 2
                                                                           : 3;
  object->format = top->format;

  const unsigned faces = object->is_cubemap ? 6 : 1;
  const unsigned layers = is_layered ? extent.depth / faces : 1;
  struct hipResourceViewDesc seen = {.lastMipmapLevel = count - 1, .lastLayer = layers - 1};
  if (object->has_view) {
    seen = object->view;
    if (seen.format != hipResViewFormatNone) object->format = format_of_view(seen.format);
    if (element_size(&object->format) != element || seen.width != extent.width ||
        seen.height != extent.height || seen.depth != extent.depth ||
        seen.firstMipmapLevel > seen.lastMipmapLevel || seen.lastMipmapLevel >= count ||
        seen.firstLayer > seen.lastLayer || seen.lastLayer >= layers) {
      return hipErrorInvalidValue;
    }
  }
  for (unsigned i = seen.firstMipmapLevel; i <= seen.lastMipmapLevel; i++) {
    const hipExtent sides = arrays[i]->extent;
    const size_t pitch = sides.width * element, rows = at_least_one(sides.height);
    const size_t slices =
        is_layered ? (seen.lastLayer - seen.firstLayer + 1) * faces : at_least_one(sides.depth);
    object->levels[object->level_count++] =
        (texture_level){arrays[i]->memory->base + pitch * rows * faces * seen.firstLayer,
                        pitch,
                        {(int)sides.width, (int)rows, (int)slices}};
  }
  return hipSuccess;
}

static hipError_t use_resource(texture_object *object, const hipResourceDesc *resource) {
  const image_array *array;
  const mipmap_chain *chain = (const mipmap_chain *)resource->res.mipmap.mipmap;
  switch (resource->resType) {
    case hipResourceTypeArray:
      TRY(find_array(resource->res.array.array, &array));
      return use_arrays(object, &array, 1);
    case hipResourceTypeMipmappedArray:
      if (!handle_is(chain, HANDLE_MIPMAPS)) return hipErrorInvalidHandle;
      if (!object->sampling.normalizedCoords) return hipErrorInvalidValue;
      return use_arrays(object, (const image_array *const *)chain->levels, chain->level_count);
    case hipResourceTypeLinear:
      return object->has_view ? hipErrorInvalidValue : use_linear(object, resource);
    case hipResourceTypePitch2D:
      return object->has_view ? hipErrorInvalidValue : use_pitched(object, resource);
  }
  return hipErrorInvalidValue;
}

hipError_t texture_describe(texture_object *object, const hipResourceDesc *resource,
                            const hipTextureDesc *sampling,
                            const struct hipResourceViewDesc *view) {
  if (!runtime_settings.has_images) return hipErrorNotSupported;
  if (!resource || !sampling) return hipErrorInvalidValue;
  *object = (texture_object){.resource = *resource, .sampling = *sampling, .has_view = view};
  if (view) object->view = *view;
  TRY(use_resource(object, resource));

  const hipChannelFormatDesc *format = &object->format;
  const bool gives_floats = format->f == hipChannelFormatKindFloat ||
                            (sampling->readMode == hipReadModeNormalizedFloat && format->x < 32);
  const bool filters =
      sampling->filterMode == hipFilterModeLinear && resource->resType != hipResourceTypeLinear;
  return filters && !gives_floats ? hipErrorInvalidValue : hipSuccess;
}

static hipError_t create_texture(hipTextureObject_t *result, const hipResourceDesc *resource,
                                 const hipTextureDesc *sampling,
                                 const struct hipResourceViewDesc *view) {
  texture_object wanted;
  TRY(texture_describe(&wanted, resource, sampling, view));
  if (!result) return hipErrorInvalidValue;
  texture_object *object = new_zeroed(sizeof *object);
  *object = wanted;
  handle_open(&object->handle, HANDLE_TEXTURE);
  *result = (hipTextureObject_t)object;
  return hipSuccess;
}

hipError_t hipCreateTextureObject(hipTextureObject_t *pTexObject, const hipResourceDesc *pResDesc,
                                  const hipTextureDesc *pTexDesc,
                                  const struct hipResourceViewDesc *pResViewDesc) {
  return API_CALL(create_texture(pTexObject, pResDesc, pTexDesc, pResViewDesc));
}

static hipError_t destroy_texture(texture_object *object) {
  if (!object) return hipSuccess;
  if (!handle_is(object, HANDLE_TEXTURE)) return hipErrorInvalidValue;
  handle_close(&object->handle);
  streams_wait(ALL_DEVICES);
  free(object);
  return hipSuccess;
}

hipError_t hipDestroyTextureObject(hipTextureObject_t textureObject) {
  return API_CALL(destroy_texture((texture_object *)textureObject));
}

static hipError_t ask(hipTextureObject_t handle, hipResourceDesc *resource,
                      hipTextureDesc *sampling, struct hipResourceViewDesc *view) {
  const texture_object *object = (const texture_object *)handle;
  if (!handle_is(object, HANDLE_TEXTURE)) return hipErrorInvalidValue;
  if (resource) {
    *resource = object->resource;
  } else if (sampling) {
    *sampling = object->sampling;
  } else if (view && object->has_view) {
    *view = object->view;
  } else {
    return hipErrorInvalidValue;
  }
  return hipSuccess;
}

hipError_t hipGetTextureObjectResourceDesc(hipResourceDesc *pResDesc,
                                           hipTextureObject_t textureObject) {
  return API_CALL(ask(textureObject, pResDesc, NULL, NULL));
}

hipError_t hipGetTextureObjectTextureDesc(hipTextureDesc *pTexDesc,
                                          hipTextureObject_t textureObject) {
  return API_CALL(ask(textureObject, NULL, pTexDesc, NULL));
}

hipError_t hipGetTextureObjectResourceViewDesc(struct hipResourceViewDesc *pResViewDesc,
                                               hipTextureObject_t textureObject) {
  return API_CALL(ask(textureObject, NULL, NULL, pResViewDesc));
}

#if HAS_LINEAR_TEXTURE_WIDTH
static hipError_t get_linear_width(size_t *width, const hipChannelFormatDesc *format, int device) {
  if (!width || !format || element_size(format) == 0) return hipErrorInvalidValue;
  TRY(check_device(device));
  *width = runtime_settings.has_images ? MAX_LINEAR_TEXELS : 0;
  return hipSuccess;
}

hipError_t hipDeviceGetTexture1DLinearMaxWidth(size_t *max_width, const hipChannelFormatDesc *desc,
                                               int device) {
  return API_CALL(get_linear_width(max_width, desc, device));
}
#endif
