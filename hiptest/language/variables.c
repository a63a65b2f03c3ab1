#include "hiptest/language/variables.h"

// A __device__ or __constant__ variable starts with its initializer, and with zeros where it has
// none, as in C++. A kernel and a copy see the same.
// Source: HIP's "Memory space qualifiers".
HT_SCENARIO(variable_starts) {
  const variable_space space =
      ht_axis_either(t, "space", "device", "constant") ? IN_DEVICE : IN_CONSTANT;
  const variable_kind kind = chosen_kind(t);
  variable_record copy;
  ht_random_bytes(t, &copy, sizeof copy);
  HT_OK(hipMemcpyFromSymbol(&copy, variable_symbol(space, kind), sizeof copy, 0,
                            hipMemcpyDeviceToHost));
  HT_EXPECT_BYTES(&copy, &INITIAL_VALUES[kind], sizeof copy);
  expect_kernel_sees_initial_value(t, space, kind);
}
