// The mutations in lanes.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(masked_shuffle_ignores_width,
                "__shfl_down_sync reads past the end of its part of the warp.");
HT_DEVICE_FAULT(masked_ballot_has_absent_lanes,
                "__ballot_sync sets the bits of lanes outside its mask.");
HT_DEVICE_FAULT(match_compares_low_half, "__match_any_sync compares 32 bits of a 64-bit value.");
HT_DEVICE_FAULT(reduction_stops_at_gap,
                "__reduce_add_sync leaves out the lanes after a gap in its mask.");
HT_DEVICE_FAULT(warp_or_is_logical, "__reduce_or_sync gives 0 or 1.");
HT_DEVICE_FAULT(active_mask_has_no_gaps,
                "__activemask takes the active lanes to be the first ones.");

HT_DEVICE_FAULT(group_shuffle_goes_one_too_far, "A group's shfl_up by 1 moves values by 2.");
HT_DEVICE_FAULT(group_vote_hears_one_row,
                "A group's ballot counts only threads whose y and z are 0.");
HT_DEVICE_FAULT(group_reduction_hears_one_row,
                "A group's reduce adds only threads whose y and z are 0.");
HT_DEVICE_FAULT(exclusive_scan_includes_own_value, "exclusive_scan is inclusive.");
HT_DEVICE_FAULT(grid_rank_ignores_depth, "A grid's thread_rank starts again at each blockIdx.z.");
HT_DEVICE_FAULT(grid_sync_waits_for_block, "A grid's sync waits only for the thread's own block.");
