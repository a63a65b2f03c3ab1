load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//toolchains:kernels.bzl", "hip_kernels")
load("//tools:script_test.bzl", "script_test")

CPU = ["//toolchains:cpu"]

# The tests choose the settings, whatever the caller's environment holds.
SETTINGS = {
    "HIPTEST_REFERENCE_DEVICES": "2",
    "HIPTEST_REFERENCE_IMAGES": "1",
    "HIPTEST_REFERENCE_QUEUES": "0",
    "HIPTEST_REFERENCE_WARP_SIZE": "64",
    "HIP_VISIBLE_DEVICES": "0,1",
}

cc_library(
    name = "testing",
    testonly = True,
    srcs = ["testing.c"],
    hdrs = ["testing.h"],
    linkstatic = True,
    target_compatible_with = CPU,
    deps = [
        "//hiptest/common/shim:unit",
        "//hiptest/reference:runtime",
    ],
)

[hip_kernels(
    name = name + "_cases",
    testonly = True,
    srcs = [name + "_test.hip"],
    deps = [":testing"],
) for name in [
    "kernel",
    "warp",
]]

cc_test(
    name = "kernel_test",
    size = "small",
    env = SETTINGS,
    deps = [":kernel_cases"],
)

[cc_test(
    name = "warp%s_test" % size,
    size = "small",
    env = SETTINGS | {"HIPTEST_REFERENCE_WARP_SIZE": size},
    deps = [":warp_cases"],
) for size in [
    "32",
    "64",
]]

[cc_test(
    name = name + "_test",
    size = "small",
    srcs = [name + "_test.c"],
    env = SETTINGS,
    deps = [":testing"],
) for name in [
    "capture",
    "device",
    "graph",
    "memory",
    "settings",
    "stream",
    "texture",
    "versions",
]]

cc_test(
    name = "hardware_test",
    size = "small",
    srcs = ["hardware_test.c"],
    env = SETTINGS | {"HIPTEST_REFERENCE_QUEUES": "2"},
    deps = [":testing"],
)

[cc_test(
    name = name,
    size = "small",
    srcs = [
        "fiber_test.c",
        "//hiptest/reference:fiber_sources",
    ],
    local_defines = defines,
    target_compatible_with = CPU,
    deps = ["//hiptest/common/shim:unit"],
) for name, defines in {
    "fiber_test": [],
    "portable_fiber_test": ["PORTABLE_FIBERS"],
}.items()]

script_test(
    name = "exports_test",
    size = "small",
    src = "exports_test.sh",
    data = [
        "//hiptest/reference:runtime",
        "@hip_headers//:files",
    ],
    env = {
        "HEADERS": "$(rootpaths @hip_headers//:files)",
        "LIBRARY": "$(rootpath //hiptest/reference:runtime)",
    },
    target_compatible_with = CPU,
)
