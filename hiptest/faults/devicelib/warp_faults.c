// The mutations in warp.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(shuffle_ignores_width, "__shfl counts lanes from the start of the warp.");
HT_DEVICE_FAULT(shuffle_moves_low_half, "__shfl moves 32 bits of a 64-bit value.");
HT_DEVICE_FAULT(shuffle_gives_zero_at_edge, "__shfl_up gives 0 to a lane that has no source.");
HT_DEVICE_FAULT(predicate_is_cut_to_a_byte,
                "A ballot or a count sees only a predicate's low byte.");
HT_DEVICE_FAULT(ballot_loses_upper_lanes, "A ballot has bits for only half of the warp.");
HT_DEVICE_FAULT(all_counts_absent_lanes, "__all is false unless the whole warp votes.");
HT_DEVICE_FAULT(barrier_skips_short_warp,
                "__syncthreads_count leaves out a last warp that is not full.");
HT_DEVICE_FAULT(barrier_and_is_or, "__syncthreads_and is true if any predicate is.");
