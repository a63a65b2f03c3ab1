// The mutations in exchange.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(exchange_is_not_atomic, "An exchange is a load and then a store.");
HT_DEVICE_CATCH_ALL(exchange_stores_nothing, "An exchange only loads.");
HT_DEVICE_CATCH_ALL(exchange_vanishes, "An exchange stores nothing, and returns its argument.");
HT_DEVICE_FAULT(exchange_returns_its_argument, "An exchange returns the value that it stored.");
HT_DEVICE_CATCH_ALL(exchange_hits_next_cell, "An exchange works on the cell beside its own.");
HT_DEVICE_FAULT(exchange_spills_into_next_cell, "An exchange also writes the cell beside its own.");
HT_DEVICE_FAULT(exchange_moves_half_its_bits, "An exchange stores only the low half of its value.");
