load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios")
load("//toolchains:kernels.bzl", "hip_kernels")

hip_kernels(
    name = "kernel",
    srcs = ["kernel.hip"],
    hdrs = ["kernel.h"],
    deps = [
        "//hiptest/common:kernel_headers",
        "//hiptest/support/program:job",
    ],
)

PINNED = ["mapped-host-memory"]

POOLS = ["memory-pools"]

MIXES = {
    "kernels": [],
    "host_functions": PINNED,
    "events": PINNED,
    "null_stream": PINNED,
    "pools": POOLS,
    "pool_reuse": POOLS,
    "captures": PINNED,
    "graphs": PINNED,
    "changes": PINNED,
    "updates": PINNED,
    "disabling": PINNED,
    "together": PINNED + POOLS,
}

hip_scenarios(
    name = "random_program",
    srcs = ["program.c"],
    axes = {
        "with": MIXES.keys(),
        "threads": [
            1,
            3,
        ],
    },
    axis_needs = {"with": MIXES},
    catches = [
        "change_after_change_is_lost",
        "enabling_after_launch_is_lost",
        "fill_after_stream_ordered_free_is_lost",
        "host_function_after_kernel_is_lost",
        "launch_after_event_wait_runs_twice",
        "launch_after_other_threads_fill_is_lost",
        "update_after_launch_is_lost",
    ],
    exclude = [{
        "with": [
            "captures",
            "disabling",
        ],
        "threads": 3,
    }],
    kernels = [":kernel"],
    needs = ["device-count-1"],
    smoke = [{
        "with": "together",
        "threads": 3,
    }],
    deps = ["//hiptest/support/program"],
)

hip_families()
