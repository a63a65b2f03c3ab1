load("@rules_cc//cc:defs.bzl", "cc_library")

# Unlike the other subjects this one is a package, because released labels lie in it.
package(default_visibility = ["//visibility:public"])

filegroup(
    name = "catalogue",
    srcs = glob(["*_faults.c"]),
)

exports_files(["mutant.h"])

# hip_kernels adds this to each mutant build, so that mutant.h is found by both of its paths.
cc_library(
    name = "mutant",
    hdrs = ["mutant.h"],
    deps = ["//hiptest/faults/kit:mutant"],
)

[
    alias(
        name = header,
        actual = folder + header,
    )
    for header, folder in {
        "cell_tricks.h": "//hiptest/faults/kit:",
        "exchange.h": "//hiptest/faults:atomics/",
        "fence.h": "//hiptest/faults:atomics/",
        "heap.h": "//hiptest/faults:devicelib/",
        "intrinsics.h": "//hiptest/faults:devicelib/",
        "math_library.h": "//hiptest/faults:devicelib/",
        "mutant_switch.h": "//hiptest/faults/kit:",
        "update.h": "//hiptest/faults:atomics/",
        "warp.h": "//hiptest/faults:devicelib/",
    }.items()
]
