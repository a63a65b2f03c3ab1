load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "without")

STREAMS = [
    "created",
    "non_blocking",
    "per_thread",
    "null",
]

hip_scenarios(
    name = "memset2d_async_kernel_order",
    srcs = ["memset2d_async_kernel_order.c"],
    axes = {"stream": STREAMS},
    catches = [
        "async_fill_blocks",
        "async_fill_jumps_queue",
        "async_fill_runs_last",
        "async_fill_runs_twice",
        "fill_misses_last_row",
        "fill_writes_extra_row",
        "fill_writes_row_padding",
        "per_thread_fill_jumps_queue",
        "repeated_fill_is_elided",
    ],
    needs = ["device-count-1"],
)

hip_scenarios(
    name = "memset2d_async_threads",
    srcs = ["memset2d_async_threads.c"],
    axes = {"threads": [
        2,
        16,
        1000,
    ]},
    catches = [
        "copy_misses_last_row",
        "copy_reads_by_destination_pitch",
        "copy_writes_extra_row",
        "fill_from_other_thread_is_dropped",
        "fill_reports_error",
        "one_fill_in_many_is_dropped",
    ],
    needs = ["device-count-1"],
    passes = [without("launches", "it only fills and copies")],
    smoke = [{"threads": 16}],
)

hip_scenarios(
    name = "memset3d_basic",
    srcs = ["memset3d.c"],
    catches = [
        "base_pointer_fill_misses_last_row",
        "copy_is_dropped",
        "copy_misses_last_column",
        "copy_misses_last_slice",
        "fill_aligns_start_down",
        "fill_drops_top_bit",
        "fill_ignores_pitch",
        "fill_ignores_slice_height",
        "fill_is_dropped",
        "fill_misses_last_column",
        "fill_misses_last_slice",
        "fill_rounds_width_down",
        "fill_rounds_width_up",
        "fill_saturates_value",
        "fill_skips_zero",
        "fill_stops_after_first_slice",
        "fill_swaps_height_and_depth",
        "fill_writes_byte_before",
        "fill_writes_extra_slice",
        "interior_fill_slips_a_row",
    ],
    needs = [
        "device-count-1",
        "image-support",
    ],
    passes = [without("launches", "it only fills and copies")],
)

hip_scenarios(
    name = "memset3d_async",
    srcs = ["memset3d.c"],
    axes = {"stream": STREAMS},
    catches = [
        "async_fill_jumps_queue",
        "async_fill_runs_last",
        "fill_ignores_slice_height",
    ],
    needs = [
        "device-count-1",
        "image-support",
    ],
)

hip_scenarios(
    name = "memset3d_capture_replay",
    srcs = ["memset3d_capture_replay.c"],
    axes = {axis: [
        3,
        4,
        100,
    ] for axis in [
        "w",
        "h",
        "d",
    ]},
    catches = [
        "captured_fill_is_dropped",
        "captured_fill_loses_depth",
        "captured_fill_loses_value",
        "captured_fill_runs_at_once",
        "first_graph_launch_is_dropped",
        "graph_runs_only_once",
        "instantiate_runs_graph",
    ],
    min_hip = "6.0",
    needs = ["device-count-1"],
    smoke = [{
        "w": 100,
        "h": 3,
        "d": 4,
    }],
)

hip_scenarios(
    name = "memset3d_during_capture",
    srcs = ["memset3d_during_capture.c"],
    axes = {
        "capture": [
            "no_capture",
            "global",
            "thread_local",
            "relaxed",
        ],
        "stream": [
            "created",
            "non_blocking",
        ],
    },
    catches = [
        "end_capture_hides_invalidation",
        "fill_hides_error",
        "refused_fill_still_writes",
        "sync_fill_ignores_capture",
    ],
    min_hip = "6.0",
    needs = [
        "device-count-1",
        "image-support",
    ],
    passes = [without("launches", "it launches no graph")],
    smoke = [{"capture": "global"}],
)

hip_scenarios(
    name = "launch_returns_at_once",
    srcs = ["launch_returns_at_once.c"],
    catches = ["launch_blocks"],
    kernels = ["//hiptest/support:kernels"],
    needs = ["device-count-1"],
)

hip_families()
