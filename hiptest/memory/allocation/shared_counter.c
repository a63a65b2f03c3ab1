// A runtime that mirrors shared memory does so around launches, so these are the scenario's own.
#include "hiptest/common/hiptest.h"
#include "hiptest/support/kernels.h"

enum { PAGE = 4096, ROUNDS = 3 };

// What the host stores or copies into managed or registered memory between two launches is what the
// second one reads.
// Source: HIP's header, on hipMallocManaged and hipHostRegister.
HT_SCENARIO(shared_counter) {
  const bool is_managed = ht_axis_either(t, "memory", "managed", "registered");
  ht_subject(t, "%s", is_managed ? "hipMallocManaged" : "hipHostRegister,hipHostGetDevicePointer");
  void *host, *alias;
  if (is_managed) {
    HT_OK(hipMallocManaged(&host, PAGE, hipMemAttachGlobal));
    alias = host;
  } else {
    host = ht_buffer_1d(t, HT_PAGEABLE, HT_EXACT, PAGE)->host;
    HT_OK(hipHostRegister(host, PAGE, hipHostRegisterMapped));
    HT_OK(hipHostGetDevicePointer(&alias, host, 0));
  }
  unsigned *counter = host;
  for (unsigned round = 1; round <= ROUNDS; round++) {
    ht_subcase(t, "round %u", round);
    if (ht_axis_either(t, "writer", "store", "copy")) {
      *counter = round;
    } else {
      HT_OK(hipMemcpy(alias, &round, sizeof round, hipMemcpyDefault));
    }
    HT_OK(ht_launch_append_digit(alias, 7, NULL));
    HT_OK(hipDeviceSynchronize());
    HT_EXPECT_HOLDS(*counter, round * 10 + 7);
  }
  HT_OK(is_managed ? hipFree(host) : hipHostUnregister(host));
}
