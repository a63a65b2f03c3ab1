load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "lacks")
load("//toolchains:kernels.bzl", "hip_kernels")
load(":intrinsics.bzl", "BFLOAT16_CONVERSION_ROWS", "BFLOAT16_ROWS", "CLAMPING_ROWS", "CONVERSION_ROWS", "HALF_ROWS", "INTEGER_ROWS")
load(":math.bzl", "MATH_FUNCTIONS", "MATH_ROWS", "NOT_IN_C", "WITHOUT_SPECIAL_VALUES")
load(":rounding.bzl", "DIRECTED_ROWS", "FAST_ROWS", "NEAREST_ROWS", "NOT_DIRECTED_ON_AMD", "ROUNDED_OPERATIONS")
load(":table.bzl", "operation_table")

# AMD's heap grows by calls to the host, and the runtime starts no such kernel without PCIe atomics.
HEAP_NEEDS = [
    "atomics-reach-host",
    "device-count-1",
]

hip_kernels(
    name = "device_malloc_kernels",
    srcs = ["device_malloc_kernels.hip"],
    hdrs = ["device_malloc_kernels.h"],
    mutations = "//hiptest/faults:devicelib/heap.h",
    deps = ["//hiptest/common:kernel_headers"],
)

hip_scenarios(
    name = "device_malloc",
    srcs = ["device_malloc.c"],
    axes = {
        "type": [
            "float",
            "double",
        ],
        "operation": [
            "add",
            "subtract",
            "multiply",
            "divide",
        ],
    },
    catches = [
        "heap_block_is_too_short",
        "heap_blocks_overlap",
        "heap_gives_one_block_twice",
        "heap_returns_null",
    ],
    kernels = [":device_malloc_kernels"],
    mutants = True,
    needs = HEAP_NEEDS,
)

cc_library(
    name = "operations",
    srcs = [
        "number.c",
        "operation.c",
        "oracles.c",
        "program.c",
        "program.h",
        "samples.c",
    ],
    hdrs = [
        "number.h",
        "operation.h",
        "operation_kernels.h",
        "oracles.h",
        "samples.h",
    ],
    deps = [
        "//hiptest/common:device",
        "//hiptest/common/hints",
        "@gmp",
        "@mpfr",
    ],
)

operation_table(
    name = "math_table",
    rows = MATH_ROWS + DIRECTED_ROWS,
)

hip_kernels(
    name = "math_kernels",
    srcs = ["math_kernels.hip"],
    hdrs = [
        "form_kernel.h",
        "math_bounds.h",
        "math_forms.h",
        "math_present.h",
        "operation_kernels.h",
    ],
    # AMD's directed roundings need this. It changes the _rn forms too, so those are among the intrinsics.
    copts = select({
        "//toolchains:amd": ["-DOCML_BASIC_ROUNDED_OPERATIONS"],
        "//conditions:default": [],
    }),
    mutations = "//hiptest/faults:devicelib/math_library.h",
    deps = ["//hiptest/common:kernel_headers"],
)

cc_library(
    name = "math_oracles",
    srcs = ["math_table.c"],
    deps = [":operations"],
)

MATH_AXES = {
    "type": [
        "float",
        "double",
    ],
    "function": MATH_FUNCTIONS,
}

MATH_LACKING = [lacks(
    "nvidia",
    "powi",
    where = {"function": "powi"},
)]

hip_scenarios(
    name = "math",
    srcs = ["math.c"],
    axes = MATH_AXES,
    catches = [
        "double_math_has_float_precision",
        "double_sqrt_is_one_ulp_off",
        "fma_rounds_twice",
        "math_flushes_denormals",
        "math_gives_number_outside_domain",
        "math_is_one_ulp_past_bound",
        "reciprocal_root_gives_zero",
        "round_adds_half_and_cuts",
        "sine_reduces_by_rounded_pi",
    ],
    kernels = [":math_kernels"],
    lacking = MATH_LACKING,
    mutants = True,
    needs = ["device-count-1"],
    smoke = [
        {
            "type": "float",
            "function": [
                "exp",
                "fma",
                "log",
                "rcbrt",
                "round",
                "sin",
            ],
        },
        {
            "type": "double",
            "function": [
                "exp",
                "sqrt",
            ],
        },
    ],
    deps = [
        ":math_oracles",
        ":operations",
    ],
)

hip_scenarios(
    name = "math_special",
    srcs = ["math.c"],
    axes = MATH_AXES,
    axis_needs = {"function": {function: ["cuda-parity"] for function in NOT_IN_C}},
    catches = [
        "fmax_prefers_nan",
        "math_loses_sign_of_zero",
    ],
    exclude = [{"function": WITHOUT_SPECIAL_VALUES}],
    kernels = [":math_kernels"],
    lacking = MATH_LACKING,
    mutants = True,
    needs = ["device-count-1"],
    smoke = [{
        "type": "float",
        "function": [
            "fmax",
            "sin",
        ],
    }],
    deps = [
        ":math_oracles",
        ":operations",
    ],
)

hip_scenarios(
    name = "directed",
    srcs = ["math.c"],
    axes = {
        "type": [
            "float",
            "double",
        ],
        "function": ROUNDED_OPERATIONS,
        "mode": [
            "rd",
            "ru",
            "rz",
        ],
    },
    catches = [
        "cancelled_sum_is_always_positive",
        "directed_product_rounds_to_nearest",
    ],
    kernels = [":math_kernels"],
    lacking = [lacks(
        "amd",
        "directed rounding of quotients and roots",
        where = {"function": NOT_DIRECTED_ON_AMD},
    )],
    mutants = True,
    needs = ["device-count-1"],
    deps = [
        ":math_oracles",
        ":operations",
    ],
)

operation_table(
    name = "intrinsic_table",
    rows = INTEGER_ROWS + CONVERSION_ROWS + BFLOAT16_CONVERSION_ROWS + HALF_ROWS + BFLOAT16_ROWS + NEAREST_ROWS + FAST_ROWS + CLAMPING_ROWS,
)

hip_kernels(
    name = "intrinsic_kernels",
    srcs = ["intrinsic_kernels.hip"],
    hdrs = [
        "form_kernel.h",
        "intrinsic_forms.h",
        "intrinsic_present.h",
        "operation_kernels.h",
    ],
    mutations = "//hiptest/faults:devicelib/intrinsics.h",
    deps = ["//hiptest/common:kernel_headers"],
)

cc_library(
    name = "intrinsic_oracles",
    srcs = ["intrinsic_table.c"],
    deps = [":operations"],
)

NARROW_FAULTS = [
    "pair_test_takes_either_lane",
    "pair_comparison_reads_wrong_lane",
    "narrow_function_is_wrong_at_one_value",
]

NARROW_SMOKE = [
    "gt_lanes",
    "neu_both",
    "sqrt",
]

NAN_FAULTS = [
    "ordered_not_equal_is_unordered",
    "less_or_equal_is_not_greater",
    "unordered_pair_test_is_ordered",
]

NAN_SMOKE = [
    "equ_both",
    "le",
    "ne",
]

# CUDA's != wants both lanes of a pair to differ. AMD's negates ==, and HIP promises neither.
NARROW_NEEDS = {"operation": {"operator_ne_both": ["cuda-parity"]}}

[hip_scenarios(
    name = name,
    srcs = ["intrinsics.c"],
    axes = {"operation": [row.name.removeprefix(name.removesuffix("_nan") + "_") for row in rows]},
    axis_needs = NARROW_NEEDS if name.startswith(("half", "bfloat16")) else {},
    catches = catches,
    kernels = [":intrinsic_kernels"],
    lacking = lacking,
    mutants = True,
    needs = ["device-count-1"],
    smoke = [{"operation": smoke}],
    deps = [
        ":intrinsic_oracles",
        ":operations",
    ],
) for name, rows, lacking, smoke, catches in [
    (
        "integer",
        INTEGER_ROWS,
        [],
        [
            "clz",
            "hadd",
        ],
        [
            "halving_add_gives_truth_value",
            "halving_add_overflows",
            "clz_of_zero_is_31",
            "popcount_takes_low_half",
            "high_product_is_unsigned",
            "clamped_shift_wraps",
        ],
    ),
    (
        "convert",
        CONVERSION_ROWS,
        [],
        [
            "float_to_half_rz",
            "float_to_int_rn",
            "int_to_float_ru",
            "ll_to_float_rn",
        ],
        [
            "half_toward_zero_rounds_to_nearest",
            "conversion_ignores_its_mode",
            "conversion_rounds_ties_away",
            "conversion_rounds_twice",
        ],
    ),
    (
        "convert_bfloat16",
        BFLOAT16_CONVERSION_ROWS,
        [lacks(
            "amd",
            "bfloat16 conversions with a rounding mode",
            tag = "bfloat16-rounding",
        )],
        ["float_to_bfloat16_rn"],
        ["bfloat16_conversion_truncates"],
    ),
    ("half", HALF_ROWS, [], NARROW_SMOKE, NARROW_FAULTS),
    ("bfloat16", BFLOAT16_ROWS, [], NARROW_SMOKE, NARROW_FAULTS),
    (
        "half_nan",
        [row for row in HALF_ROWS if row.is_comparison],
        [],
        NAN_SMOKE,
        NAN_FAULTS,
    ),
    (
        "bfloat16_nan",
        [row for row in BFLOAT16_ROWS if row.is_comparison],
        [],
        NAN_SMOKE,
        NAN_FAULTS,
    ),
    (
        "nearest",
        NEAREST_ROWS,
        [],
        ["float_div_rn"],
        ["nearest_quotient_uses_reciprocal"],
    ),
    (
        "fast",
        FAST_ROWS,
        [],
        ["exp"],
        [
            "fast_exp_has_half_precision",
            "fast_sincos_swaps_results",
        ],
    ),
    (
        "clamp",
        CLAMPING_ROWS,
        [],
        ["half_add_sat"],
        ["saturating_add_has_no_floor"],
    ),
    (
        "clamp_special",
        CLAMPING_ROWS,
        [],
        ["half_max"],
        ["narrow_max_prefers_nan"],
    ),
]]

hip_scenarios(
    name = "timer",
    srcs = ["timers.c"],
    axes = {"function": [
        "clock64",
        "clock",
        "wall_clock64",
    ]},
    catches = [
        "clock_counts_down",
        "clock_is_read_once",
    ],
    kernels = [":intrinsic_kernels"],
    lacking = [lacks(
        "nvidia",
        "wall_clock64",
        where = {"function": "wall_clock64"},
    )],
    mutants = True,
    needs = ["device-count-1"],
)

hip_kernels(
    name = "heap_kernels",
    srcs = ["heap_kernels.hip"],
    hdrs = ["heap_kernels.h"],
    mutations = "//hiptest/faults:devicelib/heap.h",
    deps = ["//hiptest/common:kernel_headers"],
)

hip_kernels(
    name = "warp_kernels",
    srcs = ["warp_kernels.hip"],
    hdrs = ["warp_kernels.h"],
    mutations = "//hiptest/faults:devicelib/warp.h",
    deps = ["//hiptest/common:kernel_headers"],
)

hip_scenarios(
    name = "heap_contention",
    srcs = ["heap.c"],
    axes = {
        "allocator": [
            "malloc",
            "new_array",
            "new_object",
        ],
        "threads": [
            64,
            1024,
        ],
    },
    catches = [
        "heap_blocks_overlap",
        "heap_gives_one_block_twice",
        "heap_returns_null",
    ],
    kernels = [":heap_kernels"],
    mutants = True,
    needs = HEAP_NEEDS,
)

hip_scenarios(
    name = "heap_alignment",
    srcs = ["heap.c"],
    axes = {"size": [
        "medium",
        "tiny",
        "small",
        "large",
    ]},
    catches = ["heap_block_is_misaligned"],
    kernels = [":heap_kernels"],
    mutants = True,
    needs = HEAP_NEEDS,
)

hip_scenarios(
    name = "heap_holes",
    srcs = ["heap.c"],
    axes = {"allocator": [
        "malloc",
        "new_array",
    ]},
    catches = [
        "heap_block_is_too_short",
        "heap_blocks_overlap",
    ],
    kernels = [":heap_kernels"],
    mutants = True,
    needs = HEAP_NEEDS,
)

hip_scenarios(
    name = "heap_reuse",
    srcs = ["heap.c"],
    axes = {"allocator": [
        "malloc",
        "new_array",
    ]},
    catches = ["heap_never_reuses_memory"],
    kernels = [":heap_kernels"],
    mutants = True,
    needs = HEAP_NEEDS,
)

hip_scenarios(
    name = "heap_limit",
    srcs = ["heap.c"],
    axes = {"mib": [
        32,
        8,
        0,
    ]},
    catches = [
        "heap_limit_is_ignored",
        "heap_returns_null",
    ],
    kernels = [":heap_kernels"],
    mutants = True,
    needs = HEAP_NEEDS + ["fresh-process"],
)

hip_scenarios(
    name = "heap_exhaustion",
    srcs = ["heap.c"],
    axes = {"kib": [
        16,
        64,
    ]},
    catches = [
        "heap_never_reuses_memory",
        "heap_returns_null",
    ],
    kernels = [":heap_kernels"],
    mutants = True,
    needs = HEAP_NEEDS + ["fresh-process"],
)

hip_scenarios(
    name = "device_bytes",
    srcs = ["device_bytes.c"],
    axes = {
        "function": [
            "memcpy",
            "memset",
        ],
        "space": [
            "global",
            "shared",
            "local",
            "heap",
        ],
    },
    axis_needs = {"space": {"heap": HEAP_NEEDS}},
    catches = [
        "device_memcpy_drops_tail",
        "device_memcpy_returns_its_end",
        "device_memset_fills_whole_words",
    ],
    kernels = [":heap_kernels"],
    mutants = True,
    needs = ["device-count-1"],
)

hip_scenarios(
    name = "warp_shuffle",
    srcs = ["warp.c"],
    axes = {
        "kind": [
            "index",
            "up",
            "down",
            "xor",
        ],
        "type": [
            "double",
            "float",
            "int",
            "uint",
            "ll",
            "ull",
        ],
    },
    catches = [
        "shuffle_gives_zero_at_edge",
        "shuffle_ignores_width",
        "shuffle_moves_low_half",
    ],
    kernels = [":warp_kernels"],
    mutants = True,
    needs = ["device-count-1"],
)

hip_scenarios(
    name = "warp_vote",
    srcs = ["warp.c"],
    axes = {
        "kind": [
            "ballot",
            "any",
            "all",
        ],
        "lanes": [
            "whole",
            "short",
            "divergent",
        ],
    },
    catches = [
        "all_counts_absent_lanes",
        "ballot_loses_upper_lanes",
        "predicate_is_cut_to_a_byte",
    ],
    kernels = [":warp_kernels"],
    mutants = True,
    needs = ["device-count-1"],
)

hip_scenarios(
    name = "counting_barrier",
    srcs = ["warp.c"],
    axes = {
        "kind": [
            "count",
            "and",
            "or",
        ],
        "threads": [
            97,
            1,
            1024,
        ],
    },
    catches = [
        "barrier_and_is_or",
        "barrier_skips_short_warp",
        "predicate_is_cut_to_a_byte",
    ],
    kernels = [":warp_kernels"],
    mutants = True,
    needs = ["device-count-1"],
)

hip_families()
