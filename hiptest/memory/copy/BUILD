load("//hiptest/common:scenarios.bzl", "hip_families", "without")
load("//hiptest/memory/support:axes.bzl", "BASIC_ROUTES", "DEVICE_VISIBLE", "HOST", "MEMORIES", "NODE_ROUTES", "OTHER_STREAMS", "ROUTES", "memory_scenarios")

PLAIN = [
    "1d",
    "2d",
    "3d",
]

DRIVER = [
    "driver_1d",
    "driver_2d",
    "driver_3d",
]

LINEAR = [
    "1d",
    "with_stream",
    "driver_1d",
]

ALL = PLAIN + DRIVER + [
    "with_stream",
    "unaligned_2d",
]

SELDOM = [
    "managed",
    "registered",
]

NO_SUCH_CALL = [{
    "call": "driver_1d",
    "from": HOST,
    "to": HOST,
}]

# Only the kinds of memory that most programs use meet every stream, with the device on one side.
RARE_IN_OTHER_STREAMS = [
    {
        "from": MEMORIES[1:],
        "to": MEMORIES[1:],
    },
    {"from": SELDOM},
    {"to": SELDOM},
]

SYMBOL_CALLS = [
    "to_symbol",
    "from_symbol",
]

KERNELS = ["//hiptest/support:kernels"]

memory_scenarios(
    name = "copy",
    srcs = ["copy.c"],
    axes = {
        "call": ALL,
        "from": MEMORIES,
        "to": MEMORIES,
        "via": ROUTES + ["beside_gate"],
    },
    catches = [
        "async_copy_jumps_queue",
        "async_device_box_copy_blocks",
        "box_download_steps_by_source_pitch",
        "box_position_rounds_to_word",
        "captured_2d_download_runs_at_once",
        "captured_box_copy_loses_position",
        "captured_host_copy_is_dropped",
        "copy_misses_last_column",
        "copy_misses_last_slice",
        "copy_reads_by_destination_pitch",
        "copy_with_stream_returns_early",
        "copy_writes_extra_row",
        "default_kind_managed_copy_is_dropped",
        "device_2d_copy_is_refused",
        "download_of_64_kib_is_dropped",
        "driver_3d_async_ignores_dst_z",
        "driver_3d_ignores_source_height",
        "driver_copy_is_dropped",
        "dtod_async_escapes_capture",
        "dtoh_async_aligns_source_down",
        "equal_pitch_copy_includes_padding",
        "graph_runs_only_once",
        "host_2d_copy_reads_by_wrong_pitch",
        "htod_odd_size_loses_byte",
        "one_slice_copy_ignores_z",
        "packed_source_packs_destination",
        "param2d_ignores_source_row",
        "per_thread_box_copy_jumps_queue",
        "pinned_to_pinned_copy_jumps_queue",
        "skewed_device_copy_drops_tail",
        "small_pinned_upload_jumps_queue",
        "tiny_download_writes_whole_word",
        "whole_row_box_copy_merges_slices",
    ],
    exclude = NO_SUCH_CALL + [
        {
            "call": "with_stream",
            "via": [
                "sync",
                "beside_gate",
                "captured",
            ],
        },
        {
            "call": "unaligned_2d",
            "via": OTHER_STREAMS + [
                "beside_gate",
                "created",
                "captured",
            ],
        },
        # The plain calls take every pair of kinds. The rest have the device on one side.
        {
            "call": ALL[3:],
            "from": MEMORIES[1:],
            "to": MEMORIES[1:],
        },
    ] + [pair | {"via": OTHER_STREAMS + ["beside_gate"]} for pair in RARE_IN_OTHER_STREAMS],
    smoke = [{
        "from": "pinned",
        "to": "device",
        "via": "created",
    }],
)

memory_scenarios(
    name = "copy_large",
    srcs = ["copy.c"],
    axes = {
        "call": PLAIN + ["driver_1d"],
        "shape": [
            "long",
            "tall",
            "wide",
            "deep",
        ],
        "from": [
            "device",
            "pinned",
            "pageable",
        ],
        "to": [
            "device",
            "pinned",
            "pageable",
        ],
        "via": BASIC_ROUTES,
    },
    catches = [
        "copy_misses_last_column",
        "dtod_stops_at_1_mib",
        "staged_upload_drops_last_chunk",
        "tall_copy_stops_at_65535_rows",
        "wide_pitch_wraps_at_16_bits",
    ],
    exclude = [
        {
            "call": "driver_1d",
            "via": "captured",
        },
        {
            "call": [
                "1d",
                "driver_1d",
            ],
            "shape": [
                "tall",
                "wide",
                "deep",
            ],
        },
        {
            "call": [
                "2d",
                "3d",
            ],
            "shape": "long",
        },
        {
            "call": "2d",
            "shape": "deep",
        },
        {
            "from": [
                "pinned",
                "pageable",
            ],
            "to": [
                "pinned",
                "pageable",
            ],
        },
        {
            "call": [
                "2d",
                "3d",
            ],
            "from": "pageable",
            "via": [
                "created",
                "captured",
            ],
        },
        {
            "call": [
                "2d",
                "3d",
            ],
            "to": "pageable",
            "via": [
                "created",
                "captured",
            ],
        },
    ],
)

memory_scenarios(
    name = "copy_allocation",
    srcs = ["copy.c"],
    axes = {
        "call": PLAIN,
        "from": MEMORIES,
        "to": MEMORIES,
        "via": [
            "sync",
            "created",
        ],
    },
    catches = [
        "base_pointer_copy_misses_last_row",
        "copy_misses_last_row",
    ],
    exclude = [
        {
            "from": MEMORIES[1:],
            "to": MEMORIES[1:],
        },
        {
            "from": SELDOM,
            "via": "created",
        },
        {
            "to": SELDOM,
            "via": "created",
        },
    ],
)

memory_scenarios(
    name = "copy_unified_type",
    srcs = ["copy.c"],
    axes = {
        "from": MEMORIES,
        "to": MEMORIES,
        "via": ROUTES + ["beside_gate"],
    },
    catches = [
        "param2d_ignores_source_row",
        "unified_source_is_refused",
    ],
    exclude = [{
        "from": MEMORIES[1:],
        "to": MEMORIES[1:],
    }] + [pair | {"via": OTHER_STREAMS + ["beside_gate"]} for pair in RARE_IN_OTHER_STREAMS],
)

UNPROMISED_BOXES = [
    "3d",
    "driver_2d",
    "driver_3d",
]

memory_scenarios(
    name = "copy_releases_pageable",
    srcs = ["copy.c"],
    axes = {
        "call": ["2d"] + UNPROMISED_BOXES,
        "from": MEMORIES,
        "to": MEMORIES,
        "via": ["created"] + OTHER_STREAMS,
    },
    axis_needs = {"call": {call: ["cuda-parity"] for call in UNPROMISED_BOXES}},
    catches = ["async_3d_copy_keeps_pageable_memory"],
    exclude = [
        {
            "from": DEVICE_VISIBLE,
            "to": DEVICE_VISIBLE,
        },
        {
            "call": DRIVER[1:],
            "from": MEMORIES[1:],
            "to": MEMORIES[1:],
        },
    ] + [pair | {"via": OTHER_STREAMS} for pair in RARE_IN_OTHER_STREAMS],
)

memory_scenarios(
    name = "copy_within_allocation",
    srcs = ["copy.c"],
    axes = {
        "call": PLAIN,
        "via": BASIC_ROUTES,
    },
    catches = [
        "copy_is_dropped",
        "copy_within_allocation_is_dropped",
    ],
)

memory_scenarios(
    name = "copy_empty",
    srcs = ["copy.c"],
    axes = {
        "call": PLAIN + DRIVER,
        "via": BASIC_ROUTES,
    },
    catches = ["empty_copy_is_refused"],
    needs = ["cuda-parity"],
)

memory_scenarios(
    name = "copy_invalid",
    srcs = ["copy.c"],
    axes = {
        "call": ALL,
        "mistake": [
            "null_destination",
            "null_source",
            "narrow_destination",
            "narrow_source",
            "short_slice",
            "unknown_direction",
        ],
        "way": [
            "upload",
            "download",
            "on_device",
        ],
    },
    catches = [
        "copy_hides_error",
        "narrow_source_pitch_succeeds",
    ],
    exclude = [
        # Only this form has functions of their own for that way.
        {
            "call": [call for call in ALL if call != "driver_1d"],
            "way": "on_device",
        },
        {
            "call": LINEAR,
            "mistake": [
                "narrow_destination",
                "narrow_source",
                "short_slice",
            ],
        },
        {
            "call": [
                "2d",
                "driver_2d",
                "unaligned_2d",
            ],
            "mistake": "short_slice",
        },
        {
            "call": DRIVER + ["unaligned_2d"],
            "mistake": "unknown_direction",
        },
        {
            "mistake": [
                "narrow_destination",
                "narrow_source",
                "short_slice",
                "unknown_direction",
            ],
            "way": "download",
        },
    ],
)

memory_scenarios(
    name = "copy_description",
    srcs = ["copy_description.c"],
    axes = {"case": [
        "null",
        "memory_types",
    ]},
    catches = [
        "copy_hides_error",
        "null_3d_copy_succeeds",
    ],
    passes = [without("launches", "it only copies")],
)

memory_scenarios(
    name = "copy_then_free",
    srcs = ["copy_then_free.c"],
    axes = {
        "call": PLAIN,
        "stream": [
            "created",
            "non_blocking",
        ],
    },
    catches = [
        "copy_misses_last_column",
        "free_overtakes_2d_copy",
    ],
)

memory_scenarios(
    name = "copy_past_4_gib",
    srcs = ["copy_huge.c"],
    axes = {
        "call": PLAIN,
        "span": [
            "far",
            "solid",
        ],
        "via": [
            "sync",
            "created",
        ],
    },
    catches = ["copy_stops_at_4_gib"],
    needs = ["exclusive-device"],
    passes = [without(
        "launches",
        "it only copies",
        where = {"span": "far"},
    )],
    deps = ["//hiptest/memory/support:huge"],
)

memory_scenarios(
    name = "symbol_copy",
    srcs = ["symbol.c"],
    axes = {
        "call": SYMBOL_CALLS,
        "space": [
            "global",
            "constant",
        ],
        "memory": MEMORIES,
        "via": ROUTES + NODE_ROUTES + ["updated"],
    },
    catches = [
        "captured_symbol_write_ignores_offset",
        "symbol_copy_ignores_offset",
        "symbol_node_edit_loses_offset",
        "symbol_read_to_device_ignores_offset",
        "symbol_write_offset_rounds_down",
    ],
    exclude = [
        {
            "memory": SELDOM + ["pageable"],
            "via": OTHER_STREAMS + NODE_ROUTES + ["updated"],
        },
        {
            "space": "constant",
            "memory": SELDOM,
        },
        {
            "space": "constant",
            "via": OTHER_STREAMS + [
                "node_set",
                "updated",
            ],
        },
    ],
    kernels = KERNELS,
)

memory_scenarios(
    name = "symbol_default_direction",
    srcs = ["symbol.c"],
    axes = {
        "call": SYMBOL_CALLS,
        "via": BASIC_ROUTES + NODE_ROUTES + ["updated"],
    },
    catches = ["symbol_copy_refuses_default_direction"],
    kernels = KERNELS,
)

memory_scenarios(
    name = "symbol_identity",
    srcs = ["symbol.c"],
    axes = {"space": [
        "global",
        "constant",
    ]},
    catches = [
        "symbol_copy_ignores_offset",
        "symbol_last_byte_is_refused",
        "symbol_size_is_padded",
    ],
    kernels = KERNELS,
)

memory_scenarios(
    name = "symbol_invalid",
    srcs = ["symbol.c"],
    axes = {
        "call": SYMBOL_CALLS,
        "mistake": [
            "past_width",
            "wrapping_offset",
            "no_symbol",
            "null_destination",
            "null_source",
            "wrong_direction",
            "unknown_direction",
        ],
    },
    catches = [
        "symbol_bound_leaves_out_offset",
        "symbol_calls_hide_errors",
    ],
    exclude = [
        {
            "call": "to_symbol",
            "mistake": "null_destination",
        },
        {
            "call": "from_symbol",
            "mistake": "null_source",
        },
    ],
    kernels = KERNELS,
)

memory_scenarios(
    name = "symbol_unknown",
    srcs = ["symbol.c"],
    catches = [
        "host_variable_has_symbol_size",
        "symbol_calls_hide_errors",
    ],
    kernels = KERNELS,
    passes = [without("launches", "each call must do nothing")],
)

memory_scenarios(
    name = "copy_sets_last_error",
    srcs = ["copy.c"],
    axes = {"call": PLAIN},
    catches = ["failed_copy_leaves_no_last_error"],
    passes = [without("launches", "it only copies")],
)

BATCHES = [
    "batch_1d",
    "batch_3d",
]

# CUDA takes no batch in the null stream.
memory_scenarios(
    name = "copy_batch",
    srcs = ["copy.c"],
    axes = {
        "call": BATCHES,
        "from": [
            "device",
            "pinned",
            "pageable",
        ],
        "to": [
            "device",
            "pinned",
            "pageable",
        ],
        "via": [
            "created",
            "per_thread",
        ],
    },
    catches = [
        "batch_loses_last_copy",
        "batch_repeats_first_size",
        "batch_jumps_queue",
        "batch_3d_ignores_layer_height",
        "batch_3d_packs_rows",
        "batched_3d_source_has_tight_layers",
    ],
    exclude = [
        {
            "from": [
                "pinned",
                "pageable",
            ],
            "to": [
                "pinned",
                "pageable",
            ],
        },
        {
            "from": [
                "pinned",
                "pageable",
            ],
            "via": "per_thread",
        },
        {
            "to": [
                "pinned",
                "pageable",
            ],
            "via": "per_thread",
        },
    ],
)

memory_scenarios(
    name = "copy_batch_mixed",
    srcs = ["copy_batch.c"],
    catches = [
        "batch_stops_at_256_copies",
        "long_copy_batch_is_cut",
    ],
    needs = ["mapped-host-memory"],
    deps = ["//hiptest/memory/allocation:allocators"],
)

memory_scenarios(
    name = "copy_batch_access_order",
    srcs = ["copy_batch.c"],
    axes = {"order": [
        "during_call",
        "any",
    ]},
    catches = ["batch_uses_first_attributes_only"],
    needs = ["mapped-host-memory"],
    deps = ["//hiptest/memory/allocation:allocators"],
)

memory_scenarios(
    name = "copy_batch_refuses",
    srcs = ["copy_batch.c"],
    axes = {"call": [
        "null_source",
        "null_source_3d",
        "short_row_3d",
        "flags_3d",
    ]},
    catches = ["batch_3d_flags_are_unchecked"],
    deps = ["//hiptest/memory/allocation:allocators"],
)

memory_scenarios(
    name = "copy_batch_names_failure",
    srcs = ["copy_batch.c"],
    axes = {"call": BATCHES},
    catches = ["batch_blames_first_copy"],
    passes = [without("launches", "it only copies")],
    deps = ["//hiptest/memory/allocation:allocators"],
)

memory_scenarios(
    name = "copy_stays_in_capture",
    srcs = ["copy.c"],
    axes = {"call": BATCHES + ["peer_3d"]},
    catches = [
        "batch_escapes_capture",
        "peer_3d_drops_stream",
    ],
    passes = [without(
        "launches",
        "a copy that is refused needs no launch",
        where = {"call": BATCHES},
    )],
)

hip_families()
