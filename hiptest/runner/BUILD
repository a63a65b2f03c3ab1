load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//toolchains:shared_library.bzl", "shared_library")

package(default_visibility = ["//visibility:public"])

cc_binary(
    name = "hiptest",
    srcs = ["main.c"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/commands",
        "//hiptest/runner/suite",
    ],
)

cc_binary(
    name = "hiptest-worker",
    srcs = ["worker_main.c"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/cli",
        "//hiptest/runner/supervisor",
    ],
)

cc_binary(
    name = "hiptest-server",
    srcs = ["server_main.c"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/cli",
        "//hiptest/runner/warm",
    ],
)

shared_library(
    name = "test_main",
    srcs = ["test_main.c"],
    soname = "libhiptest_test_main.so",
    version_script = "test_main.lds",
    deps = [
        "//hiptest/common/shim",
        "//hiptest/runner/base",
        "//hiptest/runner/cli",
        "//hiptest/runner/results",
        "//hiptest/runner/suite",
        "//hiptest/runner/supervisor",
        "//hiptest/runner/warm",
    ],
)
