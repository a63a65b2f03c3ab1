// The mutations in print.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(printf_stops_at_padded_field,
                "printf loses the rest of its line after a padded field.");
HT_DEVICE_FAULT(printf_loses_last_lane, "printf prints nothing for the last lane of a warp.");
