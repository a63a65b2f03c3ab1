load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common/build:harness.bzl", "harness_library")

package(default_visibility = ["//hiptest/common:__subpackages__"])

cc_library(
    name = "private_headers",
    hdrs = glob(["*.h"]),
    deps = [
        "//hiptest/common/hints",
        "//hiptest/common/journal:private_headers",
    ],
)

harness_library(
    name = "objects",
    srcs = glob(["*.c"]),
    private_deps = [":private_headers"],
)
