// The mutation in fence.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(fence_does_not_order_stores,
                "A store before a fence lands after the one behind it.");
