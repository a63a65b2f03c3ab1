load("//hiptest/common/build:passes_without.bzl", "DEAD_RUNTIMES")
load("//toolchains:shared_library.bzl", "shared_library")

# For LD_PRELOAD. In these libraries the functions do nothing, and return success.

# A graph's nodes are only descriptions. Its launch is what does their work.
FUNCTIONS = {
    "launches": "Launch",
    "work": "Launch|^(hip|hipDrv|cu)Mem(set|cpy)",
}

[
    (
        genrule(
            name = dropped + "_source",
            srcs = [
                "stubs.awk",
                "//hiptest/common/api:redirects",
                "//hiptest/common/api:cuda_driver.h",
            ],
            outs = ["without_%s.c" % dropped],
            cmd = "awk -v dropped='%s' -f $(SRCS) >$@" % FUNCTIONS[dropped],
        ),
        shared_library(
            name = "without_" + dropped,
            srcs = ["without_%s.c" % dropped],
            # It is loaded ahead of a sanitizer's runtime.
            features = [
                "-asan",
                "-tsan",
            ],
            soname = "libhiptest_without_%s.so" % dropped,
        ),
    )
    for dropped in DEAD_RUNTIMES
]

filegroup(
    name = "runtimes",
    srcs = ["without_" + dropped for dropped in DEAD_RUNTIMES],
    visibility = ["//visibility:public"],
)
