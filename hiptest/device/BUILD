load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "without")
load("//hiptest/support:package.bzl", "scenarios_with")
load("//toolchains:kernels.bzl", "hip_kernels")

hip_kernels(
    name = "kernels",
    srcs = ["kernels.hip"],
    hdrs = ["kernels.h"],
    deps = ["//hiptest/common:kernel_headers"],
)

cc_library(
    name = "plain",
    srcs = ["plain.c"],
    hdrs = ["plain.h"],
    deps = [
        ":kernels.headers",
        "//hiptest/common:device",
    ],
)

genrule(
    name = "statuses",
    srcs = [
        "statuses.awk",
        "//toolchains:api_header",
    ],
    outs = ["statuses.def"],
    cmd = "awk -f $(location statuses.awk) $(location //toolchains:api_header) >$@",
)

cc_library(
    name = "tables",
    textual_hdrs = [
        "properties.def",
        ":statuses",
    ],
)

device_scenarios = scenarios_with(
    kernels = [":kernels"],
    deps = [":plain"],
)

REFUSALS = ["//hiptest/memory/allocation:allocators"]

ASKS = "it only asks the runtime, and queues no work"

ONLY_ASKS = without("work", ASKS)

PER_THREAD_LOOK_UPS = {"by": {
    "entry_spt": ["amd-extensions"],
}}

device_scenarios(
    name = "device_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "set_no_device",
        "get_null",
        "attribute_of_no_device",
        "properties_of_no_device",
        "link_to_no_device",
        "get_unknown_limit",
        "set_unknown_limit",
        "launch_no_threads",
    ]},
    catches = [
        "errors_are_unknown",
        "unknown_device_is_ignored",
    ],
    kernels = ["//hiptest/support:kernels"],
    deps = REFUSALS,
)

device_scenarios(
    name = "device_properties",
    srcs = ["properties.c"],
    axes = {"group": [
        "launch",
        "memory",
        "managed",
        "board",
        "clocks",
        "modes",
        "images",
        "pci_domain",
        "multi_device_launch",
        "shared_per_unit",
        "shared_opt_in",
        "unified_addressing",
    ]},
    catches = [
        "clock_is_in_megahertz",
        "grid_limit_is_the_block_limit",
        "shared_opt_in_is_zero",
        "grid_limit_y_repeats_x",
        "constant_memory_attribute_is_in_kib",
        "warp_size_attribute_is_halved",
    ],
    passes = [ONLY_ASKS],
    deps = [
        ":tables",
    ],
)

device_scenarios(
    name = "device_accepts",
    srcs = ["accepts.c"],
    axes = {"property": [
        "block",
        "warp",
        "shared_memory",
        "image_sides",
        "alignments",
        "features",
    ]},
    axis_needs = {"property": {
        "alignments": ["image-support"],
        "image_sides": ["image-support"],
    }},
    catches = [
        "block_limit_is_halved",
        "feature_flags_are_empty",
        "shared_memory_is_overstated",
        "warp_size_is_the_other",
    ],
    passes = [without(
        "work",
        "it only allocates",
        where = {"property": [
            "image_sides",
            "alignments",
        ]},
    )],
)

device_scenarios(
    name = "device_identity",
    srcs = ["identity.c"],
    axes = {"by": [
        "handle",
        "name",
        "short_name",
        "memory",
        "uuid",
        "bus_id",
        "choice",
    ]},
    catches = [
        "capability_is_swapped",
        "short_name_overruns",
        "total_memory_is_an_int",
        "uuid_is_half_written",
        "total_memory_is_what_is_free",
        "capability_minor_repeats_major",
        "device_name_needs_a_spare_byte",
        "bus_id_lacks_function",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "devices_are_told_apart",
    srcs = ["identity.c"],
    catches = [
        "bus_attribute_is_first_devices",
        "uuid_is_first_devices",
    ],
    needs = ["device-count-2"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "runtime_versions",
    srcs = ["identity.c"],
    catches = [
        "runtime_version_is_its_major",
        "runtime_version_lacks_major",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "device_link",
    srcs = ["identity.c"],
    catches = ["link_is_known_one_way"],
    needs = [
        "amd-extensions",
        "device-count-2",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "peer_queries_agree",
    srcs = ["peers.c"],
    axes = {"peer": [
        "itself",
        "other",
    ]},
    axis_needs = {"peer": {"other": ["device-count-2"]}},
    catches = ["device_is_its_own_peer"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "device_count",
    srcs = ["choosing.c"],
    catches = ["device_count_includes_host"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "nearest_ordinal_is_refused",
    srcs = ["choosing.c"],
    axes = {"ordinal": [
        "above",
        "below",
    ]},
    catches = [
        "attribute_takes_device_past_last",
        "negative_ordinal_is_first_device",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "current_device_stays",
    srcs = ["choosing.c"],
    catches = [
        "refused_device_selects_first",
        "choosing_a_device_selects_it",
        "retaining_primary_context_selects_it",
    ],
    needs = ["device-count-2"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "current_device_is_per_thread",
    srcs = ["choosing.c"],
    catches = ["current_device_is_shared"],
    needs = ["device-count-2"],
    passes = [without("work", "it only allocates")],
)

device_scenarios(
    name = "valid_devices",
    srcs = ["choosing.c"],
    axes = {"devices": [
        1,
        2,
    ]},
    axis_needs = {"devices": {2: ["device-count-2"]}},
    catches = ["all_devices_cannot_be_valid"],
    passes = [without("work", "it only allocates")],
)

device_scenarios(
    name = "device_asked_in_capture",
    srcs = ["choosing.c"],
    catches = ["properties_wait_for_device"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "visible_devices",
    srcs = ["visible.c"],
    axes = {"list": [
        "first",
        "second",
        "reversed",
        "none",
        "empty",
    ]},
    axis_needs = {"list": {
        "empty": ["cuda-parity"],
        "reversed": [
            "cuda-parity",
            "device-count-2",
        ],
        "second": ["device-count-2"],
    }},
    catches = ["last_device_cannot_be_hidden"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "no_device_refuses",
    srcs = ["visible.c"],
    catches = ["absent_device_is_idle"],
)

device_scenarios(
    name = "device_limits",
    srcs = ["preferences.c"],
    catches = [
        "heap_limit_is_not_kept",
        "stack_limit_only_grows",
        "heap_limit_reads_stack",
    ],
)

device_scenarios(
    name = "device_flags",
    srcs = ["preferences.c"],
    catches = [
        "yielding_becomes_spinning",
        "blocking_schedule_becomes_yield",
        "automatic_schedule_keeps_old_one",
    ],
)

device_scenarios(
    name = "cache_preference",
    srcs = ["preferences.c"],
    axes = {"of": [
        "device",
        "context",
    ]},
    catches = ["cache_always_prefers_l1"],
)

device_scenarios(
    name = "bank_preference",
    srcs = ["preferences.c"],
    axes = {"of": [
        "device",
        "context",
    ]},
    catches = ["banks_are_always_wide"],
)

device_scenarios(
    name = "profiler_changes_nothing",
    srcs = ["preferences.c"],
    catches = ["profiler_swallows_kernels"],
)

device_scenarios(
    name = "context_stack",
    srcs = ["contexts.c"],
    catches = [
        "popped_context_is_null",
        "pop_gives_new_top",
        "pop_needs_an_output",
    ],
)

device_scenarios(
    name = "context_stack_of_two_devices",
    srcs = ["contexts.c"],
    catches = [
        "context_device_is_always_first",
        "context_is_made_on_first_device",
        "push_of_current_context_is_dropped",
        "setting_a_context_pushes_it",
    ],
    needs = ["device-count-2"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "context_tells",
    srcs = ["contexts.c"],
    axes = {"its": [
        "device",
        "flags",
        "version",
        "primary",
        "primary_flags",
    ]},
    catches = ["primary_context_is_inactive"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "context_waits",
    srcs = ["contexts.c"],
    catches = ["context_waits_for_null_stream"],
)

device_scenarios(
    name = "context_peer_access",
    srcs = ["contexts.c"],
    catches = [
        "context_keeps_its_peer",
        "second_peer_enabling_succeeds",
        "primary_context_is_current_devices",
    ],
    needs = [
        "cuda-parity",
        "device-count-2",
        "peer-access",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "chosen_device_is_active",
    srcs = ["contexts.c"],
    catches = ["primary_context_is_inactive"],
    needs = [
        "cuda-parity",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "device_query_refuses",
    srcs = ["state_refusals.c"],
    axes = {"call": [
        "init_flags",
        "count_null",
        "runtime_version_null",
        "driver_version_null",
        "handle_of_no_device",
        "name_of_no_device",
        "uuid_of_no_device",
        "memory_of_no_device",
        "capability_of_no_device",
        "bus_id_of_no_device",
        "unknown_bus_id",
        "unknown_attribute",
        "properties_null",
        "choose_null",
        "link_to_itself",
        "name_of_no_status",
        "text_of_no_status",
    ]},
    axis_needs = {"call": {"link_to_itself": ["amd-extensions"]}},
    catches = [
        "unknown_bus_id_is_device_0",
        "init_takes_any_flags",
    ],
    deps = REFUSALS,
)

device_scenarios(
    name = "device_preference_refuses",
    srcs = ["state_refusals.c"],
    axes = {"call": [
        "two_schedules",
        "unknown_flag",
        "flags_null",
        "unknown_cache",
        "unknown_banks",
        "valid_no_device",
        "valid_second_no_device",
        "valid_null",
    ]},
    catches = [
        "two_schedules_are_accepted",
        "valid_devices_checks_only_first",
    ],
    deps = REFUSALS,
)

device_scenarios(
    name = "context_refuses",
    srcs = ["state_refusals.c"],
    axes = {"call": [
        "create_on_no_device",
        "destroy_null",
        "push_null",
        "device_null",
        "flags_null",
        "version_null",
        "cache_null",
        "unknown_cache",
        "unknown_banks",
        "retain_no_device",
        "release_no_device",
        "state_of_no_device",
        "flags_of_no_device",
    ]},
    catches = ["null_context_is_destroyed"],
    deps = REFUSALS,
)

device_scenarios(
    name = "last_error",
    srcs = ["last_error.c"],
    axes = {"of": [
        "device",
        "allocation",
        "launch",
        "event",
        "stream",
        "graph",
    ]},
    catches = [
        "last_error_is_never_cleared",
        "peeking_clears_last_error",
        "refused_launch_leaves_no_error",
        "refused_graph_call_leaves_no_error",
    ],
    passes = [without(
        "work",
        ASKS,
        where = {"of": [
            "device",
            "allocation",
            "event",
            "stream",
            "graph",
        ]},
    )],
)

device_scenarios(
    name = "last_error_is_the_newest",
    srcs = ["last_error.c"],
    catches = ["device_error_is_global"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "last_error_is_per_thread",
    srcs = ["last_error.c"],
    catches = ["device_error_is_global"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "last_error_outlives",
    srcs = ["last_error.c"],
    axes = {"call": [
        "synchronize",
        "set_device",
        "work",
        "not_ready",
    ]},
    catches = [
        "not_ready_is_last_error",
        "success_wipes_last_error",
        "launch_clears_last_error",
        "selecting_a_device_clears_last_error",
        "pending_event_sets_last_error",
    ],
    min_hip = "7.0",
    passes = [without(
        "work",
        ASKS,
        where = {"call": [
            "synchronize",
            "set_device",
        ]},
    )],
)

device_scenarios(
    name = "last_status",
    srcs = ["last_error.c"],
    catches = [
        "last_status_is_last_error",
        "extended_last_error_is_kept",
    ],
    needs = [
        "amd-extensions",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "status_words",
    srcs = ["statuses.c"],
    axes = {
        "words": [
            "name",
            "text",
        ],
        "api": [
            "runtime",
            "driver",
        ],
    },
    catches = [
        "newer_status_has_no_name",
        "newer_status_has_no_text",
        "one_status_has_neighbours_name",
        "late_status_has_no_text",
        "driver_text_is_the_name",
    ],
    passes = [ONLY_ASKS],
    deps = [
        ":tables",
    ],
)

device_scenarios(
    name = "entry_point",
    srcs = ["entry_points.c"],
    axes = {"by": [
        "address",
        "entry",
        "entry_spt",
    ]},
    axis_needs = PER_THREAD_LOOK_UPS,
    catches = [
        "look_up_tells_no_finding",
        "entry_point_needs_a_finding",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "entry_point_refuses",
    srcs = ["entry_points.c"],
    axes = {
        "by": [
            "address",
            "entry",
            "entry_spt",
        ],
        "lacks": [
            "function",
            "result",
        ],
    },
    # CUDA promises no refusal of a null result, and crashes on one.
    axis_needs = PER_THREAD_LOOK_UPS | {"lacks": {"result": ["amd-extensions"]}},
    catches = [
        "look_up_tells_no_finding",
        "missing_function_reads_as_found",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "entry_point_streams",
    srcs = ["entry_points.c"],
    axes = {"by": [
        "entry",
        "entry_spt",
    ]},
    axis_needs = PER_THREAD_LOOK_UPS,
    catches = ["entry_point_ignores_flags"],
    min_hip = "7.1",
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "proc_address_streams",
    srcs = ["entry_points.c"],
    catches = ["look_up_ignores_flags"],
    min_hip = "7.3",
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "entry_point_version",
    srcs = ["entry_points.c"],
    catches = ["look_up_misses_renamed"],
    needs = [
        "amd-extensions",
    ],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "function_numbers",
    srcs = ["entry_points.c"],
    catches = ["function_number_has_16_bits"],
    needs = ["amd-extensions"],
    passes = [ONLY_ASKS],
)

device_scenarios(
    name = "first_call",
    srcs = ["first_call.c"],
    axes = {"is": [
        "init",
        "properties",
        "null_free",
        "synchronize",
        "pinned",
        "pool",
        "copy",
        "symbol",
        "launch",
        "stream",
        "event",
        "graph",
        "capture",
        "threads",
    ]},
    axis_needs = {"is": {"pool": ["memory-pools"]}},
    catches = [
        "stream_does_not_start_runtime",
        "symbol_is_unknown_at_first",
    ],
)

device_scenarios(
    name = "fork_before_first_call",
    srcs = ["process.c"],
    catches = ["runtime_starts_as_it_loads"],
)

device_scenarios(
    name = "unloading",
    srcs = ["process.c"],
    catches = ["exit_handler_outlives_library"],
)

device_scenarios(
    name = "exit_with_work_pending",
    srcs = ["process.c"],
    axes = {"stream": [
        "created",
        "null",
    ]},
    catches = ["recorded_event_breaks_exit"],
)

device_scenarios(
    name = "device_reset",
    srcs = ["reset.c"],
    axes = {"of": [
        "memory",
        "work",
        "limit",
        "other_device",
    ]},
    axis_needs = {"of": {
        "limit": ["cuda-parity"],
        "other_device": ["device-count-2"],
    }},
    catches = ["reset_only_waits"],
    needs = [
        "disruptive",
    ],
)

device_scenarios(
    name = "primary_context_reset",
    srcs = ["reset.c"],
    catches = ["primary_context_outlives_reset"],
    needs = [
        "cuda-parity",
        "disruptive",
    ],
)

device_scenarios(
    name = "reset_refuses",
    srcs = ["reset.c"],
    catches = ["absent_device_is_reset"],
    needs = [
        "disruptive",
    ],
    passes = [ONLY_ASKS],
)

hip_families()
