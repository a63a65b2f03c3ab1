// The mutations in heap.h, and a fault of the heap's limit.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_CATCH_ALL(heap_returns_null, "malloc in a kernel fails, although the heap has room.");
HT_DEVICE_FAULT(heap_gives_one_block_twice, "malloc in a kernel returns a block that is in use.");
HT_DEVICE_FAULT(heap_blocks_overlap, "A heap block starts in the middle of the one before.");
HT_DEVICE_FAULT(heap_block_is_too_short, "A heap block's last bytes are the next one's first.");
HT_DEVICE_FAULT(heap_block_is_misaligned, "A heap block is aligned to 8 bytes, and not to 16.");
HT_DEVICE_FAULT(heap_never_reuses_memory,
                "malloc in a kernel fails once it has given 8 MiB in all.");
HT_DEVICE_FAULT(device_memcpy_drops_tail, "memcpy in a kernel copies only whole words.");
HT_DEVICE_FAULT(device_memcpy_returns_its_end, "memcpy in a kernel returns the end of its range.");
HT_DEVICE_FAULT(device_memset_fills_whole_words,
                "memset in a kernel runs on to the end of a word.");

static hipError_t ignore_limit(hipLimit_t limit, size_t value) {
  (void)limit, (void)value;
  return ht_fires(hipSuccess);
}

HT_FAULT(heap_limit_is_ignored, "hipDeviceSetLimit succeeds, and changes nothing.") {
  ht_hooks.on_hipDeviceSetLimit = ignore_limit;
}
