// Allocation, fills, copies, pools and peers.
#include <stdint.h>
#include <string.h>

#include "hiptest/reference/tests/testing.h"

static int distinct_bytes(const void *memory) {
  unsigned char bytes[256];
  ASSERT_OK(hipMemcpy(bytes, memory, sizeof bytes, hipMemcpyDefault));
  bool seen[256] = {false};
  int count = 0;
  for (size_t i = 0; i < sizeof bytes; i++) {
    count += !seen[bytes[i]];
    seen[bytes[i]] = true;
  }
  return count;
}

UNIT_TEST(fresh_memory_is_noise_and_is_accounted_for) {
  const size_t sizes[] = {512, 1 << 20, (33 << 20) + 512};
  for (int i = 0; i < 3; i++) {
    size_t before = free_memory();
    char *memory;
    ASSERT_OK(hipMalloc((void **)&memory, sizes[i]));
    ASSERT_EQ(free_memory(), before - sizes[i]);
    ASSERT(distinct_bytes(memory) > 100);
    ASSERT_OK(hipMemset(memory, 0, sizes[i] - 256));
    ASSERT_EQ(distinct_bytes(memory), 1);
    ASSERT(distinct_bytes(memory + sizes[i] - 256) > 100);
    ASSERT_OK(hipFree(memory));
    ASSERT_EQ(free_memory(), before);
  }
}

UNIT_TEST(a_request_beyond_free_memory_takes_nothing) {
  size_t before = free_memory();
  void *memory;
  size_t pitch;
  ASSERT_STATUS(hipMalloc(&memory, before + 1), hipErrorOutOfMemory);
  ASSERT_STATUS(hipMallocAsync(&memory, before + 1, NULL), hipErrorOutOfMemory);
  ASSERT_STATUS(hipMallocPitch(&memory, &pitch, 1, SIZE_MAX / 256), hipErrorOutOfMemory);
  ASSERT(memory == NULL);
  ASSERT_EQ(free_memory(), before);
}

static hipPointerAttribute_t attributes_of(const void *pointer) {
  hipPointerAttribute_t attributes;
  ASSERT_OK(hipPointerGetAttributes(&attributes, pointer));
  return attributes;
}

UNIT_TEST(each_kind_of_memory_has_its_own_type_and_its_own_free) {
  char *device = new_device(64);
  char *host = new_pinned(64);
  void *managed;
  ASSERT_OK(hipMallocManaged(&managed, 64, hipMemAttachGlobal));
  ASSERT_EQ(attributes_of(device + 63).type, hipMemoryTypeDevice);
  ASSERT_EQ(attributes_of(host).type, hipMemoryTypeHost);
  ASSERT_EQ(attributes_of(managed).isManaged, 1);
  ASSERT_STATUS(hipFree(host), hipErrorInvalidValue);
  ASSERT_STATUS(hipHostFree(device), hipErrorInvalidValue);
  ASSERT_STATUS(hipFree(device + 1), hipErrorInvalidValue);
  ASSERT_OK(hipFree(device));
  ASSERT_STATUS(hipFree(device), hipErrorInvalidValue);
  ASSERT_OK(hipHostFree(host));
  ASSERT_OK(hipFree(managed));
}

UNIT_TEST(registration_covers_exactly_its_range) {
  static char host[64];
  void *alias;
  ASSERT_OK(hipHostRegister(host + 16, 16, hipHostRegisterMapped));
  ASSERT_STATUS(hipHostRegister(host, 17, 0), hipErrorHostMemoryAlreadyRegistered);
  ASSERT_STATUS(hipHostGetDevicePointer(&alias, host + 32, 0), hipErrorInvalidValue);
  ASSERT_OK(hipHostGetDevicePointer(&alias, host + 31, 0));
  ASSERT_OK(hipMemset(alias, 8, 1));
  ASSERT_EQ(host[31], 8);
  ASSERT_STATUS(hipHostUnregister(host + 17), hipErrorHostMemoryNotRegistered);
  ASSERT_OK(hipHostUnregister(host + 16));
  ASSERT_STATUS(hipMemset(alias, 8, 1), hipErrorInvalidValue);
}

UNIT_TEST(a_3d_fill_touches_only_its_box) {
  hipPitchedPtr volume;
  ASSERT_OK(hipMalloc3D(&volume, (hipExtent){5, 4, 3}));
  ASSERT_EQ(volume.pitch, 512);
  static unsigned char expected[3][4][512];
  static unsigned char actual[3][4][512];
  ASSERT_OK(hipMemcpy(expected, volume.ptr, sizeof expected, hipMemcpyDeviceToHost));
  ASSERT_OK(hipMemset3D(volume, 0x1a5, (hipExtent){4, 3, 2}));
  for (int z = 0; z < 2; z++) {
    for (int y = 0; y < 3; y++) memset(expected[z][y], 0xa5, 4);
  }
  ASSERT_OK(hipMemcpy(actual, volume.ptr, sizeof actual, hipMemcpyDeviceToHost));
  ASSERT(memcmp(actual, expected, sizeof actual) == 0);
}

UNIT_TEST(each_side_of_a_copy_steps_by_its_own_pitch) {
  unsigned char source[3][4][5];
  for (size_t i = 0; i < sizeof source; i++) ((unsigned char *)source)[i] = i + 1;
  unsigned char expected[4][3][7] = {0};
  unsigned char actual[4][3][7];
  char *device = new_device(sizeof actual);
  hipMemcpy3DParms copy = {.srcPtr = {source, 5, 5, 4},
                           .srcPos = {1, 2, 1},
                           .dstPtr = {device, 7, 7, 3},
                           .dstPos = {3, 1, 2},
                           .extent = {3, 2, 2},
                           .kind = hipMemcpyHostToDevice};
  ASSERT_OK(hipMemcpy3D(&copy));
  for (int z = 0; z < 2; z++) {
    for (int y = 0; y < 2; y++) memcpy(&expected[2 + z][1 + y][3], &source[1 + z][2 + y][1], 3);
  }
  ASSERT_OK(hipMemcpy2D(device, 7, source, 5, 2, 3, hipMemcpyHostToDevice));
  for (int y = 0; y < 3; y++) memcpy(expected[0][y], source[0][y], 2);
  ASSERT_OK(hipMemcpy(actual, device, sizeof actual, hipMemcpyDeviceToHost));
  ASSERT(memcmp(actual, expected, sizeof actual) == 0);
}

UNIT_TEST(bad_fills_and_copies_write_nothing) {
  char *device = new_device(256);
  char host[512] = {1};
  ASSERT_OK(hipMemset(NULL, 1, 0));
  ASSERT_STATUS(hipMemset(NULL, 1, 1), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemset(host, 1, 1), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemset(device + 1, 1, 256), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemset2D(device, 16, 1, 17, 2), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemset2D(device, 16, 1, 1, 17), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemset2D(device, SIZE_MAX / 2 + 1, 1, 1, 3), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemset3D((hipPitchedPtr){device, 8, 8, 2}, 1, (hipExtent){1, 3, 2}),
                hipErrorInvalidValue);
  ASSERT_STATUS(hipMemcpy(device, host, 257, hipMemcpyHostToDevice), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemcpy(device, host, 1, hipMemcpyDeviceToHost), hipErrorInvalidValue);
  ASSERT_STATUS(hipMemcpy(device, host, 1, (hipMemcpyKind)7), hipErrorInvalidMemcpyDirection);
  ASSERT_STATUS(hipMemcpy2D(device, 4, host, 8, 5, 2, hipMemcpyDefault), hipErrorInvalidPitchValue);
  ASSERT_STATUS(hipMemcpy3D(NULL), hipErrorInvalidValue);
  ASSERT_EQ(distinct_bytes(device), 1);
  ASSERT_EQ(peek(device), 0);
}

UNIT_TEST(an_array_needs_a_real_format) {
  hipChannelFormatDesc format = {32, 32, 0, 0, hipChannelFormatKindFloat};
  size_t before = free_memory();
  hipArray_t array;
  ASSERT_OK(hipMallocArray(&array, &format, 16, 16, hipArrayDefault));
  ASSERT_EQ(free_memory(), before - 16 * 16 * 8);
  ASSERT_OK(hipFreeArray(array));
  ASSERT_STATUS(hipFreeArray(array), hipErrorInvalidValue);
  ASSERT_EQ(free_memory(), before);
  format.z = 32;
  ASSERT_STATUS(hipMallocArray(&array, &format, 16, 16, hipArrayDefault), hipErrorInvalidValue);
}

static uint64_t pool_size(hipMemPool_t pool, hipMemPoolAttr attribute) {
  uint64_t value;
  ASSERT_OK(hipMemPoolGetAttribute(pool, attribute, &value));
  return value;
}

UNIT_TEST(a_pool_frees_in_stream_order_and_keeps_its_threshold) {
  const size_t size = 4 << 20;
  size_t before = free_memory();
  hipMemPool_t pool;
  ASSERT_OK(hipDeviceGetDefaultMemPool(&pool, 0));
  uint64_t threshold = UINT64_MAX;
  ASSERT_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  void *memory;
  ASSERT_OK(hipMallocAsync(&memory, size, NULL));
  gate held;
  gate_close(&held, NULL);
  ASSERT_OK(hipMemsetAsync(memory, 1, size, NULL));
  ASSERT_OK(hipFreeAsync(memory, NULL));
  ASSERT_STATUS(hipFreeAsync(memory, NULL), hipErrorInvalidValue);
  ASSERT_EQ(pool_size(pool, hipMemPoolAttrUsedMemCurrent), size);
  gate_open(&held);
  ASSERT_OK(hipStreamSynchronize(NULL));
  ASSERT_EQ(pool_size(pool, hipMemPoolAttrUsedMemCurrent), 0);
  ASSERT_EQ(pool_size(pool, hipMemPoolAttrUsedMemHigh), size);
  ASSERT_EQ(free_memory(), before - size);
  ASSERT_OK(hipMemPoolTrimTo(pool, size / 2));
  ASSERT_EQ(pool_size(pool, hipMemPoolAttrReservedMemCurrent), size / 2);
  threshold = 0;
  ASSERT_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  ASSERT_OK(hipDeviceSynchronize());
  ASSERT_EQ(free_memory(), before);
  ASSERT_STATUS(hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &threshold),
                hipErrorInvalidValue);
  ASSERT_STATUS(hipMemPoolDestroy(pool), hipErrorInvalidValue);
}

UNIT_TEST(a_destroyed_pool_lasts_until_its_memory_is_freed) {
  size_t before = free_memory();
  hipMemPoolProps properties = {.allocType = hipMemAllocationTypePinned,
                                .location = {hipMemLocationTypeDevice, 0}};
  hipMemPool_t pool;
  hipMemPool_t current;
  ASSERT_OK(hipMemPoolCreate(&pool, &properties));
  ASSERT_STATUS(hipDeviceSetMemPool(1, pool), hipErrorInvalidValue);
  ASSERT_OK(hipDeviceSetMemPool(0, pool));
  void *memory;
  ASSERT_OK(hipMallocAsync(&memory, 100, NULL));
  ASSERT_EQ(pool_size(pool, hipMemPoolAttrUsedMemCurrent), 100);
  ASSERT_OK(hipMemPoolDestroy(pool));
  ASSERT_OK(hipDeviceGetMemPool(&current, 0));
  ASSERT(current != pool);
  ASSERT_OK(hipMemset(memory, 1, 100));
  ASSERT_OK(hipStreamSynchronize(NULL));
  ASSERT_OK(hipFree(memory));
  ASSERT_EQ(free_memory(), before);
}

UNIT_TEST(peer_access_is_switched_once_each_way) {
  int possible;
  ASSERT_OK(hipDeviceCanAccessPeer(&possible, 0, 1));
  ASSERT_EQ(possible, 1);
  ASSERT_STATUS(hipDeviceEnablePeerAccess(0, 0), hipErrorInvalidDevice);
  ASSERT_OK(hipDeviceEnablePeerAccess(1, 0));
  ASSERT_STATUS(hipDeviceEnablePeerAccess(1, 0), hipErrorPeerAccessAlreadyEnabled);
  ASSERT_OK(hipDeviceDisablePeerAccess(1));
  ASSERT_STATUS(hipDeviceDisablePeerAccess(1), hipErrorPeerAccessNotEnabled);
}

UNIT_TEST(a_peer_copy_is_ordered_with_both_devices) {
  char *near = new_device(1);
  size_t before = free_memory();
  ASSERT_OK(hipSetDevice(1));
  char *far = new_device(1);
  gate held;
  gate_close(&held, NULL);
  ASSERT_OK(hipMemset(far, 6, 1));
  ASSERT_OK(hipSetDevice(0));
  ASSERT_EQ(free_memory(), before);
  ASSERT_EQ(attributes_of(far).device, 1);
  ASSERT_OK(hipDeviceSynchronize());
  ASSERT_OK(hipMemcpyPeer(near, 0, far, 1, 1));
  ASSERT_STATUS(hipStreamQuery(NULL), hipErrorNotReady);
  gate_open(&held);
  ASSERT_OK(hipDeviceSynchronize());
  ASSERT_EQ(peek(near), 6);
}

#if HIP_VERSION >= 70100000
UNIT_TEST(a_batch_avoids_the_null_stream_and_names_its_bad_copy) {
  char from[] = "ab", to[] = "..";
  void *dsts[] = {to, to + 1}, *srcs[] = {from, NULL};
  size_t sizes[] = {1, 1}, failed = 0;
  ASSERT_STATUS(hipMemcpyBatchAsync(dsts, srcs, sizes, 1, NULL, NULL, 0, &failed, NULL),
                hipErrorInvalidValue);
  ASSERT_EQ(failed, SIZE_MAX);
  ASSERT_STATUS(hipMemcpyBatchAsync(dsts, srcs, sizes, 2, NULL, NULL, 0, &failed,
                                    new_stream(hipStreamNonBlocking)),
                hipErrorInvalidValue);
  ASSERT_EQ(failed, 1);
}
#endif
