load("//toolchains:shared_library.bzl", "shared_library")

shared_library(
    name = "linked",
    srcs = ["front.c"],
    copts = ["-DHT_HARNESS"],
    soname = "libhiptest_linked_fault.so",
    target_compatible_with = ["//toolchains:cpu"],
    visibility = ["//hiptest:__subpackages__"],
    deps = [
        "//hiptest/common:core",
        "//hiptest/common/core:private_headers",
        "//hiptest/faults",
    ],
)
