load("@rules_cc//cc:defs.bzl", "cc_library")
load(":examples.bzl", "c_examples")

c_examples(
    name = "example_sources",
    pages = glob(["*.md"]),
)

# Every block of C in the manual is a whole file, and `tools/check docs` compiles it.
cc_library(
    name = "examples",
    srcs = [":example_sources"],
    linkstatic = True,
    tags = ["manual"],
    deps = [
        "//hiptest/common:device",
        "//hiptest/faults/kit",
        "//hiptest/reference:private_headers",
        "//hiptest/support",
    ],
)
