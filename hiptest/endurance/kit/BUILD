load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains:code_object.bzl", "hip_code_object")
load("//toolchains:kernels.bzl", "hip_kernels")

package(default_visibility = ["//hiptest/endurance:__pkg__"])

hip_kernels(
    name = "kernels",
    srcs = ["kernels.hip"],
    hdrs = [
        "kernels.h",
        "mark.h",
        "pattern.h",
    ],
    deps = ["//hiptest/common:kernel_headers"],
)

hip_code_object(
    name = "mark_image",
    src = "module.hip",
    deps = [":kernels.headers"],
)

cc_library(
    name = "kit",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    deps = [
        ":kernels",
        ":mark_image",
        "//hiptest/common:device",
        "//hiptest/common/hints",
        "//hiptest/launch/kit",
        "//hiptest/memory/allocation:allocators",
        "//hiptest/memory/sharing",
        "//hiptest/support",
        "//hiptest/support:owned",
    ],
)
