load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")

# What an atomic step must leave, and whether many of them had a serial order. It all runs on the host.
package(default_visibility = ["//hiptest/atomics:__pkg__"])

cc_library(
    name = "model",
    srcs = [
        "operations.c",
        "types.c",
    ],
    hdrs = [
        "cells_view.h",
        "operations.h",
        "token.h",
        "types.h",
    ],
    deps = ["//hiptest/common:kernel_headers"],
)

cc_library(
    name = "oracles",
    srcs = [
        "chain.c",
        "serial.c",
    ],
    hdrs = [
        "chain.h",
        "serial.h",
    ],
    deps = [":model"],
)

cc_test(
    name = "oracles_test",
    size = "small",
    srcs = glob(["*_test.c"]),
    deps = [
        ":oracles",
        "//hiptest/common/shim:unit",
    ],
)
