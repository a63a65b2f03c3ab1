load("@rules_cc//cc:defs.bzl", "cc_test")
load("//toolchains:shared_library.bzl", "shared_library")

[
    cc_test(
        name = source.removesuffix(".c"),
        size = "small",
        srcs = [
            source,
            "trial.h",
        ],

        # The harness must work where all streams of a priority share one queue.
        env = {"HIPTEST_REFERENCE_QUEUES": "1"},
        target_compatible_with = ["//toolchains:cpu"],
        deps = [
            "//hiptest/common:device",
            "//hiptest/common/core:private_headers",
            "//hiptest/common/shim:unit",
        ],
    )
    for source in glob(["*_test.c"])
]

shared_library(
    name = "waiting_destroy",
    srcs = ["waiting_destroy.c"],
    soname = "libwaiting_destroy.so",
    target_compatible_with = ["//toolchains:cpu"],
    deps = ["//toolchains:headers"],
)
