load("@rules_cc//cc:defs.bzl", "cc_library")

package(default_visibility = ["//visibility:public"])

cc_library(
    name = "shim",
    srcs = ["shim.cc"],
    hdrs = ["shim.h"],
    copts = ["-O0"],  # Like googletest, whose templates are slow to optimise.
    deps = ["@googletest//:gtest"],
)

cc_library(
    name = "unit",
    testonly = True,
    srcs = ["unit.c"],
    hdrs = ["unit.h"],
    deps = [":shim"],
)
