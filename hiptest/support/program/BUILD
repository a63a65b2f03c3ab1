load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "program",
    srcs = glob(["*.c"]) + [
        "frame.h",
        "machine.h",
    ],
    hdrs = [
        "execute.h",
        "program.h",
    ],
    linkstatic = True,
    visibility = ["//hiptest:__subpackages__"],
    deps = [
        ":job",
        "//hiptest/common:device",
    ],
)

cc_library(
    name = "job",
    hdrs = ["job.h"],
    visibility = ["//hiptest:__subpackages__"],
)
