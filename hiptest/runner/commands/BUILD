load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "commands",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//hiptest/runner:__subpackages__"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/batch",
        "//hiptest/runner/causes",
        "//hiptest/runner/cli",
        "//hiptest/runner/coverage",
        "//hiptest/runner/dead",
        "//hiptest/runner/known_failures",
        "//hiptest/runner/matrix",
        "//hiptest/runner/reproduce",
        "//hiptest/runner/results",
        "//hiptest/runner/review",
        "//hiptest/runner/suite",
        "//hiptest/runner/supervisor",
        "//hiptest/runner/testbed",
        "//hiptest/runner/warm",
    ],
)
