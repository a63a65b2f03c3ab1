load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios")
load("//toolchains:kernels.bzl", "hip_kernels")
load("//toolchains:machine_code_test.bzl", "machine_code_test")

OUTPUTS = [
    "256k",
    "1m",
    "4m",
    "16m",
]

[
    hip_kernels(
        name = name,
        srcs = [name + ".hip"],
        hdrs = [name + ".h"],
        # gcc does not know `#pragma unroll`.
        copts = ["-Wno-unknown-pragmas"],
        deps = ["//hiptest/common:kernel_headers"],
    )
    for name in [
        "memory_kernels",
        "overhead_kernels",
        "shared_access_kernels",
        "shared_read_kernels",
    ]
]

cc_library(
    name = "bench",
    srcs = ["bench.c"],
    hdrs = ["bench.h"],
    deps = [
        ":memory_kernels",
        "//hiptest/common:device",
    ],
)

PERF = [
    "device-count-1",
    "perf",
]

hip_scenarios(
    name = "shared_read",
    srcs = ["shared_read.c"],
    axes = {
        "kernel": [
            "strided",
            "broadcast",
            "peak",
        ],
        "output": OUTPUTS + ["fitted"],
    },
    # `peak` alone fits its grid to the device.
    exclude = [
        {
            "kernel": "peak",
            "output": OUTPUTS,
        },
        {
            "kernel": [
                "strided",
                "broadcast",
            ],
            "output": "fitted",
        },
    ],
    kernels = [":shared_read_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "shared_width",
    srcs = ["shared_access.c"],
    axes = {
        "access": [
            "read",
            "write",
        ],
        "bytes": [
            4,
            8,
            16,
        ],
    },
    kernels = [":shared_access_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "shared_conflicts",
    srcs = ["shared_access.c"],
    axes = {"ways": [
        2,
        4,
        8,
        16,
        32,
    ]},
    kernels = [":shared_access_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "device_bandwidth",
    srcs = ["device_memory.c"],
    axes = {"kernel": [
        "read",
        "write",
        "copy",
        "triad",
        "runtime_copy",
    ]},
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "device_latency",
    srcs = ["device_memory.c"],
    axes = {"working_set": [
        "16kib",
        "128kib",
        "1mib",
        "8mib",
        "32mib",
        "256mib",
    ]},
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "transfer_one_way",
    srcs = ["transfers.c"],
    axes = {
        "direction": [
            "upload",
            "download",
        ],
        "memory": [
            "pinned",
            "pageable",
        ],
        "size": [
            "4b",
            "4kib",
            "1mib",
            "64mib",
            "1gib",
        ],
    },
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "transfer_both_ways",
    srcs = ["transfers.c"],
    axes = {"size": [
        "4kib",
        "1mib",
        "256mib",
    ]},
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "transfer_peer",
    srcs = ["transfers.c"],
    axes = {"size": [
        "4b",
        "1mib",
        "256mib",
    ]},
    needs = [
        "device-count-2",
        "peer-access",
        "perf",
    ],
    deps = [":bench"],
)

hip_scenarios(
    name = "fill_alignment",
    srcs = ["shapes.c"],
    axes = {"size": [
        "2kib",
        "1mib",
        "64mib",
    ]},
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "fill_pitched",
    srcs = ["shapes.c"],
    axes = {"shape": [
        "wide",
        "padded",
        "narrow",
    ]},
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "copy_pitched",
    srcs = ["shapes.c"],
    axes = {
        "direction": [
            "upload",
            "download",
            "on_device",
        ],
        "shape": [
            "wide",
            "padded",
            "narrow",
        ],
    },
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "kernel_launch",
    srcs = ["overheads.c"],
    kernels = [":overhead_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "graph_launch",
    srcs = ["overheads.c"],
    axes = {"kernels": [
        1,
        10,
        100,
    ]},
    kernels = [":overhead_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "synchronize",
    srcs = ["overheads.c"],
    axes = {"on": [
        "stream",
        "event",
        "device",
    ]},
    kernels = [":overhead_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "launch_beside_registered_memory",
    srcs = ["overheads.c"],
    kernels = [":overhead_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "atomic_contention",
    srcs = ["overheads.c"],
    axes = {"cells": [
        1,
        32,
        1024,
        65536,
    ]},
    kernels = [":overhead_kernels"],
    needs = PERF,
    deps = [":bench"],
)

hip_scenarios(
    name = "device_heap",
    srcs = ["overheads.c"],
    axes = {"threads": [
        64,
        4096,
    ]},
    kernels = [":overhead_kernels"],
    needs = PERF + ["atomics-reach-host"],
    deps = [":bench"],
)

hip_scenarios(
    name = "allocation_cost",
    srcs = ["allocators.c"],
    axes = {
        "allocator": [
            "malloc",
            "pool",
            "host_malloc",
        ],
        "size": [
            "4kib",
            "16mib",
        ],
    },
    axis_needs = {"allocator": {"pool": ["memory-pools"]}},
    needs = PERF,
    deps = [
        ":bench",
        "//hiptest/memory/allocation:allocators",
    ],
)

hip_scenarios(
    name = "compile_time",
    srcs = ["compile_time.c"],
    axes = {"kernel": [
        "store",
        "math",
    ]},
    needs = [
        "device-count-0",
        "perf",
    ],
)

machine_code_test(
    name = "shared_loads_test",
    src = "shared_loads_test.sh",
    kernels = ":shared_read_kernels",
)

hip_families()
