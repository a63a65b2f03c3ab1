#include "hiptest/perf/bench.h"

#include <stdlib.h>

#include "hiptest/perf/memory_kernels.h"

size_t axis_bytes(ht_test *t, const char *axis) {
  static const char *const UNITS[] = {"b", "kib", "mib", "gib"};
  char *unit;
  const size_t count = strtoul(ht_axis_to_parse(t, axis), &unit, 10);
  return count << 10 * ht_find_row(t, "unit", unit, UNITS, sizeof *UNITS, HT_COUNT(UNITS));
}

unsigned compute_units(ht_test *t) {
  return ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
}

#ifdef __HIP_PLATFORM_NVIDIA__
// Each of Hopper's 32 banks gives 4 bytes a cycle.
double shared_memory_limit(ht_test *t) {
  if (ht_attribute(t, hipDeviceAttributeComputeCapabilityMajor) != 9) return 0;
  return compute_units(t) * 128.0 * ht_attribute(t, hipDeviceAttributeClockRate) / 1e6;
}

// The bus moves data on both edges of the clock that CUDA reports.
double device_memory_limit(ht_test *t) {
  return 2.0 * ht_attribute(t, hipDeviceAttributeMemoryClockRate) *
         ht_attribute(t, hipDeviceAttributeMemoryBusWidth) / 8 / 1e6;
}
#else
// On AMD the transfers in a cycle differ between GPUs, and no attribute gives them.
double shared_memory_limit(ht_test *t) {
  (void)t;
  return 0;
}

double device_memory_limit(ht_test *t) {
  (void)t;
  return 0;
}
#endif

static void free_device(void *ptr) {
  (void)hipFree(ptr);
}

static void free_pinned(void *ptr) {
  (void)hipHostFree(ptr);
}

block new_block(ht_test *t, ht_memory memory, size_t size) {
  block made = {.size = size, .memory = memory, .seed = (uint32_t)ht_random(t)};
  if (memory == HT_DEVICE) {
    HT_SETUP(hipMalloc(&made.ptr, size));
    ht_defer(t, free_device, made.ptr);
    HT_SETUP(launch_write_pattern(made.ptr, size / 4, made.seed));
    HT_SETUP(hipStreamSynchronize(NULL));
    return made;
  }
  if (memory == HT_PINNED) {
    HT_SETUP(hipHostMalloc(&made.ptr, size, hipHostMallocDefault));
    ht_defer(t, free_pinned, made.ptr);
  } else {
    made.ptr = ht_alloc(t, size, 1);
  }
  for (size_t i = 0; i < size / 4; i++) ((uint32_t *)made.ptr)[i] = pattern_word(made.seed, i);
  return made;
}

// It counts the right words, since no wrong ones is also what a kernel finds that never ran.
void expect_pattern(ht_test *t, block written, uint32_t seed) {
  const size_t words = written.size / 4;
  unsigned long long right = 0;
  if (written.memory == HT_DEVICE) {
    ht_buffer *count = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof right);
    ht_model_fill(ht_whole(count), 0);
    ht_write_model(count);
    HT_SETUP(launch_count_right(written.ptr, words, seed, count->ptr));
    HT_SETUP(hipStreamSynchronize(NULL));
    right = *(unsigned long long *)ht_read_payload(count);
  } else {
    for (size_t i = 0; i < words; i++)
      right += ((uint32_t *)written.ptr)[i] == pattern_word(seed, i);
  }
  HT_EXPECT(right == words, "%llu of the %zu words that the timed work wrote were found right",
            right, words);
}

ht_workload bandwidth_of(const char *name, size_t bytes, launcher *launch, const void *argument) {
  return (ht_workload){name, "GB/s", (double)bytes / 1e9, .launch = launch, .argument = argument};
}

ht_workload time_of(const char *name, launcher *launch, const void *argument) {
  return (ht_workload){name, "us", 1e6, .launch = launch, .argument = argument};
}
