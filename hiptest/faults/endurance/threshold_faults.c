// Faults that show only past some size, where a runtime cuts work into chunks or changes its
// method.
#include "hiptest/faults/kit/call.h"
#include "hiptest/faults/kit/copy.h"
#include "hiptest/faults/kit/fill.h"

static size_t bytes_of(ht_copy copy) {
  return copy.width * copy.height * copy.depth;
}

// Makes a 1D copy but for `lost` bytes at `at`, which must lie inside it.
static hipError_t copy_around(ht_copy copy, size_t at, size_t lost) {
  ht_copy rest = copy;
  rest.dst.ptr += at + lost;
  rest.src.ptr += at + lost;
  rest.width -= at + lost;
  copy.width = at;
  hipError_t status = ht_issue_copy(copy);
  if (status == hipSuccess && rest.width) status = ht_issue_copy(rest);
  return ht_fires_on_success(true, status);
}

#define COPY_WITH_HOLE(name, description, when, at, lost)                         \
  static hipError_t name(ht_copy copy) {                                          \
    const bool applies = copy.dimensions == 1 && copy.width >= (at) + (lost);     \
    return applies && (when) ? copy_around(copy, at, lost) : ht_issue_copy(copy); \
  }                                                                               \
  HT_FAULT(name, description) {                                                   \
    ht_hook_copies(name);                                                         \
  }

COPY_WITH_HOLE(
    staged_upload_loses_seam,
    "An upload from pageable memory loses 4 bytes where its staging ring of 24 MiB wraps.",
    ht_copy_goes(copy, HT_IS_PAGEABLE, HT_IS_DEVICE), 24 * MIB, 4)

COPY_WITH_HOLE(pinned_download_loses_page,
               "A queued download into pinned memory loses the page after its first 176 MiB.",
               copy.is_async &&ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_PINNED), 176 * MIB, 4 * KIB)

COPY_WITH_HOLE(engine_packet_is_one_short,
               "A blocking upload from pinned memory loses the last byte of its first 64 MiB.",
               !copy.is_async && ht_copy_goes(copy, HT_IS_PINNED, HT_IS_DEVICE), 64 * MIB - 1, 1)

COPY_WITH_HOLE(parallel_host_copy_loses_middle,
               "A copy of over 11 MiB between pinned buffers loses the byte between its halves.",
               copy.width > 11 * MIB && ht_copy_goes(copy, HT_IS_PINNED, HT_IS_PINNED),
               copy.width / 2, 1)

COPY_WITH_HOLE(managed_copy_loses_migrated_line,
               "A copy from managed memory loses a cache line after its first 14 MiB.",
               ht_residence_of(copy.src.ptr) == HT_IS_MANAGED, 14 * MIB, 64)

HT_WRONG_COPY(middling_download_drops_tail,
              "A download of 20 to 48 MiB into pageable memory stops at its last whole page.",
              copy.dimensions == 1 && copy.width > 20 * MIB && copy.width < 48 * MIB &&
                  ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_PAGEABLE),
              copy.width -= copy.width % (4 * KIB))

HT_WRONG_COPY(whole_chunks_lose_the_last,
              "A copy on the device of two or more whole chunks of 32 MiB leaves out the last.",
              copy.dimensions == 1 && copy.width > 32 * MIB && copy.width % (32 * MIB) == 0 &&
                  ht_copy_goes(copy, HT_IS_DEVICE, HT_IS_DEVICE),
              copy.width -= 32 * MIB)

HT_WRONG_COPY(large_misaligned_copy_rounds_source,
              "A 1D copy of over 90 MiB rounds its source down to a multiple of 4.",
              copy.dimensions == 1 && copy.width > 90 * MIB,
              copy.src.ptr -= ht_misalignment(copy.src.ptr, 4))

HT_WRONG_COPY(tall_and_wide_copy_misses_row,
              "A 2D copy of over 2,500 rows of over 6,000 bytes leaves its last row.",
              copy.dimensions == 2 && copy.height > 2500 && copy.width > 6000, copy.height--)

HT_WRONG_COPY(large_2d_download_packs_rows,
              "A 2D download of over 37 MiB ignores the destination's pitch.",
              copy.dimensions == 2 && bytes_of(copy) > 37 * MIB &&
                  ht_residence_of(copy.dst.ptr) != HT_IS_DEVICE,
              copy.dst.pitch = copy.width)

HT_WRONG_COPY(large_3d_upload_misses_slice, "A 3D upload of over 52 MiB leaves its last slice.",
              copy.dimensions == 3 && copy.depth > 1 && bytes_of(copy) > 52 * MIB &&
                  ht_residence_of(copy.src.ptr) != HT_IS_DEVICE,
              copy.depth--)

HT_WRONG_FILL(large_fill_drops_odd_bytes,
              "A queued fill of over 100 MiB stops at its last multiple of 16 bytes.",
              fill.dimensions == 1 && fill.is_async && fill.width > 100 * MIB,
              fill.width -= fill.width % 16)

HT_WRONG_FILL(large_2d_fill_misses_column,
              "A 2D fill of over 29 MiB, in over 700 rows, leaves its last column.",
              fill.dimensions == 2 && fill.height > 700 && fill.width * fill.height > 29 * MIB,
              fill.width--)

HT_WRONG_FILL(large_3d_fill_caps_depth,
              "A 3D fill whose slices are over 40 KiB fills only 160 of them.",
              fill.dimensions == 3 && fill.width * fill.height > 40 * KIB && fill.depth > 160,
              fill.depth = 160)

HT_WRONG_CALL(d32_fill_count_has_25_bits, "hipMemsetD32Async fills at most 2^25 - 1 values.",
              hipMemsetD32Async, count >= 1 << 25, count = (1 << 25) - 1)

HT_WRONG_CALL(large_d16_fill_drops_odd_value,
              "hipMemsetD16 of over 9 MiB fills whole words, and leaves an odd value.",
              hipMemsetD16, count > 9 * MIB / 2 && count % 2, count--)

HT_WRONG_CALL(driver_download_stops_at_limit, "hipMemcpyDtoH copies at most 120,000,000 bytes.",
              hipMemcpyDtoH, size > 120000000, size = 120000000)

HT_WRONG_CALL(large_copy_node_drops_tail,
              "A 1D copy node of over 18 MiB stops at its last multiple of 256 bytes.",
              hipGraphAddMemcpyNode1D, size > 18 * MIB && size % 256, size -= size % 256)
