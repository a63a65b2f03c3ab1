load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common/build:harness.bzl", "harness_library")

package(default_visibility = ["//hiptest/common:__subpackages__"])

exports_files(["family.lds"])

cc_library(
    name = "private_headers",
    hdrs = glob(["*.h"]),
    visibility = [
        "//hiptest/common:__subpackages__",
        "//hiptest/faults:__subpackages__",
    ],
    deps = ["//hiptest/common:headers"],
)

harness_library(
    name = "objects",
    srcs = glob(
        ["*.c"],
        exclude = ["family.c"],
    ),
    private_deps = [
        "//hiptest/common/api:ledger_headers",
        "//hiptest/common/journal:private_headers",
        "//hiptest/common/reproduce:private_headers",
    ],
)

harness_library(
    name = "family",
    srcs = ["family.c"],
    copts = ["-DHT_IS_STRICT=false"],
    deps = ["//hiptest/common:core"],
)

harness_library(
    name = "strict_family",
    srcs = ["family.c"],
    copts = ["-DHT_IS_STRICT=true"],
    deps = ["//hiptest/common:core"],
)
