load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "lacks", "without")
load("//hiptest/memory/support:axes.bzl", "NODE_ROUTES", "memory_scenarios")

cc_library(
    name = "writer",
    srcs = ["writer.c"],
    hdrs = ["writer.h"],
    linkstatic = True,
    deps = [
        "//hiptest/support",
        "//hiptest/support:kernels",
    ],
)

FILL_CALLS = [
    "1d",
    "d16",
    "d32",
    "2d",
    "3d",
]

FILL_NODES = [
    "row8",
    "row16",
    "row32",
    "plane8",
    "plane16",
    "plane32",
]

FROM_CAPTURE = [
    "updated",
    "cloned",
    "child",
]

NODES = [
    "kernel",
    "host",
    "fill",
    "copy",
]

MODES = [
    "global",
    "thread_local",
    "relaxed",
]

PINNED = ["mapped-host-memory"]

memory_scenarios(
    name = "graph_fill",
    srcs = ["graph_transfer.c"],
    axes = {
        "call": FILL_NODES + FILL_CALLS,
        "memory": [
            "device",
            "pinned",
        ],
        "via": NODE_ROUTES + FROM_CAPTURE,
    },
    catches = [
        "executable_change_goes_to_source",
        "fill_node_edit_keeps_destination",
        "fill_node_keeps_low_byte",
        "graph_runs_only_once",
        "instantiate_runs_graph",
        "update_refuses_2d_fill",
        "wide_element_fill_node_packs_rows",
    ],
    exclude = [
        {
            "call": FILL_CALLS,
            "via": NODE_ROUTES,
        },
        {
            "call": FILL_NODES,
            "via": FROM_CAPTURE,
        },
        {
            "memory": "pinned",
            "via": [
                "node_set",
                "cloned",
                "child",
            ],
        },
        # An executable graph need not take a change to a 3D fill.
        {
            "call": "3d",
            "via": "updated",
        },
    ],
    smoke = [{
        "call": "row32",
        "memory": "device",
    }],
)

memory_scenarios(
    name = "graph_copy",
    srcs = ["graph_transfer.c"],
    axes = {
        "call": [
            "1d",
            "3d",
        ],
        "from": [
            "device",
            "managed",
            "pinned",
            "pageable",
        ],
        "to": [
            "device",
            "managed",
            "pinned",
            "pageable",
        ],
        "via": NODE_ROUTES + FROM_CAPTURE,
    },
    catches = [
        "copy_node_edit_loses_source_position",
        "first_graph_launch_is_dropped",
    ],
    exclude = [
        {
            "from": [
                "managed",
                "pinned",
                "pageable",
            ],
            "to": [
                "managed",
                "pinned",
                "pageable",
            ],
        },
        {
            "from": [
                "managed",
                "pageable",
            ],
            "via": NODE_ROUTES[1:] + FROM_CAPTURE,
        },
        {
            "to": [
                "managed",
                "pageable",
            ],
            "via": NODE_ROUTES[1:] + FROM_CAPTURE,
        },
        # An executable graph need not take a change to any copy but a 1D one.
        {
            "call": "3d",
            "via": [
                "executable_set",
                "updated",
            ],
        },
    ],
    smoke = [{
        "call": "1d",
        "from": "pinned",
    }],
)

CHANGES = {
    "node": NODES + ["copy_1d"],
    "change": [
        "set",
        "update",
        "disable",
    ],
}

NO_SUCH_CHANGE = [{
    "node": "host",
    "change": "disable",
}]

memory_scenarios(
    name = "graph_change_spares_queued_launch",
    srcs = ["graph_change.c"],
    axes = CHANGES,
    catches = ["queued_graph_launch_is_repeated"],
    exclude = NO_SUCH_CHANGE,
    needs = PINNED + ["cuda-parity"],
    deps = [":writer"],
)

memory_scenarios(
    name = "graph_change_executable",
    srcs = ["graph_change.c"],
    axes = CHANGES,
    catches = [
        "disabled_node_stays_disabled",
        "executable_change_goes_to_source",
        "executable_copy_edit_reaches_graph",
        "executable_fill_edit_reaches_graph",
        "executable_kernel_edit_goes_to_graph",
        "update_with_copy_is_dropped",
        "updating_host_node_changes_graph",
    ],
    exclude = NO_SUCH_CHANGE,
    needs = PINNED,
    deps = [":writer"],
)

memory_scenarios(
    name = "graph_update_refused",
    srcs = ["graph_change.c"],
    axes = {
        "node": [
            "kernel",
            "fill",
        ],
        "difference": [
            "extra_node",
            "node_type",
        ],
    },
    catches = [
        "graph_calls_hide_errors",
        "update_misnames_its_reason",
        "failed_update_reads_as_success",
    ],
    needs = PINNED,
    deps = [":writer"],
)

memory_scenarios(
    name = "graph_node_invalid",
    srcs = ["graph_change.c"],
    axes = {"mistake": [
        "element_size",
        "null_destination",
        "no_rows",
        "no_result",
        "no_graph",
        "no_dependencies",
        "repeated_dependency",
    ]},
    catches = [
        "fill_node_element_size_is_unchecked",
        "graph_calls_hide_errors",
    ],
    needs = PINNED,
    deps = [":writer"],
)

ALSO_CATCHES = {
    "graph_capture_defers": [
        "captured_callback_runs_at_once",
        "captured_kernel_runs_at_once",
    ],
    "graph_change_source": ["clone_shares_its_fills"],
    "graph_edges_decide": ["added_edges_are_reversed"],
    "graph_fork_and_join": ["capture_does_not_fork"],
    "graph_waits_for_event": ["wait_node_does_not_wait"],
    "graph_own_arguments": ["graphs_share_kernel_arguments"],
    "graph_kernel_after_long_copy": ["first_launch_copies_last"],
}

[memory_scenarios(
    name = name,
    srcs = [source],
    axes = axes,
    catches = ["first_graph_launch_is_dropped"] + ALSO_CATCHES[name],
    needs = PINNED,
    deps = [":writer"],
) for name, source, axes in [
    (
        "graph_change_source",
        "graph_change.c",
        {"node": NODES},
    ),
    (
        "graph_own_arguments",
        "graph_change.c",
        {"node": NODES},
    ),
    (
        "graph_capture_defers",
        "graph_order.c",
        {
            "stream": [
                "created",
                "non_blocking",
                "per_thread",
            ],
            "memory": [
                "pinned",
                "managed",
            ],
        },
    ),
    (
        "graph_edges_decide",
        "graph_order.c",
        {"node": NODES},
    ),
    (
        "graph_fork_and_join",
        "graph_order.c",
        {"branches": [
            1,
            2,
            9,
        ]},
    ),
    (
        "graph_kernel_after_long_copy",
        "graph_order.c",
        {"stream": [
            "created",
            "null",
        ]},
    ),
    ("graph_waits_for_event", "graph_order.c", {}),
]]

memory_scenarios(
    name = "graph_roots_wait",
    srcs = ["graph_order.c"],
    axes = {"stream": [
        "created",
        "null",
    ]},
    catches = ["graph_launch_jumps_queue"],
    needs = PINNED,
    deps = [":writer"],
)

memory_scenarios(
    name = "graph_destroyed_in_flight",
    timeout = 10,
    srcs = ["graph_order.c"],
    axes = {"then": [
        "wait",
        "host_functions",
    ]},
    axis_needs = {"then": {"host_functions": ["fresh-process"]}},
    catches = [
        "destroying_cancels_launch",
        "first_graph_launch_is_dropped",
        "host_function_needs_an_argument",
    ],
    needs = PINNED,
    deps = [":writer"],
)

memory_scenarios(
    name = "capture_forbids",
    srcs = ["capture_rules.c"],
    axes = {
        "call": [
            "stream_synchronize",
            "stream_query",
            "device_synchronize",
            "event_query",
            "outside_event_wait",
            "copy",
            "null_stream_fill",
        ],
        "mode": MODES,
    },
    catches = ["end_capture_hides_invalidation"],
    min_hip = "6.0",
    needs = PINNED,
    passes = [without("launches", "the captured kernel must never run")],
    deps = [":writer"],
)

memory_scenarios(
    name = "capture_recovers",
    srcs = ["capture_rules.c"],
    axes = {"cause": [
        "wait",
        "null_stream",
        "unsafe_call",
        "unjoined",
    ]},
    catches = [
        "broken_capture_outlives_its_end",
        "stream_stays_invalidated",
    ],
    min_hip = "6.0",
    needs = PINNED,
    deps = [":writer"],
)

memory_scenarios(
    name = "capture_modes",
    srcs = ["capture_rules.c"],
    axes = {
        "call": [
            "malloc",
            "events",
        ],
        "mode": MODES,
        "thread": [
            "own",
            "other",
        ],
        "caller": MODES,
    },
    catches = [
        "global_capture_is_relaxed",
        "local_capture_forbids_others_malloc",
        "opting_out_of_capture_is_ignored",
        "thread_cannot_leave_global_mode",
    ],
    min_hip = "6.0",
    needs = PINNED,
    passes = [without(
        "launches",
        "the captured kernel must never run",
        where = [
            {
                "mode": [
                    "global",
                    "thread_local",
                ],
                "thread": "own",
                "caller": [
                    "global",
                    "thread_local",
                ],
            },
            {
                "mode": "global",
                "thread": "other",
                "caller": "global",
            },
        ],
    )],
    deps = [":writer"],
)

memory_scenarios(
    name = "capture_misuse",
    srcs = ["capture_rules.c"],
    axes = {"mistake": [
        "unjoined",
        "begin_twice",
        "unknown_mode",
        "end_unbegun",
    ]},
    catches = [
        "graph_calls_hide_errors",
        "unjoined_capture_succeeds",
        "unjoined_capture_has_plain_error",
    ],
    needs = PINNED,
    deps = [":writer"],
)

memory_scenarios(
    name = "graph_node_joins",
    srcs = ["graph_order.c"],
    axes = {"node": NODES + ["copy_1d"]},
    catches = ["copy_node_keeps_one_dependency"],
    needs = PINNED,
    deps = [":writer"],
)

REFUSAL_DEPS = [
    ":writer",
    "//hiptest/memory/pool:pools",
]

memory_scenarios(
    name = "graph_node_refuses_null",
    srcs = ["graph_refusals.c"],
    axes = {
        "node": NODES + [
            "copy_1d",
            "to_symbol",
            "from_symbol",
        ],
        "call": [
            "add",
            "set",
            "set_executable",
        ],
    },
    catches = [
        "errors_are_unknown",
        "null_node_can_be_changed",
    ],
    needs = PINNED,
    deps = REFUSAL_DEPS,
)

memory_scenarios(
    name = "graph_refuses",
    srcs = ["graph_refusals.c"],
    axes = {"call": [
        "create_flags",
        "clone_null",
        "destroy_null",
        "nodes_of_null",
        "edges_of_null",
        "instantiate_null",
        "launch_null",
        "destroy_null_executable",
        "disable_in_null",
        "add_empty",
        "add_child",
        "add_record",
        "add_wait",
        "add_allocation",
        "add_free_of_null",
        "type_of_null",
        "kernel_of_null",
        "host_of_null",
        "fill_of_null",
        "copy_of_null",
        "is_capturing_null",
        "capture_info_null",
        "capture_mode_null",
    ]},
    axis_needs = {"call": {
        "add_allocation": ["memory-pools"],
        "add_free_of_null": ["memory-pools"],
    }},
    catches = [
        "errors_are_unknown",
        "graph_flags_are_unchecked",
    ],

    # CUDA documents no refusal of this mode, and has none: it takes any value, and crashes on null.
    lacking = [lacks(
        "nvidia",
        "check of hipThreadExchangeStreamCaptureMode's argument",
        where = {"call": "capture_mode_null"},
    )],
    needs = PINNED,
    deps = REFUSAL_DEPS,
)

hip_families()
