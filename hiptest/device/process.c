// A process may fork before it uses HIP, and may end at any time. HIP's documents are silent on
// these. Programs rely on them, and runtimes have had each reported and fixed as a bug.
#include "hiptest/device/plain.h"

// Loading the runtime and a program's kernels does not start it, so both processes can.

// After a fork that comes before the first HIP call, both the child and the parent can use HIP.
// Source: what programs rely on. HIP's documents are silent.
HT_NEWCOMER_SCENARIO(fork_before_first_call) {
  ht_in_fork(t, expect_plain_work);
  expect_plain_work(t);
}

HT_SCENARIO(use_and_leave) {
  ht_partner_starter(t);
  HT_OK(hipInit(0));
  expect_plain_work(t);
}

// A process that has used the runtime can unload it with dlclose, and then exits normally.
// Source: what programs rely on. HIP's documents are silent.
HT_SCENARIO(unloading) {
  ht_partner_finish(HT_START_NEWCOMER(use_and_leave, .ending = HT_ENDS_UNLOADING));
}

HT_SCENARIO(leave_work_pending) {
  enum { BYTES = 1 << 16 };
  hipStream_t stream = NULL;
  hipEvent_t event = NULL;
  void *memory = NULL;
  expect_plain_work(t);
  HT_SETUP(hipMalloc(&memory, BYTES));
  HT_SETUP(hipEventCreate(&event));
  if (ht_axis_either(t, "stream", "created", "null")) HT_SETUP(hipStreamCreate(&stream));
  HT_OK(launch_idle(ht_budget_from(t, 1 << 12, 1 << 20, 1 << 22), stream));
  HT_OK(hipMemsetAsync(memory, 0, BYTES, stream));
  HT_OK(hipEventRecord(event, stream));
  ht_abandon_resources(t);
}

// A process that neither waits for its work nor frees anything still exits, with its own status.
// Source: what programs rely on. HIP's documents are silent.
HT_SCENARIO(exit_with_work_pending) {
  HT_AXIS_VALUES(t, "stream", "created", "null");
  ht_partner_finish(HT_START_NEWCOMER(leave_work_pending, .ending = HT_ENDS_NORMALLY));
}
