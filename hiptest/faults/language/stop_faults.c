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

// Only a file in memory is emptied, which the scenario has put in the standard error's place.
static hipError_t wait_and_discard(void) {
  const hipError_t status = hipDeviceSynchronize();
  const bool is_in_memory = fcntl(STDERR_FILENO, F_GET_SEALS) >= 0;
  ht_fires_if(status != hipSuccess && is_in_memory && ftruncate(STDERR_FILENO, 0) == 0);
  return status;
}

HT_FAULT(assertion_message_is_lost, "A failed assertion leaves no message.") {
  ht_hooks.on_hipDeviceSynchronize = wait_and_discard;
}
