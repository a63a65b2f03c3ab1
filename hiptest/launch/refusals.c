// A bad argument to a kernel's queries and settings is refused, and the kernel goes on working.
// Each status is in HIP's header, or is one that CUDA or AMD's runtime gives.
#include "hiptest/launch/kit/results.h"
#include "hiptest/memory/allocation/refusal.h"

enum { BAD_FLAGS = 0x100, BAD_NUMBER = 9999, THREADS = 64 };

// A bad argument to a kernel's queries and settings is refused, and the kernel goes on working.
// Source: HIP's header, or else the status that CUDA or AMD's runtime gives.
HT_SCENARIO(kernel_refuses) {
  const launcher by = launcher_of(t, "module", "tally_places");
  const void *kernel = by.kernel.address;
  hipFunction_t f = by.function;
  const launcher own = launcher_of(t, "kernel", "tally_places");
  const hipFuncAttributes before = attributes_of(t, &own);
  size_t bytes;
  int a, b;
  bool was_tried = false;

  REFUSAL(attributes_of_null, hipFuncGetAttributes(&(hipFuncAttributes){0}, NULL), NO_KERNEL)
  REFUSAL(attribute_null, hipFuncGetAttribute(NULL, HIP_FUNC_ATTRIBUTE_NUM_REGS, f), INVALID)
  REFUSAL(attribute_unknown, hipFuncGetAttribute(&a, (hipFunction_attribute)BAD_NUMBER, f), INVALID)
  REFUSAL(attribute_of_null, hipFuncGetAttribute(&a, HIP_FUNC_ATTRIBUTE_NUM_REGS, NULL), NO_KERNEL)
  REFUSAL(set_unknown, hipFuncSetAttribute(kernel, (hipFuncAttribute)BAD_NUMBER, 0), INVALID)
  REFUSAL(set_too_much,
          hipFuncSetAttribute(kernel, hipFuncAttributeMaxDynamicSharedMemorySize, 1 << 30), INVALID)
  REFUSAL(set_carveout,
          hipFuncSetAttribute(kernel, hipFuncAttributePreferredSharedMemoryCarveout, 101), INVALID)
  REFUSAL(set_of_null, hipFuncSetAttribute(NULL, hipFuncAttributeMaxDynamicSharedMemorySize, 0),
          NO_KERNEL)
  REFUSAL(cache_of_null, hipFuncSetCacheConfig(NULL, hipFuncCachePreferNone), NO_KERNEL)
  REFUSAL(banks_of_null, hipFuncSetSharedMemConfig(NULL, hipSharedMemBankSizeDefault), NO_KERNEL)
  REFUSAL(symbol_null, hipGetFuncBySymbol(&f, NULL), NO_KERNEL)

  REFUSAL(blocks_of_null, hipOccupancyMaxActiveBlocksPerMultiprocessor(&a, NULL, THREADS, 0),
          NO_KERNEL)
  REFUSAL(blocks_flags,
          hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&a, kernel, THREADS, 0, BAD_FLAGS),
          INVALID)
  REFUSAL(module_blocks_empty, hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&a, f, 0, 0),
          INVALID)
  REFUSAL(module_blocks_flags,
          hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&a, f, THREADS, 0, BAD_FLAGS),
          INVALID)
  REFUSAL(suggest_null, hipOccupancyMaxPotentialBlockSize(&a, NULL, kernel, 0, 0), INVALID)
  REFUSAL(module_suggest_of_null, hipModuleOccupancyMaxPotentialBlockSize(&a, &b, NULL, 0, 0),
          NO_KERNEL)
  REFUSAL(module_suggest_flags,
          hipModuleOccupancyMaxPotentialBlockSizeWithFlags(&a, &b, f, 0, 0, BAD_FLAGS), INVALID)
  REFUSAL(shared_of_null, hipOccupancyAvailableDynamicSMemPerBlock(&bytes, NULL, 1, THREADS),
          NO_KERNEL)

  ht_buffer *sums = zeroed_buffer(t, sizeof(tally));
  void *extra[] = {HIP_LAUNCH_PARAM_BUFFER_POINTER, &sums->ptr, HIP_LAUNCH_PARAM_BUFFER_SIZE,
                   &(size_t){sizeof(void *)}, HIP_LAUNCH_PARAM_END};
  REFUSAL(arguments_twice,
          hipModuleLaunchKernel(f, 1, 1, 1, 1, 1, 1, 0, NULL, ARGUMENTS(&sums->ptr), extra),
          INVALID)

  finish_refusal(t, was_tried);
  HT_BLAMING("hipFuncSetAttribute", HT_EXPECT_EQ(attributes_of(t, &own).maxDynamicSharedSizeBytes,
                                                 before.maxDynamicSharedSizeBytes));
  expect_whole_grid(t, &by, ONE, ONE);
  HT_EXPECT_MODEL(sums);
}
