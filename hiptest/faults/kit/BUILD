load("@rules_cc//cc:defs.bzl", "cc_library")

MUTANT_HEADERS = [
    "cell_tricks.h",
    "mutant.h",
]

exports_files(
    MUTANT_HEADERS + ["mutant_switch.h"],
    visibility = ["//hiptest/faults/device:__pkg__"],
)

# What host faults are made of, and the catalogue of all faults.
cc_library(
    name = "kit",
    srcs = glob(
        ["*.c"],
        exclude = ["mutant_switch.c"],
    ),
    hdrs = glob(
        ["*.h"],
        exclude = MUTANT_HEADERS,
    ) + ["//hiptest/common/api:signatures"],
    copts = ["-DHT_HARNESS"],
    linkstatic = True,
    visibility = [
        "//docs:__pkg__",
        "//hiptest/faults:__subpackages__",
    ],
    deps = [
        "//hiptest/common:core",
        "//hiptest/common/core:private_headers",
    ],
    alwayslink = True,
)

# What device faults are made of. The list of functions reaches only its C file.
cc_library(
    name = "mutant",
    srcs = ["mutant_switch.c"],
    hdrs = MUTANT_HEADERS + ["mutant_switch.h"],
    copts = ["-DHT_HARNESS"],
    implementation_deps = ["//hiptest/common:device"],
    visibility = ["//hiptest/faults:__subpackages__"],
    deps = ["//hiptest/common:kernel_headers"],
    alwayslink = True,
)
