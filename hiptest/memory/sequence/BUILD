load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "without")

hip_scenarios(
    name = "sequence",
    srcs = ["sequence.c"],
    axes = {
        "streams": [
            1,
            2,
            4,
        ],
        "memory": [
            "device",
            "mixed",
        ],
        "work": [
            "direct",
            "graphs",
        ],
    },
    axis_needs = {"memory": {"mixed": ["mapped-host-memory"]}},
    catches = [
        "captured_fill_is_dropped",
        "copy_reads_by_destination_pitch",
        "fill_misses_last_row",
        "fill_skips_zero",
    ],
    needs = ["device-count-1"],
    passes = [without(
        "launches",
        "all that it launches is host functions that pause a stream",
        where = {"work": "direct"},
    )],
    smoke = [{
        "streams": 4,
        "memory": "mixed",
        "work": "graphs",
    }],
    deps = ["//hiptest/support/program"],
)

hip_families()
