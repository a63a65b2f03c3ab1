load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common/build:harness.bzl", "harness_library")

package(default_visibility = ["//hiptest/common:__subpackages__"])

# For the suite's own kits. The code is a part of //hiptest/common:core.
cc_library(
    name = "hints",
    hdrs = glob(["*.h"]),
    visibility = ["//hiptest:__subpackages__"],
    deps = ["//hiptest/common:headers"],
)

harness_library(
    name = "objects",
    srcs = glob(["*.c"]),
    private_deps = [
        ":hints",
        "//hiptest/common/journal:private_headers",
    ],
)
