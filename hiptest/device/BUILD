load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios")

hip_scenarios(
    name = "device_attributes_agree",
    srcs = ["attributes.c"],
    axes = {"of": [
        "device",
        "link",
    ]},
    axis_needs = {"of": {"link": ["device-count-2"]}},
    catches = ["warp_size_attribute_is_halved"],
    needs = ["device-count-1"],
    deps = ["//hiptest/memory/allocation:allocators"],
)

hip_scenarios(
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
    needs = ["device-count-1"],
    deps = ["//hiptest/memory/allocation:allocators"],
)

hip_families()
