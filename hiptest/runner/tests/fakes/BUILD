load("@rules_cc//cc:defs.bzl", "cc_library")
load("//toolchains:shared_library.bzl", "shared_library")

package(
    default_testonly = True,
    default_visibility = ["//hiptest/runner:__subpackages__"],
)

cc_library(
    name = "fake",
    hdrs = ["fake.h"],
    deps = ["//hiptest/common:execution"],
)

shared_library(
    name = "harness",
    srcs = ["harness.c"],
    soname = "libfake_harness.so",
    deps = [":fake"],
)

_LIBRARIES = {
    "device_harness": ("device_harness.c", []),
    "family": (
        "family.c",
        ["-DFAKE_EDITION=1"],
    ),
    "faults": ("faults.c", []),
    "mutant": (
        "family.c",
        [
            "-DFAKE_EDITION=1",
            "-DFAKE_MUTANT",
        ],
    ),
    "newer_runtime": (
        "runtime.c",
        ["-DFAKE_VERSION='\"7.0.1\"'"],
    ),
    "rebuilt_family": (
        "family.c",
        ["-DFAKE_EDITION=2"],
    ),
    "runtime": (
        "runtime.c",
        ["-DFAKE_VERSION='\"6.2.41133\"'"],
    ),
}

[
    shared_library(
        name = name,
        srcs = [source],
        copts = copts,
        # A test may load two runtimes, whose one constant a sanitizer would take for a clash.
        features = ["-asan"] if source == "runtime.c" else [],
        soname = "libfake_%s.so" % name,
        deps = [":fake" if source == "runtime.c" else ":harness"],
    )
    for name, (source, copts) in _LIBRARIES.items()
]

_PRELOADED = [
    "emulator",
    "full_disk",
]

[
    shared_library(
        name = name,
        srcs = [name + ".c"],
        # It is loaded ahead of a sanitizer's runtime.
        features = [
            "-asan",
            "-tsan",
        ],
        soname = "libfake_%s.so" % name,
    )
    for name in _PRELOADED
]

filegroup(
    name = "fakes",
    srcs = _LIBRARIES.keys() + _PRELOADED + [":harness"],
)
