#include "hiptest/device/plain.h"

// If the device refuses what its properties offer, they have promised too much.
#define OK_AS_STATED(call) \
  HT_BLAMING("hipGetDeviceProperties", HT_STATUS_OF(#call, call, hipSuccess))

static ht_buffer *zeroed_words(ht_test *t) {
  ht_buffer *words = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 2 * sizeof(unsigned));
  ht_model_fill(ht_whole(words), 0);
  ht_write_model(words);
  return words;
}

static const unsigned *words_when_done(ht_test *t, ht_buffer *words) {
  HT_OK(hipDeviceSynchronize());
  return ht_read_payload(words);
}

static void expect_block(ht_test *t, const hipDeviceProp_t *device) {
  ht_buffer *words = zeroed_words(t);
  OK_AS_STATED(launch_census(words->ptr, device->maxThreadsPerBlock, NULL));
  HT_REFUSED(launch_census(words->ptr, device->maxThreadsPerBlock + 1, NULL));
  HT_EXPECT_EQ(words_when_done(t, words)[0], device->maxThreadsPerBlock);
}

static void expect_warp(ht_test *t, const hipDeviceProp_t *device) {
  ht_buffer *words = zeroed_words(t);
  HT_OK(launch_census(words->ptr, 1, NULL));
  HT_EXPECT_EQ(words_when_done(t, words)[1], device->warpSize);
  HT_EXPECT(device->warpSize > 0, "warpSize is %d", device->warpSize);
}

static void expect_shared_memory(ht_test *t, const hipDeviceProp_t *device) {
  ht_buffer *words = zeroed_words(t);
  HT_EXPECT(device->sharedMemPerBlock > 0, "sharedMemPerBlock is 0");
  OK_AS_STATED(launch_shared_round_trip(words->ptr, device->sharedMemPerBlock));
  HT_EXPECT_EQ(words_when_done(t, words)[0], device->sharedMemPerBlock / sizeof(unsigned));
}

static hipError_t try_array(ht_test *t, size_t width, size_t height) {
  const hipChannelFormatDesc bytes = {.x = 8, .f = hipChannelFormatKindUnsigned};
  hipArray_t array = NULL;
  const hipError_t status = hipMallocArray(&array, &bytes, width, height, hipArrayDefault);
  if (status == hipSuccess) HT_OK(hipFreeArray(array));
  return status;
}

static void expect_image_sides(ht_test *t, const hipDeviceProp_t *device) {
  const size_t width = device->maxTexture2D[0], height = device->maxTexture2D[1];
  OK_AS_STATED(try_array(t, device->maxTexture1D, 0));
  OK_AS_STATED(try_array(t, width, 1));
  OK_AS_STATED(try_array(t, 1, height));
  HT_REFUSED(try_array(t, 2 * width, 1));
  HT_REFUSED(try_array(t, 1, 2 * height));
}

// Pitched memory can be bound to a texture as it comes.
static void expect_alignments(ht_test *t, const hipDeviceProp_t *device) {
  HT_EXPECT(device->textureAlignment && device->texturePitchAlignment, "an alignment is 0");
  for (size_t width = 1; width < 5000; width = 3 * width + 1) {
    ht_subcase(t, "width %zu", width);
    void *rows = NULL;
    size_t pitch = 1;
    HT_OK(hipMallocPitch(&rows, &pitch, width, 2));
    HT_EXPECT_EQ((uintptr_t)rows % device->textureAlignment, 0);
    HT_EXPECT_EQ(pitch % device->texturePitchAlignment, 0);
    HT_OK(hipFree(rows));
  }
}

// These have run on the device, so the flags that a program would ask first must say so.
static void expect_features(ht_test *t, const hipDeviceProp_t *device) {
  expect_plain_work(t);
  HT_EXPECT_EQ(device->arch.hasGlobalInt32Atomics, 1);
  HT_EXPECT_EQ(device->arch.has3dGrid, device->maxGridSize[2] > 1);
}

// A device does what its properties say. Its largest block, all of its shared memory and its
// largest arrays work, and its warp size and alignments are the stated ones.
// Source: HIP's header, on hipDeviceProp_t.
HT_SCENARIO(device_accepts) {
  ht_subject(t, "hipGetDeviceProperties");
  static const struct {
    const char *name;
    void (*expect)(ht_test *t, const hipDeviceProp_t *device);
  } PROPERTIES[] = {
      {"block", expect_block},
      {"warp", expect_warp},
      {"shared_memory", expect_shared_memory},
      {"image_sides", expect_image_sides},
      {"alignments", expect_alignments},
      {"features", expect_features},
  };
  const hipDeviceProp_t device = properties_of(t, ht_device(t, 0));
  HT_AXIS_ROW(t, "property", PROPERTIES)->expect(t, &device);
}
