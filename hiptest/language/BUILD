load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "lacks")
load("//toolchains:kernels.bzl", "hip_kernels")
load(":family.bzl", "language_family", "language_kernels")

language_kernels(
    name = "lane_kernels",
    hdrs = ["warp/group_headers.h"],
    copts = ["-DHIP_ENABLE_EXTRA_WARP_SYNC_TYPES"],
    folder = "warp/",
    mutations = "lanes.h",
)

cc_library(
    name = "lanes",
    srcs = [
        "warp/lane_model.c",
        "warp/lane_model.h",
        "warp/lanes.c",
    ],
    hdrs = ["warp/lanes.h"],
    deps = [
        ":lane_kernels.headers",
        "//hiptest/common:device",
    ],
)

SHUFFLES = [
    "shfl",
    "shfl_up",
    "shfl_down",
    "shfl_xor",
]

VOTES = [
    "any",
    "all",
    "ballot",
]

MATCHES = [
    "match_any",
    "match_all",
]

language_family(
    name = "masked",
    src = "warp/masks.c",
    axes = {
        "function": SHUFFLES + VOTES + MATCHES + ["reduce_" + name for name in "add min max and or xor".split(" ")] + ["sync"],
        "mask": [
            "gapped",
            "full",
            "divergent",
            "split",
        ],
    },
    catches = [
        "masked_ballot_has_absent_lanes",
        "masked_shuffle_ignores_width",
        "match_compares_low_half",
        "reduction_stops_at_gap",
        "warp_or_is_logical",
    ],
    kernels = ":lane_kernels",
    deps = [":lanes"],
)

language_family(
    name = "unmasked",
    src = "warp/masks.c",
    axes = {
        "function": ["activemask"] + MATCHES,
        "mask": [
            "gapped",
            "full",
        ],
    },
    catches = ["active_mask_has_no_gaps"],
    kernels = ":lane_kernels",
    lacking = [lacks(
        "nvidia",
        "match without a mask",
        where = {"function": MATCHES},
    )],
    deps = [":lanes"],
)

# The kinds of group that are of one class share its functions, so the later ones try only a few.
GROUP_FUNCTIONS = {
    "tile": [
        "rank",
        "meta_rank",
        "sync",
    ] + SHUFFLES + VOTES + MATCHES,
    "coalesced": [
        "rank",
        "meta_rank",
        "sync",
    ] + SHUFFLES[:3] + VOTES + MATCHES,
    "nested_tile": [
        "rank",
        "meta_rank",
        "shfl",
        "ballot",
    ],
    "runtime_tile": [
        "rank",
        "sync",
    ],
    "coalesced_tile": [
        "rank",
        "meta_rank",
        "shfl",
        "ballot",
    ],
    "halved_tile": [
        "rank",
        "shfl",
        "ballot",
    ],
    "halved_coalesced": [
        "rank",
        "shfl",
        "ballot",
    ],
}

language_family(
    name = "group",
    src = "warp/groups.c",
    axes = {
        "group": GROUP_FUNCTIONS.keys(),
        "function": GROUP_FUNCTIONS["tile"],
    },
    catches = [
        "group_shuffle_goes_one_too_far",
        "group_vote_hears_one_row",
    ],
    exclude = [
        {
            "group": group,
            "function": [name for name in GROUP_FUNCTIONS["tile"] if name not in functions],
        }
        for group, functions in GROUP_FUNCTIONS.items()
        if group != "tile"
    ],
    kernels = ":lane_kernels",
    deps = [":lanes"],
)

language_family(
    name = "group_sum",
    src = "warp/groups.c",
    axes = {
        "group": [
            "tile",
            "coalesced",
        ],
        "function": [
            "reduce_add",
            "inclusive_scan",
            "exclusive_scan",
        ],
    },
    catches = [
        "exclusive_scan_includes_own_value",
        "group_reduction_hears_one_row",
    ],
    kernels = ":lane_kernels",
    deps = [":lanes"],
)

language_family(
    name = "whole_group",
    src = "warp/groups.c",
    axes = {
        "group": [
            "grid",
            "block",
        ],
        "function": [
            "sync",
            "rank",
        ],
    },
    axis_needs = {"group": {"grid": ["cooperative-launch"]}},
    catches = [
        "grid_rank_ignores_depth",
        "grid_sync_waits_for_block",
    ],
    kernels = ":lane_kernels",
    deps = [":lanes"],
)

language_kernels(
    name = "small_float_kernels",
    hdrs = ["small/small_float_headers.h"],
    folder = "small/",
    mutations = "small_floats.h",
)

cc_library(
    name = "small_float_model",
    srcs = ["small/small_float_model.c"],
    hdrs = ["small/small_float_model.h"],
    deps = [":small_float_kernels.headers"],
)

FNUZ = [
    "e4m3_fnuz",
    "e5m2_fnuz",
]

BELOW_8_BITS = [
    "e2m3",
    "e3m2",
    "e2m1",
]

SMALL_FORMATS = [
    "e4m3",
    "e5m2",
] + FNUZ + BELOW_8_BITS

SMALL_LACKING = [lacks(
    "nvidia",
    "FNUZ formats",
    where = {"format": FNUZ},
)]

language_family(
    name = "small_widen",
    src = "small/small_floats.c",
    axes = {
        "format": SMALL_FORMATS,
        "form": [
            "single",
            "pair",
            "class",
        ],
    },
    catches = ["fp8_denormal_widens_to_zero"],
    kernels = ":small_float_kernels",
    lacking = SMALL_LACKING,
    deps = [":small_float_model"],
)

language_family(
    name = "small_round",
    src = "small/small_floats.c",
    axes = {
        "format": SMALL_FORMATS,
        "from": [
            "float",
            "double",
            "half",
            "bfloat16",
        ],
        "form": [
            "single",
            "pair",
            "class",
        ],
    },
    catches = [
        "fp8_from_double_rounds_twice",
        "fp8_pair_swaps_lanes",
    ],
    exclude = [{
        "from": [
            "double",
            "half",
            "bfloat16",
        ],
        "form": "class",
    }],
    kernels = ":small_float_kernels",
    lacking = SMALL_LACKING,
    deps = [":small_float_model"],
)

language_family(
    name = "small_limits",
    src = "small/small_floats.c",
    axes = {
        "format": SMALL_FORMATS,
        "range": [
            "tiny",
            "brink",
            "beyond",
            "infinity",
            "nan",
        ],
        "form": [
            "single",
            "pair",
        ],
    },
    # AMD's source lets an infinity pass saturation on purpose.
    axis_needs = {"range": {"infinity": ["cuda-parity"]}},
    catches = [
        "fp8_always_saturates",
        "tiny_fp8_wraps_around",
    ],
    exclude = [
        {
            "range": [
                "tiny",
                "brink",
                "infinity",
                "nan",
            ],
            "form": "pair",
        },
        {
            "format": BELOW_8_BITS,
            "range": "nan",
        },
    ],
    kernels = ":small_float_kernels",
    lacking = SMALL_LACKING,
    deps = [":small_float_model"],
)

language_kernels(
    name = "type_kernels",
    hdrs = ["type_headers.h"],
    # CUDA 13 deprecates double4 and its kin, which HIP keeps.
    copts = ["-D__NV_NO_VECTOR_DEPRECATION_DIAG"],
    mutations = "types.h",
)

cc_library(
    name = "values",
    srcs = ["values.c"],
    hdrs = ["values.h"],
    deps = [
        ":type_kernels.headers",
        "//hiptest/common:device",
    ],
)

language_family(
    name = "vector_types",
    src = "vectors.c",
    axes = {"element": "int uint char uchar short ushort long ulong longlong ulonglong float double".split(" ")},
    catches = ["make_vector_swaps_last_elements"],
    kernels = ":type_kernels",
    deps = [":values"],
)

language_family(
    name = "vector_operators",
    src = "vectors.c",
    axes = {"operator": "add subtract multiply divide remainder and or xor shift_left shift_right negate complement increment decrement equal differ".split(" ")},
    catches = ["scalar_minus_vector_is_reversed"],
    kernels = ":type_kernels",
    lacking = [lacks("nvidia", "operators on vectors")],
    deps = [":values"],
)

language_family(
    name = "complex_math",
    src = "complex.c",
    axes = {"function": "mul div add sub fma conj abs sqabs convert parts".split(" ")},
    catches = ["complex_product_conjugates"],
    kernels = ":type_kernels",
    deps = [":values"],
)

language_family(
    name = "complex_range",
    src = "complex.c",
    axes = {"function": [
        "abs",
        "div",
    ]},
    catches = ["complex_magnitude_squares_first"],
    kernels = ":type_kernels",
    needs = ["cuda-parity"],
    deps = [":values"],
)

language_family(
    name = "caching_load",
    src = "loads.c",
    axes = {"function": [
        "ldg",
        "ldca",
        "ldcg",
        "ldcs",
    ]},
    catches = ["wide_cached_load_repeats_low_half"],
    kernels = ":type_kernels",
)

[hip_kernels(
    name = name,
    srcs = ["variable_kernels.hip"],
    hdrs = ["variable_kernels.h"],
    copts = copts,
    mutations = mutations,
    deps = ["//hiptest/common:kernel_headers"],
) for name, copts, mutations in [
    ("variable_kernels", [], None),
    (
        "managed_kernels",
        ["-DWITH_MANAGED"],
        "//hiptest/faults:language/managed.h",
    ),
]]

cc_library(
    name = "variables",
    hdrs = ["variables.h"],
)

language_family(
    name = "variable_starts",
    src = "variables.c",
    axes = {
        "space": [
            "device",
            "constant",
        ],
        "value": [
            "given",
            "zero",
        ],
    },
    catches = ["variable_is_not_cleared"],
    kernels = ":variable_kernels",
    mutants = False,
    deps = [":variables"],
)

language_family(
    name = "managed_variable",
    src = "managed_variables.c",
    axes = {"value": [
        "written",
        "given",
        "zero",
    ]},
    catches = ["kernel_has_own_copy_of_managed_variable"],
    kernels = ":managed_kernels",
    # ROCm 7.2 leaves a managed variable null in a library that is loaded after the first launch.
    needs = [
        "fresh-process",
        "managed-memory",
    ],
    deps = [":variables"],
)

cc_library(
    name = "output",
    srcs = ["output.c"],
    hdrs = ["output.h"],
    deps = ["//hiptest/common:device"],
)

language_kernels(
    name = "print_kernels",
    mutations = "print.h",
)

# AMD's printf and assert call the host, and the runtime starts no such kernel without PCIe atomics.
CALLS_HOST = ["atomics-reach-host"]

language_family(
    name = "print_format",
    src = "print.c",
    axes = {"format": "integers lengths reals flags star pointer plain strings long_string padded_string cut_string many_arguments".split(" ")},
    catches = ["printf_stops_at_padded_field"],
    kernels = ":print_kernels",
    needs = CALLS_HOST,
    deps = [":output"],
)

language_family(
    name = "print_threads",
    src = "print.c",
    axes = {"threads": [
        "together",
        "divergent",
    ]},
    catches = ["printf_loses_last_lane"],
    kernels = ":print_kernels",
    needs = CALLS_HOST,
    deps = [":output"],
)

language_kernels(
    name = "stop_kernels",
    copts = ["-O0"],
)

[language_family(
    name = name,
    src = "stop.c",
    axes = axes,
    catches = [fault],
    kernels = ":stop_kernels",
    lacking = lacking,
    mutants = False,
    needs = CALLS_HOST + [
        "disruptive",
        "mapped-host-memory",
    ],
    deps = [":output"],
) for name, axes, fault, lacking in [
    (
        "kernel_stops",
        {
            "cause": [
                "assert",
                "abort",
            ],
            "threads": [
                1,
                100,
            ],
        },
        "wait_hides_stopped_kernel",
        [],
    ),
    (
        "assertion_speaks",
        {"threads": [
            1,
            100,
        ]},
        "assertion_message_is_lost",
        [lacks("nvidia", "message from assert, which HIP's header makes a bare trap")],
    ),
    ("assertion_holds", {}, "wait_reports_false_assertion", []),
]]

hip_families()
