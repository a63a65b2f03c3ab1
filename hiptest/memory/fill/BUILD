load("//hiptest/common:scenarios.bzl", "hip_families", "without")
load("//hiptest/memory/support:axes.bzl", "BASIC_ROUTES", "DEVICE_VISIBLE", "ROUTES", "memory_scenarios")

LINEAR = [
    "1d",
    "d8",
    "d16",
    "d32",
]

CALLS = LINEAR + [
    "2d",
    "3d",
]

# These share their code with "2d" in a runtime, so they meet fewer kinds of memory and routes.
PLANES = [
    "d2d8",
    "d2d16",
    "d2d32",
]

memory_scenarios(
    name = "fill",
    srcs = ["fill.c"],
    axes = {
        "call": CALLS + PLANES,
        "memory": DEVICE_VISIBLE,
        "via": ROUTES + ["beside_gate"],
    },
    catches = [
        "d2d16_fill_counts_bytes",
        "captured_d2d32_fill_writes_bytes",
        "d2d8_async_fill_ignores_stream",
        "d2d32_fill_ignores_pitch",
        "async_fill_jumps_queue",
        "async_fill_runs_last",
        "box_fill_is_one_flat_run",
        "captured_2d_fill_also_runs",
        "captured_box_fill_keeps_one_slice",
        "captured_fill_loses_depth",
        "column_fill_writes_one_row",
        "d16_async_fill_drops_odd_element",
        "d16_fill_counts_bytes",
        "d32_equal_halves_become_bytes",
        "d8_async_fill_ignores_stream",
        "fill_aligns_start_down",
        "fill_ignores_pitch",
        "fill_ignores_slice_height",
        "fill_misses_last_column",
        "fill_rounds_width_up",
        "fill_writes_byte_before",
        "fill_writes_extra_row",
        "fill_writes_extra_slice",
        "managed_fill_skips_partial_page",
        "nearly_full_rows_fill_to_pitch",
        "odd_pitch_fill_rounds_pitch_down",
        "odd_start_fill_loses_last_byte",
        "per_thread_2d_fill_drops_last_row",
        "per_thread_fill_jumps_queue",
        "pinned_2d_fill_ignores_pitch",
        "pinned_async_fill_jumps_queue",
        "short_fill_across_word_stops_at_it",
        "zero_fill_rounds_up_to_word",
        "d2d32_async_loses_top_bit",
        "d2d8_async_drops_stream",
        "d2d16_async_fills_pairs",
    ],
    exclude = [
        {
            "memory": [
                "managed",
                "registered",
            ],
            "via": "beside_gate",
        },
        {
            "call": PLANES,
            "memory": "registered",
        },
        {
            "call": PLANES,
            "via": [
                "beside_gate",
                "per_thread",
            ],
        },
        {
            "call": PLANES,
            "memory": [
                "managed",
                "pinned",
            ],
            "via": [
                "captured",
                "non_blocking",
                "null",
            ],
        },
        {
            "call": PLANES,
            "memory": "managed",
            "via": "sync",
        },
    ],
    smoke = [{
        "memory": "device",
        "via": "created",
        "call": CALLS + ["d2d16"],
    }],
)

memory_scenarios(
    name = "fill_full_rows",
    srcs = ["fill.c"],
    axes = {
        "memory": DEVICE_VISIBLE,
        "via": ROUTES + [
            "beside_gate",
            "cloned",
            "child",
        ],
    },
    catches = ["full_width_box_fill_merges_slices"],
    exclude = [
        {
            "memory": [
                "managed",
                "registered",
            ],
            "via": "beside_gate",
        },
        {
            "memory": DEVICE_VISIBLE[1:],
            "via": [
                "cloned",
                "child",
            ],
        },
    ],
)

memory_scenarios(
    name = "fill_large",
    srcs = ["fill.c"],
    axes = {
        "call": CALLS + PLANES,
        "shape": [
            "long",
            "tall",
            "wide",
            "deep",
        ],
        "memory": [
            "device",
            "pinned",
        ],
        "via": BASIC_ROUTES,
    },
    catches = [
        "deep_fill_stops_at_256_slices",
        "fill_misses_last_row",
        "large_fill_drops_vector_tail",
        "many_row_async_fill_blocks",
        "tall_fill_wraps_at_16_bits",
    ],
    exclude = [
        {
            "call": PLANES,
            "shape": [
                "long",
                "deep",
            ],
        },
        {
            "call": PLANES,
            "memory": "pinned",
        },
        {
            "call": PLANES,
            "via": [
                "sync",
                "captured",
            ],
        },
        {
            "call": LINEAR,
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
    ],
)

memory_scenarios(
    name = "fill_values",
    srcs = ["fill.c"],
    axes = {
        "call": CALLS + PLANES,
        "via": BASIC_ROUTES,
    },
    catches = [
        "d2d32_fill_loses_sign_bit",
        "captured_d32_fill_counts_bytes",
        "captured_fill_loses_value",
        "d16_fill_off_word_swaps_bytes",
        "d16_fill_repeats_low_byte",
        "d32_async_fill_loses_sign_bit",
        "fill_drops_top_bit",
        "fill_saturates_value",
        "fill_skips_zero",
        "fill_value_saturates",
        "d2d16_swaps_bytes",
    ],
    exclude = [{
        "call": PLANES,
        "via": [
            "created",
            "captured",
        ],
    }],
)

memory_scenarios(
    name = "fill_allocation",
    srcs = ["fill.c"],
    axes = {
        "call": CALLS + PLANES,
        "memory": DEVICE_VISIBLE,
        "via": BASIC_ROUTES,
    },
    catches = [
        "base_pointer_fill_misses_last_row",
        "fill_writes_row_padding",
    ],
    exclude = [
        {
            "call": PLANES,
            "memory": DEVICE_VISIBLE[1:],
        },
        {
            "call": PLANES,
            "via": [
                "created",
                "captured",
            ],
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
    ],
)

memory_scenarios(
    name = "fill_unpadded_last_row",
    srcs = ["fill.c"],
    axes = {
        "call": [
            "2d",
            "3d",
        ],
        "via": BASIC_ROUTES,
    },
    catches = [
        "fill_misses_last_row",
        "fill_needs_last_padding",
    ],
)

memory_scenarios(
    name = "fill_empty",
    srcs = ["fill.c"],
    axes = {
        "call": CALLS + PLANES,
        "via": BASIC_ROUTES,
    },
    catches = [
        "empty_async_fill_is_refused",
        "empty_fill_is_refused",
        "flat_box_fill_writes_a_slice",
    ],
    exclude = [{
        "call": PLANES,
        "via": [
            "sync",
            "captured",
        ],
    }],
    needs = ["cuda-parity"],
)

memory_scenarios(
    name = "fill_invalid",
    srcs = ["fill.c"],
    axes = {
        "call": CALLS + PLANES,
        "mistake": [
            "null_destination",
            "narrow_destination",
        ],
    },
    catches = [
        "d2d16_pitch_is_checked_in_elements",
        "fill_hides_error",
        "fill_wider_than_pitch_succeeds",
        "d2d8_cuts_rows_to_pitch",
    ],
    exclude = [{
        "call": LINEAR,
        "mistake": "narrow_destination",
    }],
)

memory_scenarios(
    name = "fill_past_4_gib",
    srcs = ["fill_huge.c"],
    axes = {
        "call": [
            "1d",
            "d16",
            "d32",
            "2d",
            "3d",
        ],
        "span": [
            "far",
            "solid",
        ],
        "via": [
            "sync",
            "created",
        ],
    },
    catches = [
        "fill_is_dropped",
        "fill_stops_at_4_gib",
    ],
    needs = ["exclusive-device"],
    passes = [without(
        "launches",
        "it only fills and copies",
        where = {"span": "far"},
    )],
    deps = ["//hiptest/memory/support:huge"],
)

memory_scenarios(
    name = "fill_vast",
    srcs = ["fill.c"],
    axes = {
        "call": LINEAR,
        "via": ["created"],
    },
    catches = ["fill_stops_at_16_mib"],
)

hip_families()
