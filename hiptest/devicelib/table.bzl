"""Turns a table of operations into the C that judges them and the switch that a kernel runs."""

# Each type's format in number.h, and its name in a kernel.
_TYPES = {
    "bfloat16": ("BF16", "__hip_bfloat16"),
    "bool": ("U32", "bool"),
    "double": ("F64", "double"),
    "float": ("F32", "float"),
    "half": ("F16", "__half"),
    "int": ("I32", "int"),
    "ll": ("I64", "long long"),
    "short": ("I16", "short"),
    "uint": ("U32", "unsigned"),
    "ull": ("U64", "unsigned long long"),
    "ushort": ("U16", "unsigned short"),

    # These are judged by their bits.
    "bfloat16_bits": ("U16", "__hip_bfloat16"),
    "bfloat162_bits": ("U32", "__hip_bfloat162"),
    "double_bits": ("U64", "double"),
    "float_bits": ("U32", "float"),
    "half_bits": ("U16", "__half"),
    "half2_bits": ("U32", "__half2"),
}
_PAIRS = {"bfloat16": "__hip_bfloat162", "float": "float2", "half": "__half2"}

def form(call, shape = "SCALAR", only_if = "1"):
    """How a kernel spells an operation.

    Args:
      call: an expression of x, y, z and w.
      shape: a `lane_shape` of operation.h.
      only_if: a preprocessor condition under which the SDK has it.
    """
    return struct(call = call, shape = shape, only_if = only_if)

def operation(name, result, operands, form, oracle, bound = 0, amd_bound = None, rounding = "rn", busy = (-10, 10), any_zero = False, exact_at_zero = True, is_comparison = False, is_approximate = False):
    """One row of a table, which becomes one target.

    Args:
      name: unique in its table.
      result: a type.
      operands: one to four types.
      form: its spelling. Each spelling has a row, since an SDK can get it wrong by itself.
      oracle: sets r, and gives MPFR's ternary value. ORACLE in oracles.h names the operands.
      bound: the permitted error in ULP, as a C expression of x and y.
      amd_bound: the same on AMD's platform, if it differs.
      rounding: rn, rz, ru or rd.
      busy: the interval that gets a third of the random floating-point operands.
      any_zero: whether the sign of a zero is open, unless it is a lone operand's.
      exact_at_zero: whether an operand of zero is among its documented special values.
      is_comparison: whether its NaN operands are left to a second target.
      is_approximate: whether its bound also holds for special values, which are otherwise exact.
    """
    return struct(name = name, result = result, operands = operands, form = form, oracle = oracle, bound = bound, amd_bound = bound if amd_bound == None else amd_bound, rounding = rounding, busy = busy, any_zero = any_zero, exact_at_zero = exact_at_zero, is_comparison = is_comparison, is_approximate = is_approximate)

def _kernel_type(name, in_pairs):
    return _PAIRS[name] if in_pairs else _TYPES[name][1]

def _result_type(row):
    return "bool" if row.form.shape == "BOTH_LANES" else _kernel_type(row.result, row.form.shape == "EACH_LANE")

def _operand_types(row):
    return [_kernel_type(name, row.form.shape != "SCALAR") for name in row.operands]

def _kernel_case(number, row):
    loads = ["const auto %s = ht_from_bits<%s>(in.bits[%d]);" % ("xyzw"[i], name, i) for i, name in enumerate(_operand_types(row))]
    return "#if %s\ncase %d: { %s return ht_to_bits<%s>(%s); }\n#endif\n" % (row.form.only_if, number, " ".join(loads), _result_type(row), row.form.call)

def _host_row(index, row):
    fields = [
        '.name = "%s"' % row.name,
        ".result = " + _TYPES[row.result][0],
        ".arity = %d" % len(row.operands),
        ".operands = {%s}" % ", ".join([_TYPES[name][0] for name in row.operands]),
        ".oracle = oracle_%d, .bound = bound_%d" % (index, index),
        ".rounding = MPFR_RND" + row.rounding[1].upper(),
        ".busy = {%s, %s}" % row.busy,
        ".any_zero = %d" % int(row.any_zero),
        ".exact_at_zero = %d" % int(row.exact_at_zero),
        ".is_comparison = %d" % int(row.is_comparison),
        ".is_approximate = %d" % int(row.is_approximate),
        '.form = {"%s", %d, %s, "%s", {"%s"}}' % (row.form.call.replace('"', '\\"'), index, row.form.shape, _result_type(row), '", "'.join(_operand_types(row))),
    ]
    return "{%s},\n" % ", ".join(fields)

def _write_impl(ctx):
    ctx.actions.write(ctx.outputs.out, ctx.attr.text)

_write = rule(_write_impl, attrs = {"out": attr.output(), "text": attr.string()})

def _host_table(name, rows, bounds):
    functions = ["ORACLE(oracle_%d, %s)\nBOUND(bound_%d, %s)\n" % (i, row.oracle, i, bounds[i]) for i, row in enumerate(rows)]
    table = '#include "hiptest/devicelib/oracles.h"\n%sstatic const operation ROWS[] = {\n%s};\nconst operation_table %s_table = {ROWS, HT_COUNT(ROWS)};\n'
    return table % ("".join(functions), "".join([_host_row(i, row) for i, row in enumerate(rows)]), name)

def _bound_cases(rows, bounds):
    return "".join(["case %d: return %s;  // NOLINT(bugprone-branch-clone)\n" % (i, bounds[i]) for i, row in enumerate(rows) if len(row.operands) == 1])

def _by_platform(rows, text_of):
    return select({
        Label("//toolchains:amd"): text_of([row.amd_bound for row in rows]),
        "//conditions:default": text_of([row.bound for row in rows]),
    })

def operation_table(name, rows):
    """Writes NAME_table.c, which defines NAME_table, and the cases NAME_{forms,bounds,present}.h.

    Args:
      name: NAME_table.
      rows: operations.
    """
    name = name.removesuffix("_table")
    cases = [_kernel_case(i, row) for i, row in enumerate(rows)]
    present = ["#if %s\ncase %d:\n#endif\n" % (row.form.only_if, i) for i, row in enumerate(rows)]
    _write(name = name + ".host", out = name + "_table.c", text = _by_platform(rows, lambda bounds: _host_table(name, rows, bounds)))
    _write(name = name + ".forms", out = name + "_forms.h", text = "".join(cases))
    _write(name = name + ".bounds", out = name + "_bounds.h", text = _by_platform(rows, lambda bounds: _bound_cases(rows, bounds)))
    _write(name = name + ".present", out = name + "_present.h", text = "".join(present))
