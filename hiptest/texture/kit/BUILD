load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains:code_object.bzl", "hip_code_object")
load("//toolchains:kernels.bzl", "hip_kernels")

package(default_visibility = ["//hiptest/texture:__pkg__"])

hip_kernels(
    name = "kernels",
    srcs = ["kernels.hip"],
    hdrs = ["kernels.h"],
    mutations = "//hiptest/faults:texture/accesses.h",
    deps = ["//hiptest/common:kernel_headers"],
)

hip_code_object(
    name = "texref_module",
    src = "texref_module.hip",
)

cc_library(
    name = "kit",
    srcs = glob(["*.c"]),
    hdrs = [
        "fetches.h",
        "image.h",
        "model.h",
    ],
    linkopts = ["-lm"],
    linkstatic = True,
    deps = [
        ":kernels.headers",
        "//hiptest/memory/array:arrays",
    ],
)
