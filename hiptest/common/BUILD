load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//hiptest/common/build:suite.bzl", "test_setup")
load("//toolchains:shared_library.bzl", "link_shared_library")

# Every header in this folder is public. The packages below it are the harness's own.
package(default_visibility = ["//visibility:public"])

exports_files(["needs.bzl"])

cc_library(
    name = "execution",
    hdrs = ["execution.h"],
)

cc_library(
    name = "headers",
    hdrs = glob(["*.h"]),
    deps = ["//hiptest/common/api:headers"],
)

# For kernels that call no HIP function. It leaves out the list, so a new function rebuilds none.
cc_library(
    name = "kernel_headers",
    hdrs = [
        "bits.h",
        "kernel.h",
        "narrow_floats.h",
        "noise.h",
        "preload.h",
        "scenario.h",
    ],
    deps = ["//hiptest/common/api:launch"],
)

# The context, the checks and the routes. It loads with no runtime, for compile-only scenarios.
link_shared_library(
    name = "core",
    soname = "libhiptest.so",
    deps = [
        "//hiptest/common/api:routes",
        "//hiptest/common/core:objects",
        "//hiptest/common/hints:objects",
        "//hiptest/common/journal:objects",
        "//hiptest/common/reproduce:objects",
    ],
)

link_shared_library(
    name = "device",
    soname = "libhiptest_device.so",
    deps = [
        "//hiptest/common/api:binding",
        "//hiptest/common/device:objects",
        "//hiptest/common/partner:objects",
    ],
)

# The device harness finds it in its own folder.
cc_binary(
    name = "hiptest-partner",
    deps = ["//hiptest/common/partner:main"],
)

# hip_scenarios links one of these into each family.
alias(
    name = "family",
    actual = "//hiptest/common/core:family",
)

alias(
    name = "strict_family",
    actual = "//hiptest/common/core:strict_family",
)

test_setup(
    name = "device_setup",
    device_harness = ":device",
    runtime = "//toolchains:runtime",
)

test_setup(
    name = "compile_setup",
    rtc_sdk = "//toolchains:rtc_sdk",
)

test_setup(
    name = "device_rtc_setup",
    device_harness = ":device",
    rtc_sdk = "//toolchains:rtc_sdk",
    runtime = "//toolchains:runtime",
)

[alias(
    name = name,
    actual = "//hiptest/common/" + actual,
    deprecation = "This is a part of the harness. Depend on //hiptest/common:core or :device.",
    tags = ["manual"],
) for name, actual in {
    "capabilities": "device:capabilities",
    "capability_probes": "device:capability_probes",
    "core.objects": "core:objects",
    "device.objects": "device:objects",
    "family.lds": "core:family.lds",
    "harness_kernels": "device:harness_kernels",
    "harness_kernels.headers": "device:harness_kernels.headers",
    "memory_functions": "api:memory_functions",
    "redirects": "api:redirects",
}.items()]
