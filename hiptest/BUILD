load("//hiptest/common:suite.bzl", "hip_suite")

exports_files(["calls.txt"])

FAMILIES = [
    "//hiptest/atomics:families",
    "//hiptest/device:families",
    "//hiptest/devicelib:families",
    "//hiptest/endurance/program:families",
    "//hiptest/endurance:families",
    "//hiptest/graph:families",
    "//hiptest/language:families",
    "//hiptest/launch:families",
    "//hiptest/launch/module:families",
    "//hiptest/memory/allocation:families",
    "//hiptest/memory/array:families",
    "//hiptest/memory/copy:families",
    "//hiptest/memory/fill:families",
    "//hiptest/memory/graph:families",
    "//hiptest/memory/pool:families",
    "//hiptest/memory/sequence:families",
    "//hiptest/memory/sharing:families",
    "//hiptest/memory:families",
    "//hiptest/perf:families",
    "//hiptest/rtc:families",
    "//hiptest/stream:families",
    "//hiptest/texture:families",
]

# The whole suite: tools/bazel run //hiptest -- run //hiptest/memory/...
hip_suite(
    name = "hiptest",
    families = FAMILIES,
    notices = [
        "//:LICENSE",
        "//:NOTICE",
    ],
    visibility = ["//visibility:public"],
)

# Quicker to build, where no device fault is wanted.
hip_suite(
    name = "without_mutants",
    families = FAMILIES,
    mutants = False,
    tags = ["manual"],
)
