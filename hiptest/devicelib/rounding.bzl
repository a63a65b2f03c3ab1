"""Arithmetic with a rounding mode, and the fast forms of math functions."""

load(":table.bzl", "form", "operation")

# Each one's operands, and its oracle without the mode.
_ARITHMETIC = {
    "add": (2, "mpfr_add(r, X, Y, %s)"),
    "div": (2, "mpfr_div(r, X, Y, %s)"),
    "fma": (3, "mpfr_fma(r, X, Y, Z, %s)"),
    "mul": (2, "mpfr_mul(r, X, Y, %s)"),
    "rcp": (1, "mpfr_ui_div(r, 1, X, %s)"),
    "sqrt": (1, "mpfr_sqrt(r, X, %s)"),
    "sub": (2, "mpfr_sub(r, X, Y, %s)"),
}
ROUNDED_OPERATIONS = _ARITHMETIC.keys()

# AMD's header declares the directed forms of these, and its device library lacks them. That of
# ROCm 5.2 lacks all, and a missing one would keep every math kernel from linking.
NOT_DIRECTED_ON_AMD = ["div", "rcp", "sqrt"]
_NOT_AMD = "!defined(OCML_BASIC_ROUNDED_OPERATIONS)"

# HIP's "Math API" gives AMD's float roots 1 ULP, up to 100.
_AMD_ROOT = "x >= 0x1p-126 && x <= 100 ? 1 : UNSPECIFIED"

def _rounded(type, name, mode):
    arity, oracle = _ARITHMETIC[name]
    function = {"double": "fma", "float": "fmaf"}[type] if name == "fma" else type[0] + name
    call = "__%s_%s(%s)" % (function, mode, ", ".join(["x", "y", "z"][:arity]))
    only_if = "1" if mode == "rn" else _NOT_AMD if name in NOT_DIRECTED_ON_AMD else _NOT_AMD + " || HIP_VERSION >= 70200000"
    is_loose = (type, name, mode) == ("float", "sqrt", "rn")

    # A sum that cancels is -0 when it is rounded down.
    sign_of_zero = " || (mpfr_zero_p(r) && %s)" % (oracle % "MPFR_RNDD") if mode == "rd" else ""
    return operation("%s_%s_%s" % (type, name, mode), type, [type] * arity, form(call, only_if = only_if), oracle % "mode" + sign_of_zero, rounding = mode, amd_bound = _AMD_ROOT if is_loose else 0, is_approximate = is_loose)

def _rows(modes):
    return [_rounded(type, name, mode) for type in ["float", "double"] for name in _ARITHMETIC for mode in modes]

NEAREST_ROWS = _rows(["rn"])
DIRECTED_ROWS = _rows(["rz", "ru", "rd"])

def _fast(name, oracle, where, bound, amd_bound = None, arity = 1, call = None, busy = (-10, 10)):
    call = call or "__%sf(%s)" % (name, ", ".join(["x", "y"][:arity]))
    bounds = ["%s ? (%s) : UNSPECIFIED" % (where, each) for each in [bound, amd_bound or bound]]
    return operation("fast_" + name, "float", ["float"] * arity, form(call), oracle, bounds[0], bounds[1], busy = busy, any_zero = True, is_approximate = True)

def _logarithm(name, absolute, ulps):
    return _fast(name, "mpfr_%s(r, X, mode)" % name, "x >= 0x1p-126", "x >= 0.5 && x <= 2 ? ABSOLUTE(exp2(%s)) : %d" % (absolute, ulps), busy = (0, 4))

_SINE_ERROR = "exp2(-21.41)"
_AMD_SINE_ERROR = "18 * 0x1p-24"
_COSINE_ERROR = "exp2(-21.19)"

def _wave(name, function, error, amd_error = None, call = None):
    return _fast(name, "mpfr_%s(r, X, mode)" % function, "fabs(x) <= M_PI", "ABSOLUTE(%s)" % error, "ABSOLUTE(%s)" % (amd_error or error), call = call, busy = (-3.14, 3.14))

# The errors of __sinf and __cosf, carried through their quotient.
_TANGENT = "ABSOLUTE((%%s + fabs(tan(x)) * %s) / (fabs(cos(x)) - 1e-6) + fabs(tan(x)) * 0x1p-22)" % _COSINE_ERROR

# The bounds are those of the CUDA C++ Programming Guide, "Intrinsic Functions", for normal numbers.
# Where HIP's "Math API" reports a larger error, AMD gets that.
FAST_ROWS = [
    _fast("exp", "mpfr_exp(r, X, mode)", "fabs(x) < 87", "2 + floor(fabs(1.173 * x))", "fmax(6, 2 + floor(fabs(1.173 * x)))"),
    _fast("exp10", "mpfr_exp10(r, X, mode)", "fabs(x) < 37", "2 + floor(fabs(2.97 * x))", "fmax(18, 2 + floor(fabs(2.97 * x)))"),
    _logarithm("log", "-21.41", 3),
    _logarithm("log2", "-22", 2),
    _logarithm("log10", "-24", 3),
    _wave("sin", "sin", _SINE_ERROR, _AMD_SINE_ERROR),
    _wave("cos", "cos", _COSINE_ERROR),
    _wave("sincos_sine", "sin", _SINE_ERROR, _AMD_SINE_ERROR, "OUTPUT(float, __sincosf(x, &out, &other))"),
    _wave("sincos_cosine", "cos", _COSINE_ERROR, call = "OUTPUT(float, __sincosf(x, &other, &out))"),
    _fast("tan", "mpfr_tan(r, X, mode)", "fabs(x) <= M_PI && fabs(cos(x)) > 0.01", _TANGENT % _SINE_ERROR, _TANGENT % _AMD_SINE_ERROR, busy = (-3.14, 3.14)),

    # The error of __log2f, carried through exp2f(y * __log2f(x)).
    _fast("pow", "mpfr_pow(r, X, Y, mode)", "x >= 0x1p-126 && fabs(y * log2(x)) < 100 && fabs(y) < 100", "3 + M_LN2 * fabs(y) * (4 + 6 * fabs(log2(x)))", arity = 2, busy = (0, 4)),
    _fast("fdivide", "mpfr_div(r, X, Y, mode)", "fabs(y) >= 0x1p-126 && fabs(y) <= 0x1p126", "2", arity = 2),

    # These two are exact on CUDA, unless the compiler is told otherwise.
    _fast("plain_fdivide", "mpfr_div(r, X, Y, mode)", "1", "0", arity = 2, call = "fdividef(x, y)"),
    _fast("rsqrt_rn", "exact_rsqrt(r, X)", "x > 0", "0", _AMD_ROOT, call = "__frsqrt_rn(x)", busy = (0, 16)),
]
