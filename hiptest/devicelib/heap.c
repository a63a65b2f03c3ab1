// The source of these promises is parity with CUDA, "Dynamic global memory allocation and
// operations".
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/heap_kernels.h"

enum { KIB = 1 << 10, MIB = 1 << 20, MALLOC_ALIGNMENT = 16, WORD_ALIGNMENT = 8 };

static const char *const ALLOCATORS[] = {
    [MALLOC] = "malloc", [NEW_ARRAY] = "new_array", [NEW_OBJECT] = "new_object"};

typedef struct {
  allocator kind;
  size_t count, threads;
  ht_buffer *buffer;
  heap_slot *slots;  // As the last step left them. The next step gets any change.
} block_set;

static allocator chosen_allocator(ht_test *t) {
  return HT_AXIS_ROW(t, "allocator", ALLOCATORS) - ALLOCATORS;
}

// After a failure, blocks would otherwise stay on the heap of a process that runs more scenarios.
static void free_leftovers(void *resource) {
  const block_set *set = resource;
  for (size_t i = 0; i < set->count; i++) set->slots[i].keep = false;
  if (hipMemcpy(set->buffer->ptr, set->slots, set->buffer->width, hipMemcpyHostToDevice) ==
          hipSuccess &&
      launch_heap_step(HEAP_RELEASE, set->kind, set->buffer->ptr, set->count, set->threads, 0) ==
          hipSuccess) {
    (void)hipDeviceSynchronize();
  }
}

static block_set *plan_blocks(ht_test *t, allocator kind, size_t count, size_t threads,
                              size_t least, size_t most) {
  ht_subject(t, "%s",
             kind == MALLOC      ? "malloc"
             : kind == NEW_ARRAY ? "operator new[]"
                                 : "operator new");
  block_set *set = ht_alloc(t, 1, sizeof *set);
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(heap_slot));
  *set = (block_set){kind, count, threads, buffer, (heap_slot *)buffer->model};
  for (size_t i = 0; i < count; i++) {
    const size_t size =
        kind == NEW_OBJECT ? OBJECT_BYTES : least + ht_random(t) % (most - least + 1);
    set->slots[i] = (heap_slot){.size = size, .seed = ht_random(t)};
  }
  ht_defer(t, free_leftovers, set);
  return set;
}

static void run(ht_test *t, block_set *set, heap_step step, unsigned rounds) {
  // One thread fills a block byte by byte, so a large one gets a sparse pattern.
  const size_t most_bytes = ht_budget_from(t, OBJECT_BYTES, 64 * KIB, 64 * KIB);
  for (size_t i = 0; i < set->count; i++) {
    set->slots[i].gap = (set->slots[i].size - 1) / most_bytes;
    set->slots[i].steps = 0;
  }
  ht_write_model(set->buffer);
  HT_OK(launch_heap_step(step, set->kind, set->buffer->ptr, set->count, set->threads, rounds));
  HT_OK(hipDeviceSynchronize());
  ht_read_payload(set->buffer);
  for (size_t i = 0; i < set->count; i++) {
    HT_EXPECT(set->slots[i].steps == 1, "the kernel came to block %zu %u times, and not once", i,
              set->slots[i].steps);
    HT_EXPECT(!set->slots[i].damaged, "%u bytes changed in block %zu, of %u bytes",
              set->slots[i].damaged, i, set->slots[i].size);
  }
}

static int by_address(const void *left, const void *right) {
  const uintptr_t a = (uintptr_t)((const heap_slot *)left)->address;
  const uintptr_t b = (uintptr_t)((const heap_slot *)right)->address;
  return (a > b) - (a < b);
}

// Returns the count of live blocks.
static size_t expect_aligned_and_apart(ht_test *t, const block_set *set, size_t alignment) {
  heap_slot *sorted =
      memcpy(ht_alloc(t, set->count, sizeof *sorted), set->slots, set->buffer->width);
  qsort(sorted, set->count, sizeof *sorted, by_address);
  size_t live = 0;
  for (size_t i = 0; i < set->count; i++) {
    void *address = sorted[i].address;
    if (!address) continue;
    live++;
    HT_EXPECT((uintptr_t)address % alignment == 0, "the %u bytes at %p are not aligned to %zu",
              sorted[i].size, address, alignment);
    HT_EXPECT(i + 1 == set->count ||
                  (uintptr_t)address + sorted[i].size <= (uintptr_t)sorted[i + 1].address,
              "the %u bytes at %p overlap the block at %p", sorted[i].size, address,
              (void *)sorted[i + 1].address);
  }
  return live;
}

static void expect_all_served(ht_test *t, const block_set *set) {
  for (size_t i = 0; i < set->count; i++) {
    HT_EXPECT(set->slots[i].address && !set->slots[i].refused,
              "block %zu, of %u bytes, was refused", i, set->slots[i].size);
  }
  expect_aligned_and_apart(t, set, WORD_ALIGNMENT);
}

// Threads of a kernel that allocate and free at once get aligned blocks of their own, which last
// until a later kernel frees them.
// Source: parity with CUDA, "Dynamic global memory allocation and operations".
HT_SCENARIO(heap_contention) {
  const size_t threads = ht_axis_number(t, "threads");
  const size_t count = ht_budget_from(t, threads, 1024, 1024);
  block_set *set = plan_blocks(t, chosen_allocator(t), count, threads, 1, 600);
  run(t, set, HEAP_CHURN, ht_budget_from(t, 1, 4, 64));
  expect_all_served(t, set);
  run(t, set, HEAP_RELEASE, 0);
}

static const struct {
  const char *name;
  size_t least, most;
} SIZES[] = {
    {"tiny", 1, 16}, {"small", 17, 32}, {"medium", 33, 3 * KIB}, {"large", 3 * KIB + 1, 16 * KIB}};

// A block from malloc in a kernel is aligned to 16 bytes, so that it suits any fundamental type.
// Source: C17, 7.22.3, and CUDA's programming guide for the 16 bytes.
HT_SCENARIO(heap_alignment) {
  const __typeof__(*SIZES) *sizes = HT_AXIS_ROW(t, "size", SIZES);
  block_set *set =
      plan_blocks(t, MALLOC, ht_budget_from(t, 64, 256, 256), 64, sizes->least, sizes->most);
  run(t, set, HEAP_ALLOCATE, 0);
  expect_all_served(t, set);
  expect_aligned_and_apart(t, set, MALLOC_ALIGNMENT);
  run(t, set, HEAP_RELEASE, 0);
}

// On the device's heap, a block that goes into a hole, or is too large for one, leaves its
// neighbours alone.
// Source: parity with CUDA, "Dynamic global memory allocation and operations".
HT_SCENARIO(heap_holes) {
  const allocator kind = chosen_allocator(t);
  ht_variant(t, "80 bytes after a hole of 24, beside 48");
  block_set *few = plan_blocks(t, kind, 2, 1, 24, 24);
  few->slots[1].size = 48;
  few->slots[1].keep = true;
  run(t, few, HEAP_ALLOCATE, 0);
  run(t, few, HEAP_RELEASE, 0);
  few->slots[0].size = 80;
  run(t, few, HEAP_ALLOCATE, 0);
  expect_all_served(t, few);
  run(t, few, HEAP_RELEASE, 0);

  block_set *many = plan_blocks(t, kind, ht_budget_from(t, 64, 256, 256), 64, 1, 200);
  for (size_t round = 0; round < ht_budget_from(t, 2, 8, 200); round++) {
    ht_variant(t, "round %zu", round);
    run(t, many, HEAP_ALLOCATE, 0);
    expect_all_served(t, many);
    for (size_t i = 0; i < many->count; i++) many->slots[i].keep = ht_random(t) % 2;
    run(t, many, HEAP_RELEASE, 0);
    for (size_t i = 0; i < many->count; i++) {
      if (!many->slots[i].address) many->slots[i].size = 1 + ht_random(t) % (8 << round % 10);
    }
  }
}

// At 1 MiB at a time, this takes three times the default heap of 8 MiB.

// Memory that a kernel frees is used again, so kernels can allocate more in all than the heap
// holds.
// Source: parity with CUDA, "Dynamic global memory allocation and operations".
HT_SCENARIO(heap_reuse) {
  const size_t count = ht_budget_from(t, 4, 256, 256);
  block_set *set = plan_blocks(t, chosen_allocator(t), count, count, MIB / count, MIB / count);
  run(t, set, HEAP_CHURN, 24);
  expect_all_served(t, set);
  run(t, set, HEAP_RELEASE, 0);
}

// The heap's limit reads back, rounded up at most, and kernels can allocate half of it. A request
// far above it is refused or served, since AMD's heap may grow, and does no harm.
// Source: parity with CUDA, "Dynamic global memory allocation and operations". The half is
// hiptest's own bound.
HT_SCENARIO(heap_limit) {
  const size_t limit = ht_axis_number(t, "mib") * MIB;
  size_t granted = 0;
  HT_OK(hipDeviceSetLimit(hipLimitMallocHeapSize, limit));
  HT_OK(hipDeviceGetLimit(&granted, hipLimitMallocHeapSize));
  HT_EXPECT(granted >= limit && granted < limit + 8 * MIB, "a limit of %zu reads back as %zu",
            limit, granted);

  block_set *huge = plan_blocks(t, MALLOC, 1, 1, 64 * MIB, 64 * MIB);
  run(t, huge, HEAP_ALLOCATE, 0);
  ht_note(t, "with a limit of %zu, 64 MiB was %s", granted,
          huge->slots->refused ? "refused" : "served");
  run(t, huge, HEAP_RELEASE, 0);
  if (limit == 0) return;

  block_set *half = plan_blocks(t, MALLOC, limit / 2 / (32 * KIB), 64, 32 * KIB, 32 * KIB);
  run(t, half, HEAP_ALLOCATE, 0);
  expect_all_served(t, half);
  run(t, half, HEAP_RELEASE, 0);
}

// The blocks are large, since no document bounds the overhead of small ones: CUDA 12.9 fits less
// than half of its limit in blocks of 1 KiB.

// When kernels ask for twice its limit, the device's heap gives null or grows. What it did give is
// sound, and once that is freed it serves again.
// Source: parity with CUDA, "Dynamic global memory allocation and operations".
HT_SCENARIO(heap_exhaustion) {
  const size_t limit = 8 * MIB;
  const size_t size = ht_axis_number(t, "kib") * KIB;
  HT_OK(hipDeviceSetLimit(hipLimitMallocHeapSize, limit));
  block_set *set = plan_blocks(t, MALLOC, 2 * limit / size, 256, size, size);
  for (int round = 0; round < 2; round++) {
    ht_variant(t, "round %d", round);
    run(t, set, HEAP_ALLOCATE, 0);
    const size_t served = expect_aligned_and_apart(t, set, WORD_ALIGNMENT) * size;
    HT_EXPECT(served >= limit / 2, "only %zu bytes of %zu were served", served, limit);
    ht_note(t, "served %zu bytes, with a limit of %zu", served, limit);
    run(t, set, HEAP_RELEASE, 0);
  }
}
