load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "without")

cc_library(
    name = "pools",
    hdrs = ["pools.h"],
    visibility = ["//hiptest/memory:__subpackages__"],
    deps = ["//hiptest/memory/allocation:allocators"],
)

POOLS = [
    "default",
    "own",
]

REUSE = [
    "all",
    "events",
    "opportunistic",
    "internal",
    "none",
]

hip_scenarios(
    name = "pool_stream_order",
    srcs = ["stream_order.c"],
    axes = {
        "pool": POOLS,
        "stream": [
            "created",
            "non_blocking",
            "per_thread",
            "null",
        ],
        "size": [
            100,
            1048577,
        ],
    },
    catches = ["pool_reuses_block_too_soon"],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_frees_reused_block",
    srcs = ["stream_order.c"],
    axes = {
        "pool": POOLS,
        "stream": [
            "created",
            "null",
        ],
    },
    catches = ["pool_reuses_block_too_soon"],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_pending_free",
    srcs = ["stream_order.c"],
    axes = {
        "pool": POOLS,
        "reuse": REUSE,
    },
    catches = [
        "pending_free_goes_to_other_stream",
        "pool_reuses_block_too_soon",
    ],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_hand_over",
    srcs = ["stream_order.c"],
    axes = {
        "pool": POOLS,
        "reuse": REUSE,
    },
    catches = [
        "copy_misses_last_column",
        "free_on_other_stream_wipes_early",
    ],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_in_graph",
    srcs = ["graph_memory.c"],
    axes = {
        "via": [
            "captured",
            "node",
        ],
        "freed_by": [
            "graph",
            "free",
            "free_async",
        ],
    },
    catches = [
        "graph_runs_only_once",
        "graph_takes_its_allocation_along",
    ],
    min_hip = "6.0",
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_counters",
    srcs = ["accounts.c"],
    axes = {"pool": POOLS},
    catches = [
        "pool_ignores_settings",
        "reserved_peak_falls_with_trims",
        "small_pool_requests_use_current_pool",
        "used_peak_cannot_be_reset",
        "used_peak_falls_with_frees",
    ],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    passes = [without("work", "it only allocates and frees")],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_threshold",
    srcs = ["accounts.c"],
    axes = {
        "pool": POOLS,
        "threshold": [
            "max",
            "4_gib",
        ],
    },
    catches = [
        "pool_ignores_settings",
        "release_threshold_is_32_bits",
        "synchronizing_trims_below_threshold",
        "trim_keeps_nothing",
    ],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    passes = [without("launches", "it only allocates and copies")],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_threshold_before_use",
    srcs = ["accounts.c"],
    catches = ["synchronizing_trims_below_threshold"],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    passes = [without("launches", "it only allocates and copies")],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_settings",
    srcs = ["accounts.c"],
    axes = {"pool": POOLS},
    catches = ["pool_ignores_settings"],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    passes = [without("work", "it only sets attributes and reads them back")],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_current",
    srcs = ["accounts.c"],
    axes = {"block": [
        "freed",
        "live",
    ]},
    # After a block has outlived its pool, later pool calls can crash CUDA.
    axis_needs = {"block": {"live": ["fresh-process"]}},
    catches = [
        "current_pool_is_ignored",
        "malloc_async_ignores_current_pool",
    ],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    passes = [without(
        "work",
        "it only allocates and frees",
        where = {"block": "freed"},
    )],
    deps = [":pools"],
)

hip_scenarios(
    name = "pool_refuses",
    srcs = ["accounts.c"],
    axes = {"call": [
        "malloc_null",
        "malloc_from_no_pool",
        "free_pageable",
        "default_of_no_device",
        "current_of_no_device",
        "make_null_current",
        "create_null",
        "create_on_no_device",
        "destroy_null",
        "destroy_default",
        "trim_null",
        "get_null",
        "set_counter",
        "set_high_mark",
        "lock_out_own_device",
        "access_of_no_device",
        "export_private_pool",
        "import_null",
        "export_plain_pointer",
        "import_pointer_null",
    ]},
    axis_needs = {"call": {"export_plain_pointer": ["cuda-parity"]}},
    catches = [
        "errors_are_unknown",
        "used_memory_can_be_set",
    ],
    needs = [
        "device-count-1",
        "memory-pools",
    ],
    deps = [":pools"],
)

hip_families()
