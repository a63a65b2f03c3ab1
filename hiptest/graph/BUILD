load("//hiptest/common:scenarios.bzl", "hip_families", "without")
load("//hiptest/support:package.bzl", "scenarios_with")

graph_scenarios = scenarios_with(deps = ["//hiptest/graph/kit"])

REFUSALS = ["//hiptest/memory/allocation:allocators"]

PINNED = ["mapped-host-memory"]

POOLS = ["memory-pools"]

PARITY = ["cuda-parity"]

ONLY_ASKS = [without("work", "it builds a graph or an object, and runs nothing")]

NEVER_LAUNCHES = [without("launches", "it launches nothing")]

QUERIES = [
    "nodes",
    "roots",
    "edges",
    "dependencies",
    "dependents",
]

SWITCHABLE = [
    "kernel",
    "fill",
    "copy",
]

TYPED = SWITCHABLE + [
    "host",
    "child",
]

DRIVER = [
    "driver_fill",
    "driver_copy",
]

# The memory graphs' families add and change the other typed nodes.
LATER = ["any_" + node for node in TYPED] + DRIVER + [
    "batch",
    "child",
]

NODE_NEEDS = {"node": {"batch": ["stream-wait-value"]}}

EVENT_WAYS = [
    "add",
    "set",
    "update",
    "executable_set",
    "any_add",
    "any_set",
    "any_executable_set",
]

FLAGS = [
    "none",
    "auto_free",
    "upload",
    "device_launch",
    "node_priority",
    "two",
]

# Structure.

graph_scenarios(
    name = "graph_lists",
    srcs = ["listing.c"],
    axes = {
        "query": QUERIES,
        "room": [
            "too_little",
            "enough",
            "too_much",
        ],
    },
    catches = [
        "dependencies_are_dependents",
        "dependent_list_leaves_spare_slots",
        "edge_list_overruns",
        "edges_are_listed_backwards",
        "root_list_keeps_its_count",
        "dependency_count_exceeds_room",
    ],
    passes = ONLY_ASKS,
)

graph_scenarios(
    name = "graph_lists_nothing",
    srcs = ["listing.c"],
    axes = {"query": QUERIES},
    catches = [
        "dependent_list_leaves_spare_slots",
        "root_list_keeps_its_count",
    ],
    passes = ONLY_ASKS,
)

graph_scenarios(
    name = "graph_prints_dot",
    srcs = ["listing.c"],
    axes = {"detail": [
        "plain",
        "verbose",
    ]},
    catches = ["dot_file_has_no_edges"],
    passes = ONLY_ASKS,
)

graph_scenarios(
    name = "graph_removes_edges",
    srcs = ["editing.c"],
    catches = [
        "only_first_edge_is_removed",
        "adding_no_edges_is_refused",
    ],
)

graph_scenarios(
    name = "graph_destroys_node",
    srcs = ["editing.c"],
    axes = {"node": TYPED},
    catches = ["destroyed_node_takes_dependent"],
    needs = PINNED,
)

graph_scenarios(
    name = "graph_clones",
    srcs = ["editing.c"],
    axes = {"node": TYPED + DRIVER + ["batch"]},
    axis_needs = NODE_NEEDS,
    catches = [
        "clone_search_gives_root",
        "clone_loses_an_edge",
    ],
    needs = PINNED,
)

graph_scenarios(
    name = "graph_refuses_cycle",
    srcs = ["editing.c"],
    axes = {"root": [
        "inside",
        "outside",
    ]},
    catches = ["cycle_is_broken_silently"],
)

# Order.

graph_scenarios(
    name = "graph_fans_out",
    srcs = ["order.c"],
    axes = {"reader": [
        "kernel",
        "copy",
    ]},
    catches = ["fifth_child_does_not_wait"],
    needs = PINNED,
)

graph_scenarios(
    name = "graph_fans_in",
    srcs = ["order.c"],
    axes = {"reader": [
        "kernel",
        "copy",
    ]},
    catches = ["only_four_edges_are_added"],
    needs = PINNED,
)

graph_scenarios(
    name = "graph_ends_with_every_leaf",
    srcs = ["order.c"],
    catches = ["stream_does_not_wait_for_graph"],
    needs = PINNED,
)

graph_scenarios(
    name = "graph_launches_take_turns",
    srcs = ["order.c"],
    catches = [
        "launches_in_two_streams_overlap",
        "launch_behind_itself_is_dropped",
    ],
    needs = PARITY,
)

# Nodes.

graph_scenarios(
    name = "node_takes_its_turn",
    srcs = ["nodes.c"],
    axes = {"node": LATER},
    axis_needs = NODE_NEEDS,
    catches = [
        "any_node_loses_dependencies",
        "driver_copy_node_forgets_width",
    ],
    needs = PINNED,
)

graph_scenarios(
    name = "node_keeps_every_dependency",
    srcs = ["nodes.c"],
    axes = {"node": TYPED + DRIVER + [
        "any_kernel",
        "batch",
    ]},
    axis_needs = NODE_NEEDS,
    catches = [
        "node_has_at_most_eight_dependencies",
        "child_node_keeps_one_dependency",
        "generic_node_keeps_one_dependency",
        "driver_fill_node_keeps_one_dependency",
        "host_node_keeps_one_dependency",
        "record_node_has_no_dependency",
    ],
    needs = PINNED,
    passes = NEVER_LAUNCHES,
)

graph_scenarios(
    name = "node_changes",
    srcs = ["nodes.c"],
    axes = {
        "node": LATER,
        "in": [
            "graph",
            "executable",
        ],
    },
    axis_needs = NODE_NEEDS,
    catches = [
        "any_executable_edit_reaches_graph",
        "generic_setter_skips_host_nodes",
    ],
    exclude = [{
        "node": [
            "child",
            "driver_fill",
        ],
        "in": "graph",
    }],
    needs = PINNED,
)

graph_scenarios(
    name = "any_node_may_be_empty",
    srcs = ["nodes.c"],
    catches = ["any_node_loses_dependencies"],
    needs = PINNED + PARITY,
)

graph_scenarios(
    name = "kernel_node_changes_function",
    srcs = ["nodes.c"],
    axes = {"change": [
        "graph",
        "executable",
        "update",
    ]},
    catches = [
        "executable_kernel_edit_keeps_grid",
        "updated_kernel_drops_block_height",
    ],
)

graph_scenarios(
    name = "batch_node_copies_its_steps",
    srcs = ["nodes.c"],
    catches = ["batch_node_borrows_its_steps"],
    needs = PARITY + ["stream-wait-value"],
)

graph_scenarios(
    name = "kernel_node_keeps_shape",
    srcs = ["parameters.c"],
    catches = [
        "kernel_node_drops_grid_depth",
        "kernel_node_hides_shared_memory",
    ],
)

graph_scenarios(
    name = "host_node_changes_function",
    srcs = ["parameters.c"],
    axes = {"change": [
        "graph",
        "executable",
        "update",
    ]},
    catches = ["updated_host_node_keeps_function"],
    needs = PINNED,
)

graph_scenarios(
    name = "later_fill_node_has_rows",
    srcs = ["parameters.c"],
    axes = {"form": [
        "any",
        "driver",
    ]},
    catches = ["generic_fill_node_has_one_row"],
)

graph_scenarios(
    name = "later_fill_node_changes_word",
    srcs = ["parameters.c"],
    axes = {"form": [
        "any",
        "driver",
    ]},
    catches = ["updated_driver_fill_has_one_byte"],
)

graph_scenarios(
    name = "driver_copy_node_has_positions",
    srcs = ["parameters.c"],
    catches = [
        "driver_copy_node_drops_source_offset",
        "driver_copy_node_hides_target_row",
    ],
)

graph_scenarios(
    name = "batch_node_has_every_step",
    srcs = ["parameters.c"],
    catches = ["updated_batch_node_drops_last"],
    needs = ["stream-wait-value"],
)

graph_scenarios(
    name = "child_is_a_copy",
    srcs = ["children.c"],
    axes = {"child": [
        "other",
        "itself",
    ]},
    catches = ["own_child_is_empty"],
)

graph_scenarios(
    name = "child_is_edited_in_place",
    srcs = ["children.c"],
    catches = ["child_getter_clones"],
)

graph_scenarios(
    name = "children_nest",
    srcs = ["children.c"],
    axes = {"change": [
        "none",
        "set",
        "update",
    ]},
    catches = ["update_skips_children"],
)

graph_scenarios(
    name = "event_node_records",
    srcs = ["events.c"],
    axes = {"by": EVENT_WAYS},
    catches = ["executable_record_edit_goes_to_graph"],
)

graph_scenarios(
    name = "event_node_waits",
    srcs = ["events.c"],
    axes = {"by": EVENT_WAYS},
    catches = [
        "executable_wait_keeps_its_event",
        "wait_node_reads_as_record_node",
        "updating_wait_node_changes_graph",
    ],
)

graph_scenarios(
    name = "event_node_refuses_other_kind",
    srcs = ["events.c"],
    axes = {"node": [
        "record",
        "wait",
    ]},
    catches = [
        "record_getter_takes_wait_node",
        "wait_setter_takes_record_node",
    ],
    passes = ONLY_ASKS,
)

graph_scenarios(
    name = "kernel_node_keeps_attribute",
    srcs = ["attributes.c"],
    axes = {"attribute": [
        "cooperative",
        "priority",
        "window",
        "two",
    ]},
    catches = [
        "kernel_node_stays_cooperative",
        "cooperative_attribute_reads_as_off",
    ],
)

graph_scenarios(
    name = "kernel_node_copies_attributes",
    srcs = ["attributes.c"],
    axes = {"direction": [
        "either",
        "forwards",
    ]},
    catches = ["node_attributes_are_not_copied"],
    passes = NEVER_LAUNCHES,
)

# Executable graphs.

graph_scenarios(
    name = "graph_instantiates",
    srcs = ["executables.c"],
    axes = {
        "with": [
            "flags",
            "params",
        ],
        "flags": FLAGS,
    },
    axis_needs = {"flags": {
        "device_launch": PARITY,
        "two": PARITY,
    }},
    catches = [
        "instantiation_leaves_its_result",
        "upload_flag_launches",
    ],
    exclude = [{
        "with": "flags",
        "flags": "upload",
    }],
)

graph_scenarios(
    name = "graph_reports_flags",
    srcs = ["executables.c"],
    axes = {"flags": FLAGS},
    axis_needs = {"flags": {
        "upload": PARITY,
        "device_launch": PARITY,
        "two": PARITY,
    }},
    catches = [
        "executable_forgets_later_flags",
        "executable_flags_lose_priority",
    ],
    passes = NEVER_LAUNCHES,
)

graph_scenarios(
    name = "graph_uploads",
    srcs = ["executables.c"],
    axes = {"stream": [
        "same",
        "other",
    ]},
    catches = ["upload_launches"],
)

graph_scenarios(
    name = "graph_updates",
    srcs = ["executables.c"],
    axes = {"node": TYPED + DRIVER},
    catches = [
        "update_skips_children",
        "second_update_is_dropped",
    ],
    needs = PINNED,
)

graph_scenarios(
    name = "graph_update_checks_topology",
    srcs = ["executables.c"],
    axes = {"difference": [
        "missing_node",
        "extra_edge",
        "missing_edge",
        "moved_edge",
    ]},
    catches = ["update_ignores_edges"],
)

graph_scenarios(
    name = "graph_disables_each",
    srcs = ["enabling.c"],
    axes = {
        "node": SWITCHABLE + DRIVER,
        "shape": [
            "diamond",
            "chain",
        ],
    },
    catches = [
        "every_node_seems_enabled",
        "enabling_reads_lowest_bit",
        "disabled_state_is_the_graphs",
    ],
)

graph_scenarios(
    name = "graph_disabled_node_orders",
    srcs = ["enabling.c"],
    axes = {"node": SWITCHABLE},
    catches = ["disabled_node_loses_its_edges"],
    needs = PINNED,
)

graph_scenarios(
    name = "graph_changes_disabled_node",
    srcs = ["enabling.c"],
    axes = {
        "node": SWITCHABLE,
        "change": [
            "set",
            "update",
        ],
    },
    catches = [
        "disabled_kernel_loses_change",
        "new_fill_parameters_enable_node",
    ],
)

# What graphs own.

graph_scenarios(
    name = "memory_nodes_are_described",
    srcs = ["memory.c"],
    axes = {"form": [
        "typed",
        "any",
        "driver",
    ]},
    catches = [
        "allocation_node_forgets_address",
        "allocation_node_rounds_its_size",
    ],
    needs = POOLS,
)

graph_scenarios(
    name = "memory_graph_launches_again",
    srcs = ["memory.c"],
    axes = {"freed_by": [
        "flag",
        "free_async",
        "other_graph",
    ]},
    catches = ["auto_free_graph_launches_once"],
    needs = POOLS,
)

graph_scenarios(
    name = "memory_graph_needs_its_block_freed",
    srcs = ["memory.c"],
    catches = ["unfreed_block_is_no_error"],
    needs = POOLS + PARITY,
)

graph_scenarios(
    name = "memory_graph_refuses",
    srcs = ["memory.c"],
    axes = {"call": [
        "clone",
        "child",
        "second_executable",
        "destroy_node",
        "remove_edge",
        "free_twice",
        "free_ordinary",
    ]},
    catches = ["free_node_takes_any_address"],
    needs = POOLS + PARITY,
)

graph_scenarios(
    name = "memory_graph_is_counted",
    srcs = ["memory.c"],
    axes = {"counter": [
        "used",
        "reserved",
    ]},
    catches = [
        "graph_memory_has_no_high_mark",
        "reserved_peak_cannot_be_reset",
    ],
    needs = POOLS,
)

graph_scenarios(
    name = "user_object_counts",
    srcs = ["user_objects.c"],
    axes = {"references": [
        "initial",
        "retained",
    ]},
    catches = ["user_object_release_ignores_count"],
    passes = ONLY_ASKS,
)

graph_scenarios(
    name = "user_object_in_graph",
    srcs = ["user_objects.c"],
    axes = {
        "references": [
            "new",
            "moved",
        ],
        "ended_by": [
            "release",
            "destroy",
        ],
    },
    catches = [
        "user_object_is_never_moved",
        "graph_release_drops_one_reference",
        "graph_moves_only_one_reference",
    ],
    passes = ONLY_ASKS,
)

graph_scenarios(
    name = "user_object_outlives_graph",
    srcs = ["user_objects.c"],
    axes = {"holder": [
        "clone",
        "parent",
        "executable",
        "launch",
    ]},
    catches = ["user_object_dies_with_first_graph"],
    needs = PARITY,
    passes = [without(
        "launches",
        "it launches nothing",
        where = {"holder": [
            "clone",
            "parent",
            "executable",
        ]},
    )],
)

# Capture.

graph_scenarios(
    name = "capture_tells_progress",
    srcs = ["capture.c"],
    catches = [
        "capture_reports_one_dependency",
        "capture_id_is_the_streams",
    ],
)

graph_scenarios(
    name = "capture_changes_dependencies",
    srcs = ["capture.c"],
    axes = {"change": [
        "add",
        "set",
        "clear",
    ]},
    catches = [
        "capture_dependencies_only_grow",
        "capture_dependencies_cannot_be_emptied",
    ],
)

graph_scenarios(
    name = "capture_into_graph",
    srcs = ["capture.c"],
    axes = {"dependencies": [
        0,
        1,
        2,
    ]},
    catches = ["capture_into_graph_keeps_one_dependency"],
)

graph_scenarios(
    name = "capture_into_graph_has_mode",
    srcs = ["capture.c"],
    axes = {"mode": [
        "global",
        "relaxed",
    ]},
    catches = ["capture_into_graph_is_always_relaxed"],
    min_hip = "7.0",
    passes = ONLY_ASKS,
)

graph_scenarios(
    name = "capture_tells_invalidation",
    srcs = ["capture.c"],
    catches = ["invalid_capture_reads_as_active"],
    min_hip = "7.0",
    passes = ONLY_ASKS,
)

# Refusals.

graph_scenarios(
    name = "structure_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "roots_of_null",
        "roots_no_count",
        "dependencies_of_null",
        "dependents_of_null",
        "edges_no_from",
        "edges_no_to",
        "edge_to_itself",
        "edge_from_stranger",
        "remove_absent_edge",
        "remove_reversed_edge",
        "destroy_null_node",
        "find_stranger",
        "find_in_no_clone",
        "print_null",
        "print_nowhere",
    ]},
    catches = [
        "absent_edge_can_be_removed",
        "edge_to_itself_is_accepted",
        "unknown_node_is_found_in_clone",
    ],
    deps = REFUSALS,
)

graph_scenarios(
    name = "executable_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "flags_null_graph",
        "flags_unknown",
        "params_unknown",
        "flags_of_null",
        "upload_null",
        "enabled_in_null",
        "enabled_of_empty",
        "disable_empty",
        "disable_stranger",
    ]},
    catches = ["instantiation_flags_are_unchecked"],
    deps = REFUSALS,
)

graph_scenarios(
    name = "node_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "child_of_kernel",
        "child_in_null",
        "record_of_kernel",
        "record_on_kernel",
        "record_in_executable",
        "wait_of_kernel",
        "wait_on_kernel",
        "wait_in_executable",
        "attribute_of_null",
        "attribute_unknown",
        "attributes_of_null",
        "any_unknown_type",
        "any_on_null",
        "any_in_null",
        "allocation_of_kernel",
        "free_of_kernel",
    ]},
    catches = ["any_node_type_is_unchecked"],
    deps = REFUSALS,
)

graph_scenarios(
    name = "driver_node_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "add_copy",
        "copy_of_null",
        "copy_on_null",
        "copy_in_null",
        "add_fill",
        "fill_in_null",
        "add_free_of_null",
        "add_batch",
        "batch_of_null",
        "batch_on_null",
        "batch_in_null",
    ]},
    catches = ["null_driver_node_can_be_changed"],
    deps = REFUSALS,
)

graph_scenarios(
    name = "semaphore_node_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "add_signal",
        "signal_of_null",
        "signal_on_null",
        "signal_in_null",
        "add_wait",
        "wait_of_null",
        "wait_on_null",
        "wait_in_null",
    ]},
    catches = ["semaphore_node_needs_no_graph"],
    deps = REFUSALS,
)

graph_scenarios(
    name = "user_object_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "no_references",
        "no_flag",
        "retain_none",
        "release_none",
        "graph_retains_none",
        "null_graph_releases",
    ]},
    catches = [
        "user_object_count_is_unchecked",
        "object_starts_with_no_reference",
    ],
    deps = REFUSALS,
)

graph_scenarios(
    name = "graph_counter_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "get_absent_device",
        "get_unknown",
        "set_current",
        "set_above_zero",
        "trim_absent_device",
    ]},
    catches = ["graph_memory_use_can_be_set"],
    needs = POOLS,
    deps = REFUSALS,
)

graph_scenarios(
    name = "capture_edit_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "into_null",
        "info_no_status",
        "update_outside_capture",
    ]},
    catches = ["capture_dependencies_need_no_capture"],
    deps = REFUSALS,
)

hip_families()
