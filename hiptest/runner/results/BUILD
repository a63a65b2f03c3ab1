load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "results",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//hiptest/runner:__subpackages__"],
    deps = [
        "//hiptest/common:execution",
        "//hiptest/runner/base",
        "//hiptest/runner/cli",
        "//hiptest/runner/known_failures",
        "//hiptest/runner/suite",
        "//hiptest/runner/supervisor",
    ],
)
