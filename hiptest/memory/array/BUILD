load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "without")
load("//hiptest/memory/support:axes.bzl", "BASIC_ROUTES", "MEMORIES", "OTHER_STREAMS", "ROUTES", "memory_scenarios")

cc_library(
    name = "arrays",
    srcs = ["arrays.c"],
    hdrs = ["arrays.h"],
    linkstatic = True,
    visibility = ["//hiptest/texture:__subpackages__"],
    deps = ["//hiptest/support"],
)

ALLOCATORS = [
    "malloc_2d",
    "malloc_3d",
    "create_2d",
    "create_3d",
]

LINEAR = [
    "array_1d",
    "array_row",
]

COPIES = [
    "array_2d",
    "3d",
    "driver_2d",
    "driver_3d",
] + LINEAR

LATER_LINEAR = [
    "array_1d_async",
    "array_on_device",
]

LATER_BOXES = [
    "peer_3d",
    "batch_3d",
]

WAYS = [
    "write",
    "read",
]

memory_scenarios(
    name = "array_format_and_shape",
    srcs = ["array_allocation.c"],
    axes = {
        "call": ALLOCATORS,
        "format": [
            "u8",
            "u16",
            "u32",
            "s8",
            "s16",
            "s32",
            "f16",
            "f32",
        ],
    },
    catches = [
        "array_format_loses_sign",
        "channel_query_loses_sign",
    ],
    needs = ["image-support"],
    passes = [without("launches", "it only allocates and copies")],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_flags",
    srcs = ["array_allocation.c"],
    axes = {
        "call": [
            "malloc_2d",
            "malloc_3d",
            "create_3d",
        ],
        "use": [
            "surface",
            "gather",
            "layered_1d",
            "layered_2d",
            "cubemap",
        ],
    },
    catches = ["array_loses_flags"],
    exclude = [{
        "call": "malloc_2d",
        "use": [
            "layered_1d",
            "layered_2d",
            "cubemap",
        ],
    }],
    needs = ["image-support"],
    passes = [without("launches", "it only allocates and copies")],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_allocation_invalid",
    srcs = ["array_allocation.c"],
    axes = {
        "call": ALLOCATORS,
        "mistake": [
            "no_result",
            "no_width",
            "no_channels",
            "three_channels",
            "too_wide",
            "unknown_flag",
            "depth_without_height",
            "oblong_cubemap",
        ],
    },
    catches = [
        "array_loses_flags",
        "array_of_three_channels_gets_four",
    ],
    exclude = [
        {
            "call": [
                "malloc_2d",
                "malloc_3d",
            ],
            "mistake": "no_channels",
        },
        {
            "call": [
                "malloc_2d",
                "create_2d",
            ],
            "mistake": [
                "depth_without_height",
                "oblong_cubemap",
            ],
        },
        {
            "call": "create_2d",
            "mistake": "unknown_flag",
        },
    ],
    needs = ["image-support"],
    passes = [without("launches", "it only allocates and copies")],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_null_handle",
    srcs = ["array_allocation.c"],
    catches = [
        "array_calls_hide_errors",
        "null_array_has_channels",
    ],
    needs = ["image-support"],
    passes = [without("work", "each call must do nothing")],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_copy",
    srcs = ["array_copy.c"],
    axes = {
        "call": COPIES + LATER_LINEAR + LATER_BOXES,
        "way": WAYS,
        "memory": MEMORIES,
        "via": ROUTES + ["node"],
    },
    catches = [
        "atod_ignores_offset",
        "dtoa_divides_offset",
        "htoa_async_jumps_queue",
        "atoh_async_ignores_offset",
        "batch_3d_ignores_array_offset",
        "array_box_width_counts_bytes",
        "array_copy_ignores_position",
        "array_write_from_device_ignores_pitch",
        "array_write_of_one_row_ignores_y",
        "async_array_read_jumps_queue",
        "atoh_ignores_offset",
        "htoa_divides_offset_twice",
        "linear_array_write_ignores_row",
        "param2d_async_ignores_array_x",
        "wide_element_array_read_ignores_x",
        "device_to_array_drops_offset",
        "array_to_device_rounds_offset",
        "array_to_host_drops_stream",
    ],
    exclude = [
        {
            "call": "array_1d_async",
            "memory": [
                "device",
                "managed",
                "registered",
            ],
        },
        {
            "call": "array_1d_async",
            "via": [
                "sync",
                "node",
                "per_thread",
                "null",
            ],
        },
        {
            "call": "array_1d_async",
            "memory": "pageable",
            "via": "captured",
        },
        {
            "call": LATER_BOXES + ["array_on_device"],
            "memory": MEMORIES[1:],
        },
        {
            "call": [
                "array_on_device",
                "peer_3d",
            ],
            "via": ROUTES[1:] + ["node"],
        },
        {
            "call": "batch_3d",
            "via": [
                "sync",
                "captured",
                "node",
            ] + OTHER_STREAMS,
        },
        {
            "call": LINEAR,
            "via": OTHER_STREAMS + [
                "created",
                "captured",
                "node",
            ],
        },
        {
            "call": "array_1d",
            "memory": [
                "device",
                "managed",
            ],
        },
        {
            "call": [
                "array_2d",
                "driver_2d",
                "driver_3d",
            ],
            "via": "node",
        },
        {
            "call": [
                "driver_2d",
                "driver_3d",
            ],
            "memory": [
                "managed",
                "registered",
            ],
        },
        {
            "call": [
                "driver_2d",
                "driver_3d",
            ],
            "via": OTHER_STREAMS,
        },
        {
            "memory": [
                "managed",
                "registered",
            ],
            "via": [
                "created",
                "captured",
            ],
        },
        {
            "memory": [
                "device",
                "managed",
                "registered",
                "pageable",
            ],
            "via": OTHER_STREAMS,
        },
        {
            "memory": [
                "managed",
                "registered",
                "pageable",
            ],
            "via": "node",
        },
    ],
    needs = ["image-support"],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_copy_releases_pageable",
    srcs = ["array_copy.c"],
    axes = {
        "call": [call for call in COPIES if call not in LINEAR],
        "way": WAYS,
        "via": ["created"],
    },
    catches = ["async_3d_copy_keeps_pageable_memory"],
    needs = [
        "cuda-parity",
        "image-support",
    ],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_to_array",
    srcs = ["array_copy.c"],
    axes = {
        "call": [
            "3d",
            "driver_2d",
            "driver_3d",
            "array_on_device",
            "array_2d",
        ] + LATER_BOXES,
        "bytes": [
            2,
            8,
        ],
        "via": BASIC_ROUTES,
    },
    catches = [
        "atoa_swaps_offsets",
        "array_to_array_2d_ignores_source_row",
        "array_copy_ignores_position",
        "array_to_array_ignores_source_position",
        "array_to_array_drops_source_offset",
        "array_to_array_2d_shares_row",
    ],
    exclude = [
        {
            "call": [
                "array_on_device",
                "array_2d",
                "peer_3d",
            ],
            "via": [
                "created",
                "captured",
            ],
        },
        {
            "call": "batch_3d",
            "via": [
                "sync",
                "captured",
            ],
        },
        {
            "call": LATER_BOXES,
            "bytes": 8,
        },
    ],
    needs = ["image-support"],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_copy_invalid",
    srcs = ["array_copy.c"],
    axes = {
        "call": COPIES + LATER_LINEAR,
        "way": WAYS,
        "mistake": [
            "past_width",
            "past_height",
            "past_depth",
            "null_source",
            "narrow_source",
            "unknown_direction",
        ],
    },
    catches = [
        "array_calls_hide_errors",
        "array_read_past_last_row_succeeds",
    ],
    exclude = [
        {
            "call": LATER_LINEAR,
            "mistake": [
                "past_height",
                "past_depth",
                "null_source",
                "narrow_source",
                "unknown_direction",
            ],
        },
        {
            "call": LINEAR,
            "mistake": [
                "past_depth",
                "narrow_source",
            ],
        },
        {
            "call": "array_1d",
            "mistake": "past_height",
        },
        # These may run on into the next row, and write a part before they find that there is none.
        {
            "call": "array_row",
            "mistake": "past_width",
        },
        {
            "call": [
                "array_2d",
                "driver_2d",
            ],
            "mistake": "past_depth",
        },
        {
            "call": [
                "array_1d",
                "driver_2d",
                "driver_3d",
            ],
            "mistake": "unknown_direction",
        },
        {
            "way": "read",
            "mistake": [
                "null_source",
                "narrow_source",
                "unknown_direction",
            ],
        },
    ],
    needs = ["image-support"],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_to_array_invalid",
    srcs = ["array_copy.c"],
    axes = {
        "call": [
            "array_on_device",
            "array_2d",
        ],
        "mistake": [
            "past_width",
            "past_height",
        ],
    },
    catches = ["array_to_array_2d_is_clipped"],
    exclude = [{
        "call": "array_on_device",
        "mistake": "past_height",
    }],
    needs = ["image-support"],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_copy_mismatch",
    srcs = ["array_copy.c"],
    axes = {"mistake": [
        "array_and_pointer",
        "element_sizes",
    ]},
    catches = [
        "copy_hides_error",
        "source_array_overrules_pointer",
    ],
    needs = ["image-support"],
    passes = [without("launches", "it only copies")],
    deps = [":arrays"],
)

memory_scenarios(
    name = "array_copy_linear_position",
    srcs = ["array_copy.c"],
    axes = {
        "call": [
            "3d",
            "driver_3d",
        ],
        "bytes": [
            1,
            4,
        ],
    },
    catches = ["array_copy_ignores_position"],
    needs = ["image-support"],
    deps = [":arrays"],
)

hip_families()
