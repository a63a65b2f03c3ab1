// Faults of occupancy and of a kernel's attributes.
#include "hiptest/faults/kit/fault.h"

// A successful call's answer is changed where the condition holds.
#define WRONG_ANSWER(name, text, hook, parameters, call, condition, change) \
  static hipError_t answer_##name parameters {                              \
    const hipError_t status = call;                                         \
    if (ht_fires_if(status == hipSuccess && (condition))) (change);         \
    return status;                                                          \
  }                                                                         \
  HT_FAULT(name, text) {                                                    \
    ht_hooks.hook = answer_##name;                                          \
  }

#define WRONG_OCCUPANCY(name, text, condition, change)                                        \
  WRONG_ANSWER(name, text, on_hipOccupancyMaxActiveBlocksPerMultiprocessor,                   \
               (int *blocks, const void *kernel, int threads, size_t shared),                 \
               hipOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared), \
               condition, change)

WRONG_OCCUPANCY(occupancy_is_overstated, "One block more is said to fit than does.", true,
                ++*blocks)
WRONG_OCCUPANCY(occupancy_rounds_shared_memory_down,
                "Occupancy counts twice the blocks that shared memory allows.", shared > 16 * KIB,
                *blocks *= 2)

#define WRONG_SUGGESTION(name, text, condition, change)                                         \
  WRONG_ANSWER(name, text, on_hipModuleOccupancyMaxPotentialBlockSize,                          \
               (int *blocks, int *threads, hipFunction_t kernel, size_t shared, int limit),     \
               hipModuleOccupancyMaxPotentialBlockSize(blocks, threads, kernel, shared, limit), \
               condition, change)

WRONG_SUGGESTION(suggested_block_exceeds_limit, "The suggested block ignores the caller's limit.",
                 limit > 0, *threads = 2 * limit)
WRONG_SUGGESTION(suggested_grid_is_halved, "The suggested grid fills half of the device.",
                 *blocks > 1, *blocks /= 2)

WRONG_ANSWER(available_shared_memory_is_doubled, "Twice the shared memory is said to be left.",
             on_hipOccupancyAvailableDynamicSMemPerBlock,
             (size_t *shared, const void *kernel, int blocks, int threads),
             hipOccupancyAvailableDynamicSMemPerBlock(shared, kernel, blocks, threads), *shared,
             *shared *= 2)

#define WRONG_ATTRIBUTES(name, text, condition, change)                                            \
  WRONG_ANSWER(name, text, on_hipFuncGetAttributes, (hipFuncAttributes * its, const void *kernel), \
               hipFuncGetAttributes(its, kernel), condition, change)

WRONG_ATTRIBUTES(attributes_ignore_launch_bounds, "A kernel reports the device's limit on threads.",
                 its->maxThreadsPerBlock < 256, its->maxThreadsPerBlock = 1024)
WRONG_ATTRIBUTES(attributes_omit_static_shared, "A kernel reports no static shared memory.",
                 its->sharedSizeBytes, its->sharedSizeBytes = 0)

WRONG_ANSWER(function_reports_no_registers, "hipFuncGetAttribute gives 0 for the registers.",
             on_hipFuncGetAttribute,
             (int *value, hipFunction_attribute attribute, hipFunction_t kernel),
             hipFuncGetAttribute(value, attribute, kernel),
             attribute == HIP_FUNC_ATTRIBUTE_NUM_REGS, *value = 0)

// hipFuncSetAttribute returns `status` and sets nothing, where the condition holds.
#define WRONG_SETTING(name, text, condition, status)                                        \
  static hipError_t set_##name(const void *kernel, hipFuncAttribute attribute, int value) { \
    return (condition) ? ht_fires(status) : hipFuncSetAttribute(kernel, attribute, value);  \
  }                                                                                         \
  HT_FAULT(name, text) {                                                                    \
    ht_hooks.on_hipFuncSetAttribute = set_##name;                                           \
  }

#define IS_LIMIT (attribute == hipFuncAttributeMaxDynamicSharedMemorySize)

WRONG_SETTING(opt_in_ends_at_48k, "A kernel cannot opt in to more than 48 KiB of shared memory.",
              IS_LIMIT &&value > 48 * 1024, hipErrorInvalidValue)
WRONG_SETTING(shared_limit_cannot_shrink, "A small limit on shared memory is accepted and ignored.",
              IS_LIMIT &&value < 16 * 1024, hipSuccess)
WRONG_SETTING(default_carveout_is_refused, "The carve-out -1, which is the default, is refused.",
              !IS_LIMIT && value == -1, hipErrorInvalidValue)
WRONG_SETTING(carveout_takes_any_percentage, "A carve-out above 100% is accepted.",
              !IS_LIMIT && value > 100, hipSuccess)
