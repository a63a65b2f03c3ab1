// The sizes that are not a transfer's: those of allocations and of grids.
#include "hiptest/endurance/kit/board.h"
#include "hiptest/endurance/kit/ladder.h"
#include "hiptest/memory/allocation/allocators.h"

static char *allocate(ht_test *t, const allocator *from, size_t size) {
  void *ptr = NULL;
  HT_OK(from->allocate(&ptr, size));
  const size_t alignment = from->memory == HT_PINNED ? 16 : 256;
  HT_EXPECT(ptr && (uintptr_t)ptr % alignment == 0, "%p is no multiple of %zu", ptr, alignment);
  hipDeviceptr_t base = 0;
  size_t reported = 0;
  if (from->memory == HT_DEVICE) {
    HT_OK(hipMemGetAddressRange(&base, &reported, (hipDeviceptr_t)((char *)ptr + size - 1)));
    HT_EXPECT_EQ(base, ptr);
    HT_EXPECT(reported >= size, "the allocation is said to have %zu bytes", reported);
  }
  hipPointerAttribute_t last = {0};
  HT_OK(hipPointerGetAttributes(&last, (char *)ptr + size - 1));
  HT_EXPECT_EQ(last.devicePointer, (char *)ptr + size - 1);
  return ptr;
}

// A kernel uses both ends.

// An allocation of any size is whole, is known to its last byte, and lies apart from the one before
// it. Device and managed memory start at a multiple of 256.
// Source: HIP's header, on the allocators and on hipMemGetAddressRange, and CUDA's best practices
// guide for the alignment.
HT_SCENARIO(allocation_ladder) {
  enum { END = 64 };
  const allocator *from = chosen_allocator(t);
  const size_t top = from->memory == HT_MANAGED ? 16 * MIB : LADDER_TOP;
  const reach up_to = reach_by_effort(
      t, from->memory == HT_DEVICE ? (reach){top, top, top} : (reach){MIB, 16 * MIB, top});
  char *earlier = NULL;
  size_t earlier_size = 0;
  for (rung at = {0}; climb(up_to, &at);) {
    const size_t size = size_at(t, at);
    ht_subcase(t, "%zu bytes", size);
    char *ptr = allocate(t, from, size);
    HT_EXPECT((uintptr_t)ptr + size <= (uintptr_t)earlier ||
                  (uintptr_t)earlier + earlier_size <= (uintptr_t)ptr,
              "%p overlaps the %zu bytes at %p", (void *)ptr, earlier_size, (void *)earlier);
    for (size_t offset = 0; offset < size; offset += size - END) {
      ht_buffer *end =
          ht_buffer_adopt(t, ptr + offset, (ht_buffer_spec){from->memory, .width = END});
      expect_usable(t, end);
      ht_buffer_free(end);
    }
    if (earlier) HT_OK(from->release(earlier));
    earlier = ptr;
    earlier_size = size;
  }
  HT_OK(from->release(earlier));
}

static void expect_roll_call(ht_test *t, ht_buffer *sum, dim3 grid, unsigned threads) {
  ht_subcase(t, "%u x %u x %u blocks of %u", grid.x, grid.y, grid.z, threads);
  HT_OK(launch_roll_call(sum->ptr, grid, threads, NULL));
  for (size_t place = 0; place < (size_t)grid.x * grid.y * grid.z; place++)
    *(uint64_t *)sum->model += ht_noise(threads, place);
  HT_OK(hipStreamSynchronize(NULL));
  HT_EXPECT_MODEL(sum);
}

// Every block of a grid runs once, in its own place, however many there are.
// Source: HIP's manual on the kernel language.
HT_SCENARIO(grid_ladder) {
  const bool is_small = is_small_device(t);
  const size_t top = by_effort(t, 64, is_small ? MIB : 4 * MIB, 64 * MIB);
  ht_buffer *sum = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(uint64_t));
  for (unsigned power = 16; power <= top; power *= 2) {
    const unsigned threads = !is_small ? 257 : power <= 4 * KIB ? 33 : 1;
    const unsigned side = 1U << __builtin_ctz(power) / 2, rows = power < 65536 ? power + 1 : 65535;
    for (unsigned blocks = power + (power > 128 * KIB ? 1 : -1); blocks <= power + 1; blocks++)
      expect_roll_call(t, sum, (dim3){blocks, 1, 1}, threads);
    expect_roll_call(t, sum, (dim3){power / side + 1, side + 1, 1}, threads);
    if (power > 128 * KIB) continue;
    expect_roll_call(t, sum, (dim3){1, rows, 2}, threads);
    expect_roll_call(t, sum, (dim3){2, 1, rows}, threads);
  }
}
