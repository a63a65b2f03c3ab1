// The harness on a runtime whose launches and copies do nothing.
#include "hiptest/common/tests/trial.h"

static hipError_t drop_launch(const void *kernel, dim3 grid, dim3 block, void **arguments,
                              size_t shared, hipStream_t stream) {
  (void)kernel, (void)grid, (void)block, (void)arguments, (void)shared, (void)stream;
  return hipSuccess;
}

static hipError_t drop_copy(void *dst, const void *src, size_t size, hipMemcpyKind kind,
                            hipStream_t stream) {
  (void)dst, (void)src, (void)size, (void)kind, (void)stream;
  return hipSuccess;
}

__attribute__((constructor)) static void drop_work(void) {
  ht_runtime.on_hipLaunchKernel = drop_launch;
  ht_runtime.on_hipMemcpyAsync = drop_copy;
}

CANNOT_RUN(no_gate_closes, "its kernel has no effect") {
  ht_gate_open(ht_gate_close(t, NULL));
}

CANNOT_RUN(no_kernel_gets_input_that_nobody_wrote, "does not arrive") {
  HT_EXPECT_MODEL(ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64));
}

PASSES(host_memory_can_still_be_checked) {
  HT_EXPECT_MODEL(ht_buffer_1d(t, HT_PINNED, HT_GUARDED, 64));
}
