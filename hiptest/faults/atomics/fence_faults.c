// The mutation in fence.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(fence_does_not_order_stores,
                "A fence does nothing, so a store before it lands after the one behind it.");
