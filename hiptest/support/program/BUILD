load("@rules_cc//cc:defs.bzl", "cc_library")

cc_library(
    name = "program",
    srcs = [
        "execute.c",
        "program.c",
        "report.c",
    ],
    hdrs = [
        "execute.h",
        "program.h",
    ],
    linkstatic = True,
    visibility = ["//hiptest:__subpackages__"],
    deps = ["//hiptest/common:device"],
)
