load("//hiptest/common:scenarios.bzl", "hip_families", "without")
load("//hiptest/support:package.bzl", "scenarios_with")

stream_scenarios = scenarios_with(deps = ["//hiptest/stream/kit"])

REFUSALS = ["//hiptest/memory/allocation:allocators"]

AMD = ["amd-extensions"]

PARITY = ["cuda-parity"]

PINNED = ["mapped-host-memory"]

VALUES = ["stream-wait-value"]

ONLY_ASKS = [without("work", "it queues nothing, and only asks about a stream or an event")]

DEFAULT_STREAMS = [
    "null",
    "legacy",
    "per_thread",
]

STREAMS = [
    "created",
    "non_blocking",
] + DEFAULT_STREAMS

HOST_CALLS = [
    "callback",
    "host_function",
]

BITS = [
    32,
    64,
]

CONDITIONS = [
    "gte",
    "eq",
    "and",
    "nor",
]

AMD_EVENT_FLAGS = [
    "release_to_device",
    "release_to_system",
    "no_system_fence",
]

SPT_STREAMS = [
    "null",
    "created",
]

SPT_BLOCKING = [
    "fill",
    "fill_2d",
    "fill_3d",
    "copy",
    "copy_2d",
    "copy_3d",
    "to_symbol",
    "from_symbol",
    "to_array",
    "from_array",
]

SPT_TRANSFERS = SPT_BLOCKING + [call + "_async" for call in SPT_BLOCKING] + ["from_array_row"]

SPT_NEEDS = {"call": {call: ["image-support"] for call in SPT_TRANSFERS if "array" in call}}

# What a stream says of itself.

stream_scenarios(
    name = "stream_flags",
    srcs = ["flags.c"],
    axes = {"stream": STREAMS + [
        "background",
        "blocking_background",
    ]},
    axis_needs = {"stream": {
        "null": PARITY,
        "legacy": PARITY,
    }},
    catches = [
        "stream_forgets_flags",
        "per_thread_stream_reads_as_nonblocking",
    ],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_priority_range",
    srcs = ["priority.c"],
    catches = [
        "priority_range_is_swapped",
        "priority_range_needs_both_outputs",
    ],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_default_priority",
    srcs = ["priority.c"],
    axes = {"stream": STREAMS},
    catches = ["default_stream_cannot_be_asked"],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_priority",
    srcs = ["priority.c"],
    axes = {"request": [
        "in_range",
        "too_great",
        "too_small",
    ]},
    catches = [
        "priority_out_of_range_is_default",
        "urgent_stream_is_blocking",
        "too_urgent_priority_becomes_default",
        "too_lax_priority_is_refused",
    ],
)

stream_scenarios(
    name = "stream_device",
    srcs = ["identity.c"],
    axes = {"stream": STREAMS},
    catches = ["default_stream_cannot_be_asked"],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_of_other_device",
    srcs = ["identity.c"],
    catches = ["stream_device_is_current_device"],
    needs = ["device-count-2"],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_device_id",
    srcs = ["identity.c"],
    axes = {"of": [
        "own_device",
        "other_device",
    ]},
    axis_needs = {"of": {"other_device": ["device-count-2"]}},
    catches = ["null_stream_has_no_device_id"],
    needs = AMD,
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_id",
    srcs = ["identity.c"],
    axes = {"among": [
        "live",
        "threads",
        "destroyed",
        "legacy",
    ]},
    axis_needs = {"among": {"destroyed": PARITY}},
    catches = [
        "stream_id_is_its_handle",
        "per_thread_streams_share_an_id",
    ],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "per_thread_streams_differ",
    srcs = ["identity.c"],
    catches = ["per_thread_capture_is_shared"],
    min_hip = "6.0",
)

stream_scenarios(
    name = "stream_sync_policy",
    srcs = ["attributes.c"],
    catches = [
        "blocking_policy_is_not_kept",
        "yield_policy_becomes_spin",
    ],
)

stream_scenarios(
    name = "stream_copies_attributes",
    srcs = ["attributes.c"],
    catches = [
        "attributes_are_copied_backwards",
        "copying_attributes_resets_source",
    ],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_priority_attribute",
    srcs = ["attributes.c"],
    catches = ["priority_attribute_is_default"],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "stream_cu_mask",
    srcs = ["cu_mask.c"],
    axes = {"mask": [
        "lower_half",
        "upper_half",
        "all",
        "too_long",
        "none",
    ]},
    catches = [
        "cu_mask_is_ignored",
        "default_cu_mask_is_empty",
    ],
    needs = AMD,
)

# Order and progress.

stream_scenarios(
    name = "streams_in_order",
    srcs = ["order.c"],
    axes = {
        "first": [
            "created",
            "blocking_background",
        ] + DEFAULT_STREAMS,
        "second": DEFAULT_STREAMS + [
            "created",
            "blocking_background",
        ],
    },
    catches = ["created_stream_does_not_block"],
    exclude = [
        {
            "first": [
                "created",
                "blocking_background",
            ],
            "second": [
                "created",
                "blocking_background",
                "per_thread",
            ],
        },
        {
            "first": "per_thread",
            "second": [
                "created",
                "blocking_background",
            ],
        },
    ],
)

stream_scenarios(
    name = "streams_independent",
    srcs = ["order.c"],
    axes = {
        "low": [
            "background",
            "blocking_background",
        ],
        "other": STREAMS,
        "held": [
            "low",
            "other",
        ],
    },
    catches = ["non_blocking_flag_is_ignored"],
    exclude = [{
        "low": "blocking_background",
        "other": [
            "null",
            "legacy",
        ],
    }],
)

stream_scenarios(
    name = "null_stream_covers",
    srcs = ["order.c"],
    axes = {
        "handle": [
            "null",
            "legacy",
        ],
        "stream": [
            "created",
            "per_thread",
        ],
        "wait": [
            "stream",
            "event",
        ],
    },
    catches = [
        "created_stream_does_not_block",
        "legacy_record_goes_to_own_stream",
    ],
)

stream_scenarios(
    name = "stream_reports_done",
    srcs = ["progress.c"],
    axes = {"call": [
        "stream_query",
        "event_query",
        "stream_synchronize",
        "event_synchronize",
        "device_synchronize",
    ]},
    catches = ["stream_query_asks_null_stream"],
)

stream_scenarios(
    name = "stream_destroyed_busy",
    srcs = ["destroy.c"],
    axes = {"then": [
        "device_synchronize",
        "event_synchronize",
        "returns_at_once",
    ]},
    axis_needs = {"then": {"returns_at_once": PARITY}},
    catches = ["destroyed_stream_drops_host_function"],
)

# Callbacks and host functions.

stream_scenarios(
    name = "host_call_between_kernels",
    srcs = ["host_calls.c"],
    axes = {
        "call": HOST_CALLS,
        "stream": [
            "created",
            "null",
            "per_thread",
        ],
    },
    catches = [
        "callback_runs_at_once",
        "callback_gets_null_stream",
        "null_stream_host_function_runs_at_once",
        "per_thread_callback_joins_null_stream",
    ],
    needs = PINNED,
)

stream_scenarios(
    name = "host_calls_keep_order",
    srcs = ["host_calls.c"],
    axes = {"call": HOST_CALLS},
    catches = ["callback_runs_twice"],
)

stream_scenarios(
    name = "host_call_is_waited_for",
    srcs = ["host_calls.c"],
    axes = {
        "call": HOST_CALLS,
        "wait": [
            "stream",
            "event",
            "device",
        ],
    },
    catches = ["callback_runs_late"],
    passes = [without(
        "work",
        "a callback is no launch, fill or copy",
        where = {"call": "callback"},
    )],
)

# Events.

stream_scenarios(
    name = "event_states",
    srcs = ["events.c"],
    axes = {
        "flags": [
            "default",
            "blocking_sync",
            "disable_timing",
            "blocking_untimed",
            "interprocess",
        ] + AMD_EVENT_FLAGS,
        "use": [
            "query",
            "synchronize",
            "wait",
            "unrecorded",
        ],
    },
    axis_needs = {"flags": {flags: AMD for flags in AMD_EVENT_FLAGS}},
    catches = [
        "blocking_event_does_not_wait",
        "shared_event_is_always_done",
        "untimed_event_reads_as_done",
        "blocking_event_orders_no_stream",
    ],
    exclude = [{
        "flags": ["blocking_untimed"] + AMD_EVENT_FLAGS,
        "use": "unrecorded",
    }],
)

stream_scenarios(
    name = "event_joins_streams",
    srcs = ["events.c"],
    axes = {
        "stream": STREAMS,
        "role": [
            "records",
            "waits",
        ],
    },
    catches = [
        "null_stream_event_is_not_awaited",
        "null_stream_waits_for_no_event",
    ],
)

stream_scenarios(
    name = "event_wait_behind_work",
    srcs = ["events.c"],
    catches = ["busy_stream_drops_event_wait"],
)

stream_scenarios(
    name = "event_serves_again",
    srcs = ["events.c"],
    axes = {"flags": [
        "default",
        "interprocess",
    ]},
    catches = [
        "shared_event_wears_out",
        "event_releases_only_first_waiter",
    ],
)

stream_scenarios(
    name = "event_recorded_while_pending",
    srcs = ["events.c"],
    axes = {"observer": [
        "host",
        "earlier_wait",
    ]},
    catches = ["pending_event_ignores_record"],
    needs = PARITY,
)

stream_scenarios(
    name = "event_destroyed_pending",
    srcs = ["destroy.c"],
    catches = [
        "event_destroy_waits",
        "pending_event_cannot_be_destroyed",
    ],
)

stream_scenarios(
    name = "event_of_other_device",
    srcs = ["events.c"],
    axes = {"call": [
        "record",
        "wait",
    ]},
    catches = ["event_is_recorded_on_any_device"],
    needs = ["device-count-2"],
    passes = [without(
        "work",
        "the record is refused",
        where = {"call": "record"},
    )],
)

stream_scenarios(
    name = "event_elapsed_time",
    srcs = ["elapsed.c"],
    axes = {
        "stream": [
            "created",
            "null",
            "two",
        ],
        "flags": [
            "default",
            "blocking_sync",
        ],
    },
    catches = ["elapsed_time_is_in_seconds"],
)

stream_scenarios(
    name = "event_short_times",
    srcs = ["elapsed.c"],
    axes = {"stream": [
        "null",
        "non_blocking",
    ]},
    catches = [
        "short_time_is_negative",
        "elapsed_time_has_whole_milliseconds",
    ],
)

stream_scenarios(
    name = "event_time_unknown",
    srcs = ["elapsed.c"],
    axes = {
        "state": [
            "unrecorded",
            "untimed",
            "pending",
        ],
        "event": [
            "start",
            "stop",
        ],
    },
    catches = [
        "unknown_time_is_zero",
        "elapsed_time_checks_only_start_flags",
        "elapsed_time_checks_only_stop_state",
    ],
    passes = [without(
        "work",
        "the events need no work to be refused",
        where = {"state": [
            "unrecorded",
            "untimed",
        ]},
    )],
)

# Captures.

stream_scenarios(
    name = "event_wait_is_no_capture",
    srcs = ["capture.c"],
    axes = {"waiter": [
        "same",
        "other",
    ]},
    catches = ["event_wait_starts_capture"],
)

stream_scenarios(
    name = "capture_draws_in_streams",
    srcs = ["capture.c"],
    axes = {"shape": [
        "star",
        "chain",
        "self_wait",
    ]},
    catches = ["capture_does_not_fork"],
    min_hip = "6.0",
)

stream_scenarios(
    name = "captures_do_not_merge",
    srcs = ["capture.c"],
    catches = ["captures_merge"],
    needs = PARITY,
    passes = [without("launches", "nothing that it captures is launched")],
)

stream_scenarios(
    name = "relaxed_thread_uses_other_stream",
    srcs = ["capture.c"],
    axes = {"call": [
        "allocate",
        "query",
        "synchronize",
    ]},
    axis_needs = {"call": {"allocate": ["memory-pools"]}},
    catches = ["stream_calls_ignore_relaxed_mode"],
    needs = PARITY,
)

stream_scenarios(
    name = "capture_refuses",
    srcs = ["capture.c"],
    axes = {"call": [
        "callback",
        "copy_with_stream",
        "event_synchronize",
        "query_spt",
        "synchronize_spt",
    ]},
    axis_needs = {"call": {
        "copy_with_stream": PARITY,
        "query_spt": AMD,
        "synchronize_spt": AMD,
    }},
    catches = [
        "captured_callback_is_dropped",
        "copy_with_stream_is_captured",
    ],
    min_hip = "7.0",
    needs = PINNED,
    passes = [without("launches", "the captured kernel must never run")],
)

stream_scenarios(
    name = "stream_described_in_capture",
    srcs = ["capture.c"],
    axes = {"call": [
        "flags",
        "priority",
        "device",
        "id",
    ]},
    catches = ["asking_for_flags_breaks_capture"],
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "event_record_flags",
    srcs = ["external_events.c"],
    axes = {"flags": [
        "default",
        "external",
    ]},
    catches = [
        "external_record_is_internal",
        "flagged_record_keeps_earlier_one",
    ],
)

stream_scenarios(
    name = "event_wait_external",
    srcs = ["external_events.c"],
    axes = {"place": [
        "first",
        "after_work",
    ]},
    catches = ["external_wait_is_internal"],
)

# Waits and writes of values.

stream_scenarios(
    name = "value_write",
    srcs = ["values.c"],
    axes = {
        "bits": BITS,
        "memory": [
            "device",
            "pinned",
            "registered",
        ],
    },
    axis_needs = {"memory": {
        "pinned": PINNED,
        "registered": PINNED,
    }},
    catches = [
        "value_write_jumps_queue",
        "wide_value_write_is_narrow",
        "write64_extends_sign",
        "write32_skips_zero",
    ],
    needs = VALUES,
)

stream_scenarios(
    name = "value_wait",
    srcs = ["values.c"],
    axes = {
        "bits": BITS,
        "condition": CONDITIONS,
    },
    catches = [
        "equal_wait_is_at_least",
        "wide_wait_is_narrow",
        "wait64_at_least_cuts_value",
        "wait64_equal_accepts_greater",
        "wait32_at_least_is_one_short",
        "wait32_and_takes_any_bit",
        "wait64_nor_does_not_wait",
    ],
    needs = VALUES,
)

stream_scenarios(
    name = "value_wait_masked",
    srcs = ["values.c"],
    axes = {
        "bits": BITS,
        "condition": CONDITIONS,
    },
    catches = ["value_wait_ignores_mask"],
    needs = VALUES + AMD,
)

stream_scenarios(
    name = "value_joins_streams",
    srcs = ["values.c"],
    axes = {
        "bits": BITS,
        "condition": [
            "gte",
            "eq",
        ],
    },
    catches = ["value_write_ends_no_wait"],
    needs = VALUES,
)

stream_scenarios(
    name = "value_batch_writes",
    srcs = ["value_batches.c"],
    axes = {
        "words": [
            "distinct",
            "same",
        ],
        "steps": [
            2,
            255,
        ],
    },
    axis_needs = {"words": {"same": PARITY}},
    catches = [
        "batch_runs_backwards",
        "batched_write64_is_narrow",
        "long_value_batch_is_cut",
    ],
    needs = VALUES,
)

stream_scenarios(
    name = "value_batch_waits",
    srcs = ["value_batches.c"],
    axes = {"bits": BITS},
    catches = [
        "batch_runs_backwards",
        "batched_wait_ignores_comparison",
    ],
    needs = VALUES + PARITY,
)

stream_scenarios(
    name = "value_write_captured",
    srcs = ["value_batches.c"],
    axes = {
        "form": [
            "single",
            "batch",
        ],
        "bits": BITS,
    },
    catches = ["value_write_escapes_capture"],
    needs = VALUES + PARITY,
)

stream_scenarios(
    name = "value_wait_captured",
    srcs = ["value_batches.c"],
    axes = {"bits": BITS},
    catches = ["value_wait_escapes_capture"],
    needs = VALUES + PARITY,
)

# The _spt forms.

stream_scenarios(
    name = "per_thread_transfer",
    srcs = ["per_thread_transfers.c"],
    axes = {
        "call": SPT_TRANSFERS,
        "stream": SPT_STREAMS,
    },
    axis_needs = SPT_NEEDS,
    catches = [
        "spt_2d_copy_uses_null_stream",
        "spt_fill_2d_ignores_named_stream",
        "spt_symbol_read_drops_offset",
        "spt_array_write_drops_row",
        "spt_fill_3d_has_one_slice",
        "spt_copy_2d_packs_source",
    ],
    exclude = [{
        "call": SPT_BLOCKING + ["from_array_row"],
        "stream": "created",
    }],
    kernels = ["//hiptest/support:kernels"],
    needs = AMD,
)

stream_scenarios(
    name = "per_thread_transfer_refuses",
    srcs = ["per_thread_transfers.c"],
    axes = {"call": SPT_TRANSFERS},
    axis_needs = SPT_NEEDS,
    catches = ["spt_fill_takes_null"],
    kernels = ["//hiptest/support:kernels"],
    needs = AMD,
)

stream_scenarios(
    name = "per_thread_launch",
    srcs = ["per_thread.c"],
    axes = {
        "call": [
            "kernel",
            "graph",
        ] + HOST_CALLS,
        "stream": SPT_STREAMS,
    },
    catches = [
        "spt_launch_jumps_queue",
        "spt_graph_ignores_named_stream",
    ],
    kernels = ["//hiptest/support:kernels"],
    needs = AMD + PINNED,
)

stream_scenarios(
    name = "per_thread_event",
    srcs = ["per_thread.c"],
    axes = {
        "call": [
            "record",
            "wait",
        ],
        "stream": SPT_STREAMS,
    },
    catches = [
        "spt_record_ignores_stream",
        "per_thread_handle_always_idle",
    ],
    kernels = ["//hiptest/support:kernels"],
    needs = AMD,
)

stream_scenarios(
    name = "per_thread_progress",
    srcs = ["per_thread.c"],
    axes = {
        "call": [
            "query",
            "synchronize",
        ],
        "stream": SPT_STREAMS,
    },
    catches = [
        "spt_query_asks_null_stream",
        "spt_query_ignores_named_stream",
    ],
    kernels = ["//hiptest/support:kernels"],
    needs = AMD,
)

stream_scenarios(
    name = "per_thread_properties",
    srcs = ["per_thread.c"],
    axes = {
        "call": [
            "flags",
            "priority",
        ],
        "stream": [
            "null",
            "background",
        ],
    },
    catches = [
        "spt_flags_ignore_stream",
        "spt_priority_is_default",
    ],
    kernels = ["//hiptest/support:kernels"],
    needs = AMD,
    passes = ONLY_ASKS,
)

stream_scenarios(
    name = "per_thread_capture",
    srcs = ["per_thread.c"],
    axes = {
        "call": [
            "begin",
            "end",
            "is_capturing",
            "info",
            "info_v2",
        ],
        "stream": SPT_STREAMS,
    },
    catches = ["spt_capture_uses_null_stream"],
    kernels = ["//hiptest/support:kernels"],
    min_hip = "6.0",
    needs = AMD,
)

stream_scenarios(
    name = "per_thread_capture_mode",
    srcs = ["per_thread.c"],
    axes = {"mode": [
        "global",
        "relaxed",
    ]},
    catches = ["spt_capture_is_always_relaxed"],
    kernels = ["//hiptest/support:kernels"],
    min_hip = "7.0",
    needs = AMD,
    passes = ONLY_ASKS,
)

# Bad arguments.

stream_scenarios(
    name = "stream_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "create_flags",
        "create_null",
        "create_with_flags_null",
        "create_with_priority_flags",
        "create_with_priority_null",
        "destroy_null",
        "destroy_per_thread",
        "destroy_legacy",
        "get_flags_null",
        "get_priority_null",
        "get_device_null",
        "get_id_null",
        "get_attribute_unknown",
        "set_attribute_unknown",
        "host_function_null",
        "callback_null",
        "callback_flags",
        "wait_event_null",
        "wait_event_flags",
        "event_create_null",
        "event_create_flags",
        "event_create_with_flags_null",
        "event_shared_and_timed",
        "event_destroy_null",
        "event_record_null",
        "event_record_flags",
        "event_record_with_flags_null",
        "event_query_null",
        "event_synchronize_null",
        "elapsed_null",
        "elapsed_start_null",
        "elapsed_stop_null",
    ]},
    catches = [
        "errors_are_unknown",
        "null_event_has_happened",
        "timed_interprocess_event_is_made",
        "callback_takes_any_flags",
        "priority_stream_takes_unknown_flags",
        "per_thread_handle_can_be_destroyed",
    ],
    deps = REFUSALS,
)

stream_scenarios(
    name = "value_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "write32_null",
        "write64_null",
        "wait32_null",
        "wait64_null",
        "wait32_condition",
        "wait64_condition",
        "batch_flags",
        "batch_too_long",
    ]},
    catches = ["unknown_condition_is_accepted"],
    needs = VALUES,
    deps = REFUSALS,
)

stream_scenarios(
    name = "stream_extension_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "mask_stream_null",
        "mask_null",
        "mask_empty",
        "get_mask_null",
        "get_mask_no_room",
        "spt_get_flags",
        "spt_get_priority",
        "spt_record",
        "spt_wait",
        "spt_callback",
        "spt_host_function",
        "spt_kernel",
        "spt_graph",
        "spt_begin_capture",
        "spt_end_capture",
        "spt_is_capturing",
        "spt_capture_info",
        "spt_capture_info_v2",
    ]},
    catches = ["empty_cu_mask_is_accepted"],
    needs = AMD,
    deps = REFUSALS,
)

hip_families()
