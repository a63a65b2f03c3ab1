load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios")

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

hip_families()
