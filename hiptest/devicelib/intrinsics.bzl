"""Integer intrinsics, conversions, and the operations of half and bfloat16, one a line."""

load(":table.bzl", "form", "operation")

def _integer(name, result, operands, value, call = None, only_if = "1"):
    kinds = operands.split(" ")
    call = call or "__%s(%s)" % (name, ", ".join(["x", "y", "z"][:len(kinds)]))
    return operation(name, result, kinds, form(call, only_if = only_if), "whole(r, %s)" % value)

# The operands i, j and k have 128 bits, so nothing overflows.
INTEGER_ROWS = [
    _integer("popc", "uint", "uint", "count_ones(i)"),
    _integer("popcll", "uint", "ull", "count_ones(i)"),
    _integer("clz", "int", "int", "32 - bit_length((uint32_t)i)"),
    _integer("clzll", "int", "ll", "64 - bit_length((uint64_t)i)"),
    _integer("ffs", "int", "int", "bit_length(i & -i)"),
    _integer("ffsll", "int", "ll", "bit_length(i & -i)"),
    _integer("fns32", "int", "uint uint int", "nth_set_bit(i, j % 32, k % 9)", "__fns32(x, y % 32, z % 9)", "HAS_FNS32"),
    _integer("fns64", "int", "ull uint int", "nth_set_bit(i, j % 64, k % 9)", "__fns64(x, y % 64, z % 9)", "HAS_FNS64"),
    _integer("brev", "uint", "uint", "reversed(i, 32)"),
    _integer("brevll", "ull", "ull", "reversed(i, 64)"),
    _integer("byte_perm", "uint", "uint uint uint", "picked_bytes(j << 32 | i, k)", "__byte_perm(x, y, z & 0x7777)"),
    _integer("funnelshift_l", "uint", "uint uint uint", "(uint32_t)((j << 32 | i) << k % 32 >> 32)"),
    _integer("funnelshift_lc", "uint", "uint uint uint", "(uint32_t)((j << 32 | i) << (k < 32 ? k : 32) >> 32)"),
    _integer("funnelshift_r", "uint", "uint uint uint", "(uint32_t)((j << 32 | i) >> k % 32)"),
    _integer("funnelshift_rc", "uint", "uint uint uint", "(uint32_t)((j << 32 | i) >> (k < 32 ? k : 32))"),
    _integer("hadd", "int", "int int", "(i + j) >> 1", "::__hadd(x, y)"),  # AMD's overload for half would hide it.
    _integer("rhadd", "int", "int int", "(i + j + 1) >> 1"),
    _integer("uhadd", "uint", "uint uint", "(i + j) >> 1"),
    _integer("urhadd", "uint", "uint uint", "(i + j + 1) >> 1"),
    _integer("mul24", "int", "int int", "(int32_t)(signed_24_bits(i) * signed_24_bits(j))"),
    _integer("umul24", "uint", "uint uint", "(uint32_t)((i & 0xffffff) * (j & 0xffffff))"),
    _integer("mulhi", "int", "int int", "i * j >> 32"),
    _integer("umulhi", "uint", "uint uint", "i * j >> 32"),
    _integer("mul64hi", "ll", "ll ll", "i * j >> 64"),
    _integer("umul64hi", "ull", "ull ull", "(i * (j >> 32) + (i * (uint32_t)j >> 32)) >> 32"),
    _integer("sad", "uint", "int int uint", "(uint32_t)((i > j ? i - j : j - i) + k)"),
    _integer("usad", "uint", "uint uint uint", "(uint32_t)((i > j ? i - j : j - i) + k)"),
    _integer("float_as_int", "int", "float_bits", "(int32_t)i"),
    _integer("float_as_uint", "uint", "float_bits", "i"),
    _integer("int_as_float", "float_bits", "int", "(uint32_t)i"),
    _integer("uint_as_float", "float_bits", "uint", "i"),
    _integer("double_as_longlong", "ll", "double_bits", "(int64_t)i"),
    _integer("longlong_as_double", "double_bits", "ll", "(uint64_t)i"),
    _integer("double2hiint", "int", "double_bits", "(int32_t)(i >> 32)"),
    _integer("double2loint", "int", "double_bits", "(int32_t)i"),
    _integer("hiloint2double", "double_bits", "int int", "(wide)(uint32_t)i << 32 | (uint32_t)j"),
]

_SAME = "mpfr_set(r, X, mode)"
_WIDE_INTEGERS = ["int", "uint", "ll", "ull"]
_INTEGERS = ["short", "ushort"] + _WIDE_INTEGERS

def _conversions(sources, results, modes = ["rn", "rz", "ru", "rd"], only_if = "1"):
    return [
        operation("%s_to_%s_%s" % (source, result, mode), result, [source], form("__%s2%s_%s(x)" % (source, result, mode), only_if = only_if), _SAME, rounding = mode)
        for source in sources
        for result in results
        for mode in modes
    ]

CONVERSION_ROWS = (
    _conversions(["float", "double"], _WIDE_INTEGERS) +
    _conversions(["double"] + _WIDE_INTEGERS, ["float"]) +
    _conversions(["ll", "ull"], ["double"]) +
    _conversions(["int", "uint"], ["double"], ["rn"]) +
    _conversions(["float"] + _INTEGERS, ["half"]) +
    _conversions(["half"], _INTEGERS)
)

BFLOAT16_CONVERSION_ROWS = (
    _conversions(["float"] + _WIDE_INTEGERS, ["bfloat16"], only_if = "HT_HAS_ALL_OF_BFLOAT16") +
    _conversions(["bfloat16"], _WIDE_INTEGERS, only_if = "HT_HAS_ALL_OF_BFLOAT16")
)

_RELATIONS = [("eq", "=="), ("ne", "!="), ("lt", "<"), ("le", "<="), ("gt", ">"), ("ge", ">=")]

_SUFFIXES = {"BOTH_LANES": "_both", "EACH_LANE": "_lanes", "SCALAR": ""}

def _narrow_rows(type, has_type, has_all, amd_bound, amd_rsqrt_bound):
    """The rows of one 16-bit type, under two preprocessor conditions, with AMD's bounds."""

    def spell(call, shape = "SCALAR", only_if = has_type):
        return form(call, shape, only_if)

    def rows_of(name, operands, forms, oracle, result = type, **options):
        return [operation("%s_%s%s" % (type, name, _SUFFIXES[each.shape]), result, operands, each, oracle, **options) for each in forms]

    def function(name, oracle = None, only_if = has_type, **options):
        forms = [spell("h%s(x)" % name, only_if = only_if), spell("h2%s(x)" % name, "EACH_LANE", only_if)]
        return rows_of(name, [type], forms, oracle or "mpfr_%s(r, X, mode)" % name, **options)

    def arithmetic(name, arity, operator = None, pair_name = None):
        arguments = ", ".join(["x", "y", "z"][:arity])
        oracle = "mpfr_%s(r, %s, mode)" % (name, arguments.upper())
        calls = [spell("__h%s(%s)" % (name, arguments)), spell("__h%s(%s)" % (pair_name or name + "2", arguments), "EACH_LANE")]
        operators = [spell(operator), spell(operator, "EACH_LANE")] if operator else []
        return rows_of(name, [type] * arity, calls, oracle) + rows_of("operator_" + name, [type] * arity, operators, oracle)

    def uncontracted(name):
        has_it = has_type + " && HAS_UNCONTRACTED_FORMS"
        forms = [spell("__h%s_rn(x, y)" % name, only_if = has_it), spell("__h%s2_rn(x, y)" % name, "EACH_LANE", has_it)]
        return rows_of(name + "_rn", [type] * 2, forms, "mpfr_%s(r, X, Y, mode)" % name)

    # A scalar comparison's truth is turned into 1.0 or 0.0, which is what a lane holds.
    def truth(call):
        return spell("one_if(%s, x)" % call)

    def comparison(name, value, has_lanes):
        forms = [truth("__h%s(x, y)" % name), spell("__h%s2(x, y)" % name, "EACH_LANE", has_lanes), spell("__hb%s2(x, y)" % name, "BOTH_LANES")]
        return rows_of(name, [type] * 2, forms, "whole(r, %s)" % value, is_comparison = True)

    def move(name, result, operands, value):
        kinds = {"one": type + "_bits", "pair": type + "2_bits"}
        call = "__%s(%s)" % (name, ", ".join(["x", "y"][:len(operands)]))
        return rows_of(name, [kinds[kind] for kind in operands], [spell(call)], "whole(r, %s)" % value, kinds[result])

    groups = [function("sqrt")]
    groups += [function(name, amd_bound = amd_bound) for name in ["exp", "exp2", "exp10", "log", "log2", "log10", "sin", "cos"]]
    groups += [function(name, "mpfr_rint_%s(r, X, mode)" % name) for name in ["ceil", "floor", "trunc"]]
    groups += [uncontracted(name) for name in ["add", "sub", "mul"]]
    groups += [
        function("rint", "mpfr_rint_roundeven(r, X, mode)"),
        function("rcp", "mpfr_ui_div(r, 1, X, mode)", has_type + " && HT_HAS_NARROW_RECIPROCAL"),
        function("rsqrt", "exact_rsqrt(r, X)", amd_bound = amd_rsqrt_bound),
        arithmetic("abs", 1),
        arithmetic("neg", 1, "-x"),
        arithmetic("add", 2, "x + y"),
        arithmetic("sub", 2, "x - y"),
        arithmetic("mul", 2, "x * y"),
        arithmetic("div", 2, "x / y", "2div"),
        arithmetic("fma", 3),
        rows_of("isnan", [type], [truth("__hisnan(x)"), spell("__hisnan2(x)", "EACH_LANE")], "whole(r, isnan(x) != 0)"),
        rows_of("isinf", [type], [truth("__hisinf(x)")], "whole(r, isinf(x) != 0)"),
        rows_of("to_float", [type], [spell("__%s2float(x)" % type), spell("__%s22float2(x)" % type, "EACH_LANE")], _SAME, "float"),
        rows_of("low_high_to_float", [type], [spell("make_float2(__low2float(x), __high2float(x))", "EACH_LANE")], _SAME, "float"),
        rows_of("from_float", ["float"], [spell("__float2%s(x)" % type), spell("__float22%s2_rn(x)" % type, "EACH_LANE")], _SAME),
        move("low2" + type, "one", ["pair"], "i & 0xffff"),
        move("high2" + type, "one", ["pair"], "i >> 16"),
        move("lowhigh2highlow", "pair", ["pair"], "(i & 0xffff) << 16 | i >> 16"),
        move("halves2%s2" % type, "pair", ["one", "one"], "j << 16 | i"),
        move("lows2%s2" % type, "pair", ["pair", "pair"], "(j & 0xffff) << 16 | (i & 0xffff)"),
        move("highs2%s2" % type, "pair", ["pair", "pair"], "(j & 0xffff0000) | i >> 16"),
    ]
    for name, operator in _RELATIONS:
        relation = "x %s y" % operator
        groups += [
            comparison(name, "!isunordered(x, y) && " + relation, has_type),
            comparison(name + "u", "isunordered(x, y) || " + relation, has_all),
            rows_of("operator_" + name, [type] * 2, [truth(relation), spell(relation, "BOTH_LANES")], "whole(r, %s)" % relation, is_comparison = True),
        ]
    return [row for group in groups for row in group]

# OCML.md bounds AMD's functions of half. Those of bfloat16 round a result that is within float's
# bound, and so may land on the neighbour.
HALF_ROWS = _narrow_rows("half", "1", "1", amd_bound = 2, amd_rsqrt_bound = 1)
BFLOAT16_ROWS = _narrow_rows("bfloat16", "HT_HAS_BFLOAT16", "HT_HAS_ALL_OF_BFLOAT16", amd_bound = 1, amd_rsqrt_bound = 1)

def _clamping(type, name, arity, oracle, pair_name = None, only_if = "1"):
    arguments = ", ".join(["x", "y", "z"][:arity])
    return [
        operation("%s_%s%s" % (type, name, _SUFFIXES[shape]), type, [type] * arity, form("__h%s(%s)" % (call, arguments), shape, only_if), oracle, busy = (-1.5, 1.5), any_zero = True)
        for call, shape in [(name, "SCALAR"), (pair_name, "EACH_LANE")]
        if call
    ]

def _saturating(name, arity):
    oracle = "clamp_to_unit(r, mpfr_%s(r, %s, mode))" % (name, ", ".join(["X", "Y", "Z"][:arity]))
    return _clamping("half", name + "_sat", arity, oracle, name + "2_sat")

def _extremes(name):
    oracle = "mpfr_%s(r, X, Y, mode)" % name
    return (
        _clamping("half", name, 2, oracle, only_if = "HAS_HALF_EXTREMES") +
        _clamping("half", name + "_nan", 2, "isunordered(x, y) ? mpfr_set_d(r, NAN, mode) : " + oracle, only_if = "HAS_HALF_EXTREMES") +
        _clamping("bfloat16", name, 2, oracle, name + "2", "HT_HAS_BFLOAT16")
    )

# These are the forms that AMD's headers have. CUDA's have more.
CLAMPING_ROWS = (
    [operation("float_saturate", "float", ["float"], form("__saturatef(x)"), "clamp_to_unit(r, %s)" % _SAME, busy = (-2, 3))] +
    _saturating("add", 2) + _saturating("sub", 2) + _saturating("mul", 2) + _saturating("fma", 3) +
    _extremes("max") + _extremes("min")
)
