// Arrays: the memory behind images.
#include "hiptest/reference/memory/array.h"

#include <stdlib.h>

#include "hiptest/reference/core/support.h"
#include "hiptest/reference/graph/capture.h"
#include "hiptest/reference/memory/allocation.h"
#include "hiptest/reference/stream/stream.h"

size_t element_size(const hipChannelFormatDesc *format) {
  int bits = format->x;
  bool is_integer =
      format->f == hipChannelFormatKindSigned || format->f == hipChannelFormatKindUnsigned;
  if (!is_integer && format->f != hipChannelFormatKindFloat) return 0;
  if (bits != 16 && bits != 32 && !(bits == 8 && is_integer)) return 0;
  size_t channel_size = (size_t)bits / 8;
  if (format->y == bits && format->z == bits && format->w == bits) return 4 * channel_size;
  if (format->z != 0 || format->w != 0) return 0;
  if (format->y == bits) return 2 * channel_size;
  return format->y == 0 ? channel_size : 0;
}

static bool shape_suits(hipExtent extent, unsigned flags) {
  const unsigned known =
      hipArraySurfaceLoadStore | hipArrayTextureGather | hipArrayLayered | hipArrayCubemap;
  if ((flags & ~known) || extent.width == 0 || extent.width > MAX_IMAGE_SIDE ||
      extent.height > MAX_IMAGE_SIDE || extent.depth > MAX_IMAGE_SIDE) {
    return false;
  }
  if (flags & hipArrayTextureGather) return extent.height > 0 && extent.depth == 0;
  if (flags & hipArrayCubemap) {
    bool has_faces =
        flags & hipArrayLayered ? extent.depth && extent.depth % 6 == 0 : extent.depth == 6;
    return has_faces && extent.width == extent.height;
  }
  return flags & hipArrayLayered ? extent.depth > 0 : extent.height > 0 || extent.depth == 0;
}

hipError_t create_array(hipArray_t *result, const hipChannelFormatDesc *format, hipExtent extent,
                        unsigned flags) {
  if (!runtime_settings.has_images) return hipErrorNotSupported;
  if (!result || !format || element_size(format) == 0 || !shape_suits(extent, flags)) {
    return hipErrorInvalidValue;
  }
  TRY(capture_check_unsafe_call());
  size_t rows = at_least_one(extent.height) * at_least_one(extent.depth);
  allocation wanted = {.size = element_size(format) * extent.width * rows,
                       .kind = MEMORY_ARRAY,
                       .device = current_device(),
                       .flags = flags};
  allocation *memory;
  TRY(allocation_create(wanted, &memory));
  image_array *array = new_zeroed(sizeof *array);
  *array = (image_array){.memory = memory, .format = *format, .extent = extent};
  handle_open(&array->handle, HANDLE_ARRAY);
  *result = (hipArray_t)array;
  return hipSuccess;
}

hipError_t hipMallocArray(hipArray_t *array, const hipChannelFormatDesc *desc, size_t width,
                          size_t height, unsigned flags) {
  return API_CALL(create_array(array, desc, (hipExtent){width, height, 0}, flags));
}

hipError_t hipMalloc3DArray(hipArray_t *array, const hipChannelFormatDesc *desc, hipExtent extent,
                            unsigned flags) {
  return API_CALL(create_array(array, desc, extent, flags));
}

static const struct {
  hipArray_Format name;
  hipChannelFormatKind kind;
  int bits;
} DRIVER_FORMATS[] = {
    {HIP_AD_FORMAT_UNSIGNED_INT8, hipChannelFormatKindUnsigned, 8},
    {HIP_AD_FORMAT_UNSIGNED_INT16, hipChannelFormatKindUnsigned, 16},
    {HIP_AD_FORMAT_UNSIGNED_INT32, hipChannelFormatKindUnsigned, 32},
    {HIP_AD_FORMAT_SIGNED_INT8, hipChannelFormatKindSigned, 8},
    {HIP_AD_FORMAT_SIGNED_INT16, hipChannelFormatKindSigned, 16},
    {HIP_AD_FORMAT_SIGNED_INT32, hipChannelFormatKindSigned, 32},
    {HIP_AD_FORMAT_HALF, hipChannelFormatKindFloat, 16},
    {HIP_AD_FORMAT_FLOAT, hipChannelFormatKindFloat, 32},
};
enum { DRIVER_FORMAT_COUNT = sizeof DRIVER_FORMATS / sizeof *DRIVER_FORMATS };

hipChannelFormatDesc format_from_driver(hipArray_Format name, unsigned channels) {
  for (size_t i = 0; i < DRIVER_FORMAT_COUNT && channels >= 1 && channels <= 4; i++) {
    if (DRIVER_FORMATS[i].name != name) continue;
    int bits = DRIVER_FORMATS[i].bits;
    return (hipChannelFormatDesc){bits, channels > 1 ? bits : 0, channels > 2 ? bits : 0,
                                  channels > 3 ? bits : 0, DRIVER_FORMATS[i].kind};
  }
  return (hipChannelFormatDesc){0};
}

hipArray_Format format_to_driver(const hipChannelFormatDesc *format) {
  size_t i = DRIVER_FORMAT_COUNT - 1;
  while (i && (DRIVER_FORMATS[i].kind != format->f || DRIVER_FORMATS[i].bits != format->x)) i--;
  return DRIVER_FORMATS[i].name;
}

static hipError_t create_described(hipArray_t *result, const HIP_ARRAY3D_DESCRIPTOR *wanted) {
  if (!wanted) return hipErrorInvalidValue;
  const hipChannelFormatDesc format = format_from_driver(wanted->Format, wanted->NumChannels);
  return create_array(result, &format, (hipExtent){wanted->Width, wanted->Height, wanted->Depth},
                      wanted->Flags);
}

hipError_t hipArray3DCreate(hipArray_t *array, const HIP_ARRAY3D_DESCRIPTOR *pAllocateArray) {
  return API_CALL(create_described(array, pAllocateArray));
}

hipError_t hipArrayCreate(hipArray_t *pHandle, const HIP_ARRAY_DESCRIPTOR *pAllocateArray) {
  if (!pAllocateArray) return API_CALL(hipErrorInvalidValue);
  HIP_ARRAY3D_DESCRIPTOR wanted = {.Width = pAllocateArray->Width,
                                   .Height = pAllocateArray->Height,
                                   .Format = pAllocateArray->Format,
                                   .NumChannels = pAllocateArray->NumChannels};
  return API_CALL(create_described(pHandle, &wanted));
}

void discard_array(image_array *array) {
  handle_close(&array->handle);
  streams_wait(ALL_DEVICES);
  allocation_destroy(array->memory);
  free(array);
}

static hipError_t destroy_array(image_array *array) {
  if (!runtime_settings.has_images) return hipErrorNotSupported;
  if (!array) return hipSuccess;
  if (!handle_is(array, HANDLE_ARRAY) || array->is_level) return hipErrorInvalidValue;
  TRY(capture_check_unsafe_call());
  discard_array(array);
  return hipSuccess;
}

hipError_t hipFreeArray(hipArray_t array) {
  return API_CALL(destroy_array((image_array *)array));
}

hipError_t hipArrayDestroy(hipArray_t array) {
  return API_CALL(array ? destroy_array((image_array *)array) : hipErrorInvalidValue);
}

hipError_t find_array(hipArray_const_t handle, const image_array **array) {
  *array = (const image_array *)handle;
  return handle_is(handle, HANDLE_ARRAY) ? hipSuccess : hipErrorInvalidHandle;
}

static hipError_t get_info(hipArray_const_t handle, hipChannelFormatDesc *format, hipExtent *extent,
                           unsigned *flags) {
  const image_array *array;
  TRY(find_array(handle, &array));
  if (format) *format = array->format;
  if (extent) *extent = array->extent;
  if (flags) *flags = array->memory->flags;
  return hipSuccess;
}

hipError_t hipArrayGetInfo(hipChannelFormatDesc *desc, hipExtent *extent, unsigned *flags,
                           hipArray_t array) {
  return API_CALL(get_info(array, desc, extent, flags));
}

hipError_t hipGetChannelDesc(hipChannelFormatDesc *desc, hipArray_const_t array) {
  return API_CALL(desc ? get_info(array, desc, NULL, NULL) : hipErrorInvalidValue);
}

static hipError_t describe(hipArray_t handle, HIP_ARRAY3D_DESCRIPTOR *result) {
  const image_array *array;
  TRY(find_array(handle, &array));
  if (!result) return hipErrorInvalidValue;
  *result = (HIP_ARRAY3D_DESCRIPTOR){.Width = array->extent.width,
                                     .Height = array->extent.height,
                                     .Depth = array->extent.depth,
                                     .Format = format_to_driver(&array->format),
                                     .NumChannels = channel_count(&array->format),
                                     .Flags = array->memory->flags};
  return hipSuccess;
}

hipError_t hipArray3DGetDescriptor(HIP_ARRAY3D_DESCRIPTOR *pArrayDescriptor, hipArray_t array) {
  return API_CALL(describe(array, pArrayDescriptor));
}

static hipError_t describe_plane(hipArray_t handle, HIP_ARRAY_DESCRIPTOR *result) {
  HIP_ARRAY3D_DESCRIPTOR whole;
  TRY(describe(handle, &whole));
  if (!result || whole.Depth > 0) return hipErrorInvalidValue;
  *result = (HIP_ARRAY_DESCRIPTOR){whole.Width, whole.Height, whole.Format, whole.NumChannels};
  return hipSuccess;
}

hipError_t hipArrayGetDescriptor(HIP_ARRAY_DESCRIPTOR *pArrayDescriptor, hipArray_t array) {
  return API_CALL(describe_plane(array, pArrayDescriptor));
}

hipError_t array_element_size(hipArray_const_t handle, size_t *size) {
  const image_array *array;
  TRY(find_array(handle, &array));
  *size = element_size(&array->format);
  return hipSuccess;
}

hipError_t array_locate(hipArray_const_t handle, hipPos position, hipExtent extent,
                        box_side *side) {
  const image_array *array;
  TRY(find_array(handle, &array));
  size_t element = element_size(&array->format);
  if (element == 0 || position.x % element || extent.width % element) return hipErrorInvalidValue;
  hipPitchedPtr rows = box_plane(array->memory->base, element * array->extent.width,
                                 at_least_one(array->extent.height));
  if (extent.height > rows.ysize || position.y > rows.ysize - extent.height) {
    return hipErrorInvalidValue;
  }
  memory_kind kind;
  return box_locate(rows, position, extent, side, &kind);
}
