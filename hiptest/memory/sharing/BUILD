load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "without")

cc_library(
    name = "sharing",
    hdrs = ["mapping.h"],
    visibility = ["//hiptest/endurance:__subpackages__"],
    deps = ["//hiptest/memory/pool:pools"],
)

hip_scenarios(
    name = "peer_copy",
    srcs = ["peer.c"],
    axes = {
        "way": [
            "within",
            "push",
            "pull",
        ],
        "access": [
            "disabled",
            "enabled",
        ],
        "stream": [
            "sync",
            "created",
            "non_blocking",
            "per_thread",
            "null",
        ],
    },
    axis_needs = {
        "way": {
            "push": ["device-count-2"],
            "pull": ["device-count-2"],
        },
        "access": {"enabled": ["peer-access"]},
    },
    catches = [
        "async_peer_copy_drops_tail",
        "peer_copy_moves_whole_words",
        "peer_copy_on_one_device_is_dropped",
    ],
    exclude = [{
        "way": "within",
        "access": "enabled",
    }],
    needs = ["device-count-1"],
    passes = [without(
        "launches",
        "it only copies",
        where = {"stream": "sync"},
    )],
    deps = [":sharing"],
)

hip_scenarios(
    name = "peer_copy_3d",
    srcs = ["peer_3d.c"],
    axes = {
        "way": [
            "within",
            "push",
            "pull",
        ],
        "via": [
            "sync",
            "created",
            "non_blocking",
            "null",
        ],
    },
    axis_needs = {"way": {way: [
        "device-count-2",
        "peer-access",
    ] for way in [
        "push",
        "pull",
    ]}},
    catches = [
        "peer_3d_ignores_source_position",
        "peer_3d_async_ignores_stream",
    ],
    exclude = [{
        "way": [
            "push",
            "pull",
        ],
        "via": [
            "non_blocking",
            "null",
        ],
    }],
    needs = ["device-count-1"],
    deps = ["//hiptest/support"],
)

hip_scenarios(
    name = "peer_access",
    srcs = ["peer.c"],
    catches = ["peer_access_is_not_enabled"],
    needs = [
        "device-count-2",
        "peer-access",
    ],
    deps = [":sharing"],
)

hip_scenarios(
    name = "peer_pool_access",
    srcs = ["peer.c"],
    catches = ["pool_ignores_access"],
    needs = [
        "device-count-2",
        "memory-pools",
        "peer-access",
    ],
    deps = [":sharing"],
)

hip_scenarios(
    name = "peer_refuses",
    srcs = ["peer.c"],
    axes = {"call": [
        "ask_no_device",
        "enable_no_device",
        "disable_no_device",
        "copy_no_device",
        "copy_async_no_device",
        "copy_no_source",
        "copy_async_no_target",
        "copy_3d_no_source",
        "copy_3d_async_no_target",
        "copy_null",
    ]},
    catches = [
        "errors_are_unknown",
        "peer_source_device_is_unchecked",
    ],
    needs = ["device-count-1"],
    deps = [":sharing"],
)

hip_scenarios(
    name = "ipc",
    srcs = ["ipc.c"],
    axes = {
        "what": [
            "plain",
            "pool",
            "physical",
            "event",
        ],
        "role": [
            "import",
            "export",
        ],
    },
    axis_needs = {"what": {
        "pool": ["memory-pools"],
        "physical": ["virtual-memory"],
    }},
    catches = [
        "ipc_maps_other_memory",
        "stream_ignores_event",
    ],
    needs = ["device-count-1"],
    deps = [":sharing"],
)

hip_scenarios(
    name = "ipc_refuses",
    srcs = ["ipc.c"],
    axes = {"call": [
        "export_pageable",
        "export_null",
        "open_own",
        "close_null",
        "close_own",
        "export_plain_event",
        "open_event_null",
    ]},
    catches = [
        "closing_what_was_not_opened_succeeds",
        "errors_are_unknown",
        "exporting_wipes_first_word",
        "ipc_handle_of_host_memory_succeeds",
        "timed_event_gets_ipc_handle",
    ],
    needs = ["device-count-1"],
    deps = [":sharing"],
)

hip_scenarios(
    name = "virtual_reserve",
    srcs = ["virtual.c"],
    axes = {"align": [
        0,
        2,
        256,
    ]},
    catches = ["reserve_ignores_alignment"],
    needs = [
        "device-count-1",
        "virtual-memory",
    ],
    passes = [without("work", "it only reserves addresses")],
    deps = [":sharing"],
)

hip_scenarios(
    name = "virtual_pieces",
    srcs = ["virtual.c"],
    axes = {"pieces": [
        1,
        3,
    ]},
    catches = [
        "joint_unmap_leaves_range_in_use",
        "map_reuses_stale_memory",
    ],
    needs = [
        "device-count-1",
        "virtual-memory",
    ],
    deps = [":sharing"],
)

hip_scenarios(
    name = "virtual_remap",
    srcs = ["virtual.c"],
    catches = ["map_reuses_stale_memory"],
    needs = [
        "device-count-1",
        "virtual-memory",
    ],
    deps = [":sharing"],
)

hip_scenarios(
    name = "virtual_access",
    srcs = ["virtual.c"],
    catches = [
        "access_cannot_be_revoked",
        "read_access_grants_write",
        "read_only_mapping_is_writable",
    ],
    needs = [
        "device-count-1",
        "virtual-memory",
    ],
    passes = [without("launches", "it only maps and copies")],
    deps = [":sharing"],
)

hip_scenarios(
    name = "virtual_handle",
    srcs = ["virtual.c"],
    axes = {"then": [
        "map_again",
        "properties",
    ]},

    # A runtime that does not count the retained handle goes on to use freed memory.
    axis_needs = {"then": {"map_again": ["fresh-process"]}},
    catches = ["retain_refuses_odd_address"],
    needs = [
        "device-count-1",
        "virtual-memory",
    ],
    passes = [without(
        "work",
        "it only maps and asks",
        where = {"then": "properties"},
    )],
    deps = [":sharing"],
)

hip_scenarios(
    name = "virtual_refuses",
    srcs = ["virtual.c"],
    axes = {"call": [
        "granularity_null",
        "reserve_nothing",
        "reserve_odd_alignment",
        "reserve_flags",
        "free_null",
        "create_nothing",
        "create_odd_size",
        "release_null",
        "map_twice",
        "map_flags",
        "unmap_null",
        "set_access_unmapped",
        "get_access_null",
        "retain_unmapped",
        "properties_null",
        "export_private",
        "import_null",
    ]},
    catches = [
        "errors_are_unknown",
        "mapping_over_mapping_succeeds",
        "physical_size_is_rounded_up",
        "reservation_ignores_alignment",
    ],
    needs = [
        "device-count-1",
        "virtual-memory",
    ],
    deps = [":sharing"],
)

hip_scenarios(
    name = "peer_access_again",
    srcs = ["peer.c"],
    catches = ["disabled_peer_stays_listed"],
    needs = [
        "device-count-2",
        "peer-access",
    ],
    deps = [":sharing"],
)

hip_scenarios(
    name = "peer_ownership",
    srcs = ["peer.c"],
    catches = [
        "every_pointer_is_on_device_0",
        "peer_copy_switches_device",
    ],
    needs = ["device-count-2"],
    passes = [without("launches", "it only copies")],
    deps = [":sharing"],
)

hip_scenarios(
    name = "range_handle",
    srcs = ["interop.c"],
    catches = ["range_handle_is_cached"],
    needs = ["device-count-1"],
    deps = [":sharing"],
)

hip_scenarios(
    name = "interop_refuses",
    srcs = ["interop.c"],
    axes = {"call": [
        "import_memory",
        "map_buffer",
        "map_mipmaps",
        "destroy_memory",
        "import_semaphore",
        "signal",
        "wait",
        "destroy_semaphore",
        "map_resource",
        "unmap_resource",
        "resource_pointer",
        "resource_array",
        "unregister_resource",
        "map_sparse_array",
        "range_handle",
    ]},
    catches = [
        "unknown_external_memory_is_imported",
        "null_resource_is_mapped",
    ],
    needs = ["device-count-1"],
    deps = [":sharing"],
)

hip_families()
