load("//hiptest/common:scenarios.bzl", "hip_families", "without")
load("//hiptest/support:package.bzl", "scenarios_with")

launch_scenarios = scenarios_with(deps = ["//hiptest/launch/kit"])

REFUSALS = ["//hiptest/memory/allocation:allocators"]

AMD = ["amd-extensions"]

COOPERATIVE = ["cooperative-launch"]

# The values of the axis "call" are the forms in kit/forms.c.
MAIN_CALLS = [
    "kernel",
    "module",
]

PLAIN_CALLS = MAIN_CALLS + [
    "chevrons",
    "spt",
    "ext",
    "by_ptr",
    "config",
    "ext_module",
    "driver",
]

COOPERATIVE_CALLS = [
    "cooperative",
    "module_cooperative",
    "config_cooperative",
    "driver_cooperative",
    "spt_cooperative",
]

CALLS = PLAIN_CALLS + COOPERATIVE_CALLS

CALL_NEEDS = {"call": {call: COOPERATIVE for call in COOPERATIVE_CALLS} | {
    "by_ptr": AMD,
    "ext": AMD,
    "ext_module": AMD,
    "spt": AMD,
    "spt_cooperative": AMD + COOPERATIVE,
}}

DIMENSIONS = [
    "grid_x",
    "grid_y",
    "grid_z",
    "block_x",
    "block_y",
    "block_z",
]

MULTI_DEVICE_CALLS = [
    "cooperative",
    "module",
    "ext",
]

MULTI_DEVICE_NEEDS = {"call": {
    "cooperative": COOPERATIVE,
    "ext": AMD,
    "module": COOPERATIVE,
}}

launch_scenarios(
    name = "launch_shapes",
    srcs = ["shapes.c"],
    axes = {"call": CALLS + [
        "driver_packed",
        "config_not_cooperative",
        "driver_not_cooperative",
    ]},
    axis_needs = CALL_NEEDS,
    catches = [
        "launch_ignores_grid_depth",
        "launch_swaps_block_sides",
        "launch_flattens_block",
        "configured_launch_drops_block_depth",
        "spt_launch_drops_grid_depth",
        "cooperative_module_launch_drops_grid_height",
    ],
)

launch_scenarios(
    name = "launch_at_limit",
    # At full effort the widest grid has 2^31 blocks.
    timeout = 900,
    srcs = ["shapes.c"],
    axes = {
        "call": MAIN_CALLS,
        "dimension": DIMENSIONS,
    },
    catches = [
        "grid_width_has_16_bits",
        "grid_height_is_signed",
    ],
)

launch_scenarios(
    name = "launch_past_limit",
    srcs = ["shapes.c"],
    axes = {
        "call": MAIN_CALLS,
        "dimension": DIMENSIONS,
    },
    catches = ["wide_block_is_clamped"],
)

launch_scenarios(
    name = "launch_full_block",
    srcs = ["shapes.c"],
    axes = {"call": MAIN_CALLS},
    catches = [
        "large_block_loses_slices",
        "block_is_checked_by_dimension",
    ],
)

launch_scenarios(
    name = "launch_partial_block",
    srcs = ["shapes.c"],
    catches = ["extended_module_launch_drops_partial_block"],
    needs = AMD,
)

launch_scenarios(
    name = "launch_many_threads",
    srcs = ["shapes.c"],
    axes = {"call": MAIN_CALLS},
    catches = ["thread_count_wraps"],
)

launch_scenarios(
    name = "launch_refuses",
    srcs = ["shapes.c"],
    axes = {"call": CALLS},
    axis_needs = CALL_NEEDS,
    catches = [
        "empty_grid_runs_once",
        "empty_grid_depth_is_accepted",
    ],
)

launch_scenarios(
    name = "launch_bounds",
    srcs = ["shapes.c"],
    axes = {"call": MAIN_CALLS},
    catches = ["block_is_clamped_to_bounds"],
)

launch_scenarios(
    name = "launch_arguments",
    srcs = ["arguments.c"],
    axes = {
        "call": MAIN_CALLS + [
            "module_packed",
            "by_ptr",
            "cooperative",
        ],
        "kind": [
            "scalars",
            "structs",
            "many",
            "large",
            "overaligned",
        ],
    },
    axis_needs = CALL_NEEDS,
    catches = [
        "packed_arguments_lose_tail",
        "packed_arguments_end_at_2k",
    ],
    # CUDA does not say where a buffer holds an argument that is aligned to more than 16 bytes.
    exclude = [{
        "call": [
            "module_packed",
            "by_ptr",
        ],
        "kind": "overaligned",
    }],
)

launch_scenarios(
    name = "launch_without_arguments",
    srcs = ["arguments.c"],
    axes = {"call": MAIN_CALLS + [
        "chevrons",
        "config",
        "driver",
        "cooperative",
    ]},
    axis_needs = CALL_NEEDS,
    catches = ["launch_needs_argument_list"],
)

launch_scenarios(
    name = "configured_calls_nest",
    srcs = ["arguments.c"],
    catches = [
        "setup_argument_loses_later_ones",
        "configured_call_drops_stream",
    ],
    needs = AMD + ["cuda-parity"],
)

launch_scenarios(
    name = "launch_in_order",
    srcs = ["order.c"],
    axes = {
        "call": CALLS,
        "stream": [
            "created",
            "null",
            "per_thread",
        ],
    },
    axis_needs = CALL_NEEDS,
    catches = ["module_launch_jumps_queue"],
    exclude = [{
        "call": [
            "spt",
            "spt_cooperative",
        ],
        "stream": "null",
    }],
)

launch_scenarios(
    name = "cooperative_per_thread",
    srcs = ["order.c"],
    catches = ["spt_cooperative_uses_null_stream"],
    needs = AMD + COOPERATIVE,
)

launch_scenarios(
    name = "launch_captured",
    srcs = ["order.c"],
    axes = {"call": CALLS + ["module_packed"]},
    axis_needs = CALL_NEEDS,
    catches = [
        "module_launch_escapes_capture",
        "driver_launch_drops_stream",
    ],
)

launch_scenarios(
    name = "launch_records_events",
    srcs = ["order.c"],
    axes = {"call": [
        "ext",
        "ext_module",
    ]},
    catches = [
        "ext_launch_forgets_stop_event",
        "extended_launch_drops_start_event",
        "extended_module_launch_needs_both_events",
    ],
    needs = AMD,
)

launch_scenarios(
    name = "launch_shared_memory",
    srcs = ["attributes.c"],
    axes = {"call": CALLS},
    axis_needs = CALL_NEEDS,
    catches = ["shared_memory_ends_at_32k"],
)

launch_scenarios(
    name = "shared_memory_opt_in",
    srcs = ["attributes.c"],
    axes = {"call": [
        "kernel",
        "cooperative",
    ]},
    axis_needs = CALL_NEEDS,
    catches = ["opt_in_ends_at_48k"],
)

launch_scenarios(
    name = "shared_memory_limit_is_kept",
    srcs = ["attributes.c"],
    catches = [
        "shared_limit_cannot_shrink",
        "dynamic_limit_includes_static_memory",
        "dynamic_limit_only_grows",
    ],
    needs = ["cuda-parity"],
)

launch_scenarios(
    name = "kernel_takes_hints",
    srcs = ["attributes.c"],
    axes = {"hint": [
        "cache",
        "banks",
        "carveout",
    ]},
    catches = ["default_carveout_is_refused"],
)

launch_scenarios(
    name = "kernel_attributes",
    srcs = ["attributes.c"],
    axes = {"source": [
        "address",
        "symbol",
        "module",
    ]},
    catches = [
        "attributes_ignore_launch_bounds",
        "attributes_omit_static_shared",
        "function_reports_no_registers",
        "kernel_has_no_registers",
        "shared_attribute_reads_local",
    ],
)

launch_scenarios(
    name = "kernel_tells_name",
    srcs = ["attributes.c"],
    axes = {"by": [
        "handle",
        "address",
    ]},
    catches = [
        "handle_name_is_cut",
        "address_name_is_first_kernels",
    ],
    min_hip = "7.0",
    needs = AMD,
    passes = [without("work", "it only asks for names")],
)

launch_scenarios(
    name = "cooperative_blocks_meet",
    srcs = ["occupancy.c"],
    axes = {
        "call": COOPERATIVE_CALLS,
        "limit": [
            "threads",
            "blocks",
            "shared",
            "registers",
        ],
    },
    axis_needs = CALL_NEEDS,
    catches = [
        "occupancy_is_overstated",
        "large_cooperative_grid_is_dropped",
        "configured_launch_reads_one_attribute",
        "large_cooperative_launch_has_plain_error",
        "cooperative_limit_counts_only_x",
    ],
    exclude = [{
        "call": COOPERATIVE_CALLS[2:],
        "limit": [
            "blocks",
            "shared",
            "registers",
        ],
    }],
)

launch_scenarios(
    name = "occupancy_fits_device",
    srcs = ["occupancy.c"],
    axes = {
        "call": MAIN_CALLS,
        "flags": [
            "plain",
            "with_flags",
        ],
    },
    catches = [
        "occupancy_rounds_shared_memory_down",
        "flagged_module_occupancy_ignores_shared",
        "occupancy_is_at_least_one",
    ],
    passes = [without("work", "it only asks how many blocks fit")],
)

launch_scenarios(
    name = "occupancy_suggests_block",
    srcs = ["occupancy.c"],
    axes = {
        "call": MAIN_CALLS + ["module_with_flags"],
        "limit": [
            "none",
            "whole_warps",
            "odd",
            "launch_bounds",
        ],
    },
    catches = [
        "suggested_block_exceeds_limit",
        "suggested_grid_is_halved",
        "module_block_size_ignores_limit",
        "best_block_size_rounds_limit_up",
    ],
)

launch_scenarios(
    name = "occupancy_suggestion_counts_shared",
    srcs = ["occupancy.c"],
    axes = {"call": MAIN_CALLS + ["module_with_flags"]},
    catches = ["best_block_size_ignores_shared"],
    passes = [without("work", "it only asks how many blocks fit")],
)

launch_scenarios(
    name = "occupancy_leaves_shared_memory",
    srcs = ["occupancy.c"],
    axes = {"blocks": [
        1,
        8,
    ]},
    catches = [
        "available_shared_memory_is_doubled",
        "available_shared_memory_is_for_one_block",
    ],
)

launch_scenarios(
    name = "multi_device_launch",
    srcs = ["multi_device.c"],
    axes = {
        "call": MULTI_DEVICE_CALLS,
        "devices": [
            1,
            2,
        ],
    },
    axis_needs = MULTI_DEVICE_NEEDS | {"devices": {2: ["device-count-2"]}},
    catches = [
        "multi_device_launch_misses_last",
        "multi_kernel_launch_drops_last",
    ],
)

launch_scenarios(
    name = "multi_device_refuses",
    srcs = ["multi_device.c"],
    axes = {"call": MULTI_DEVICE_CALLS},
    axis_needs = MULTI_DEVICE_NEEDS,
    catches = ["multi_device_launch_ignores_flags"],
)

launch_scenarios(
    name = "kernel_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "attributes_of_null",
        "attribute_null",
        "attribute_unknown",
        "attribute_of_null",
        "set_unknown",
        "set_too_much",
        "set_carveout",
        "set_of_null",
        "cache_of_null",
        "banks_of_null",
        "symbol_null",
        "blocks_of_null",
        "blocks_flags",
        "module_blocks_empty",
        "module_blocks_flags",
        "suggest_null",
        "module_suggest_of_null",
        "module_suggest_flags",
        "shared_of_null",
        "arguments_twice",
    ]},
    catches = [
        "carveout_takes_any_percentage",
        "occupancy_takes_any_flags",
    ],
    deps = REFUSALS,
)

hip_families()
