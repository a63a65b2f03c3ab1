// Texture references.
#include "hiptest/faults/kit/fault.h"

static unsigned earlier_flags;

static hipError_t add_flags(ht_texref *texref, unsigned flags) {
  earlier_flags |= flags;
  return ht_fires_on_success(earlier_flags != flags, hipTexRefSetFlags(texref, earlier_flags));
}

HT_FAULT(texref_flags_accumulate, "hipTexRefSetFlags never clears a flag.") {
  earlier_flags = 0;
  ht_hooks.on_hipTexRefSetFlags = add_flags;
}

static hipError_t set_flags_of_any(ht_texref *texref, unsigned flags) {
  return ht_excuse(!texref, hipTexRefSetFlags(texref, flags));
}

HT_FAULT(texref_setter_ignores_null, "hipTexRefSetFlags succeeds without a reference.") {
  ht_hooks.on_hipTexRefSetFlags = set_flags_of_any;
}

static const ht_texref *bound;

static hipError_t bind_once(size_t *offset, ht_texref *texref, hipDeviceptr_t ptr, size_t size) {
  if (!offset || !texref || texref != bound) {
    bound = texref;
    return hipTexRefSetAddress(offset, texref, ptr, size);
  }
  *offset = 0;
  return ht_fires(hipSuccess);
}

HT_FAULT(texref_keeps_first_address, "hipTexRefSetAddress leaves a bound reference as it is.") {
  bound = NULL;
  ht_hooks.on_hipTexRefSetAddress = bind_once;
}

static hipError_t bind_without_offset(size_t *offset, const ht_texref *texref, const void *ptr,
                                      const hipChannelFormatDesc *format, size_t size) {
  return ht_fires_on_success(offset, hipBindTexture(&(size_t){0}, texref, ptr, format, size));
}

HT_FAULT(bind_leaves_offset_unset, "hipBindTexture does not store the offset.") {
  ht_hooks.on_hipBindTexture = bind_without_offset;
}
