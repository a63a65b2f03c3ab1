load("//toolchains:shared_library.bzl", "shared_library")

# A subject's headers hold mutations, for the `mutations` of hip_kernels. NAME_faults.c describes
# those in NAME.h.
exports_files(glob(["**/*.h"]))

# Only `hiptest faults` and --fault load this, so a normal run pays nothing for it.
shared_library(
    name = "faults",
    srcs = glob(["**/*.c"]) + ["//hiptest/faults/device:catalogue"],
    copts = ["-DHT_HARNESS"],
    soname = "libhiptest_faults.so",
    version_script = "faults.lds",
    visibility = ["//visibility:public"],
    deps = ["//hiptest/faults/kit"],
)
