load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "publisher",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    visibility = ["//hiptest/runner:__subpackages__"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/causes",
        "//hiptest/runner/cli",
        "//hiptest/runner/results",
    ],
)
