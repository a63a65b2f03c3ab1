load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common/build:harness.bzl", "DIRECT", "harness_library")

package(default_visibility = ["//hiptest/common:__subpackages__"])

genrule(
    name = "arguments",
    srcs = [
        "arguments.awk",
        "//hiptest/common/api:signatures",
    ],
    outs = ["arguments.h"],
    cmd = "awk -f $(SRCS) >$@",
)

cc_library(
    name = "private_headers",
    hdrs = glob(["*.h"]) + [":arguments"],
    deps = ["//hiptest/common:headers"],
)

cc_library(
    name = "described",
    srcs = ["described.c"],
    copts = DIRECT + [
        "-gdwarf-4",
        "-g2",
        "-gno-split-dwarf",
        "-fno-lto",
    ],
    linkstatic = True,
    deps = [":private_headers"],
)

genrule(
    name = "type_tables",
    srcs = [
        "types.awk",
        ":described",
    ],
    outs = ["type_tables.c"],
    cmd = "set -- $(locations :described); LC_ALL=C readelf --debug-dump=info $$1 | awk -f $(location types.awk) >$@",
)

harness_library(
    name = "objects",
    srcs = glob(
        ["*.c"],
        exclude = ["described.c"],
    ) + [":type_tables"],
    private_deps = [":private_headers"],
)
