load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains:shared_library.bzl", "shared_library")

# One library, since the subjects call each other: a copy is a stream's work, and may be captured.
shared_library(
    name = "runtime",
    srcs = glob(
        [
            "**/*.c",
            "**/*.h",
        ],
        exclude = ["language/**"],
    ),
    copts = ["-fvisibility=hidden"],
    linkopts = [
        "-lm",
        "-pthread",
        # Its worker threads outlive a dlclose.
        "-Wl,-z,nodelete",
    ],
    soname = "libhip_reference.so",
    target_compatible_with = ["//toolchains:cpu"],
    version_script = "exports.lds",
    visibility = ["//visibility:public"],
    deps = ["@hip_headers//:headers"],
)

cc_library(
    name = "private_headers",
    hdrs = glob(
        ["**/*.h"],
        exclude = ["language/**"],
    ),
    target_compatible_with = ["//toolchains:cpu"],
    visibility = ["//docs:__pkg__"],
    deps = ["@hip_headers//:headers"],
)

KERNEL_HEADERS = [
    "launch/kernel_abi.h",
    "texture/device_images.h",
    "texture/image_abi.h",
]

cc_library(
    name = "device_parts",
    hdrs = KERNEL_HEADERS + glob(["language/*.h"]),
    target_compatible_with = ["//toolchains:cpu"],
    deps = ["@hip_headers//:headers"],
)

# The prefix becomes a -I folder, which is searched before HIP's own -isystem one.
cc_library(
    name = "device",
    hdrs = glob(["language/include/hip/*.h"]),
    strip_include_prefix = "language/include",
    target_compatible_with = ["//toolchains:cpu"],
    visibility = ["//visibility:public"],
    deps = [":device_parts"],
)

# For a test that compiles a kernel by itself.
filegroup(
    name = "language_headers",
    testonly = True,
    srcs = KERNEL_HEADERS + glob(["language/**/*.h"]),
    visibility = ["//hiptest:__subpackages__"],
)

filegroup(
    name = "fiber_sources",
    testonly = True,
    srcs = [
        "core/support.c",
        "core/support.h",
        "launch/fiber.c",
        "launch/fiber.h",
    ],
    visibility = ["//hiptest/reference/tests:__pkg__"],
)
