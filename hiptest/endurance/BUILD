load("//hiptest/common:needs.bzl", "MEMORY_NEEDS")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "without")
load("//hiptest/support:package.bzl", "scenarios_with")
load("//toolchains:kernels.bzl", "hip_kernels")

scenarios = scenarios_with(deps = ["//hiptest/endurance/kit"])

hip_scenarios(
    name = "destroy_gives_back",
    srcs = ["destroy.c"],
    axes = {"object": [
        "event",
        "stream",
        "graph",
        "executable",
        "array",
        "driver_array",
        "address_range",
        "physical_memory",
    ]},
    axis_needs = {"object": {
        "address_range": ["virtual-memory"],
        "array": ["image-support"],
        "driver_array": ["image-support"],
        "physical_memory": ["virtual-memory"],
    }},
    catches = ["destroyed_event_is_kept"],
    needs = ["device-count-1"],
    deps = [
        "//hiptest/memory/allocation:allocators",
        "//hiptest/memory/sharing",
        "//hiptest/support:reclaim",
    ],
)

# Size

scenarios(
    name = "copy_ladder",
    timeout = 300,
    srcs = ["sizes.c"],
    axes = {
        "memory": [
            "device",
            "pinned",
            "pageable",
            "registered",
            "managed",
        ],
        "calls": [
            "classic",
            "later",
            "past_4_gib_solid",
        ],
    },
    axis_needs = {
        "memory": MEMORY_NEEDS,
        "calls": {"past_4_gib_solid": ["exclusive-device"]},
    },
    catches = [
        "copy_loses_chunk_past_96_mib",
        "managed_copy_loses_migrated_line",
    ],
    exclude = [
        {
            "memory": [
                "registered",
                "managed",
            ],
            "calls": "later",
        },
        {
            "memory": [
                "device",
                "pageable",
                "registered",
                "managed",
            ],
            "calls": "past_4_gib_solid",
        },
    ],
    smoke = [{"memory": "managed"}],
)

scenarios(
    name = "fill_ladder",
    timeout = 300,
    srcs = ["sizes.c"],
    axes = {
        "memory": [
            "device",
            "pinned",
            "managed",
        ],
        "calls": [
            "classic",
            "later",
            "later_elements",
        ],
    },
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = [
        "fill_of_wide_and_tall_plane_loses_row",
        "large_3d_fill_caps_depth",
    ],
    exclude = [{
        "memory": [
            "pinned",
            "managed",
        ],
        "calls": [
            "later",
            "later_elements",
        ],
    }],
    smoke = [{"memory": "managed"}],
)

scenarios(
    name = "halfway_copies",
    srcs = ["halfway_sizes.c"],
    catches = [
        "staged_upload_loses_seam",
        "engine_packet_is_one_short",
        "middling_download_drops_tail",
        "whole_chunks_lose_the_last",
        "large_misaligned_copy_rounds_source",
        "tall_and_wide_copy_misses_row",
        "large_3d_upload_misses_slice",
        "large_copy_node_drops_tail",
    ],
    needs = ["mapped-host-memory"],
)

scenarios(
    name = "halfway_pinned_copies",
    srcs = ["halfway_sizes.c"],
    catches = [
        "pinned_download_loses_page",
        "driver_download_stops_at_limit",
    ],
    needs = ["mapped-host-memory"],
)

scenarios(
    name = "halfway_fills",
    srcs = ["halfway_sizes.c"],
    catches = [
        "large_fill_drops_odd_bytes",
        "large_2d_fill_misses_column",
        "d32_fill_count_has_25_bits",
        "large_d16_fill_drops_odd_value",
    ],
)

scenarios(
    name = "host_copy_ladder",
    srcs = ["sizes.c"],
    catches = [
        "host_copy_stops_at_40_mib",
        "parallel_host_copy_loses_middle",
        "large_2d_download_packs_rows",
    ],
    needs = ["mapped-host-memory"],
)

scenarios(
    name = "peer_ladder",
    srcs = ["sizes.c"],
    catches = ["peer_copy_loses_tail_past_48_mib"],
    needs = ["device-count-2"],
)

scenarios(
    name = "array_ladder",
    srcs = ["array_sizes.c"],
    axes = {
        "memory": [
            "pageable",
            "device",
        ],
        "array": [
            "plane",
            "volume",
        ],
    },
    catches = ["large_array_upload_loses_last_row"],
    needs = ["image-support"],
    passes = [without(
        "launches",
        "the host checks pageable memory itself",
        where = {"memory": "pageable"},
    )],
)

hip_kernels(
    name = "large_symbol",
    srcs = ["large_symbol.hip"],
    hdrs = ["large_symbol.h"],
    deps = ["//hiptest/common:kernel_headers"],
)

scenarios(
    name = "symbol_ladder",
    srcs = ["symbol_sizes.c"],
    axes = {"memory": [
        "device",
        "pageable",
    ]},
    catches = ["symbol_upload_stops_at_24_mib"],
    kernels = [":large_symbol"],
)

scenarios(
    name = "allocation_ladder",
    srcs = ["other_sizes.c"],
    axes = {"allocator": [
        "malloc",
        "pool",
        "pitch_row",
        "host_malloc",
        "managed",
    ]},
    axis_needs = {"allocator": {
        "pool": ["memory-pools"],
        "host_malloc": ["mapped-host-memory"],
        "managed": ["managed-memory"],
    }},
    catches = ["large_allocation_reports_rounded_down_size"],
)

scenarios(
    name = "grid_ladder",
    srcs = ["other_sizes.c"],
    catches = ["long_grid_loses_last_block"],
)

# Count

# For the targets with more than 2^16 live objects on a GPU. What a runtime keeps of those for reuse
# could hide a leak from a later scenario. They wait mostly for the host, and so run beside others.
OWN_PROCESS = ["fresh-process"]

STEP_NEEDS = {
    "captured_copy": ["mapped-host-memory"],
    "cooperative": ["cooperative-launch"],
    "download": ["mapped-host-memory"],
    "download_pinned": ["mapped-host-memory"],
    "ext_kernel": ["amd-extensions"],
    "ext_launch": ["amd-extensions"],
    "pool": ["memory-pools"],
    "pool_block": ["memory-pools"],
    "upload": ["mapped-host-memory"],
    "upload_pinned": ["mapped-host-memory"],
    "value": [
        "mapped-host-memory",
        "stream-wait-value",
    ],
}

GROUPS = [
    "launch",
    "cooperative",
    "ext_launch",
    "events",
    "fill",
    "copy",
    "upload",
    "download",
    "captured_copy",
    "symbol",
    "pool",
    "value",
    "host",
    "child",
    "child_set",
    "later",
]

OBJECTS = [
    "event",
    "stream",
    "device_memory",
    "pinned_memory",
    "registered_memory",
    "managed_memory",
    "pool_memory",
    "exported_memory",
    "pool",
    "mapping",
    "shared_mapping",
    "array",
    "exported_event",
    "graph",
    "executable",
    "memory_graph",
    "user_object",
    "module",
    "library",
]

OBJECT_NEEDS = {"object": {
    "array": ["image-support"],
    "managed_memory": ["managed-memory"],
    "mapping": ["virtual-memory"],
    "memory_graph": ["memory-pools"],
    "pinned_memory": ["mapped-host-memory"],
    "pool": ["memory-pools"],
    "pool_memory": ["memory-pools"],
    "registered_memory": ["mapped-host-memory"],
    "shared_mapping": ["virtual-memory"],
}}

ERRANDS = [
    "pointers",
    "device",
    "properties",
    "streams",
    "kernels",
    "refusals",
    "graph_edits",
    "node_switches",
    "event_nodes",
    "pool_settings",
    "advice",
    "mappings",
    "contexts",
    "links",
]

ERRAND_NEEDS = {"calls": {
    "advice": [
        "concurrent-managed-access",
        "managed-memory",
    ],
    "extensions": ["amd-extensions"],
    "mappings": ["virtual-memory"],
    "peers": [
        "device-count-2",
        "peer-access",
    ],
    "pool_settings": ["memory-pools"],
}}

WAITS = [
    "stream",
    "device",
    "event",
    "stream_query",
    "event_query",
    "blocking_copy",
]

scenarios(
    name = "many_queued",
    srcs = ["queues.c"],
    axes = {"step": [
        "kernel",
        "wide_kernel",
        "module_kernel",
        "config_kernel",
        "ext_kernel",
        "cooperative",
        "hand_over",
        "mixed",
        "fill",
        "fill_2d",
        "copy",
        "copy_2d",
        "copy_3d",
        "upload_pinned",
        "upload_pageable",
        "download_pinned",
        "download_pageable",
        "to_symbol",
        "pool_block",
        "value",
        "host_function",
        "callback",
    ]},
    axis_needs = {"step": STEP_NEEDS},
    catches = [
        "launch_lost_as_16_bit_count_wraps",
        "launch_ring_loses_wrap",
        "fill_pattern_ring_loses_wrap",
        "small_copy_slots_run_out",
        "host_function_table_overflows",
        "callback_table_overflows",
        "value_write_ring_loses_wrap",
    ],
)

scenarios(
    name = "many_steps",
    srcs = ["queues.c"],
    axes = {
        "step": [
            "kernel",
            "fill",
            "copy",
            "upload_pageable",
        ],
        "via": [
            "executable_set",
            "updated",
            "new_stream",
            "captured",
            "new_node",
            "null",
            "per_thread",
            "blocking",
        ],
    },
    catches = [
        "executable_ignores_changes_after_4096",
        "argument_pool_of_updates_runs_out",
    ],
    exclude = [
        {
            "step": "kernel",
            "via": "blocking",
        },
        {
            "step": [
                "fill",
                "upload_pageable",
            ],
            "via": "executable_set",
        },
        {
            "step": [
                "fill",
                "copy",
                "upload_pageable",
            ],
            "via": [
                "updated",
                "new_stream",
                "captured",
                "new_node",
                "null",
                "per_thread",
            ],
        },
    ],
)

scenarios(
    name = "many_captured",
    srcs = ["queues.c"],
    axes = {"step": [
        "kernel",
        "mixed",
        "hand_over",
        "host_function",
    ]},
    axis_needs = {"step": {"kernel": OWN_PROCESS}},
    catches = [
        "capture_drops_launches_past_50000",
        "long_capture_loses_launch",
        "instantiation_runs_out_past_8_nodes",
    ],
)

scenarios(
    name = "many_relaunches",
    srcs = ["queues.c"],
    axes = {"graph": [
        "kernels",
        "with_host_node",
    ]},
    catches = [
        "graph_launch_lost_as_15_bit_count_wraps",
        "relaunch_counter_wraps",
    ],
)

scenarios(
    name = "many_in_batch",
    srcs = ["queues.c"],
    axes = {
        "call": [
            "batch_1d",
            "batch_3d",
        ],
        "memory": [
            "device",
            "pinned",
        ],
    },
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = ["copy_batch_stops_at_16384"],
    passes = [without("launches", "it only copies")],
)

scenarios(
    name = "many_values_in_batch",
    srcs = ["queues.c"],
    catches = ["value_batch_stops_at_128"],
    needs = STEP_NEEDS["value"],
)

scenarios(
    name = "many_waits",
    srcs = [
        "waiting.h",
        "waits.c",
    ],
    axes = {"wait": WAITS},
    catches = [
        "event_ignores_records_past_65535",
        "event_generation_saturates",
    ],
    needs = ["mapped-host-memory"],
)

scenarios(
    name = "many_events_stay_apart",
    srcs = [
        "waiting.h",
        "waits.c",
    ],
    catches = [
        "event_table_refuses_past_40000",
        "event_table_overflows",
    ],
    needs = OWN_PROCESS,
)

scenarios(
    name = "many_streams_join",
    srcs = [
        "waiting.h",
        "waits.c",
    ],
    axes = {"by": [
        "events",
        "null_stream",
        "device",
    ]},
    catches = [
        "stream_keeps_200_waits",
        "wait_list_fills_up",
    ],
)

scenarios(
    name = "many_nodes",
    srcs = ["graphs.c"],
    axes = {"shape": [
        "fan",
        "chain",
        "edge_list",
        "joins",
        "knots",
        "roots",
        "nest",
        "copied",
        "changed",
    ]},
    axis_needs = {"shape": {"chain": OWN_PROCESS}},
    catches = [
        "node_keeps_2048_dependencies",
        "kernel_node_keeps_1023_dependencies",
        "node_keeps_600_dependents",
        "deep_chain_is_cut",
        "node_list_has_15_bits",
        "copy_node_awaits_64_dependencies",
        "instantiation_runs_out_past_8_nodes",
    ],
)

scenarios(
    name = "many_alive",
    srcs = ["crowds.c"],
    axes = {"object": OBJECTS},
    axis_needs = {"object": OBJECT_NEEDS["object"] | {"device_memory": OWN_PROCESS}},
    catches = [
        "allocation_table_forgets_past_10000",
        "block_table_overflows",
        "stream_table_overflows",
        "graph_table_holds_8",
    ],
    exclude = [{"object": [
        "exported_memory",
        "shared_mapping",
    ]}],
)

scenarios(
    name = "many_calls",
    srcs = ["crowds.c"],
    axes = {"calls": ERRANDS},
    axis_needs = ERRAND_NEEDS,
    catches = ["address_range_stale_past_30000_queries"],
    exclude = [{"calls": [
        "properties",
        "advice",
        "mappings",
        "links",
    ]}],
)

# Leaks

scenarios(
    name = "work_levels_off",
    srcs = ["leaks.c"],
    axes = {"steps": GROUPS},
    axis_needs = {"steps": STEP_NEEDS},
    catches = [
        "executable_update_leaks_heap",
        "instantiation_leaks_argument_pool",
        "graph_update_leaks_arguments",
        "used_stream_leaks_scratch",
        "kernel_node_change_leaks_copy",
        "clone_leaks_node_map",
        "graph_launch_leaks_command",
        "launched_graph_leaks_thread",
        "host_function_thread_outlives_stream",
    ],
)

scenarios(
    name = "long_exchange_levels_off",
    srcs = ["leaks.c"],
    catches = ["stream_wait_leaks_heap"],
)

scenarios(
    name = "object_levels_off",
    srcs = ["leaks.c"],
    axes = {"object": OBJECTS},
    axis_needs = OBJECT_NEEDS,
    catches = [
        "queried_stream_leaks_device_memory",
        "module_file_stays_open",
        "module_unload_leaks_code",
        "pitched_block_leaks_padding",
        "used_pool_leaks_chunk",
        "event_wait_leaks_marker",
        "unregistering_leaks_page_list",
        "timed_event_leaks_stamps",
        "module_load_leaks_descriptor",
        "blocking_event_leaks_descriptor",
        "pinned_block_leaks_descriptor",
        "priority_stream_leaks_thread",
    ],
    smoke = [{"object": [
        "event",
        "module",
    ]}],
)

scenarios(
    name = "calls_level_off",
    srcs = ["leaks.c"],
    axes = {"calls": ERRANDS + [
        "capture_edits",
        "stream_attributes",
        "extensions",
        "new_contexts",
        "peers",
    ]},
    axis_needs = ERRAND_NEEDS,
    catches = ["refused_update_leaks_heap"],
)

scenarios(
    name = "threads_level_off",
    srcs = ["leaks.c"],
    catches = ["per_thread_stream_leaks_thread"],
)

scenarios(
    name = "imports_level_off",
    srcs = ["leaks.c"],
    catches = ["closed_import_stays_mapped"],
)

# Host threads

scenarios(
    name = "threads_work",
    srcs = ["threads.c"],
    axes = {"steps": GROUPS},
    axis_needs = {"steps": STEP_NEEDS},
    catches = [
        "launch_is_overwritten_by_other_thread",
        "racing_launches_share_slot",
        "racing_host_functions_share_slot",
        "racing_fills_share_pattern",
        "racing_graph_launches_merge",
    ],
)

scenarios(
    name = "threads_upload_words",
    srcs = ["threads.c"],
    catches = [
        "small_uploads_share_staging",
        "racing_small_uploads_share_line",
    ],
)

scenarios(
    name = "threads_share_objects",
    srcs = ["threads.c"],
    axes = {"object": OBJECTS},
    axis_needs = OBJECT_NEEDS,
    catches = [
        "event_refuses_other_thread",
        "executable_belongs_to_its_thread",
        "pool_block_belongs_to_its_thread",
        "module_belongs_to_its_thread",
    ],
    exclude = [{"object": [
        "exported_memory",
        "shared_mapping",
    ]}],
)

scenarios(
    name = "threads_call",
    srcs = ["threads.c"],
    axes = {"calls": ERRANDS},
    axis_needs = ERRAND_NEEDS,
    catches = ["address_range_of_other_thread"],
)

scenarios(
    name = "waiting_thread_holds_no_other",
    srcs = [
        "thread_waits.c",
        "waiting.h",
    ],
    axes = {
        # On CUDA, a thread in a blocking copy holds up every launch, which its documentation allows.
        "wait": [wait for wait in WAITS if wait != "blocking_copy"],
        "beside": [
            "other_stream",
            "same_stream",
        ],
    },
    catches = [
        "second_waiter_returns_at_once",
        "awaited_stream_seems_idle",
        "stream_wait_locks_out_record",
        "event_wait_locks_out_query",
        "device_wait_locks_out_launch",
        "stream_wait_locks_out_new_event",
        "stream_wait_misses_other_threads_launch",
    ],
    exclude = [{
        "wait": [
            "stream_query",
            "event_query",
        ],
        "beside": "other_stream",
    }],
    needs = ["mapped-host-memory"],
)

scenarios(
    name = "order_crosses_threads",
    srcs = [
        "thread_waits.c",
        "waiting.h",
    ],
    catches = ["wait_ignores_other_threads_record"],
    needs = ["mapped-host-memory"],
)

scenarios(
    name = "state_stays_in_thread",
    srcs = ["thread_state.c"],
    axes = {"state": [
        "last_error",
        "capture_mode",
        "own_stream",
        "device",
    ]},
    axis_needs = {"state": {"device": ["device-count-2"]}},
    catches = [
        "capture_modes_of_128_threads",
        "capture_mode_is_the_latest_threads",
        "peeked_error_reaches_other_threads",
    ],
)

hip_families()
