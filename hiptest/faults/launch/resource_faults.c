// Faults of one form of an occupancy query, or of one attribute of a kernel.
#include "hiptest/faults/kit/call.h"

HT_WRONG_CALL(flagged_module_occupancy_ignores_shared,
              "The module's occupancy query with flags ignores dynamic shared memory.",
              hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, shared != 0, shared = 0)
HT_WRONG_RESULT(occupancy_is_at_least_one, "A block that cannot fit has an occupancy of 1.",
                hipOccupancyMaxActiveBlocksPerMultiprocessor, *blocks == 0, *blocks = 1)
HT_WRONG_CALL(occupancy_takes_any_flags, "The occupancy query ignores flags that it does not know.",
              hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags, flags > 1, flags = 0)
HT_WRONG_CALL(module_block_size_ignores_limit,
              "hipModuleOccupancyMaxPotentialBlockSizeWithFlags ignores the limit on a block.",
              hipModuleOccupancyMaxPotentialBlockSizeWithFlags, limit > 0, limit = 0)
HT_WRONG_CALL(best_block_size_ignores_shared,
              "hipOccupancyMaxPotentialBlockSize ignores dynamic shared memory.",
              hipOccupancyMaxPotentialBlockSize, shared != 0, shared = 0)
HT_WRONG_RESULT(best_block_size_rounds_limit_up,
                "hipModuleOccupancyMaxPotentialBlockSize rounds a limit up to whole warps.",
                hipModuleOccupancyMaxPotentialBlockSize, limit > 0 && limit % 32,
                *threads = limit / 32 * 32 + 32)
HT_WRONG_CALL(available_shared_memory_is_for_one_block,
              "hipOccupancyAvailableDynamicSMemPerBlock ignores the number of blocks.",
              hipOccupancyAvailableDynamicSMemPerBlock, blocks > 1, blocks = 1)
HT_WRONG_RESULT(dynamic_limit_includes_static_memory,
                "A kernel's limit on dynamic shared memory does not leave room for the static.",
                hipFuncGetAttributes, attributes->sharedSizeBytes != 0,
                attributes->maxDynamicSharedSizeBytes += (int)attributes->sharedSizeBytes)
HT_WRONG_RESULT(kernel_has_no_registers, "hipFuncGetAttributes counts no registers.",
                hipFuncGetAttributes, attributes->numRegs != 0, attributes->numRegs = 0)
HT_WRONG_CALL(shared_attribute_reads_local,
              "hipFuncGetAttribute gives the size of local memory for that of shared memory.",
              hipFuncGetAttribute, attribute == HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES,
              attribute = HIP_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES)
HT_SKIPPED_CALL(dynamic_limit_only_grows,
                "hipFuncSetAttribute ignores a limit on shared memory below one that it had.",
                hipFuncSetAttribute,
                attribute == hipFuncAttributeMaxDynamicSharedMemorySize && value >= 0 &&
                    ((uintptr_t)value < ht_noted_on(kernel) || (ht_note_on(kernel, value), false)),
                hipSuccess)
