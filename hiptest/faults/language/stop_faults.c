// Faults in how the host learns that a kernel has stopped.
#include <fcntl.h>
#include <unistd.h>

#include "hiptest/faults/kit/fault.h"

static hipError_t wait_and_excuse(void) {
  return ht_excuse(true, hipDeviceSynchronize());
}

HT_FAULT(wait_hides_stopped_kernel, "hipDeviceSynchronize succeeds after a kernel has trapped.") {
  ht_hooks.on_hipDeviceSynchronize = wait_and_excuse;
}

static hipError_t wait_and_accuse(void) {
  return ht_misreport(hipDeviceSynchronize(), hipSuccess, hipErrorAssert);
}

HT_FAULT(wait_reports_false_assertion,
         "hipDeviceSynchronize reports an assertion that held as failed.") {
  ht_hooks.on_hipDeviceSynchronize = wait_and_accuse;
}

// It does not give the standard error back, since a failed assertion ends the use of a process.
static hipError_t launch_without_errors(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                        size_t shared, hipStream_t stream) {
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  if (nowhere >= 0) {
    ht_fires_if(dup2(nowhere, STDERR_FILENO) >= 0);
    close(nowhere);
  }
  return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

HT_FAULT(assertion_message_is_lost, "A failed assertion leaves no message.") {
  ht_hooks.on_hipLaunchKernel = launch_without_errors;
}
