load("@hiptest_machine//:machine.bzl", "DEFAULT_BACKEND")
load("@hiptest_pools//:pools.bzl", "DECLARES_HIP_5_7")
load("@rules_cc//cc:defs.bzl", "cc_library")
load(":hipcc_is_chosen.bzl", "hipcc_is_chosen")
load(":settings.bzl", "choice_flag", "string_list_flag")
load(":toolchain.bzl", "hip_cc_toolchain")

package(default_visibility = ["//visibility:public"])

exports_files(["copy_program.sh"])

CC_TOOLCHAINS = {
    "amd": "@hiptest_rocm//:toolchain",
    "cpu": ":host_compiler",
    "nvidia": "@hiptest_cuda//:toolchain",
}

# A platform that names no backend gets this machine's.
constraint_setting(
    name = "backend",
    default_constraint_value = DEFAULT_BACKEND,
)

[
    (
        constraint_value(
            name = backend,
            constraint_setting = ":backend",
        ),
        platform(
            name = backend + "_platform",
            constraint_values = [backend],
            parents = ["@platforms//host"],
        ),
        toolchain(
            name = backend + "_toolchain",
            target_compatible_with = [backend],
            toolchain = cc_toolchain,
            toolchain_type = "@bazel_tools//tools/cpp:toolchain_type",
        ),
    )
    for backend, cc_toolchain in CC_TOOLCHAINS.items()
]

# No platform has this. @platforms//:incompatible is in a package that needs rules_license.
constraint_setting(name = "compatibility")

constraint_value(
    name = "incompatible",
    constraint_setting = ":compatibility",
)

string_list_flag(
    name = "gpu_archs",
    build_setting_default = [],
)

# The headers that the reference is built on. Remote workers run the reference that the client sends,
# so it has to be the one that their pool declares.
choice_flag(
    name = "reference_hip",
    build_setting_default = "5.7" if DECLARES_HIP_5_7 else "current",
    choices = [
        "5.7",
        "current",
    ],
)

config_setting(
    name = "reference_on_current_hip",
    constraint_values = [":cpu"],
    flag_values = {":reference_hip": "current"},
)

hip_cc_toolchain(
    name = "host_compiler",
    backend = "cpu",
)

alias(
    name = "sdk",
    actual = select({
        ":amd": "@hiptest_rocm//:sdk",
        ":cpu": "@hip_headers//:sdk",
        ":nvidia": "@hiptest_cuda//:sdk",
    }),
)

# hiprtc is never imitated: beside the reference stands AMD's.
alias(
    name = "rtc_sdk",
    actual = select({
        ":cpu": "@hiptest_hiprtc//:sdk",
        "//conditions:default": ":sdk",
    }),
)

alias(
    name = "headers",
    actual = select({
        ":amd": "@hiptest_rocm//:headers",
        ":cpu": "@hip_headers//:headers",
        ":nvidia": "@hiptest_cuda//:headers",
    }),
)

alias(
    name = "api_header",
    actual = select({
        ":amd": "@hiptest_rocm//:include/hip/hip_runtime_api.h",
        "//conditions:default": "@hip_headers//:include/hip/hip_runtime_api.h",
    }),
)

# With the header of the _spt forms, which it includes.
alias(
    name = "api_headers",
    actual = select({
        ":amd": "@hiptest_rocm//:api_headers",
        "//conditions:default": "@hip_headers//:api_headers",
    }),
)

alias(
    name = "runtime",
    actual = select({
        ":amd": "@hiptest_rocm//:runtime",
        ":cpu": "//hiptest/reference:runtime",
        ":nvidia": "@hiptest_cuda//:runtime",
    }),
)

# For a standalone program that links hiprtc. The suite loads it at run time.
alias(
    name = "rtc",
    actual = select({
        ":amd": "@hiptest_rocm//:rtc",
        ":cpu": "@hiptest_hiprtc//:rtc",
        ":nvidia": "@hiptest_cuda//:rtc",
    }),
)

hipcc_is_chosen(
    name = "hipcc_is_chosen",
    tags = ["manual"],
    visibility = ["//visibility:private"],
)

# What every kernel is compiled and linked against.
cc_library(
    name = "kernel_language",
    deps = select({
        ":cpu": ["//hiptest/reference:device"],
        "//conditions:default": [":hipcc_is_chosen"],
    }) + [
        ":headers",
        ":runtime",
    ],
)
