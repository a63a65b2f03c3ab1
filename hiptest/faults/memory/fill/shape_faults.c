// Fills with a wrong extent, stride, offset or value, always or on one path through the runtime.
#include "hiptest/faults/kit/fault.h"
#include "hiptest/faults/kit/fill.h"
#include "hiptest/faults/kit/pointers.h"

HT_CATCH_ALL_FILL(fill_misses_last_column, "A fill leaves the last byte of each row.", true,
                  fill.width--)
HT_CATCH_ALL_FILL(fill_misses_last_row, "A 2D or 3D fill leaves its last row.", fill.dimensions > 1,
                  fill.height--)
HT_CATCH_ALL_FILL(fill_misses_last_slice, "A 3D fill leaves its last slice.", fill.dimensions > 2,
                  fill.depth--)
HT_WRONG_FILL(fill_stops_after_first_slice, "A 3D fill is done as a 2D one.", true, fill.depth = 1)
HT_CATCH_ALL_FILL(fill_writes_extra_row, "A 2D or 3D fill writes one row too many.",
                  fill.dimensions > 1, fill.height++)
HT_CATCH_ALL_FILL(fill_writes_extra_slice, "A 3D fill writes one slice too many.",
                  fill.dimensions > 2, fill.depth++)
HT_WRONG_FILL(fill_swaps_height_and_depth, "A 3D fill swaps two of its extents.",
              fill.dimensions > 2, (fill.height = asked.depth, fill.depth = asked.height))
HT_WRONG_FILL(base_pointer_fill_misses_last_row,
              "The fast path for a whole allocation leaves its last row.",
              fill.dimensions > 1 && !ht_extent_holds(fill.dst, fill.dst - 1, 1), fill.height--)
HT_WRONG_FILL(interior_fill_slips_a_row,
              "A 2D or 3D fill at an interior pointer lands one row early.", fill.dimensions > 1,
              fill.dst -= fill.pitch)
HT_WRONG_FILL(column_fill_writes_one_row,
              "A 2D fill that is one byte wide writes its first row only.",
              fill.dimensions == 2 && fill.width == 1, fill.height = 1)
HT_WRONG_FILL(per_thread_2d_fill_drops_last_row,
              "A 2D fill on the per-thread stream is a row short.",
              fill.dimensions == 2 && fill.stream == hipStreamPerThread, fill.height--)

HT_WRONG_FILL(fill_rounds_width_down, "A fill leaves the bytes after the last whole word.", true,
              fill.width &= ~(size_t)3)
HT_WRONG_FILL(fill_rounds_width_up, "A fill runs on to the end of a word.", true,
              fill.width = (fill.width + 3) & ~(size_t)3)
HT_CATCH_ALL_FILL(fill_writes_byte_before,
                  "A fill starts one byte early, and ends where it should.", true,
                  (fill.dst--, fill.width++))
HT_WRONG_FILL(fill_aligns_start_down, "A fill that starts inside a word is moved to its start.",
              true, fill.dst -= (uintptr_t)fill.dst % 4)
HT_WRONG_FILL(odd_start_fill_loses_last_byte,
              "A fill of whole words from an odd address is a byte short.",
              fill.dimensions == 1 && ht_misalignment(fill.dst, 4) == 1 && fill.width % 4 == 0,
              fill.width--)
HT_WRONG_FILL(short_fill_across_word_stops_at_it,
              "A fill of under 8 bytes stops at an 8-byte boundary.",
              fill.dimensions == 1 && fill.width < 8 &&
                  ht_misalignment(fill.dst, 8) + fill.width > 8,
              fill.width = 8 - ht_misalignment(fill.dst, 8))
HT_WRONG_FILL(zero_fill_rounds_up_to_word,
              "A fill with zero takes a fast path that ends on a whole word.",
              fill.dimensions == 1 && fill.value == 0,
              fill.width += (4 - ht_misalignment(fill.dst + fill.width, 4)) % 4)
HT_WRONG_FILL(managed_fill_skips_partial_page,
              "A fill of managed memory leaves out its last partial page.",
              fill.dimensions == 1 && fill.width > 4 * KIB &&
                  ht_residence_of(fill.dst) == HT_IS_MANAGED,
              fill.width -= ht_misalignment(fill.dst + fill.width, 4 * KIB))

HT_WRONG_FILL(large_fill_drops_vector_tail, "A fill above 1 MiB is cut to a multiple of 16 bytes.",
              fill.dimensions == 1 && fill.width > MIB, fill.width -= fill.width % 16)
HT_WRONG_FILL(fill_stops_at_16_mib, "A fill's grid is capped, and covers 16 MiB at most.",
              fill.dimensions == 1 && fill.width > 16 * MIB, fill.width = 16 * MIB)
HT_WRONG_FILL(tall_fill_wraps_at_16_bits, "A 2D fill keeps its height in 16 bits.",
              fill.dimensions == 2, fill.height %= 65536)
HT_WRONG_FILL(deep_fill_stops_at_256_slices, "A 3D fill writes 256 slices at most.",
              fill.depth > 256, fill.depth = 256)

HT_WRONG_FILL(fill_writes_row_padding, "A fill covers the pitch, and not the width.", true,
              fill.width = fill.pitch)
HT_WRONG_FILL(fill_ignores_pitch, "A fill takes the rows to be packed.", true,
              fill.pitch = fill.width)
HT_WRONG_FILL(fill_ignores_slice_height, "A 3D fill steps between slices by the box's height.",
              true, fill.slice_rows = fill.height)
HT_WRONG_FILL(box_fill_is_one_flat_run, "A 3D fill writes its rows and slices back to back.",
              fill.dimensions == 3, (fill.pitch = fill.width, fill.slice_rows = fill.height))
HT_WRONG_FILL(pinned_2d_fill_ignores_pitch, "A 2D fill of pinned memory packs its rows.",
              fill.dimensions == 2 && ht_residence_of(fill.dst) == HT_IS_PINNED,
              fill.pitch = fill.width)
HT_WRONG_FILL(full_width_box_fill_merges_slices,
              "A 3D fill of whole rows ignores the rows between slices.",
              fill.dimensions == 3 && fill.width == fill.pitch, fill.slice_rows = fill.height)
HT_WRONG_FILL(odd_pitch_fill_rounds_pitch_down, "A pitched fill rounds its pitch down to a word.",
              fill.dimensions > 1, fill.pitch -= fill.pitch % 4)
HT_WRONG_FILL(nearly_full_rows_fill_to_pitch,
              "A 2D fill within 3 bytes of its pitch fills the padding.",
              fill.dimensions == 2 && fill.pitch - fill.width < 4, fill.width = fill.pitch)

HT_WRONG_FILL(fill_skips_zero, "A fill with 0 takes the memory to be clear already.", !fill.value,
              fill.width = 0)
HT_WRONG_FILL(fill_drops_top_bit, "A fill treats its value as 7 bits.", true, fill.value &= 0x7f)
HT_WRONG_FILL(fill_saturates_value, "A value above 0xff is clamped, and not cut to its low byte.",
              fill.value > 0xff, fill.value = 0xff)
HT_FAULT_ALIAS(fill_value_saturates, fill_saturates_value);

static hipError_t flat_box_fill_writes_a_slice(ht_fill fill) {
  ht_fill one_slice = fill;
  one_slice.depth = 1;
  return ht_issue_fill(ht_fires_if(!fill.depth && ht_fill_is_in_buffer(one_slice)) ? one_slice
                                                                                   : fill);
}

HT_FAULT(flat_box_fill_writes_a_slice, "A 3D fill of depth 0 writes one slice.") {
  ht_hook_fills(flat_box_fill_writes_a_slice);
}

static hipError_t shorten_far_fill(ht_fill fill) {
  if (fill.dimensions != 2 || fill.pitch * fill.height <= UINT32_MAX) return ht_issue_fill(fill);
  fill.height = UINT32_MAX / fill.pitch + 1;
  return ht_fires(ht_issue_fill(fill));
}

HT_FAULT(fill_stops_at_4_gib, "A 2D fill leaves the rows that start more than 4 GiB in.") {
  ht_hook_fills(shorten_far_fill);
}
