// Faults of the launch functions. None gives a kernel less shared memory than it asked for, or
// changes its first argument, so none sends it outside an allocation.
#include <string.h>

#include "hiptest/faults/kit/order.h"

static int device_limit(hipDeviceAttribute_t attribute) {
  int device = 0, value = 0;
  (void)hipGetDevice(&device);
  (void)hipDeviceGetAttribute(&value, attribute, device);
  return value;
}

// hipLaunchKernel makes the change where the condition holds.
#define WRONG_LAUNCH(name, text, condition, change)                                              \
  static hipError_t launch_##name(const void *kernel, dim3 grid, dim3 block, void **arguments,   \
                                  size_t shared, hipStream_t stream) {                           \
    const bool applies = (condition);                                                            \
    if (applies) (change);                                                                       \
    return ht_fires_on_success(applies,                                                          \
                               hipLaunchKernel(kernel, grid, block, arguments, shared, stream)); \
  }                                                                                              \
  HT_FAULT(name, text) {                                                                         \
    ht_hooks.on_hipLaunchKernel = launch_##name;                                                 \
  }

WRONG_LAUNCH(launch_ignores_grid_depth, "A launch runs only the first slice of its grid.",
             grid.z > 1, grid.z = 1)
WRONG_LAUNCH(launch_swaps_block_sides, "A launch swaps the width and the height of its blocks.",
             block.x != block.y && block.y > 1, block = ((dim3){block.y, block.x, block.z}))
WRONG_LAUNCH(launch_flattens_block, "A launch turns a block into one row of as many threads.",
             block.y > 1, block = ((dim3){block.x * block.y * block.z, 1, 1}))
WRONG_LAUNCH(grid_width_has_16_bits, "A grid's width is cut to 16 bits.", grid.x > UINT16_MAX,
             grid.x &= UINT16_MAX)
WRONG_LAUNCH(grid_height_is_signed, "A grid's height stops at 32,767.", grid.y > INT16_MAX,
             grid.y = INT16_MAX)
WRONG_LAUNCH(thread_count_wraps, "The count of a launch's threads along x wraps around.",
             block.x > 1 && (uint64_t)grid.x * block.x > UINT16_MAX,
             grid.x = (grid.x * block.x & UINT16_MAX) / block.x)
WRONG_LAUNCH(wide_block_is_clamped, "A block that is too wide is narrowed, and not refused.",
             block.x > (unsigned)device_limit(hipDeviceAttributeMaxBlockDimX),
             block.x = (unsigned)device_limit(hipDeviceAttributeMaxBlockDimX))
WRONG_LAUNCH(large_block_loses_slices, "A block with too many threads runs only its first slice.",
             block.z > 1 && block.x * block.y * block.z >
                                (unsigned)device_limit(hipDeviceAttributeMaxThreadsPerBlock),
             block.z = 1)
WRONG_LAUNCH(empty_grid_runs_once, "A grid with a height of 0 is taken to have one of 1.",
             grid.y == 0, grid.y = 1)

static unsigned bound_of(const void *kernel) {
  hipFuncAttributes attributes;
  return hipFuncGetAttributes(&attributes, kernel) == hipSuccess
             ? (unsigned)attributes.maxThreadsPerBlock
             : UINT32_MAX;
}

WRONG_LAUNCH(block_is_clamped_to_bounds, "A block beyond __launch_bounds__ is narrowed to them.",
             block.x > bound_of(kernel), block.x = bound_of(kernel))

static hipError_t refuse_much_shared(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                     size_t shared, hipStream_t stream) {
  if (shared > 32 * KIB) return ht_fires(hipErrorInvalidValue);
  return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

HT_FAULT(shared_memory_ends_at_32k, "A launch with over 32 KiB of shared memory is refused.") {
  ht_hooks.on_hipLaunchKernel = refuse_much_shared;
}

static hipError_t need_arguments(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                 size_t shared, hipStream_t stream) {
  if (!arguments) return ht_fires(hipErrorInvalidValue);
  return hipLaunchKernel(kernel, grid, block, arguments, shared, stream);
}

HT_FAULT(launch_needs_argument_list, "A null list is refused for a kernel with no parameters.") {
  ht_hooks.on_hipLaunchKernel = need_arguments;
}

// Packed arguments end in zeros from the offset `kept`, which is worked out from their `size`.
#define LOSES_ARGUMENTS(name, text, kept)                                                         \
  static hipError_t launch_##name(hipFunction_t kernel, unsigned gx, unsigned gy, unsigned gz,    \
                                  unsigned bx, unsigned by, unsigned bz, unsigned shared,         \
                                  hipStream_t stream, void **arguments, void **extra) {           \
    const size_t size = extra ? *(size_t *)extra[3] : 0;                                          \
    if (extra && ht_fires_if((kept) < size)) memset((char *)extra[1] + (kept), 0, size - (kept)); \
    return hipModuleLaunchKernel(kernel, gx, gy, gz, bx, by, bz, shared, stream, arguments,       \
                                 extra);                                                          \
  }                                                                                               \
  HT_FAULT(name, text) {                                                                          \
    ht_hooks.on_hipModuleLaunchKernel = launch_##name;                                            \
  }

LOSES_ARGUMENTS(packed_arguments_lose_tail, "Packed arguments are copied in whole 8-byte words.",
                size / 8 * 8)
LOSES_ARGUMENTS(packed_arguments_end_at_2k, "Only 2 KiB of packed arguments are copied.", 2 * KIB)

static hipError_t set_only_first(const void *argument, size_t size, size_t offset) {
  static const char ZEROS[8];
  const bool is_lost = offset > 0 && size <= sizeof ZEROS;
  return ht_fires_on_success(is_lost, hipSetupArgument(is_lost ? ZEROS : argument, size, offset));
}

HT_FAULT(setup_argument_loses_later_ones,
         "hipSetupArgument zeroes small arguments after the first.") {
  ht_hooks.on_hipSetupArgument = set_only_first;
}

// hipModuleLaunchKernel runs its kernel at once where the condition holds.
#define BYPASSES(name, text, condition)                                                        \
  static hipError_t launch_##name(hipFunction_t kernel, unsigned gx, unsigned gy, unsigned gz, \
                                  unsigned bx, unsigned by, unsigned bz, unsigned shared,      \
                                  hipStream_t stream, void **arguments, void **extra) {        \
    const bool applies = (condition);                                                          \
    const ht_bypass bypass = applies ? ht_bypass_begin() : (ht_bypass){.stream = stream};      \
    const hipError_t status = hipModuleLaunchKernel(kernel, gx, gy, gz, bx, by, bz, shared,    \
                                                    bypass.stream, arguments, extra);          \
    return applies ? ht_bypass_finish(bypass, status) : status;                                \
  }                                                                                            \
  HT_FAULT(name, text) {                                                                       \
    ht_will_bypass();                                                                          \
    ht_hooks.on_hipModuleLaunchKernel = launch_##name;                                         \
  }

BYPASSES(module_launch_jumps_queue, "hipModuleLaunchKernel does not wait for its stream.",
         ht_is_busy(stream))
BYPASSES(module_launch_escapes_capture, "hipModuleLaunchKernel runs at once under capture.",
         ht_is_capturing(stream))

static hipError_t plain_cooperative(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    unsigned shared, hipStream_t stream) {
  ht_fires_if(!stream);
  return hipLaunchCooperativeKernel(kernel, grid, block, arguments, shared, stream);
}

HT_FAULT(spt_cooperative_uses_null_stream, "hipLaunchCooperativeKernel_spt is its plain form.") {
  ht_hooks.on_hipLaunchCooperativeKernel_spt = plain_cooperative;
}

static hipError_t excuse_large_grid(const void *kernel, dim3 grid, dim3 block, void **arguments,
                                    unsigned shared, hipStream_t stream) {
  const hipError_t status =
      hipLaunchCooperativeKernel(kernel, grid, block, arguments, shared, stream);
  return ht_excuse(status == hipErrorCooperativeLaunchTooLarge, status);
}

HT_FAULT(large_cooperative_grid_is_dropped,
         "A cooperative grid that does not fit is not refused.") {
  ht_hooks.on_hipLaunchCooperativeKernel = excuse_large_grid;
}

static hipError_t forget_stop(const void *kernel, dim3 grid, dim3 block, void **arguments,
                              size_t shared, hipStream_t stream, hipEvent_t start, hipEvent_t stop,
                              int flags) {
  return ht_fires_on_success(
      stop, hipExtLaunchKernel(kernel, grid, block, arguments, shared, stream, start, NULL, flags));
}

HT_FAULT(ext_launch_forgets_stop_event, "hipExtLaunchKernel does not record its second event.") {
  ht_hooks.on_hipExtLaunchKernel = forget_stop;
}

static hipError_t drop_last_device(hipLaunchParams *launches, int count, unsigned flags) {
  ht_fires_if(count > 0);
  return count == 1 ? hipSuccess
                    : hipLaunchCooperativeKernelMultiDevice(launches, count - 1, flags);
}

HT_FAULT(multi_device_launch_misses_last, "A launch on several devices leaves out the last.") {
  ht_hooks.on_hipLaunchCooperativeKernelMultiDevice = drop_last_device;
}

static hipError_t ignore_flags(hipLaunchParams *launches, int count, unsigned flags) {
  return ht_fires_on_success(flags, hipLaunchCooperativeKernelMultiDevice(launches, count, 0));
}

HT_FAULT(multi_device_launch_ignores_flags, "A launch on several devices accepts any flags.") {
  ht_hooks.on_hipLaunchCooperativeKernelMultiDevice = ignore_flags;
}
