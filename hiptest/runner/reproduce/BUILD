load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "reproduce",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//hiptest/runner:__subpackages__"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/cli",
        "//hiptest/runner/testbed",
    ],
)
