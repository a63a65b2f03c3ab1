// Mipmapped arrays.
#include "hiptest/faults/kit/fault.h"

static hipError_t get_level_before(hipArray_t *array, hipMipmappedArray_t mipmaps, unsigned level) {
  return ht_fires_on_success(level > 0,
                             hipGetMipmappedArrayLevel(array, mipmaps, level ? level - 1 : 0));
}

HT_FAULT(mipmap_level_is_the_one_before, "hipGetMipmappedArrayLevel counts the levels from 1.") {
  ht_hooks.on_hipGetMipmappedArrayLevel = get_level_before;
}

static hipError_t allocate_one_more(hipMipmappedArray_t *mipmaps,
                                    const hipChannelFormatDesc *format, hipExtent extent,
                                    unsigned levels, unsigned flags) {
  const bool has_room = levels < 32 && extent.width >> levels;
  return ht_fires_on_success(
      has_room, hipMallocMipmappedArray(mipmaps, format, extent, levels + has_room, flags));
}

HT_FAULT(mipmaps_have_one_more_level,
         "hipMallocMipmappedArray takes the count for the last index.") {
  ht_hooks.on_hipMallocMipmappedArray = allocate_one_more;
}

static hipError_t allocate_with_any_flags(hipMipmappedArray_t *mipmaps,
                                          const hipChannelFormatDesc *format, hipExtent extent,
                                          unsigned levels, unsigned flags) {
  const unsigned known = flags & 0xff;
  return ht_fires_on_success(known != flags,
                             hipMallocMipmappedArray(mipmaps, format, extent, levels, known));
}

HT_FAULT(mipmaps_ignore_unknown_flags, "hipMallocMipmappedArray ignores the flags' high bits.") {
  ht_hooks.on_hipMallocMipmappedArray = allocate_with_any_flags;
}
