// The mutations in types.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(make_vector_swaps_last_elements, "make_int4 exchanges z and w.");
HT_DEVICE_FAULT(scalar_minus_vector_is_reversed,
                "A scalar minus a short3 is the vector minus the scalar.");
HT_DEVICE_FAULT(complex_product_conjugates, "hipCmulf multiplies by the conjugate.");
HT_DEVICE_FAULT(complex_magnitude_squares_first,
                "hipCabsf overflows when the squares of the parts do.");
HT_DEVICE_FAULT(wide_cached_load_repeats_low_half,
                "__ldg of a float4 reads its first 8 bytes twice.");
