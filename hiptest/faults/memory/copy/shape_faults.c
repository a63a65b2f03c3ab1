// Copies with a wrong extent, stride or position, always or on one path through the runtime.
#include "hiptest/faults/kit/copy.h"
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/order.h"
#include "hiptest/faults/kit/pointers.h"

HT_CATCH_ALL_COPY(copy_is_dropped, "A copy succeeds and does nothing.", true, copy.width = 0)
HT_CATCH_ALL_COPY(copy_misses_last_column, "A copy leaves the last byte of each row.", true,
                  copy.width--)
HT_CATCH_ALL_COPY(copy_misses_last_row, "A 2D or 3D copy leaves its last row.", copy.dimensions > 1,
                  copy.height--)
HT_CATCH_ALL_COPY(copy_misses_last_slice, "A 3D copy leaves its last slice.", copy.dimensions > 2,
                  copy.depth--)
HT_CATCH_ALL_COPY(copy_writes_extra_row, "A 2D or 3D copy moves one row too many.",
                  copy.dimensions > 1, copy.height++)
HT_WRONG_COPY(copy_reads_by_destination_pitch,
              "A copy steps through its source by the destination's pitch.", true,
              copy.src.pitch = copy.dst.pitch)

HT_WRONG_COPY(skewed_device_copy_drops_tail,
              "A device copy whose sides differ in alignment ends on a whole word.",
              copy.dimensions == 1 && copy.width > 64 &&
                  ((uintptr_t)copy.dst.ptr ^ (uintptr_t)copy.src.ptr) % 4 &&
                  ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_DEVICE),
              copy.width -= copy.width % 4)
HT_WRONG_COPY(staged_upload_drops_last_chunk,
              "An upload of pageable memory omits what is left after its 4 MiB chunks.",
              copy.dimensions == 1 && copy.width > 4 * MIB &&
                  ht_copy_goes(copy, HT_IS_PAGEABLE, HT_IS_DEVICE),
              copy.width -= copy.width % (4 * MIB))
HT_WRONG_COPY(download_of_64_kib_is_dropped,
              "A download of exactly 64 KiB falls between two paths.",
              copy.dimensions == 1 && copy.width == 64 * KIB &&
                  ht_residence_of(copy.src.ptr) == HT_IS_DEVICE &&
                  ht_residence_of(copy.dst.ptr) != HT_IS_DEVICE,
              copy.width = 0)
HT_WRONG_COPY(tiny_download_writes_whole_word,
              "A download of under 4 bytes to pinned memory writes 4.",
              copy.dimensions == 1 && copy.width < 4 &&
                  ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_PINNED),
              copy.width = 4)
HT_WRONG_COPY(default_kind_managed_copy_is_dropped,
              "hipMemcpyDefault between managed buffers copies nothing.",
              copy.kind == hipMemcpyDefault && ht_copy_goes(copy, HT_IS_MANAGED, HT_IS_MANAGED),
              copy.width = 0)
HT_WRONG_COPY(upload_to_mapped_memory_is_dropped,
              "An upload to the device's address of host memory copies nothing.",
              copy.kind == hipMemcpyHostToDevice && ht_residence_of(copy.dst.ptr) == HT_IS_PINNED,
              copy.width = 0)
HT_WRONG_COPY(base_pointer_copy_misses_last_row,
              "The fast path for a copy to a whole allocation leaves its last row.",
              copy.dimensions > 1 && !ht_extent_holds(copy.dst.ptr, copy.dst.ptr - 1, 1),
              copy.height--)
HT_WRONG_COPY(copy_within_allocation_is_dropped,
              "A copy between two parts of one allocation is taken for a no-op.",
              copy.dst.ptr != copy.src.ptr && ht_extent_holds(copy.dst.ptr, copy.src.ptr, 1),
              copy.width = 0)

HT_WRONG_COPY(box_download_steps_by_source_pitch,
              "A 3D download steps through its destination by the source's pitch.",
              copy.dimensions == 3 && ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_PINNED),
              copy.dst.pitch = copy.src.pitch)
HT_WRONG_COPY(equal_pitch_copy_includes_padding,
              "A 2D copy between equal pitches copies the padding too.",
              copy.dimensions == 2 && copy.height > 1 && copy.dst.pitch == copy.src.pitch,
              copy.width = copy.dst.pitch)
HT_WRONG_COPY(packed_source_packs_destination,
              "A 2D copy from packed rows treats its destination as packed.",
              copy.dimensions == 2 && copy.src.pitch == copy.width, copy.dst.pitch = copy.width)
HT_WRONG_COPY(host_2d_copy_reads_by_wrong_pitch,
              "A 2D copy on the host reads by the destination's pitch.",
              copy.dimensions == 2 && copy.kind == hipMemcpyHostToHost,
              copy.src.pitch = copy.dst.pitch)
HT_WRONG_COPY(tall_copy_stops_at_65535_rows, "A pitched copy moves 65535 rows at most.",
              copy.height > 65535, copy.height = 65535)
HT_WRONG_COPY(wide_pitch_wraps_at_16_bits, "A 2D copy keeps its source pitch in 16 bits.",
              copy.dimensions == 2, copy.src.pitch %= 65536)
HT_WRONG_COPY(one_slice_copy_ignores_z,
              "A 3D copy of depth 1 takes the 2D path, and forgets the source's slice.",
              copy.dimensions == 3 && copy.depth == 1, copy.src.position.z = 0)
HT_WRONG_COPY(whole_row_box_copy_merges_slices,
              "A 3D copy of whole rows ignores the rows between the destination's slices.",
              copy.dimensions == 3 && copy.width == copy.dst.pitch && copy.width == copy.src.pitch,
              copy.dst.slice_rows = copy.height)
HT_WRONG_COPY(box_position_rounds_to_word, "A 3D copy rounds the source's x down to a word.",
              copy.dimensions == 3, copy.src.position.x -= copy.src.position.x % 4)

HT_WRONG_COPY(captured_box_copy_loses_position,
              "A captured 3D copy forgets the destination's position.",
              copy.dimensions == 3 && ht_is_capturing(copy.stream),
              copy.dst.position = make_hipPos(0, 0, 0))
HT_WRONG_COPY(captured_host_copy_is_dropped, "A captured copy between host buffers leaves no node.",
              copy.kind == hipMemcpyHostToHost && ht_is_capturing(copy.stream), copy.width = 0)

static hipError_t shorten_far_copy(ht_copy copy) {
  if (copy.dimensions == 1 || copy.dst.pitch * copy.height <= UINT32_MAX)
    return ht_issue_copy(copy);
  copy.height = UINT32_MAX / copy.dst.pitch + 1;
  return ht_fires(ht_issue_copy(copy));
}

HT_FAULT(copy_stops_at_4_gib, "A 2D copy leaves the rows that start more than 4 GiB in.") {
  ht_hook_copies(shorten_far_copy);
}
