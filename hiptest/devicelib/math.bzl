"""The math functions, one a line.

The first two bounds, for float and then double, are those of the CUDA C++ Programming Guide,
"Mathematical Functions". What it leaves out, IEEE 754 makes exact. `amd` gives the two of AMD's
device library (OCML.md, "Supported functions") where they differ.
"""

load(":table.bzl", "form", "operation")

def _function(name, float_bound, double_bound, oracle = None, operands = "T", result = "T", call = None, amd = None, only_if = "1", **options):
    """Gives a function's two rows. T stands for the type, and @ in a call for the suffix f."""
    kinds = operands.split(" ")
    arguments = ", ".join(["x", "y", "z", "w"][:len(kinds)])
    return [
        operation(
            name = "%s_%s" % (type, name),
            result = result.replace("T", type),
            operands = [kind.replace("T", type) for kind in kinds],
            form = form((call or "%s@(%s)" % (name, arguments)).replace("@", suffix), only_if = only_if),
            oracle = oracle or "mpfr_%s(r, %s, mode)" % (name, arguments.upper()),
            bound = bound,
            amd_bound = amd_bound,
            **options
        )
        for type, suffix, bound, amd_bound in zip(["float", "double"], ["f", ""], [float_bound, double_bound], amd or [None, None])
    ]

_BESSEL = ["fabs(x) < 8 ? 9 : ABSOLUTE(2.2e-6)", "fabs(x) < 8 ? 7 : ABSOLUTE(5e-12)"]

# OCML.md has 2 for y0 and y1 in float and 6 in half, which are j0's and j1's figures exchanged.
_AMD_BESSEL = ["fabs(x) < 12 ? 6 : UNSPECIFIED"] * 2
_POWER = "x == 1 || y == 0 || isinf(y) ? 0 : %d"
_FITS_64_BITS = ["fabs(x) < 0x1p63 ? 0 : UNSPECIFIED"] * 2

# C leaves the ilogb of a zero or a NaN to the implementation, and that of an infinity is INT_MAX.
_HAS_EXPONENT = ["fabs(x) > 0 ? 0 : UNSPECIFIED"] * 2
_TWO = "T T"

# Neither vendor bounds norm and rnorm. A plain sum of squares is within 3 ULP in the range of HIP's
# "Math API". The array's last element must be left out.
_NORM = "@(3, Coordinates<decltype(+x)>{{x, y, 3, 100}}.values)"
_NORM_ORACLE = "mpfr_hypot(r, X, Y, mode) | mpfr_sqr(r, r, mode) | mpfr_add_ui(r, r, 9, mode) | mpfr_%s(r, r, mode)"
_NORM_BOUNDS = ["fabs(x) <= 10 && fabs(y) <= 10 ? 3 : UNSPECIFIED"] * 2

def _of_order(name, where, amd_where, row = None):
    """jn or yn of orders 2 to 9. CUDA's absolute bounds serve for AMD too, which gives none."""
    bounds = [["%s ? ABSOLUTE(%s) : UNSPECIFIED" % (each, error) for error in ["2.2e-6", "5e-12"]] for each in [where, amd_where]]
    oracle = "mpfr_%s(r, ORDER, X, mode)" % name
    return _function(row or name, oracle = oracle, operands = "T int", call = name + "@(2 + (y & 7), x)", amd = bounds[1], busy = (-4, 16), is_approximate = True, *bounds[0])

_FUNCTIONS = [
    _function("divide", 0, 0, "mpfr_div(r, X, Y, mode)", _TWO, call = "x / y"),
    _function("fma", 0, 0, operands = "T T T"),
    _function("sqrt", 0, 0, busy = (0, 16)),
    _function("rsqrt", 2, 1, "exact_rsqrt(r, X)", busy = (0, 16), amd = (2, 2)),
    _function("cbrt", 1, 1, amd = (2, 2)),
    _function("rcbrt", 1, 1, "(mpfr_cbrt(r, X, mode), reciprocal(r))", amd = (2, 2)),
    _function("hypot", 3, 2, operands = _TWO, amd = (4, 4)),
    _function("rhypot", 2, 1, "(exact_norm(r, in, 2), reciprocal(r))", _TWO, amd = (2, 2)),
    _function("norm3d", 3, 2, "exact_norm(r, in, 3)", "T T T", amd = (2, 2)),
    _function("rnorm3d", 2, 1, "(exact_norm(r, in, 3), reciprocal(r))", "T T T", amd = (2, 2)),
    _function("norm4d", 3, 2, "exact_norm(r, in, 4)", "T T T T", amd = (2, 2)),
    _function("rnorm4d", 2, 1, "(exact_norm(r, in, 4), reciprocal(r))", "T T T T", amd = (2, 2)),
    _function("norm", oracle = _NORM_ORACLE % "sqrt", operands = _TWO, call = "norm" + _NORM, is_approximate = True, *_NORM_BOUNDS),
    _function("rnorm", oracle = _NORM_ORACLE % "rec_sqrt", operands = _TWO, call = "rnorm" + _NORM, is_approximate = True, *_NORM_BOUNDS),
    _function("exp", 2, 1, busy = (-110, 90), amd = (3, 3)),
    _function("exp2", 2, 1, busy = (-155, 130), amd = (3, 3)),
    _function("exp10", 2, 1, busy = (-47, 40), amd = (3, 3)),
    _function("expm1", 1, 1, amd = (3, 3)),
    _function("log", 1, 1, busy = (0, 4), amd = (3, 3)),
    _function("log2", 1, 1, busy = (0, 4), amd = (3, 3)),
    _function("log10", 2, 1, busy = (0, 4), amd = (3, 3)),
    _function("log1p", 1, 1, busy = (-1, 2), amd = (2, 2)),
    _function("pow", _POWER % 4, _POWER % 2, operands = _TWO, amd = [_POWER % 16] * 2),
    _function("powi", 16, 16, "mpfr_pow_si(r, X, (long)j, mode)", "T int", only_if = "!defined(__HIP_PLATFORM_NVIDIA__)"),
    _function("sin", 2, 2, amd = (4, 4)),
    _function("cos", 2, 2, amd = (4, 4)),
    _function("tan", 4, 2, amd = (5, 5)),
    _function("sincos_sine", 2, 2, "mpfr_sin(r, X, mode)", call = "OUTPUT(decltype(+x), sincos@(x, &out, &other))", amd = (4, 4)),
    _function("sincos_cosine", 2, 2, "mpfr_cos(r, X, mode)", call = "OUTPUT(decltype(+x), sincos@(x, &other, &out))", amd = (4, 4)),
    _function("sinpi", 1, 2, any_zero = True, amd = (4, 4)),
    _function("cospi", 1, 2, any_zero = True, amd = (4, 4)),
    _function("sincospi_sine", 1, 2, "mpfr_sinpi(r, X, mode)", call = "OUTPUT(decltype(+x), sincospi@(x, &out, &other))", any_zero = True, amd = (4, 4)),
    _function("sincospi_cosine", 1, 2, "mpfr_cospi(r, X, mode)", call = "OUTPUT(decltype(+x), sincospi@(x, &other, &out))", any_zero = True, amd = (4, 4)),
    _function("asin", 2, 2, busy = (-1, 1), amd = (4, 4)),
    _function("acos", 2, 2, busy = (-1, 1), amd = (4, 4)),
    _function("atan", 2, 2, amd = (5, 5)),
    _function("atan2", 3, 2, operands = _TWO, amd = (6, 6)),
    _function("sinh", 3, 2, amd = (4, 4)),
    _function("cosh", 2, 1, amd = (4, 4)),
    _function("tanh", 2, 1, amd = (5, 5)),
    _function("asinh", 3, 3, amd = (4, 4)),
    _function("acosh", 4, 3, busy = (1, 4), amd = (4, 4)),
    _function("atanh", 3, 2, busy = (-1, 1), amd = (5, 5)),
    _function("erf", 2, 2, busy = (-6, 6), amd = (16, 16)),
    _function("erfc", 4, 5, "exact_erfc(r, X)", amd = (16, 16)),
    _function("erfinv", 2, 5, "exact_erfinv(r, X)", busy = (-1, 1), amd = (3, 8)),
    _function("erfcinv", 4, 6, "exact_erfcinv(r, X)", busy = (0, 2), any_zero = True, amd = (7, 8)),
    _function("erfcx", 4, 4, "exact_erfcx(r, X)", amd = (6, 6)),
    _function("normcdf", 5, 5, "exact_normcdf(r, X)", amd = (16, 16)),
    _function("normcdfinv", 5, 8, "exact_normcdfinv(r, X)", busy = (0, 1), any_zero = True, amd = (16, 16)),
    _function("lgamma", "x > -10.001 && x < -2.264 ? UNSPECIFIED : 6", "x > -23.0001 && x < -2.2637 ? UNSPECIFIED : 4", "mpfr_lgamma(r, &(int){0}, X, mode)", amd = ["x > 0 ? 6 : UNSPECIFIED", "x > 0 ? 4 : UNSPECIFIED"]),
    _function("tgamma", 5, 10, "mpfr_gamma(r, X, mode)", busy = (-40, 40), amd = (16, 16)),
    _function("j0", exact_at_zero = False, amd = _AMD_BESSEL, *_BESSEL),
    _function("j1", any_zero = True, amd = _AMD_BESSEL, *_BESSEL),
    _function("y0", busy = (0, 16), amd = _AMD_BESSEL, *_BESSEL),
    _function("y1", busy = (0, 16), amd = _AMD_BESSEL, *_BESSEL),
    _of_order("jn", "fabs(x) >= ORDER", "fabs(x) >= ORDER && fabs(x) < 12"),
    _of_order("jn", "fabs(x) < ORDER", "fabs(x) < ORDER", "jn_below_order"),
    _of_order("yn", "x > 1.5 * ORDER", "x > 1.5 * ORDER && x < 12"),
    _function("cyl_bessel_i0", 6, 6, "exact_bessel_i(r, 0, X)"),
    _function("cyl_bessel_i1", 6, 6, "exact_bessel_i(r, 1, X)"),
    _function("frexp_fraction", 0, 0, "mpfr_frexp(&(mpfr_exp_t){0}, r, X, mode)", call = "frexp@(x, Scratch<int>().address())"),
    _function("frexp_exponent", oracle = "whole(r, exponent_of(X))", result = "int", call = "OUTPUT(int, (void)frexp@(x, &out))", *(["fabs(x) < INFINITY ? 0 : UNSPECIFIED"] * 2)),
    _function("ldexp", 0, 0, "mpfr_mul_2si(r, X, (long)j, mode)", "T int"),
    _function("scalbn", 0, 0, "mpfr_mul_2si(r, X, (long)j, mode)", "T int"),
    _function("scalbln", 0, 0, "mpfr_mul_2si(r, X, (long)j, mode)", "T ll"),
    _function("logb", 0, 0, "exact_logb(r, X)"),
    _function("ilogb", oracle = "mpfr_inf_p(X) ? whole(r, INT32_MAX) : exact_logb(r, X)", result = "int", *_HAS_EXPONENT),
    _function("fmod", 0, 0, operands = _TWO),
    _function("remainder", 0, 0, operands = _TWO),
    _function("remquo_remainder", 0, 0, "mpfr_remainder(r, X, Y, mode)", _TWO, call = "remquo@(x, y, Scratch<int>().address())"),
    _function("remquo_quotient", 0, 0, "quotient_modulo_8(r, X, Y)", _TWO, "int", "OUTPUT(int, (void)remquo@(x, y, &out)) & 7"),
    _function("modf_fraction", 0, 0, "isinf(x) ? mpfr_set_d(r, copysign(0, x), mode) : mpfr_frac(r, X, mode)", call = "modf@(x, Scratch<decltype(+x)>().address())"),
    _function("modf_whole", 0, 0, "mpfr_rint_trunc(r, X, mode)", call = "OUTPUT(decltype(+x), (void)modf@(x, &out))"),
    _function("fdim", 0, 0, "mpfr_dim(r, X, Y, mode)", _TWO),
    _function("fmax", 0, 0, "mpfr_max(r, X, Y, mode)", _TWO, any_zero = True),
    _function("fmin", 0, 0, "mpfr_min(r, X, Y, mode)", _TWO, any_zero = True),
    _function("fabs", 0, 0, "mpfr_abs(r, X, mode)"),
    _function("abs", 0, 0, call = "abs(x)"),
    _function("nan", 0, 0, "mpfr_set_d(r, NAN, mode)", call = '((void)x, nan@(""))'),
    _function("copysign", 0, 0, operands = _TWO),
    _function("nextafter", 0, 0, "exact_nextafter(r, in)", _TWO),
    _function("trunc", 0, 0, "mpfr_rint_trunc(r, X, mode)"),
    _function("round", 0, 0, "mpfr_rint_round(r, X, mode)"),
    _function("rint", 0, 0, "mpfr_rint_roundeven(r, X, mode)"),
    _function("nearbyint", 0, 0, "mpfr_rint_roundeven(r, X, mode)"),
    _function("ceil", 0, 0, "mpfr_rint_ceil(r, X, mode)"),
    _function("floor", 0, 0, "mpfr_rint_floor(r, X, mode)"),
    _function("lrint", oracle = "mpfr_rint_roundeven(r, X, mode)", result = "ll", *_FITS_64_BITS),
    _function("llrint", oracle = "mpfr_rint_roundeven(r, X, mode)", result = "ll", *_FITS_64_BITS),
    _function("lround", oracle = "mpfr_rint_round(r, X, mode)", result = "ll", *_FITS_64_BITS),
    _function("llround", oracle = "mpfr_rint_round(r, X, mode)", result = "ll", *_FITS_64_BITS),
    _function("isnan", 0, 0, "whole(r, mpfr_nan_p(X) != 0)", result = "bool", call = "isnan(x)"),
    _function("isinf", 0, 0, "whole(r, mpfr_inf_p(X) != 0)", result = "bool", call = "isinf(x)"),
    _function("isfinite", 0, 0, "whole(r, mpfr_number_p(X) != 0)", result = "bool", call = "isfinite(x)"),
    _function("signbit", 0, 0, "whole(r, mpfr_signbit(X) != 0)", result = "bool", call = "signbit(x)"),
]

MATH_ROWS = [row for rows in _FUNCTIONS for row in rows]
MATH_FUNCTIONS = [rows[0].name.removeprefix("float_") for rows in _FUNCTIONS]

# Only CUDA documents the special values of these.
NOT_IN_C = "rcbrt rhypot norm3d rnorm3d norm4d rnorm4d erfinv erfcinv erfcx normcdf normcdfinv j0 j1 y0 y1 cyl_bessel_i0 cyl_bessel_i1".split(" ")

# Nobody documents theirs, or they have no operand.
WITHOUT_SPECIAL_VALUES = "norm rnorm jn jn_below_order yn nan".split(" ")
