#include <string.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/heap_kernels.h"

static const char *const SPACES[] = {[GLOBAL_SPACE] = "global",
                                     [SHARED_SPACE] = "shared",
                                     [LOCAL_SPACE] = "local",
                                     [HEAP_SPACE] = "heap"};

enum { OFFSETS = 16, SIZES = 130, CASES = OFFSETS * SIZES };
_Static_assert(CASES % CASES_PER_BLOCK == 0, "the cases fill whole blocks");

// In a kernel, memcpy and memset change just their range, at any alignment and size, and return its
// start. memset takes the low byte of its value.
// Source: C17, 7.24.
HT_SCENARIO(device_bytes) {
  const bool is_copy = ht_axis_either(t, "function", "memcpy", "memset");
  ht_subject(t, "%s", is_copy ? "memcpy" : "memset");
  const memory_space space = HT_AXIS_ROW(t, "space", SPACES) - SPACES;
  ht_buffer *cases = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, CASES * sizeof(bytes_case));
  ht_buffer *returned = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, CASES * sizeof(uint32_t));
  ht_buffer *regions = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, (size_t)CASES * REGION_BYTES);
  ht_buffer *sources = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, (size_t)CASES * REGION_BYTES);
  for (size_t i = 0; i < CASES; i++) {
    const bytes_case job = {OFFSETS + i % OFFSETS, ht_random(t) % OFFSETS, i / OFFSETS,
                            (int)(ht_random(t) % 2048) - 1024};
    ((bytes_case *)cases->model)[i] = job;
    ((uint32_t *)returned->model)[i] = job.to;
    uint8_t *to = regions->model + i * REGION_BYTES + job.to;
    if (is_copy) {
      memcpy(to, sources->model + i * REGION_BYTES + job.from, job.size);
    } else {
      memset(to, job.value, job.size);
    }
  }
  ht_write_model(cases);

  HT_OK(launch_bytes(space, cases->ptr, regions->ptr, is_copy ? sources->ptr : NULL, returned->ptr,
                     CASES));
  HT_OK(hipDeviceSynchronize());

  HT_EXPECT_MODEL(returned);
  HT_EXPECT_MODEL(regions);
  HT_EXPECT_MODEL(sources);
}
