#include "hiptest/common/kernel.h"

#include <type_traits>

#include "hiptest/devicelib/heap_kernels.h"

namespace {

__device__ uint8_t byte_of(uint32_t seed, uint32_t index) {
  return (seed + index) * 2654435761U >> 24;
}

// The pattern always ends at the block's last byte.
__device__ uint32_t first_index(uint32_t size, uint32_t gap) {
  return (size - 1) % (gap + 1);
}

// Volatile, so that inspection reads memory and not what the compiler remembers.
__device__ void fill(volatile uint8_t *bytes, uint32_t size, uint32_t seed, uint32_t gap) {
  for (uint32_t i = first_index(size, gap); i < size; i += gap + 1) bytes[i] = byte_of(seed, i);
}

struct alignas(8) Object {
  uint8_t bytes[OBJECT_BYTES];
  __device__ explicit Object(uint32_t seed) {
    fill(bytes, OBJECT_BYTES, seed, 0);
  }
};

__device__ __attribute__((noinline)) void take(allocator kind, heap_slot &slot) {
  if (slot.address || !slot.size) return;
  if (kind == NEW_OBJECT) {
    slot.address = reinterpret_cast<uint8_t *>(new Object(slot.seed));
  } else {
    slot.address =
        kind == MALLOC ? static_cast<uint8_t *>(malloc(slot.size)) : new uint8_t[slot.size];
    if (slot.address) fill(slot.address, slot.size, slot.seed, slot.gap);
  }
  slot.refused += !slot.address;
}

// A null address is freed too, which must do nothing.
__device__ __attribute__((noinline)) void give_back(allocator kind, heap_slot &slot) {
  const volatile uint8_t *bytes = slot.address;
  uint32_t damaged = 0;
  for (uint32_t i = first_index(slot.size, slot.gap); bytes && i < slot.size; i += slot.gap + 1) {
    damaged += bytes[i] != byte_of(slot.seed, i);
  }
  slot.damaged += damaged;
  if (slot.keep) return;
  if (kind == MALLOC) {
    free(slot.address);
  } else if (kind == NEW_ARRAY) {
    delete[] slot.address;
  } else {
    delete reinterpret_cast<Object *>(slot.address);
  }
  slot.address = nullptr;
}

__global__ void run_step(heap_step step, allocator kind, heap_slot *slots, unsigned count,
                         unsigned rounds) {
  for (unsigned i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    for (unsigned turn = 0; step == HEAP_CHURN && turn < rounds; turn++) {
      take(kind, slots[i]);
      __threadfence();
      give_back(kind, slots[i]);
      slots[i].seed = slots[i].seed * 69069 + 1;
    }
    if (step == HEAP_RELEASE) {
      give_back(kind, slots[i]);
    } else {
      take(kind, slots[i]);
    }
    slots[i].steps++;
  }
}

__device__ void move_region(volatile uint8_t *to, const volatile uint8_t *from) {
  for (int i = 0; i < REGION_BYTES; i++) to[i] = from[i];
}

// On AMD, a kernel that merely contains malloc needs PCIe atomics to start.
template <bool on_heap>
__global__ void apply_bytes(memory_space space, const bytes_case *cases, uint8_t *regions,
                            const uint8_t *sources, uint32_t *returned) {
  __shared__ uint8_t shared[CASES_PER_BLOCK][REGION_BYTES];
  uint8_t local[REGION_BYTES];
  const size_t index = blockIdx.x * blockDim.x + threadIdx.x;
  uint8_t *home = regions + index * REGION_BYTES;
  uint8_t *block = on_heap ? static_cast<uint8_t *>(malloc(REGION_BYTES)) : nullptr;
  uint8_t *region = space == GLOBAL_SPACE   ? home
                    : space == SHARED_SPACE ? shared[threadIdx.x]
                    : space == LOCAL_SPACE  ? local
                                            : block;
  if (!region) return;

  move_region(region, home);
  const bytes_case job = cases[index];
  void *result = sources
                     ? memcpy(region + job.to, sources + index * REGION_BYTES + job.from, job.size)
                     : memset(region + job.to, job.value, job.size);
  returned[index] = static_cast<uint8_t *>(result) - region;
  move_region(home, region);
  if (on_heap) free(block);
}

}  // namespace

hipError_t launch_heap_step(heap_step step, allocator kind, heap_slot *slots, unsigned count,
                            unsigned threads, unsigned rounds) {
  const unsigned block = threads < 64 ? threads : 64;
  return ht_launch<run_step>(threads / block, block, nullptr, step, kind, slots, count, rounds);
}

hipError_t launch_bytes(memory_space space, const bytes_case *cases, uint8_t *regions,
                        const uint8_t *sources, uint32_t *returned, unsigned count) {
  const unsigned block = CASES_PER_BLOCK;
  const auto launch = [&](auto on_heap) {
    return ht_launch<apply_bytes<decltype(on_heap)::value>>(count / block, block, nullptr, space,
                                                            cases, regions, sources, returned);
  };
  return space == HEAP_SPACE ? launch(std::true_type()) : launch(std::false_type());
}
