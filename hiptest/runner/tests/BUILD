load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library", "cc_test")
load("//tools:script_test.bzl", "script_test")

package(default_testonly = True)

cc_binary(
    name = "inspect",
    srcs = ["programs/inspect.c"],
    deps = [
        "//hiptest/runner/base",
        "@expat",
    ],
)

cc_binary(
    name = "on_terminal",
    srcs = ["programs/on_terminal.c"],
)

cc_binary(
    name = "peer",
    srcs = ["programs/peer.c"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/warm",
    ],
)

# What every scenario's cc_test is.
cc_binary(
    name = "scenario_main",
    deps = ["//hiptest/runner:test_main"],
)

[
    script_test(
        name = script.removesuffix(".sh"),
        size = "small",
        src = script,
        data = [
            "testing.sh",
            ":inspect",
            ":on_terminal",
            ":peer",
            ":scenario_main",
            "//hiptest/common/dead:runtimes",
            "//hiptest/runner:hiptest",
            "//hiptest/runner:hiptest-server",
            "//hiptest/runner:hiptest-worker",
            "//hiptest/runner/tests/fakes",
            "//tools:server_starter.sh",
        ] + glob(["stored/*"]),
    )
    for script in glob(["*_test.sh"])
]

cc_test(
    name = "expectations_test",
    size = "small",
    srcs = ["unit/expectations_test.c"],
    deps = [
        "//hiptest/common/shim:unit",
        "//hiptest/runner/base",
        "//hiptest/runner/known_failures",
    ],
)

cc_test(
    name = "round_trip_test",
    size = "small",
    srcs = ["unit/round_trip_test.c"],
    deps = [
        "//hiptest/common/shim:unit",
        "//hiptest/runner/base",
        "//hiptest/runner/results",
        "//hiptest/runner/supervisor",
        "//hiptest/runner/warm",
        "@expat",
    ],
)

cc_library(
    name = "fuzz_target",
    srcs = ["fuzz/fuzz_target.c"],
    hdrs = ["fuzz/fuzz_target.h"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/causes",
        "//hiptest/runner/cli",
        "//hiptest/runner/known_failures",
        "//hiptest/runner/results",
        "//hiptest/runner/suite",
        "//hiptest/runner/warm",
    ],
    alwayslink = True,
)

cc_test(
    name = "fuzz_test",
    size = "small",
    srcs = ["fuzz/fuzz_test.c"],
    deps = [
        ":fuzz_target",
        "//hiptest/common/shim:unit",
        "//hiptest/runner/base",
        "//hiptest/runner/warm",
    ],
)

# Needs clang with libFuzzer. docs/runner.md has the command.
cc_binary(
    name = "fuzzer",
    linkopts = ["-fsanitize=fuzzer"],
    tags = ["manual"],
    deps = [":fuzz_target"],
)
