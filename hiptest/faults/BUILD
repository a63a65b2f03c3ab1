load("//toolchains:shared_library.bzl", "shared_library")

# Only `hiptest faults` and --fault load this, so a normal run pays nothing for it.
shared_library(
    name = "faults",
    srcs = glob([
        "**/*.c",
        "**/*.h",
    ]) + ["//hiptest/faults/device:catalogue"],
    copts = ["-DHT_HARNESS"],
    soname = "libhiptest_faults.so",
    version_script = "faults.lds",
    visibility = ["//visibility:public"],
    deps = [
        "//hiptest/common:core",
        "//hiptest/common/core:private_headers",
    ],
)
