// Faults that cost only time. They try out the benchmarks' cliffs and `hiptest compare`. No check
// can catch them, so the fault matrix leaves out names that start with slow_.
#include <unistd.h>

#include "hiptest/faults/kit/copy.h"
#include "hiptest/faults/kit/fill.h"

static atomic_uint launches;

static hipError_t launch_some_twice(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    size_t shared, hipStream_t stream) {
  if (++launches % 20 == 0 &&
      hipLaunchKernel(kernel, grid, block, arguments, shared, stream) == hipSuccess)
    ht_fault_fired();
  return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

HT_FAULT(slow_kernels_by_5_percent,
         "Every 20th kernel runs twice, which a streaming one survives.") {
  launches = 0;
  ht_hooks.on_hipLaunchKernel = launch_some_twice;
}

static hipError_t fill_in_three_parts(ht_fill fill) {
  const size_t head = -(uintptr_t)fill.dst % 4;
  if (fill.dimensions > 1 || !head || fill.width < 8) return ht_issue_fill(fill);
  ht_fault_fired();
  const size_t parts[] = {head, (fill.width - head) & ~(size_t)3, (fill.width - head) % 4};
  hipError_t status = hipSuccess;
  for (size_t i = 0; i < HT_COUNT(parts) && status == hipSuccess; fill.dst += parts[i++]) {
    fill.width = parts[i];
    status = ht_issue_fill(fill);
  }
  return status;
}

HT_FAULT(slow_unaligned_fill, "An unaligned fill is done as a head, a body and a tail.") {
  ht_hook_fills(fill_in_three_parts);
}

// A copy for each row would fill the launch queue behind the gate, so this repeats the whole.
static hipError_t copy_many_times(ht_copy copy) {
  const bool is_awkward = copy.dimensions == 2 && copy.width % 4;
  for (int i = 0; i < 7 && is_awkward && ht_issue_copy(copy) == hipSuccess; i++) ht_fault_fired();
  return ht_issue_copy(copy);
}

HT_FAULT(slow_odd_rows, "A 2D copy whose rows are no multiple of 4 takes 8 times as long.") {
  ht_hook_copies(copy_many_times);
}

static atomic_int registrations;

static hipError_t count_registration(void *ptr, size_t size, unsigned flags) {
  registrations++;
  return hipHostRegister(ptr, size, flags);
}

static hipError_t count_unregistration(void *ptr) {
  registrations--;
  return hipHostUnregister(ptr);
}

static hipError_t launch_after_pause(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                     size_t shared, hipStream_t stream) {
  if (registrations > 0 && usleep(5000) == 0) ht_fault_fired();
  return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

HT_FAULT(slow_launch_with_registered_memory, "A launch first walks all registered memory.") {
  registrations = 0;
  ht_hooks.on_hipHostRegister = count_registration;
  ht_hooks.on_hipHostUnregister = count_unregistration;
  ht_hooks.on_hipLaunchKernel = launch_after_pause;
}
