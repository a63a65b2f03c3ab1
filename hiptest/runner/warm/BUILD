load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "warm",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//hiptest/runner:__subpackages__"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/results",
        "//hiptest/runner/suite",
        "//hiptest/runner/supervisor",
        "@xxhash",
    ],
)
