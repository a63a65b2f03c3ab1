// Bugs that show only past some size.
#include "hiptest/faults/kit/call.h"
#include "hiptest/faults/kit/copy.h"
#include "hiptest/faults/kit/fill.h"

HT_WRONG_COPY(copy_loses_chunk_past_96_mib,
              "A 1D copy of more than 96 MiB leaves out its last, partial chunk of 1 MiB.",
              copy.dimensions == 1 && copy.width > 96 * MIB, copy.width -= copy.width % MIB)

HT_WRONG_COPY(host_copy_stops_at_40_mib,
              "A 1D copy from pageable to pinned memory ends after 40 MiB.",
              copy.dimensions == 1 && copy.width > 40 * MIB &&
                  ht_copy_goes(copy, HT_IS_PAGEABLE, HT_IS_PINNED),
              copy.width = 40 * MIB)

HT_WRONG_FILL(fill_of_wide_and_tall_plane_loses_row,
              "A 2D fill that is both wider and taller than 4096 leaves its last row.",
              fill.dimensions == 2 && fill.width > 4 * KIB && fill.height > 4 * KIB, fill.height--)

HT_WRONG_CALL(peer_copy_loses_tail_past_48_mib,
              "hipMemcpyPeerAsync of more than 48 MiB copies whole pages only.", hipMemcpyPeerAsync,
              size > 48 * MIB && size % (4 * KIB), size -= size % (4 * KIB))

HT_WRONG_CALL(large_array_upload_loses_last_row,
              "hipMemcpy2DToArray of more than 20 MiB leaves the last row.", hipMemcpy2DToArray,
              width *height > 20 * MIB, height--)

HT_WRONG_CALL(symbol_upload_stops_at_24_mib, "hipMemcpyToSymbolAsync copies 24 MiB at most.",
              hipMemcpyToSymbolAsync, size > 24 * MIB, size = 24 * MIB)

HT_WRONG_RESULT(large_allocation_reports_rounded_down_size,
                "hipMemGetAddressRange rounds a size of more than 100 MiB down to whole pages.",
                hipMemGetAddressRange, size && *size > 100 * MIB && *size % (4 * KIB),
                *size -= *size % (4 * KIB))

HT_WRONG_CALL(
    long_grid_loses_last_block,
    "hipLaunchKernel cuts a grid of more than 2^19 blocks into parts, and loses an odd last block.",
    hipLaunchKernel, grid.x > 1 << 19 && grid.x % 2, grid.x--)
