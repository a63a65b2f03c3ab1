#include <string.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/language/type_kernels.h"

// In the order of load_function.
static const char *const FUNCTIONS[] = {"ldg", "ldca", "ldcg", "ldcs"};

// A caching load gives every bit of what is in memory, also when the host has changed that since an
// earlier kernel read it.
// Source: CUDA's programming guide, "Load Functions Using Cache Hints".
HT_SCENARIO(caching_load) {
  const load_function function = HT_AXIS_ROW(t, "function", FUNCTIONS) - FUNCTIONS;
  ht_subject(t, "__%s", FUNCTIONS[function]);
  const size_t size = (function == LOAD_LDG ? LOAD_SLICES : LOAD_HALF_SLICES) * LOAD_SLICE_BYTES;
  ht_buffer *source = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, size);
  ht_buffer *destination = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, size);
  for (int pass = 0; pass < 2; pass++) {
    ht_subcase(t, "pass %d, with a type for each %d bytes", pass, LOAD_SLICE_BYTES);
    ht_renoise(source);
    HT_OK(launch_loads(function, source->ptr, destination->ptr));
    HT_OK(hipDeviceSynchronize());
    memcpy(destination->model, source->model, size);
    HT_EXPECT_MODEL(destination);
  }
}
