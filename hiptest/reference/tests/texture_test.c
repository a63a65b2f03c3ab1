// The rules for textures that no scenario can try, since a GPU's runtime need not survive them.
#include "hiptest/reference/tests/testing.h"

#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

static const hipChannelFormatDesc BYTES = {.x = 8, .f = hipChannelFormatKindUnsigned};

UNIT_TEST(a_destroyed_texture_is_refused) {
  hipResourceDesc resource = {.resType = hipResourceTypeArray};
  hipTextureObject_t object;
  ASSERT_OK(hipMallocArray(&resource.res.array.array, &BYTES, 4, 4, hipArrayDefault));
  ASSERT_OK(hipCreateTextureObject(&object, &resource, &(hipTextureDesc){0}, NULL));
  ASSERT_OK(hipDestroyTextureObject(object));
  ASSERT_STATUS(hipGetTextureObjectResourceDesc(&resource, object), hipErrorInvalidValue);
  ASSERT_STATUS(hipDestroyTextureObject(object), hipErrorInvalidValue);
  ASSERT_OK(hipFreeArray(resource.res.array.array));
}

UNIT_TEST(a_surface_needs_an_array_with_its_flag) {
  hipResourceDesc resource = {.resType = hipResourceTypeArray};
  ASSERT_OK(hipMallocArray(&resource.res.array.array, &BYTES, 4, 4, hipArrayDefault));
  ASSERT_STATUS(hipCreateSurfaceObject(&(hipSurfaceObject_t){NULL}, &resource),
                hipErrorInvalidValue);
  ASSERT_OK(hipFreeArray(resource.res.array.array));
}

UNIT_TEST(a_level_lives_and_dies_with_its_mipmaps) {
  hipMipmappedArray_t mipmaps;
  hipArray_t level;
  ASSERT_OK(hipMallocMipmappedArray(&mipmaps, &BYTES, (hipExtent){4, 4, 0}, 2, 0));
  ASSERT_OK(hipGetMipmappedArrayLevel(&level, mipmaps, 1));
  ASSERT_STATUS(hipFreeArray(level), hipErrorInvalidValue);
  ASSERT_OK(hipFreeMipmappedArray(mipmaps));
  ASSERT_STATUS(hipGetChannelDesc(&(hipChannelFormatDesc){0}, level), hipErrorInvalidHandle);
}

UNIT_TEST(a_texture_must_fit_in_its_memory) {
  hipResourceDesc resource = {hipResourceTypeLinear, {.linear = {NULL, BYTES, 1025}}};
  ASSERT_OK(hipMalloc(&resource.res.linear.devPtr, 1024));
  ASSERT_STATUS(
      hipCreateTextureObject(&(hipTextureObject_t){NULL}, &resource, &(hipTextureDesc){0}, NULL),
      hipErrorInvalidValue);
  ASSERT_OK(hipFree(resource.res.linear.devPtr));
}

UNIT_TEST(a_misaligned_binding_reports_its_offset) {
  static textureReference texref;
  void *memory;
  size_t offset = 0, kept = 0;
  ASSERT_OK(hipMalloc(&memory, 1024));
  ASSERT_STATUS(hipBindTexture(NULL, &texref, (char *)memory + 24, &BYTES, 8),
                hipErrorInvalidValue);
  ASSERT_OK(hipBindTexture(&offset, &texref, (char *)memory + 24, &BYTES, 8));
  ASSERT_OK(hipGetTextureAlignmentOffset(&kept, &texref));
  ASSERT_EQ(offset, 24);
  ASSERT_EQ(kept, 24);
  ASSERT_OK(hipFree(memory));
}
