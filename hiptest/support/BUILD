load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains:kernels.bzl", "hip_kernels")

package(default_visibility = [
    "//docs:__pkg__",
    "//hiptest:__subpackages__",
])

cc_library(
    name = "support",
    srcs = [
        "copy_forms.c",
        "fill_forms.c",
        "mistakes.c",
        "operation.c",
        "route.c",
        "shapes.c",
        "sweep.c",
    ],
    hdrs = [
        "mistakes.h",
        "operation.h",
        "route.h",
        "shapes.h",
        "sweep.h",
    ],
    linkstatic = True,
    deps = ["//hiptest/common:device"],
)

hip_kernels(
    name = "kernels",
    srcs = ["kernels.hip"],
    hdrs = ["kernels.h"],
    deps = ["//hiptest/common:kernel_headers"],
)

cc_library(
    name = "capture_mode",
    hdrs = ["capture_mode.h"],
    deps = ["//hiptest/common:device"],
)

cc_library(
    name = "owned",
    hdrs = ["owned.h"],
    deps = ["//hiptest/common:device"],
)

cc_library(
    name = "reclaim",
    srcs = ["reclaim.c"],
    hdrs = ["reclaim.h"],
    linkstatic = True,
    deps = [
        "//hiptest/common:core",
        "//hiptest/common/hints",
    ],
)
