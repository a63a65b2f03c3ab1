load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common/build:harness.bzl", "harness_library")

package(default_visibility = ["//hiptest/common:__subpackages__"])

cc_library(
    name = "protocol",
    hdrs = ["partner_protocol.h"],
    deps = ["//hiptest/common:execution"],
)

cc_library(
    name = "process_header",
    hdrs = ["process.h"],
)

harness_library(
    name = "objects",
    srcs = [
        "launch.h",
        "newcomer.c",
        "partner.c",
        "process.c",
    ],
    private_deps = [
        ":process_header",
        ":protocol",
        "//hiptest/common/api:ledger_headers",
    ],
)

cc_library(
    name = "main",
    srcs = ["partner_main.c"],
    linkstatic = True,
    deps = [":protocol"],
    alwayslink = True,
)
