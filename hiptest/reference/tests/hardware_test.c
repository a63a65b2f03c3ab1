// With HIPTEST_REFERENCE_QUEUES=2, which the BUILD file sets.
#include <unistd.h>

#include "hiptest/reference/tests/testing.h"

static hipStream_t with_priority(int priority) {
  hipStream_t stream;
  ASSERT_OK(hipStreamCreateWithPriority(&stream, hipStreamNonBlocking, priority));
  return stream;
}

static void expect_held(hipStream_t stream) {
  usleep(20000);
  ASSERT_STATUS(hipStreamQuery(stream), hipErrorNotReady);
}

UNIT_TEST(streams_of_one_priority_take_the_queues_in_turn) {
  char *device = new_device(4);
  int lowest, highest;
  ASSERT_OK(hipDeviceGetStreamPriorityRange(&lowest, &highest));
  hipStream_t gated = with_priority(0), next = with_priority(0), sharing = with_priority(0);
  hipStream_t apart[] = {next, with_priority(lowest), with_priority(highest - 5)};
  gate held;
  gate_close(&held, gated);
  ASSERT_OK(hipMemsetAsync(device + 3, 1, 1, sharing));
  for (int i = 0; i < 3; i++) {
    ASSERT_OK(hipMemsetAsync(device + i, 1, 1, apart[i]));
    ASSERT_OK(hipStreamSynchronize(apart[i]));
  }
  expect_held(sharing);
  gate_open(&held);
  ASSERT_OK(hipStreamSynchronize(sharing));
  ASSERT_EQ(peek(device + 3), 1);
}

UNIT_TEST(copies_of_every_priority_share_one_engine) {
  char *device = new_device(1), *host = new_pinned(2);
  hipStream_t gated = with_priority(0), urgent = with_priority(-1);
  gate held;
  gate_close(&held, gated);
  ASSERT_OK(hipMemcpyAsync(host, device, 1, hipMemcpyDeviceToHost, gated));
  ASSERT_OK(hipMemcpyAsync(host + 1, device, 1, hipMemcpyDeviceToHost, urgent));
  expect_held(urgent);
  gate_open(&held);
  ASSERT_OK(hipDeviceSynchronize());
}
