// A pool's counters and settings, as HIP's header describes them.
#include "hiptest/memory/allocation/refusal.h"
#include "hiptest/memory/pool/pools.h"

// Larger than the step in which a pool reserves memory.
enum { BLOCK = 64 << 20, BLOCKS = 3 };

#define USED pool_bytes(t, pool, hipMemPoolAttrUsedMemCurrent)
#define RESERVED pool_bytes(t, pool, hipMemPoolAttrReservedMemCurrent)

static void allocate_blocks(ht_test *t, hipMemPool_t pool, void *blocks[BLOCKS]) {
  for (int i = 0; i < BLOCKS; i++) HT_OK(hipMallocFromPoolAsync(&blocks[i], BLOCK, pool, NULL));
  HT_OK(hipStreamSynchronize(NULL));
}

static void free_block(ht_test *t, void *block) {
  HT_OK(hipFreeAsync(block, NULL));
  HT_OK(hipStreamSynchronize(NULL));
}

// A pool's counters of used and reserved memory follow its blocks, and its high marks keep their
// peaks until they are reset.
// Source: HIP's header, on hipMemPoolAttr.
HT_SCENARIO(pool_counters) {
  ht_subject(t, "hipMemPoolGetAttribute");
  hipMemPool_t pool = chosen_pool(t);
  void *blocks[BLOCKS];
  HT_EXPECT_EQ(USED, 0);
  allocate_blocks(t, pool, blocks);
  ht_subject(t, "hipMemPoolGetAttribute,hipMallocFromPoolAsync,hipFreeAsync");
  const uint64_t reserved = RESERVED;
  HT_EXPECT(reserved >= USED, "more is used than is reserved");
  for (int i = 0; i < BLOCKS; i++) {
    HT_EXPECT_EQ(USED, (BLOCKS - i) * (uint64_t)BLOCK);
    free_block(t, blocks[i]);
    HT_EXPECT_EQ(pool_bytes(t, pool, hipMemPoolAttrUsedMemHigh), BLOCKS * (uint64_t)BLOCK);
    HT_EXPECT_EQ(pool_bytes(t, pool, hipMemPoolAttrReservedMemHigh), reserved);
  }
  ht_subject(t, "hipFreeAsync,hipMemPoolGetAttribute");
  HT_EXPECT_EQ(RESERVED, 0);  // The release threshold starts at 0.
  ht_subject(t, "hipMemPoolSetAttribute,hipMemPoolGetAttribute");
  HT_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemHigh, &(uint64_t){0}));
  HT_EXPECT_EQ(pool_bytes(t, pool, hipMemPoolAttrUsedMemHigh), 0);

  ht_subcase(t, "a small block, which is this pool's too");
  ht_subject(t, "hipMallocFromPoolAsync,hipMemPoolGetAttribute");
  HT_OK(hipMallocFromPoolAsync(&blocks[0], 1, pool, NULL));
  HT_EXPECT(USED > 0, "the pool counts nothing as used");
  ht_subject(t, "hipFreeAsync,hipMemPoolGetAttribute");
  free_block(t, blocks[0]);
  HT_EXPECT_EQ(USED, 0);
}

// Below its threshold a pool keeps freed memory, until it is trimmed. Trimming spares live blocks.
static void expect_threshold_holds(ht_test *t, hipMemPool_t pool, uint64_t threshold) {
  ht_subject(t, "hipMemPoolSetAttribute,hipMemPoolGetAttribute");
  HT_OK(hipMemPoolSetAttribute(pool, hipMemPoolAttrReleaseThreshold, &threshold));
  HT_EXPECT_EQ(pool_bytes(t, pool, hipMemPoolAttrReleaseThreshold), threshold);
  ht_subject(t, "hipMemPoolSetAttribute,hipFreeAsync");
  void *blocks[BLOCKS];
  allocate_blocks(t, pool, blocks);
  ht_buffer *live = ht_buffer_adopt(t, blocks[0], (ht_buffer_spec){HT_DEVICE, .width = 4096});
  const uint64_t reserved = RESERVED;
  for (int i = 1; i < BLOCKS; i++) {
    free_block(t, blocks[i]);
    HT_EXPECT_EQ(RESERVED, reserved);
  }
  ht_subject(t, "hipMemPoolTrimTo");
  HT_OK(hipMemPoolTrimTo(pool, reserved));
  HT_EXPECT_EQ(RESERVED, reserved);
  HT_OK(hipMemPoolTrimTo(pool, 0));
  HT_EXPECT(RESERVED >= BLOCK && RESERVED < reserved, "trimming left %zu of %zu bytes",
            (size_t)RESERVED, (size_t)reserved);
  HT_EXPECT_MODEL(live);
  free_block(t, blocks[0]);
  HT_OK(hipMemPoolTrimTo(pool, 0));
  HT_EXPECT_EQ(RESERVED, 0);
}

// Below its release threshold a pool keeps freed memory, until it is trimmed. Trimming spares live
// blocks.
// Source: HIP's header, on hipMemPoolAttrReleaseThreshold and hipMemPoolTrimTo.
HT_SCENARIO(pool_threshold) {
  hipMemPool_t pool = chosen_pool(t);
  void *block;
  HT_OK(hipMallocFromPoolAsync(&block, BLOCK, pool, NULL));
  free_block(t, block);
  expect_threshold_holds(
      t, pool, ht_axis_either(t, "threshold", "max", "4_gib") ? UINT64_MAX : (uint64_t)1 << 32);
}

// A release threshold also holds when it is set before the pool has allocated anything, as programs
// do.
// Source: HIP's header, on hipMemPoolAttrReleaseThreshold.
HT_SCENARIO(pool_threshold_before_use) {
  expect_threshold_holds(t, new_pool(t, hipMemHandleTypeNone), UINT64_MAX);
}

// Each of a pool's reuse policies starts enabled, and is set apart from the others. The pool's
// device has access to it.
// Source: HIP's header, on hipMemPoolAttr and hipMemPoolGetAccess.
HT_SCENARIO(pool_settings) {
  ht_subject(t, "hipMemPoolGetAttribute,hipMemPoolCreate");
  static const hipMemPoolAttr POLICIES[] = {hipMemPoolReuseFollowEventDependencies,
                                            hipMemPoolReuseAllowOpportunistic,
                                            hipMemPoolReuseAllowInternalDependencies};
  hipMemPool_t pool = chosen_pool(t);
  HT_EXPECT_EQ(pool_bytes(t, pool, hipMemPoolAttrReleaseThreshold), 0);
  for (size_t disabled = 0; disabled <= HT_COUNT(POLICIES); disabled++) {
    if (disabled) ht_subject(t, "hipMemPoolSetAttribute,hipMemPoolGetAttribute");
    if (disabled) HT_OK(hipMemPoolSetAttribute(pool, POLICIES[disabled - 1], &(int){0}));
    for (size_t i = 0; i < HT_COUNT(POLICIES); i++) {
      int enabled = -1;
      HT_OK(hipMemPoolGetAttribute(pool, POLICIES[i], &enabled));
      HT_EXPECT_EQ(enabled, i >= disabled);
    }
  }
  hipMemAccessDesc own = {{hipMemLocationTypeDevice, ht_device(t, 0)},
                          hipMemAccessFlagsProtReadWrite};
  hipMemAccessFlags access;
  ht_subject(t, "hipMemPoolGetAccess,hipMemPoolSetAccess");
  HT_OK(hipMemPoolSetAccess(pool, &own, 1));
  HT_OK(hipMemPoolGetAccess(&access, pool, &own.location));
  HT_EXPECT_EQ(access, hipMemAccessFlagsProtReadWrite);
}

// hipMallocAsync draws on the current pool. Destroying that brings the default back, and its blocks
// live until they are freed.
// Source: HIP's header, on hipDeviceSetMemPool and hipMemPoolDestroy.
HT_SCENARIO(pool_current) {
  ht_subject(t, "hipDeviceSetMemPool,hipDeviceGetMemPool");
  const bool outlives_pool = ht_axis_either(t, "block", "live", "freed");
  const int device = ht_device(t, 0);
  const hipMemPoolProps properties = pool_properties(device, hipMemHandleTypeNone);
  hipMemPool_t standard, pool, current;
  HT_OK(hipDeviceGetDefaultMemPool(&standard, device));
  HT_OK(hipMemPoolCreate(&pool, &properties));
  HT_OK(hipDeviceSetMemPool(device, pool));
  HT_OK(hipDeviceGetMemPool(&current, device));
  HT_EXPECT_EQ(current, pool);
  void *ptr;
  ht_subject(t, "hipMallocAsync,hipDeviceSetMemPool");
  HT_OK(hipMallocAsync(&ptr, 4096, NULL));
  HT_EXPECT_EQ(USED, 4096);
  HT_EXPECT_EQ(pool_bytes(t, standard, hipMemPoolAttrUsedMemCurrent), 0);

  if (!outlives_pool) free_block(t, ptr);
  ht_subject(t, "hipMemPoolDestroy,hipDeviceGetMemPool");
  HT_OK(hipMemPoolDestroy(pool));
  HT_OK(hipDeviceGetMemPool(&current, device));
  HT_EXPECT_EQ(current, standard);
  if (!outlives_pool) return;
  HT_BLAMING("hipMemPoolDestroy", expect_usable(t, view_of(t, ptr, 4096)), HT_OK(hipFree(ptr)));
}

// The functions of pools refuse null pointers, absent devices, settings that cannot be made and
// exports of what is private, and change nothing.
// Source: HIP's header. Where CUDA documents another status, either is accepted.
HT_SCENARIO(pool_refuses) {
  const int device = ht_device(t, 0);
  const hipMemAllocationHandleType FILE_HANDLE = hipMemHandleTypePosixFileDescriptor;
  hipMemPool_t pool = new_pool(t, hipMemHandleTypeNone), standard, other;
  HT_OK(hipDeviceGetDefaultMemPool(&standard, device));
  ht_buffer *plain = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, 4096);
  hipMemPoolProps nowhere = pool_properties(NO_DEVICE, hipMemHandleTypeNone);
  hipMemAccessDesc none = {{hipMemLocationTypeDevice, device}, hipMemAccessFlagsProtNone};
  hipMemPoolPtrExportData exported = {0};
  uint64_t one = 1;
  void *ptr;
  int file;
  bool was_tried = false;

  REFUSAL(malloc_null, hipMallocAsync(NULL, 4096, NULL), INVALID)
  REFUSAL(malloc_from_no_pool, hipMallocFromPoolAsync(&ptr, 4096, NULL, NULL), INVALID)
  REFUSAL(free_pageable, hipFreeAsync(&one, NULL), INVALID)
  REFUSAL(default_of_no_device, hipDeviceGetDefaultMemPool(&other, NO_DEVICE), INVALID,
          hipErrorInvalidDevice)
  REFUSAL(current_of_no_device, hipDeviceGetMemPool(&other, NO_DEVICE), INVALID,
          hipErrorInvalidDevice)
  REFUSAL(make_null_current, hipDeviceSetMemPool(device, NULL), INVALID)
  REFUSAL(create_null, hipMemPoolCreate(&other, NULL), INVALID)
  REFUSAL(create_on_no_device, hipMemPoolCreate(&other, &nowhere), INVALID, hipErrorInvalidDevice)
  REFUSAL(destroy_null, hipMemPoolDestroy(NULL), INVALID)
  REFUSAL(destroy_default, hipMemPoolDestroy(standard), INVALID)
  REFUSAL(trim_null, hipMemPoolTrimTo(NULL, 0), INVALID)
  REFUSAL(get_null, hipMemPoolGetAttribute(pool, hipMemPoolAttrUsedMemCurrent, NULL), INVALID)
  REFUSAL(set_counter, hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemCurrent, &one), INVALID)
  REFUSAL(set_high_mark, hipMemPoolSetAttribute(pool, hipMemPoolAttrUsedMemHigh, &one), INVALID)
  REFUSAL(lock_out_own_device, hipMemPoolSetAccess(pool, &none, 1), INVALID, hipErrorInvalidDevice)
  REFUSAL(access_of_no_device, hipMemPoolGetAccess(&none.flags, pool, &nowhere.location), INVALID,
          hipErrorInvalidDevice)
  REFUSAL(export_private_pool, hipMemPoolExportToShareableHandle(&file, pool, FILE_HANDLE, 0),
          INVALID)
  REFUSAL(import_null, hipMemPoolImportFromShareableHandle(NULL, NULL, FILE_HANDLE, 0), INVALID)
  REFUSAL(export_plain_pointer, hipMemPoolExportPointer(&exported, plain->ptr), INVALID)
  REFUSAL(import_pointer_null, hipMemPoolImportPointer(&ptr, pool, NULL), INVALID)

  finish_refusal(t, was_tried);
  HT_EXPECT_MODEL(plain);
  HT_EXPECT_EQ(USED, 0);
}
