load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:needs.bzl", "MEMORY_NEEDS")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "lacks", "without")

cc_library(
    name = "allocators",
    srcs = ["allocators.c"],
    hdrs = [
        "allocators.h",
        "refusal.h",
    ],
    visibility = ["//hiptest:__subpackages__"],
    deps = ["//hiptest/common:device"],
)

PINNED = [
    "host_malloc",
    "host_alloc",
    "malloc_host",
    "mem_alloc_host",
]

ALLOCATOR_NEEDS = {"allocator": {
    "ext_default": ["amd-extensions"],
    "ext_fine_grained": ["amd-extensions"],
    "managed": ["managed-memory"],
    "named_pool": ["memory-pools"],
    "pool": ["memory-pools"],
} | {name: ["mapped-host-memory"] for name in PINNED}}

MEMORY = [
    "device",
    "managed",
    "pinned",
    "registered",
]

STREAMS = [
    "created",
    "non_blocking",
    "per_thread",
    "null",
]

hip_scenarios(
    name = "allocate",
    srcs = ["allocate.c"],
    axes = {
        "allocator": [
            "malloc",
            "ext_default",
            "ext_fine_grained",
            "pool",
            "managed",
        ] + PINNED,
        "size": [
            2,
            4096,
            65536,
            2097152,
        ],
    },
    axis_needs = ALLOCATOR_NEEDS,
    catches = ["malloc_rounds_size_down"],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "allocate_nothing",
    srcs = ["allocate.c"],
    axes = {"allocator": [
        "malloc",
        "ext_default",
        "host_malloc",
        "host_alloc",
        "malloc_host",
        "ext_fine_grained",
        "pitch_row",
        "pitch_column",
    ]},
    axis_needs = ALLOCATOR_NEEDS,
    catches = [
        "pitch_without_rows_is_refused",
        "empty_malloc_is_refused",
        "empty_malloc_leaves_pointer",
        "freeing_null_is_refused",
        "empty_pinned_allocation_keeps_pointer",
        "null_pinned_free_is_refused",
    ],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "allocate_nothing_or_refuse",
    srcs = ["allocate.c"],
    axes = {"allocator": [
        "pool",
        "named_pool",
        "managed",
        "mem_alloc_host",
        "alloc_pitch",
        "malloc_3d",
    ]},
    axis_needs = ALLOCATOR_NEEDS,
    catches = [
        "empty_pool_request_is_out_of_memory",
        "freeing_null_in_stream_is_refused",
    ],
    min_hip = "7.0",
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "allocate_pitched",
    srcs = ["allocate.c"],
    axes = {
        "function": [
            "malloc_pitch",
            "alloc_pitch",
            "malloc_3d",
        ],
        "w": [
            1,
            511,
            512,
            513,
            65537,
        ],
        "h": [
            1,
            7,
        ],
    },
    catches = [
        "malloc3d_reports_pitch_as_width",
        "pitch_is_not_aligned",
        "pitch_is_the_bare_width",
    ],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "free_waits",
    srcs = ["allocate.c"],
    axes = {
        "allocator": [
            "malloc",
            "managed",
            "host_malloc",
        ],
        "stream": STREAMS,
    },
    axis_needs = ALLOCATOR_NEEDS,
    catches = ["free_leaks"],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "free_memory_follows",
    srcs = ["free_memory.c"],
    axes = {"allocator": [
        "malloc",
        "pool",
    ]},
    axis_needs = ALLOCATOR_NEEDS,
    catches = [
        "free_leaks",
        "free_memory_is_the_total",
    ],
    needs = [
        "device-count-1",
        "exclusive-device",
    ],
    passes = [without("work", "it only allocates and frees")],
    deps = [":allocators"],
)

hip_scenarios(
    name = "exhaustion",
    srcs = ["free_memory.c"],
    axes = {"allocator": [
        "malloc",
        "pool",
    ]},
    axis_needs = ALLOCATOR_NEEDS,
    catches = [
        "errors_are_unknown",
        "failed_pool_allocation_keeps_memory",
        "failed_pool_request_keeps_memory",
    ],
    needs = [
        "device-count-1",
        "exclusive-device",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "host_malloc_flags",
    srcs = ["host_memory.c"],
    axes = {"flags": [
        "default",
        "portable",
        "mapped",
        "write_combined",
        "coherent",
        "non_coherent",
    ]},
    axis_needs = {"flags": {
        "coherent": ["amd-extensions"],
        "non_coherent": ["amd-extensions"],
    }},
    catches = [
        "device_alias_rounds_to_page",
        "device_pointer_is_rounded",
        "host_malloc_forgets_write_combined",
    ],
    needs = [
        "device-count-1",
        "mapped-host-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "host_register",
    srcs = ["host_memory.c"],
    axes = {
        "flags": [
            "default",
            "portable",
            "mapped",
        ],
        "offset": [
            0,
            1,
            4092,
        ],
    },
    catches = [
        "device_pointer_is_rounded",
        "unaligned_registration_is_refused",
    ],
    needs = [
        "device-count-1",
        "mapped-host-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "host_memory_alias",
    srcs = ["host_memory.c"],
    axes = {"memory": [
        "pinned",
        "registered",
    ]},
    catches = [
        "copy_is_dropped",
        "upload_to_mapped_memory_is_dropped",
    ],
    needs = [
        "device-count-1",
        "mapped-host-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "pointer_attributes",
    srcs = ["pointers.c"],
    axes = {"memory": MEMORY},
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = [
        "attributes_describe_base",
        "attributes_give_allocation_base",
        "device_memory_has_host_pointer",
        "pinned_memory_is_called_device",
    ],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "pointer_attributes_of_pageable",
    srcs = ["refusals.c"],
    catches = ["pageable_is_called_pinned"],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "pointer_attribute",
    srcs = ["pointers.c"],
    axes = {
        "memory": MEMORY,
        "attribute": [
            "device_pointer",
            "host_pointer",
            "type",
            "is_managed",
            "ordinal",
            "start",
            "size",
        ],
    },
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = [
        "attribute_list_loses_its_last",
        "attribute_refuses_odd_address",
        "range_size_is_in_whole_pages",
    ],
    exclude = [
        {
            "memory": "device",
            "attribute": "host_pointer",
        },
        {
            "memory": "managed",
            "attribute": "type",
        },
    ],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "buffer_id",
    srcs = ["pointers.c"],
    axes = {"memory": MEMORY},
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = [
        "attribute_refuses_odd_address",
        "buffer_ids_are_addresses",
    ],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "address_range",
    srcs = ["pointers.c"],
    axes = {"memory": MEMORY},
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = [
        "address_range_counts_from_pointer",
        "address_range_excludes_last_byte",
        "size_is_reported_in_pages",
    ],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_scenarios(
    name = "pointer_info",
    srcs = ["pointers.c"],
    axes = {"memory": [
        "device",
        "managed",
        "pinned",
    ]},
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = ["size_is_reported_in_pages"],
    needs = [
        "device-count-1",
        "amd-extensions",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "pointer_set_attribute",
    srcs = ["pointers.c"],
    axes = {"memory": [
        "device",
        "managed",
    ]},
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = [
        "attribute_refuses_odd_address",
        "sync_memops_cannot_be_cleared",
    ],
    needs = [
        "device-count-1",
        "amd-extensions",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "managed_coherence",
    srcs = ["managed.c"],
    axes = {"attach": [
        "global",
        "single",
        "host_then_global",
        "host_then_single",
    ]},

    # Once memory was attached to a stream or the host, CUDA adds a system call to most later launches.
    axis_needs = {"attach": {
        attach: ["fresh-process"]
        for attach in [
            "single",
            "host_then_global",
            "host_then_single",
        ]
    }},
    catches = [
        "attach_refuses_length_zero",
        "managed_memory_has_no_host_pointer",
    ],
    needs = [
        "device-count-1",
        "managed-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "managed_advice",
    srcs = ["managed.c"],
    axes = {
        "advice": [
            "read_mostly",
            "preferred_location",
            "accessed_by",
        ],
        "to": [
            "device",
            "host",
        ],
    },
    catches = [
        "accessed_by_cannot_be_unset",
        "advice_below_a_page_is_ignored",
        "advice_is_ignored",
        "advice_starts_at_allocation_base",
        "host_cannot_be_preferred",
        "range_attribute_list_answers_first",
        "range_query_reads_first_page",
        "read_mostly_cannot_be_unset",
    ],
    exclude = [{
        "advice": "read_mostly",
        "to": "host",
    }],
    needs = [
        "device-count-1",
        "managed-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "managed_prefetch",
    srcs = ["managed.c"],
    axes = {
        "stream": STREAMS,
        "to": [
            "device",
            "host",
        ],
    },
    catches = [
        "prefetch_is_ignored",
        "prefetch_omits_partial_page",
        "prefetch_to_host_goes_to_device",
    ],
    needs = [
        "device-count-1",
        "managed-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "managed_advice_v2",
    srcs = ["managed.c"],
    axes = {
        "advice": [
            "read_mostly",
            "preferred_location",
            "accessed_by",
        ],
        "to": [
            "device",
            "host",
        ],
    },
    catches = [
        "advice_v2_takes_host_for_device",
        "located_advice_cannot_be_withdrawn",
    ],
    exclude = [{
        "advice": "read_mostly",
        "to": "host",
    }],
    needs = [
        "device-count-1",
        "managed-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "managed_prefetch_v2",
    srcs = ["managed.c"],
    axes = {
        "stream": [
            "created",
            "null",
        ],
        "to": [
            "device",
            "host",
        ],
    },
    catches = ["prefetch_v2_takes_host_for_device"],
    needs = [
        "device-count-1",
        "managed-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "allocation_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "malloc_null",
        "malloc_pitch_null",
        "malloc_pitch_null_pitch",
        "alloc_pitch_element",
        "malloc_3d_null",
        "host_malloc_null",
        "host_malloc_flags",
        "host_alloc_null",
        "malloc_host_null",
        "mem_alloc_host_null",
        "free_pageable",
        "free_interior",
        "host_free_device",
        "host_free_pageable",
        "free_host_device",
        "free_host_pageable",
        "register_null",
        "register_nothing",
        "register_flags",
        "register_twice",
        "unregister_null",
        "unregister_pageable",
        "device_pointer_null",
        "device_pointer_flags",
        "device_pointer_pageable",
        "host_flags_null",
        "host_flags_pageable",
        "attributes_null",
        "attribute_null",
        "attribute_pageable",
        "attribute_list_null",
        "address_range_pageable",
        "ext_malloc_null",
        "ext_malloc_flags",
        "pointer_info_pageable",
        "set_attribute_ordinal",
    ]},
    axis_needs = {"call": {name: ["amd-extensions"] for name in [
        "ext_malloc_null",
        "ext_malloc_flags",
        "pointer_info_pageable",
        "set_attribute_ordinal",
    ]} | {"host_malloc_flags": ["cuda-parity"]}},
    catches = [
        "device_alias_flags_are_unchecked",
        "errors_are_unknown",
        "freeing_interior_pointer_succeeds",
        "host_free_of_pageable_succeeds",
        "pitch_element_size_is_unchecked",
        "second_registration_succeeds",
        "unregistering_stranger_is_invalid_value",
    ],
    lacking = [lacks(
        "nvidia",
        "check of hipPointerGetAttributes's result pointer",
        where = {"call": "attributes_null"},
    )],
    needs = [
        "device-count-1",
        "mapped-host-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "managed_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "malloc_null",
        "malloc_flags",
        "advise_null",
        "advise_nothing",
        "advise_device_memory",
        "advise_no_device",
        "prefetch_null",
        "prefetch_no_device",
        "advise_v2_no_location",
        "prefetch_v2_no_device",
        "prefetch_v2_flags",
        "range_size",
        "range_device_memory",
        "range_list_null",
        "attach_null",
        "attach_part",
        "attach_to_null_stream",
    ]},
    catches = [
        "prefetch_v2_flags_are_unchecked",
        "errors_are_unknown",
        "managed_flags_are_unchecked",
    ],
    needs = [
        "device-count-1",
        "managed-memory",
    ],
    deps = [":allocators"],
)

hip_scenarios(
    name = "free_forgets",
    srcs = ["allocate.c"],
    axes = {"allocator": [
        "malloc",
        "managed",
    ] + PINNED},
    axis_needs = ALLOCATOR_NEEDS,
    catches = [
        "managed_free_leaks",
        "old_host_free_leaks",
    ],
    needs = ["device-count-1"],
    passes = [without("work", "it only allocates and frees")],
    deps = [":allocators"],
)

hip_scenarios(
    name = "managed_advice_combines",
    srcs = ["managed.c"],
    catches = [
        "accessed_by_pads_with_zero",
        "preferring_clears_read_mostly",
    ],
    needs = [
        "device-count-1",
        "managed-memory",
    ],
    passes = [without("launches", "it only gives advice and reads it back")],
    deps = [":allocators"],
)

hip_scenarios(
    name = "shared_counter",
    srcs = ["shared_counter.c"],
    axes = {
        "memory": [
            "managed",
            "registered",
        ],
        "writer": [
            "store",
            "copy",
        ],
    },
    axis_needs = {"memory": MEMORY_NEEDS},
    catches = [
        "launch_undoes_copy_to_alias",
        "launch_undoes_managed_store",
    ],
    kernels = ["//hiptest/support:kernels"],
    needs = ["device-count-1"],
    deps = [":allocators"],
)

hip_families()
