load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains:code_object.bzl", "hip_code_object")
load("//toolchains:kernels.bzl", "hip_kernels")

package(default_visibility = ["//hiptest/launch:__subpackages__"])

hip_kernels(
    name = "kernels",
    srcs = ["kernels.hip"],
    hdrs = ["kernels.h"],
    # gcc remarks on the parameters with a large alignment.
    copts = ["-Wno-psabi"],
    deps = ["//hiptest/common:kernel_headers"],
)

hip_code_object(
    name = "kernels_image",
    src = "kernels.hip",
    copts = ["-Wno-psabi"],
    deps = [":kernels.headers"],
)

cc_library(
    name = "counter_header",
    hdrs = ["counter.h"],
)

[
    hip_code_object(
        name = "counter_image_%d" % step,
        src = "counter.hip",
        copts = ["-DSTEP=%d" % step],
        deps = [":counter_header"],
    )
    for step in (1, 2)
]

[
    hip_code_object(
        name = "link_input_%d" % step,
        src = "link_input.hip",
        copts = ["-DSTEP=%d" % step],
        relocatable = True,
    )
    for step in (1, 2)
]

cc_library(
    name = "kit",
    srcs = glob(["*.c"]),
    hdrs = [
        "code.h",
        "forms.h",
        "results.h",
    ],
    linkstatic = True,
    visibility = [
        "//hiptest/endurance:__subpackages__",
        "//hiptest/launch:__subpackages__",
    ],
    deps = [
        ":counter_header",
        ":counter_image_1",
        ":counter_image_2",
        ":kernels",
        ":kernels_image",
        "//hiptest/common:device",
        "//hiptest/support:owned",
    ],
)
