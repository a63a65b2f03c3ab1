load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//hiptest/memory:__subpackages__"])

cc_library(
    name = "huge",
    srcs = ["huge.c"],
    hdrs = ["huge.h"],
    linkstatic = True,
    deps = [
        "//hiptest/support",
        "//hiptest/support:kernels",
    ],
)
