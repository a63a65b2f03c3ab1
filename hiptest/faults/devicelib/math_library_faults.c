// The mutations in math_library.h.
#include "hiptest/faults/kit/fault.h"

HT_DEVICE_FAULT(math_is_one_ulp_past_bound,
                "expf is one ULP further from the rounded value than its bound allows.");
HT_DEVICE_FAULT(double_math_has_float_precision, "exp is computed in float.");
HT_DEVICE_FAULT(double_sqrt_is_one_ulp_off, "sqrt is one step above the rounded value.");
HT_DEVICE_FAULT(math_loses_sign_of_zero, "sinf of -0 is +0.");
HT_DEVICE_FAULT(sine_reduces_by_rounded_pi, "sinf reduces a large argument by a float's 2 pi.");
HT_DEVICE_FAULT(math_gives_number_outside_domain, "logf ignores its argument's sign.");
HT_DEVICE_FAULT(math_flushes_denormals, "logf takes a denormal for zero.");
HT_DEVICE_FAULT(reciprocal_root_gives_zero, "rcbrtf gives 0 above 1.");
HT_DEVICE_FAULT(fma_rounds_twice, "fmaf rounds its product.");
HT_DEVICE_FAULT(fmax_prefers_nan, "fmaxf of a NaN and a number is the NaN.");
HT_DEVICE_FAULT(round_adds_half_and_cuts,
                "roundf truncates x + 0.5, a sum that is itself rounded.");
HT_DEVICE_FAULT(cancelled_sum_is_always_positive, "__fadd_rd of x and -x is +0.");
HT_DEVICE_FAULT(directed_product_rounds_to_nearest, "__dmul_ru rounds to nearest.");
