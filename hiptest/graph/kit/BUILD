load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains:kernels.bzl", "hip_kernels")

package(default_visibility = ["//hiptest/graph:__pkg__"])

hip_kernels(
    name = "kernels",
    srcs = ["kernels.hip"],
    hdrs = ["kernels.h"],
    deps = ["//hiptest/common:kernel_headers"],
)

cc_library(
    name = "kit",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    deps = [
        ":kernels",
        "//hiptest/common:device",
        "//hiptest/support",
        "//hiptest/support:capture_mode",
        "//hiptest/support:kernels",
        "//hiptest/support:owned",
    ],
)
