load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios")

# `hiptest probe` runs these.

hip_scenarios(
    name = "read_back",
    srcs = ["self_test.c"],
    needs = ["device-count-1"],
)

hip_scenarios(
    name = "gate_holds",
    srcs = ["self_test.c"],
    axes = {"stream": [
        "created",
        "non_blocking",
        "per_thread",
        "null",
    ]},
    needs = ["device-count-1"],
)

hip_scenarios(
    name = "launch_returns_at_once",
    srcs = ["self_test.c"],
    needs = ["device-count-1"],
    premise = True,
)

hip_families()
