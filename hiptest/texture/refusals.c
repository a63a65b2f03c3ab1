// A bad argument is refused, and the runtime goes on working. The rules are those of
// cudaCreateTextureObject and its kin, which AMD's runtime applies too. The two seldom agree on the
// status, so most rows take any.
#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/texture/kit/fetches.h"

static hipResourceDesc moved(const image *source, size_t offset, size_t less_pitch) {
  hipResourceDesc resource = source->resource;
  resource.res.linear.devPtr = (char *)source->memory->ptr + offset;
  if (less_pitch) resource.res.pitch2D.pitchInBytes -= less_pitch;
  return resource;
}

// The functions of texture and surface objects refuse missing arguments, misaligned memory and
// descriptors that do not suit their resource.
// Source: CUDA's documentation of cudaCreateTextureObject and its kin, whose rules AMD's runtime
// applies too.
HT_SCENARIO(texture_refuses) {
  const image *array = image_new(t, (image_spec){.stays_empty = true});
  const image *linear = image_new(t, (image_spec){"linear", "u8", 1, .stays_empty = true});
  const image *pitched = image_new(t, (image_spec){"pitched", "u8", 1, .stays_empty = true});
  const hipTextureDesc plain = sampling_of(t, array, "point", "clamp");
  const hipTextureDesc blends = sampling_of(t, array, "linear", "clamp");
  const hipResourceViewDesc view = whole_view(array);
  const hipResourceDesc no_array = {.resType = hipResourceTypeArray};
  const hipResourceDesc odd_linear = moved(linear, 4, 0), odd_rows = moved(pitched, 4, 0);
  const hipResourceDesc odd_pitch = moved(pitched, 0, 4);
  const HIP_RESOURCE_DESC no_driver_array = {.resType = HIP_RESOURCE_TYPE_ARRAY};
  const hipTextureObject_t made = texture_new(t, array, plain, &view)->object;
  hipTextureObject_t object = 0;
  hipSurfaceObject_t surface = 0;
  bool was_tried = false;

  REFUSED(no_resource, hipCreateTextureObject(&object, NULL, &plain, NULL))
  REFUSED(no_array, hipCreateTextureObject(&object, &no_array, &plain, NULL))
  REFUSED(misaligned_linear, hipCreateTextureObject(&object, &odd_linear, &plain, NULL))
  REFUSED(misaligned_rows, hipCreateTextureObject(&object, &odd_rows, &plain, NULL))
  REFUSED(misaligned_pitch, hipCreateTextureObject(&object, &odd_pitch, &plain, NULL))
  REFUSED(filtered_integers, hipCreateTextureObject(&object, &pitched->resource, &blends, NULL))
  REFUSED(driver_no_array,
          hipTexObjectCreate(&object, &no_driver_array, &(HIP_TEXTURE_DESC){0}, NULL))
  REFUSAL(get_resource, hipGetTextureObjectResourceDesc(NULL, made), INVALID)
  REFUSAL(get_sampling, hipGetTextureObjectTextureDesc(NULL, made), INVALID)
  REFUSAL(get_view, hipGetTextureObjectResourceViewDesc(NULL, made), INVALID)
  REFUSAL(driver_get_resource, hipTexObjectGetResourceDesc(NULL, made), INVALID)
  REFUSAL(driver_get_sampling, hipTexObjectGetTextureDesc(NULL, made), INVALID)
  REFUSAL(driver_get_view, hipTexObjectGetResourceViewDesc(NULL, made), INVALID)
  REFUSED(surface_of_memory, hipCreateSurfaceObject(&surface, &pitched->resource))
  REFUSED(surface_no_array, hipCreateSurfaceObject(&surface, &no_array))

  HT_EXPECT(!object && !surface, "the refused call gave an object");
  finish_refusal(t, was_tried);
}

// The functions of mipmapped arrays refuse an uneven format, flags that cannot apply and a null
// handle.
// Source: CUDA's documentation of cudaMallocMipmappedArray and its kin, whose rules AMD's runtime
// applies too.
HT_SCENARIO(mipmap_refuses) {
  const image *source = image_new(t, (image_spec){.has_mipmaps = true, .stays_empty = true});
  const hipChannelFormatDesc format = array_channels(source->format, 1);
  const hipChannelFormatDesc uneven = {8, 16, 0, 0, hipChannelFormatKindUnsigned};
  HIP_ARRAY3D_DESCRIPTOR gathered_volume = {8, 8, 8, HIP_AD_FORMAT_FLOAT, 1, hipArrayTextureGather};
  hipMipmappedArray_t mipmaps = NULL;
  ht_driver_mipmaps driver_mipmaps = NULL;
  bool was_tried = false;

  REFUSED(uneven_format, hipMallocMipmappedArray(&mipmaps, &uneven, (hipExtent){8, 8, 0}, 2, 0))
  REFUSAL(unknown_flags,
          hipMallocMipmappedArray(&mipmaps, &format, (hipExtent){8, 8, 0}, 2, 1 << 20), INVALID)
  REFUSAL(gathered_volume, hipMipmappedArrayCreate(&driver_mipmaps, &gathered_volume, 2), INVALID)
  REFUSED(free_null, hipFreeMipmappedArray(NULL))
  REFUSED(destroy_null, hipMipmappedArrayDestroy(NULL))

  HT_EXPECT(!mipmaps && !driver_mipmaps, "the refused call gave a handle");
  finish_refusal(t, was_tried);
}

// A device without images refuses these too.

// hipDeviceGetTexture1DLinearMaxWidth refuses a null result and an absent device.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(linear_limit_refuses) {
  const hipChannelFormatDesc bytes = {.x = 8, .f = hipChannelFormatKindUnsigned};
  bool was_tried = false;
  REFUSAL(no_result, hipDeviceGetTexture1DLinearMaxWidth(NULL, &bytes, ht_device(t, 0)), INVALID)
  REFUSAL(no_device, hipDeviceGetTexture1DLinearMaxWidth(&(size_t){0}, &bytes, NO_DEVICE),
          hipErrorInvalidDevice)
  finish_refusal(t, was_tried);
}

// Each call names no reference, so it needs no images either.

// Every function of texture references refuses a null reference.
// Source: what the runtimes that have these functions do. Any status of refusal is accepted.
HT_SCENARIO(texref_refuses) {
  const hipChannelFormatDesc bytes = {.x = 8, .f = hipChannelFormatKindUnsigned};
  const HIP_ARRAY_DESCRIPTOR rows = {8, 1, HIP_AD_FORMAT_UNSIGNED_INT8, 1};
  void *memory = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 512)->ptr;
  const hipDeviceptr_t address = (hipDeviceptr_t)memory;
  float floats[4] = {0};
  size_t offset;
  int number;
  bool was_tried = false;

  REFUSED(from_module, hipModuleGetTexRef(&(ht_texref *){NULL}, NULL, "module_texref"))
  REFUSED(from_symbol, hipGetTextureReference(NULL, NULL))
  REFUSED(bind, hipBindTexture(&offset, NULL, memory, &bytes, 8))
  REFUSED(bind_2d, hipBindTexture2D(&offset, NULL, memory, &bytes, 8, 1, 512))
  REFUSED(bind_array, hipBindTextureToArray(NULL, NULL, &bytes))
  REFUSED(bind_mipmaps, hipBindTextureToMipmappedArray(NULL, NULL, &bytes))
  REFUSED(unbind, hipUnbindTexture(NULL))
  REFUSED(get_offset, hipGetTextureAlignmentOffset(&offset, NULL))
  REFUSED(set_address, hipTexRefSetAddress(&offset, NULL, address, 8))
  REFUSED(set_address_2d, hipTexRefSetAddress2D(NULL, &rows, address, 512))
  REFUSED(get_address, hipTexRefGetAddress(&(hipDeviceptr_t){0}, NULL))
  REFUSED(set_array, hipTexRefSetArray(NULL, NULL, HIP_TRSA_OVERRIDE_FORMAT))
  REFUSED(get_array, hipTexRefGetArray(&(hipArray_t){NULL}, NULL))
  REFUSED(set_mipmaps, hipTexRefSetMipmappedArray(NULL, NULL, HIP_TRSA_OVERRIDE_FORMAT))
  REFUSED(get_mipmaps, hipTexRefGetMipMappedArray(&(hipMipmappedArray_t){NULL}, NULL))
  REFUSED(set_address_mode, hipTexRefSetAddressMode(NULL, 0, 0))
  REFUSED(get_address_mode, hipTexRefGetAddressMode(&(ht_texref_address_mode){0}, NULL, 0))
  REFUSED(set_border_color, hipTexRefSetBorderColor(NULL, floats))
  REFUSED(get_border_color, hipTexRefGetBorderColor(floats, NULL))
  REFUSED(set_filter, hipTexRefSetFilterMode(NULL, 0))
  REFUSED(get_filter, hipTexRefGetFilterMode(&(ht_texref_filter_mode){0}, NULL))
  REFUSED(set_flags, hipTexRefSetFlags(NULL, 0))
  REFUSED(get_flags, hipTexRefGetFlags(&(unsigned){0}, NULL))
  REFUSED(set_format, hipTexRefSetFormat(NULL, HIP_AD_FORMAT_FLOAT, 1))
  REFUSED(get_format, hipTexRefGetFormat(&(hipArray_Format){0}, &number, NULL))
  REFUSED(set_anisotropy, hipTexRefSetMaxAnisotropy(NULL, 1))
  REFUSED(get_anisotropy, hipTexRefGetMaxAnisotropy(&number, NULL))
  REFUSED(set_level_filter, hipTexRefSetMipmapFilterMode(NULL, 0))
  REFUSED(get_level_filter, hipTexRefGetMipmapFilterMode(&(ht_texref_filter_mode){0}, NULL))
  REFUSED(set_level_bias, hipTexRefSetMipmapLevelBias(NULL, 0))
  REFUSED(get_level_bias, hipTexRefGetMipmapLevelBias(floats, NULL))
  REFUSED(set_level_clamp, hipTexRefSetMipmapLevelClamp(NULL, 0, 0))
  REFUSED(get_level_clamp, hipTexRefGetMipmapLevelClamp(floats, floats + 1, NULL))

  finish_refusal(t, was_tried);
}
