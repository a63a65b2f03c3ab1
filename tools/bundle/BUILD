load("//hiptest/common:suite.bzl", "hip_bundle", "hip_suite")

exports_files(
    [
        "README.md",
        "install",
        "pack",
    ],
    visibility = ["//hiptest/common:__subpackages__"],
)

# Small enough for tools/check to build twice.
hip_suite(
    name = "sample_suite",
    families = ["//hiptest/memory:memset3d_basic.family"],
    tags = ["manual"],
)

hip_bundle(
    name = "sample",
    out = "sample.tar.gz",
    suite = ":sample_suite",
    tags = ["manual"],
)
