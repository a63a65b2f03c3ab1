load("//toolchains:shared_library.bzl", "shared_library")
load("//tools:script_test.bzl", "script_program")

shared_library(
    name = "linked",
    srcs = ["front.c"],
    copts = ["-DHT_HARNESS"],
    soname = "libhiptest_linked_fault.so",
    target_compatible_with = ["//toolchains:cpu"],
    deps = [
        "//hiptest/common:core",
        "//hiptest/common/core:private_headers",
        "//hiptest/faults",
    ],
)

script_program(
    name = "hipcc",
    testonly = True,
    src = "hipcc.sh",
    data = [
        ":linked",
        "//hiptest/reference:language_headers",
        "//hiptest/reference:runtime",
        "//toolchains:rtc",
        "@hip_headers//:files",
    ],
    target_compatible_with = ["//toolchains:cpu"],
    visibility = ["//visibility:public"],
)
