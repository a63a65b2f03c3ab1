// Making, describing and freeing arrays.
#include "hiptest/memory/array/arrays.h"

typedef struct {
  const array_format *format;
  unsigned channels;
  hipExtent extent;
  unsigned flags;
} request;

static hipError_t malloc_2d(hipArray_t *array, request wanted) {
  const hipChannelFormatDesc channels = array_channels(wanted.format, wanted.channels);
  return hipMallocArray(array, &channels, wanted.extent.width, wanted.extent.height, wanted.flags);
}

static hipError_t malloc_3d(hipArray_t *array, request wanted) {
  const hipChannelFormatDesc channels = array_channels(wanted.format, wanted.channels);
  return hipMalloc3DArray(array, &channels, wanted.extent, wanted.flags);
}

static hipError_t create_2d(hipArray_t *array, request wanted) {
  const HIP_ARRAY_DESCRIPTOR descriptor = {wanted.extent.width, wanted.extent.height,
                                           wanted.format->driver_name, wanted.channels};
  return hipArrayCreate((ht_driver_array *)array, &descriptor);
}

static hipError_t create_3d(hipArray_t *array, request wanted) {
  const HIP_ARRAY3D_DESCRIPTOR descriptor = {wanted.extent.width, wanted.extent.height,
                                             wanted.extent.depth, wanted.format->driver_name,
                                             wanted.channels,     wanted.flags};
  return hipArray3DCreate((ht_driver_array *)array, &descriptor);
}

static hipError_t destroy(hipArray_t array) {
  return hipArrayDestroy((ht_driver_array)array);
}

typedef struct {
  const char *name, *maker;
  hipError_t (*make)(hipArray_t *array, request wanted);
  hipError_t (*release)(hipArray_t array);
  bool has_depth;
} allocator;

static const allocator ALLOCATORS[] = {
    {"malloc_2d", "hipMallocArray", malloc_2d, hipFreeArray, false},
    {"malloc_3d", "hipMalloc3DArray", malloc_3d, hipFreeArray, true},
    {"create_2d", "hipArrayCreate", create_2d, destroy, false},
    {"create_3d", "hipArray3DCreate", create_3d, destroy, true}};

// Two arrays made alike each keep their own bytes, all of them.
static void expect_arrays_hold_data(ht_test *t, const allocator *how, request wanted) {
  ht_subject(t, "%s", how->maker);
  hipArray_t arrays[2];
  ht_store *stores[2];
  for (size_t i = 0; i < 2; i++) {
    HT_OK(how->make(&arrays[i], wanted));
    stores[i] = array_adopt(t, arrays[i], wanted.channels * wanted.format->bits / 8, wanted.extent);
  }
  for (size_t i = 0; i < 2; i++) {
    HT_EXPECT_MODEL(ht_store_fetch(t, stores[i]));
    HT_OK(how->release(arrays[i]));
  }
}

static void expect_runtime_queries(ht_test *t, hipArray_t array, request wanted) {
  const hipChannelFormatDesc channels = array_channels(wanted.format, wanted.channels);
  hipChannelFormatDesc from_info, from_query;
  hipExtent extent;
  unsigned flags;
  HT_OK(hipGetChannelDesc(&from_query, array));
  HT_EXPECT_BYTES(&from_query, &channels, sizeof channels);
  HT_OK(hipArrayGetInfo(&from_info, &extent, &flags, array));
  HT_EXPECT_BYTES(&from_info, &channels, sizeof channels);
  HT_EXPECT_BYTES(&extent, &wanted.extent, sizeof extent);
  HT_EXPECT_EQ(flags, wanted.flags);
}

static void expect_driver_queries(ht_test *t, hipArray_t array, request wanted) {
  HIP_ARRAY3D_DESCRIPTOR volume;
  HT_OK(hipArray3DGetDescriptor(&volume, array));
  const hipExtent extent = make_hipExtent(volume.Width, volume.Height, volume.Depth);
  HT_EXPECT_BYTES(&extent, &wanted.extent, sizeof extent);
  HT_EXPECT_EQ(volume.Format, wanted.format->driver_name);
  HT_EXPECT_EQ(volume.NumChannels, wanted.channels);
  HT_EXPECT_EQ(volume.Flags, wanted.flags);
  if (wanted.extent.depth) return;
  HIP_ARRAY_DESCRIPTOR plane;
  HT_OK(hipArrayGetDescriptor(&plane, array));
  HT_EXPECT_EQ(plane.Width, wanted.extent.width);
  HT_EXPECT_EQ(plane.Height, wanted.extent.height);
  HT_EXPECT_EQ(plane.Format, wanted.format->driver_name);
  HT_EXPECT_EQ(plane.NumChannels, wanted.channels);
}

// An array holds its data, and every query gives back what it was made with (HIP's header).
static void expect_array_as_requested(ht_test *t, const allocator *how, request wanted) {
  ht_subcase(t, "%zu x %zu x %zu elements of %u channels", wanted.extent.width,
             wanted.extent.height, wanted.extent.depth, wanted.channels);
  expect_arrays_hold_data(t, how, wanted);
  hipArray_t array;
  HT_OK(how->make(&array, wanted));
  // The data has shown the size to be right, but only a query can show the flags.
  ht_subject(t,
             wanted.flags ? "%s,hipArrayGetInfo,hipGetChannelDesc"
                          : "hipGetChannelDesc,hipArrayGetInfo,%s",
             how->maker);
  expect_runtime_queries(t, array, wanted);
  ht_subject(t, "hipArray3DGetDescriptor,hipArrayGetDescriptor,%s", how->maker);
  expect_driver_queries(t, array, wanted);
  HT_OK(how->release(array));
}

// An array of any format and shape holds its data, and every query gives back what it was made
// with.
// Source: HIP's header, on the allocators and queries of arrays.
HT_SCENARIO(array_format_and_shape) {
  static const hipExtent EXTENTS[] = {{1, 0, 0},   {1025, 0, 0}, {1, 1, 0},
                                      {65, 33, 0}, {2, 3, 1},    {17, 9, 5}};
  const allocator *how = HT_AXIS_ROW(t, "call", ALLOCATORS);
  const array_format *format = array_format_named(t, ht_axis(t, "format"));
  for (size_t i = 0; i < HT_COUNT(EXTENTS); i++) {
    if (EXTENTS[i].depth && !how->has_depth) continue;
    expect_array_as_requested(t, how, (request){format, 1U << i % 3, EXTENTS[i], hipArrayDefault});
  }
}

// An array for surfaces, gathers, layers or a cubemap holds its data, and reports its flags.
// Source: CUDA's documentation of cudaMalloc3DArray, for the shapes that each flag allows.
HT_SCENARIO(array_flags) {
  static const struct {
    const char *name;
    unsigned flags;
    hipExtent extent;
  } USES[] = {{"surface", hipArraySurfaceLoadStore, {33, 9, 0}},
              {"gather", hipArrayTextureGather, {33, 9, 0}},
              {"layered_1d", hipArrayLayered, {33, 0, 3}},
              {"layered_2d", hipArrayLayered, {33, 9, 3}},
              {"cubemap", hipArrayCubemap, {9, 9, 6}}};
  const size_t use = HT_AXIS_ROW(t, "use", USES) - USES;
  expect_array_as_requested(
      t, HT_AXIS_ROW(t, "call", ALLOCATORS),
      (request){array_format_named(t, "f32"), 1, USES[use].extent, USES[use].flags});
}

// An array with an impossible format, extent or flag is refused, and later arrays still work.
// Source: CUDA's documentation of the shapes of arrays. HIP's header names no status, so any
// refusal is accepted.
HT_SCENARIO(array_allocation_invalid) {
  static const struct {
    const char *name;
    unsigned channels;
    hipExtent extent;
    unsigned flags;
    bool has_result;
  } MISTAKES[] = {{"no_result", 1, {8, 8, 0}, 0, false},
                  {"no_width", 1, {0, 8, 0}, 0, true},
                  {"no_channels", 0, {8, 8, 0}, 0, true},
                  {"three_channels", 3, {8, 8, 0}, 0, true},
                  {"too_wide", 1, {(size_t)1 << 30, 2, 0}, 0, true},
                  {"unknown_flag", 1, {8, 8, 0}, 1U << 30, true},
                  {"depth_without_height", 1, {8, 0, 8}, 0, true},
                  {"oblong_cubemap", 1, {8, 4, 6}, hipArrayCubemap, true}};
  const allocator *how = HT_AXIS_ROW(t, "call", ALLOCATORS);
  const size_t i = HT_AXIS_ROW(t, "mistake", MISTAKES) - MISTAKES;
  const array_format *format = array_format_named(t, "u8");
  const request wanted = {format, MISTAKES[i].channels, MISTAKES[i].extent, MISTAKES[i].flags};
  hipArray_t array;
  ht_subject(t, "%s", how->maker);
  // HIP's header names no status for these, and HIP has none for CUDA's "invalid channel
  // descriptor".
  HT_REFUSED(how->make(MISTAKES[i].has_result ? &array : NULL, wanted));
  expect_arrays_hold_data(t, how, (request){format, 1, {8, 8, 0}, hipArrayDefault});
}

// The functions of arrays refuse a null array. hipFreeArray may also succeed and do nothing.
// Source: CUDA's documentation of cudaFreeArray, and HIP's header.
HT_SCENARIO(array_null_handle) {
  HT_STATUS(hipFreeArray(NULL), hipSuccess, hipErrorInvalidValue);
  HT_REFUSED(hipArrayDestroy(NULL));
  HT_REFUSED(hipGetChannelDesc(&(hipChannelFormatDesc){0}, NULL));
  HT_STATUS(hipArrayGetInfo(NULL, &(hipExtent){0}, NULL, NULL), hipErrorInvalidHandle,
            hipErrorInvalidValue);
  HT_STATUS(hipArrayGetDescriptor(&(HIP_ARRAY_DESCRIPTOR){0}, NULL), hipErrorInvalidHandle,
            hipErrorInvalidValue);
  HT_STATUS(hipArray3DGetDescriptor(&(HIP_ARRAY3D_DESCRIPTOR){0}, NULL), hipErrorInvalidHandle,
            hipErrorInvalidValue);
}
