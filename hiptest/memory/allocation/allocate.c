#include "hiptest/memory/allocation/allocators.h"

enum { BLOCKS = 3 };

static void expect_apart(ht_test *t, ht_buffer *const blocks[BLOCKS]) {
  for (int i = 0; i < BLOCKS; i++) {
    const ht_buffer *block = blocks[i], *next = blocks[(i + 1) % BLOCKS];
    const uintptr_t start = (uintptr_t)block->ptr, next_start = (uintptr_t)next->ptr;
    HT_EXPECT(start + block->width <= next_start || next_start + next->width <= start,
              "the blocks at %p and %p overlap", block->ptr, next->ptr);
    HT_EXPECT(start % 16 == 0, "%p is not aligned for every type", block->ptr);
  }
}

// Memory is aligned for any type, all of it can be used, and it belongs to one block alone, also
// when it is allocated again after a free.
// Source: HIP's and CUDA's documentation of the allocators.
HT_SCENARIO(allocate) {
  const allocator *from = chosen_allocator(t);
  ht_subject(t, "%s", from->maker);
  const size_t size = ht_axis_number(t, "size");
  ht_buffer *blocks[BLOCKS];
  for (int i = 0; i < BLOCKS; i++) blocks[i] = allocate_buffer(t, from, size + i - 1);
  expect_apart(t, blocks);

  ht_subcase(t, "after freeing the middle block, and allocating a larger one");
  ht_subject(t, "%s,%s", from->maker, from->freer);
  HT_OK(from->release(blocks[1]->ptr));
  ht_buffer_free(blocks[1]);
  blocks[1] = allocate_buffer(t, from, size + size / 2);
  expect_apart(t, blocks);
  for (int i = 0; i < BLOCKS; i++) ht_scribble(t, blocks[i], NULL);
  HT_OK(hipStreamSynchronize(NULL));
  for (int i = 0; i < BLOCKS; i++) HT_EXPECT_MODEL(blocks[i]);
  for (int i = 0; i < BLOCKS; i++) HT_OK(from->release(blocks[i]->ptr));
}

// An allocation of no bytes succeeds and gives a null pointer, which can be freed.
// Source: HIP's header, on hipMalloc and the other allocators.
HT_SCENARIO(allocate_nothing) {
  const allocator *from = chosen_allocator(t);
  ht_subject(t, "%s", from->maker);
  void *ptr = &ptr;
  HT_OK(from->allocate(&ptr, 0));
  HT_EXPECT_EQ(ptr, NULL);
  HT_OK(from->release(NULL));
  expect_runtime_works(t);
}

// An allocation of no bytes may be refused, but not for want of memory. What it gives can be freed,
// and so can a null pointer.
// Source: HIP's header promises nothing for these allocators, so both outcomes are accepted.
HT_SCENARIO(allocate_nothing_or_refuse) {
  const allocator *from = chosen_allocator(t);
  void *ptr = NULL;
  if (HT_STATUS(from->allocate(&ptr, 0), hipSuccess, hipErrorInvalidValue) == hipSuccess)
    HT_OK(from->release(ptr));
  HT_OK(from->release(NULL));
  expect_runtime_works(t);
}

static hipPitchedPtr allocate_rows(ht_test *t, hipExtent extent) {
  hipPitchedPtr got = {0};
  HT_AXIS_VALUES(t, "function", "malloc_3d", "malloc_pitch", "alloc_pitch");
  if (ht_axis_is(t, "function", "malloc_3d")) {
    HT_OK(hipMalloc3D(&got, extent));
    HT_EXPECT_EQ(got.xsize, extent.width);
    HT_EXPECT_EQ(got.ysize, extent.height);
  } else if (ht_axis_is(t, "function", "malloc_pitch")) {
    HT_OK(hipMallocPitch(&got.ptr, &got.pitch, extent.width, extent.height * extent.depth));
  } else {
    hipDeviceptr_t ptr;
    HT_OK(hipMemAllocPitch(&ptr, &got.pitch, extent.width, extent.height * extent.depth, 16));
    got.ptr = (void *)ptr;
  }
  return got;
}

// In pitched memory each row has room for the width and is aligned like the first, and the last row
// is whole.
// Source: HIP's header, on hipMallocPitch, hipMemAllocPitch and hipMalloc3D.
HT_SCENARIO(allocate_pitched) {
  const hipExtent extent = make_hipExtent(ht_axis_number(t, "w"), ht_axis_number(t, "h"), 2);
  const hipPitchedPtr got = allocate_rows(t, extent);
  ht_subject(t, "%s", ht_last_scenario_call());
  HT_EXPECT(got.pitch >= extent.width, "the pitch is %zu, below the width", got.pitch);
  HT_EXPECT(((uintptr_t)got.ptr | got.pitch) % 16 == 0, "rows at %p, %zu apart, are not aligned",
            got.ptr, got.pitch);
  hipDeviceptr_t base;
  size_t size;
  HT_OK(hipMemGetAddressRange(&base, &size, (hipDeviceptr_t)got.ptr));
  HT_EXPECT(size >= got.pitch * extent.height * extent.depth, "%zu bytes cannot hold the rows",
            size);
  expect_usable(t,
                ht_buffer_adopt(t, got.ptr,
                                (ht_buffer_spec){HT_DEVICE, HT_EXACT, extent.width, extent.height,
                                                 extent.depth, .pitch = got.pitch}));
  HT_OK(hipFree(got.ptr));
}

// Freeing waits for the device first, so queued work keeps its memory.
// Source: HIP's header, on hipFree and hipHostFree.
HT_SCENARIO(free_waits) {
  const allocator *from = chosen_allocator(t);
  ht_subject(t, "%s", from->freer);
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  ht_buffer *freed = allocate_buffer(t, from, 4096);
  ht_buffer *kept = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 4096);
  ht_gate_hold(t, stream, 10);
  ht_snapshot(t, kept, freed, stream);
  HT_OK(from->release(freed->ptr));
  HT_EXPECT_MODEL(kept);
  HT_BLAMING(from->freer, HT_OK(hipStreamQuery(stream)));
}

// This shows a leak that free device memory does not.

// The runtime no longer knows an address once its memory has been freed.
// Source: HIP's header, on hipFree and hipMemGetAddressRange.
HT_SCENARIO(free_forgets) {
  const allocator *from = chosen_allocator(t);
  ht_subject(t, "%s", from->freer);
  void *ptr;
  hipDeviceptr_t base;
  size_t size;
  HT_OK(from->allocate(&ptr, 4096));
  HT_OK(hipMemGetAddressRange(&base, &size, (hipDeviceptr_t)ptr));
  HT_OK(from->release(ptr));
  HT_STATUS(hipMemGetAddressRange(&base, &size, (hipDeviceptr_t)ptr), hipErrorNotFound,
            hipErrorInvalidDevicePointer, hipErrorInvalidValue);
}
