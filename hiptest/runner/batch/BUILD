load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "batch",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//hiptest/runner:__subpackages__"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/causes",
        "//hiptest/runner/cli",
        "//hiptest/runner/coverage",
        "//hiptest/runner/publisher",
        "//hiptest/runner/results",
        "//hiptest/runner/testbed",
    ],
)
