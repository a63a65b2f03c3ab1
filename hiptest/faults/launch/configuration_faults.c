// Faults in which one launch function loses one part of its configuration. None makes a launch
// larger or its shared memory smaller, so no kernel leaves its buffers.
#include "hiptest/faults/kit/call.h"

HT_WRONG_STATUS(empty_grid_depth_is_accepted,
                "hipLaunchKernel reports success for a grid of depth 0.", hipLaunchKernel,
                grid.x &&grid.y && !grid.z, hipSuccess)
HT_WRONG_STATUS(block_is_checked_by_dimension,
                "hipModuleLaunchKernel accepts a block that is too large only as a product.",
                hipModuleLaunchKernel,
                block_x <= 1024 && block_y <= 1024 && block_z <= 64 &&
                    block_x * block_y * block_z > 1024,
                hipSuccess)
HT_WRONG_FIELD(configured_launch_drops_block_depth, "hipLaunchKernelExC makes blocks one deep.",
               hipLaunchKernelExC, config, given.blockDim.z > 1, given.blockDim.z = 1)
HT_WRONG_FIELD(configured_launch_reads_one_attribute,
               "hipLaunchKernelExC reads only the first of its attributes.", hipLaunchKernelExC,
               config, given.numAttrs > 1, given.numAttrs = 1)
HT_WRONG_FIELD(driver_launch_drops_stream, "hipDrvLaunchKernelEx launches on the null stream.",
               hipDrvLaunchKernelEx, config, given.hStream != NULL, given.hStream = NULL)
HT_WRONG_CALL(extended_launch_drops_start_event,
              "hipExtLaunchKernel does not record its first event.", hipExtLaunchKernel,
              start != NULL, start = NULL)
HT_WRONG_CALL(extended_module_launch_needs_both_events,
              "hipExtModuleLaunchKernel records its second event only if it has a first.",
              hipExtModuleLaunchKernel, stop && !start, stop = NULL)
HT_WRONG_CALL(extended_module_launch_drops_partial_block,
              "hipExtModuleLaunchKernel rounds its threads down to whole blocks.",
              hipExtModuleLaunchKernel, block_x &&all_x > block_x && all_x % block_x,
              all_x -= all_x % block_x)
HT_WRONG_CALL(configured_call_drops_stream, "hipConfigureCall forgets its stream.",
              hipConfigureCall, stream != NULL, stream = NULL)
HT_WRONG_CALL(spt_launch_drops_grid_depth, "hipLaunchKernel_spt makes grids one deep.",
              hipLaunchKernel_spt, grid.z > 1, grid.z = 1)
HT_WRONG_CALL(cooperative_module_launch_drops_grid_height,
              "hipModuleLaunchCooperativeKernel makes grids one high.",
              hipModuleLaunchCooperativeKernel, grid_y > 1, grid_y = 1)
HT_WRONG_STATUS(large_cooperative_launch_has_plain_error,
                "A cooperative module launch that is too large gives hipErrorInvalidValue.",
                hipModuleLaunchCooperativeKernel, status == hipErrorCooperativeLaunchTooLarge,
                hipErrorInvalidValue)
HT_WRONG_STATUS(cooperative_limit_counts_only_x,
                "A cooperative grid that is too large along y or z is reported as launched.",
                hipLaunchCooperativeKernel,
                status == hipErrorCooperativeLaunchTooLarge && (grid.y > 1 || grid.z > 1),
                hipSuccess)
HT_WRONG_CALL(multi_kernel_launch_drops_last,
              "hipExtLaunchMultiKernelMultiDevice leaves out the last of several launches.",
              hipExtLaunchMultiKernelMultiDevice, count > 1, count--)
