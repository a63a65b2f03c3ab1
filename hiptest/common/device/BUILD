load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:needs.bzl", "capabilities_def")
load("//hiptest/common/build:harness.bzl", "DIRECT", "harness_library")
load("//toolchains:kernels.bzl", "hip_kernels")

package(default_visibility = ["//hiptest/common:__subpackages__"])

capabilities_def(name = "capabilities")

cc_library(
    name = "capability_probes",
    textual_hdrs = [":capabilities"],
)

cc_library(
    name = "private_headers",
    hdrs = glob(["*.h"]),
    deps = [":capability_probes"],
)

hip_kernels(
    name = "harness_kernels",
    srcs = ["harness_kernels.hip"],
    hdrs = ["harness_kernels.h"],
    copts = DIRECT,
    deps = ["//hiptest/common:kernel_headers"],
)

harness_library(
    name = "objects",
    srcs = glob(["*.c"]),
    private_deps = [
        ":harness_kernels",
        ":private_headers",
        "//hiptest/common/api:absence_header",
        "//hiptest/common/api:ledger_headers",
        "//hiptest/common/journal:private_headers",
        "//hiptest/common/partner:process_header",
    ],
    deps = ["//hiptest/common:core"],
)
