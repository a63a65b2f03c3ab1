load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "kit",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    linkstatic = True,
    visibility = ["//hiptest/stream:__pkg__"],
    deps = [
        "//hiptest/common:device",
        "//hiptest/support:capture_mode",
        "//hiptest/support:owned",
    ],
)
