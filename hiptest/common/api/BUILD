load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common/build:harness.bzl", "DIRECT", "harness_library")
load("//toolchains:kernels.bzl", "hip_kernels")

package(default_visibility = ["//hiptest/common:__subpackages__"])

exports_files(
    ["cuda_driver.h"],
    visibility = ["//hiptest/common/dead:__pkg__"],
)

LISTS = glob(
    ["*.def"],
    exclude = ["resources.def"],
)

genrule(
    name = "redirects",
    srcs = LISTS,
    outs = ["redirects.h"],
    cmd = r"sed -nE 's/^HT_(AMD_|LATE_|TEXT_|AMD_TEXT_)?API\((\w+),.*/#undef \2\n#define \2 HT_ROUTE(\2)/p' $(SRCS) >$@",
)

# Lets a fault take a function's parameters from the lists.
genrule(
    name = "signatures",
    srcs = LISTS,
    outs = ["signatures.h"],
    cmd = r"cat $(SRCS) | tr -d '\n' | grep -oE 'API\(\w+(, *\([^)]*\)){2}' | " +
          r"sed -E 's/API\((\w+), *(.*\)), *(.*)/#define HT_PARAMETERS_\1 \2\n#define HT_ARGUMENTS_\1 \3/' >$@",
    visibility = [
        "//hiptest/common/journal:__pkg__",
        "//hiptest/faults/kit:__pkg__",
    ],
)

# For `hiptest coverage`. It comes from the SDK's header, so a newer SDK's functions show as gaps.
genrule(
    name = "header_functions",
    srcs = LISTS + [
        "header_functions.awk",
        "unlisted.txt",
        "//toolchains:api_headers",
    ],
    outs = ["header_functions.txt"],
    cmd = "awk -f $(location header_functions.awk) $(location unlisted.txt) %s $(locations //toolchains:api_headers) >$@" %
          " ".join(["$(location %s)" % name for name in LISTS]),
)

genrule(
    name = "memory_functions",
    srcs = [":header_functions"],
    outs = ["memory_functions.txt"],
    cmd = r"awk -F '\t' '$$3 ~ /memory/ { print $$1 }' $< | LC_ALL=C sort >$@",
)

cc_library(
    name = "launch",
    hdrs = [
        "launch.h",
        "memory_types.h",
        "types.h",
    ],
    deps = ["//toolchains:headers"],
)

# What the public headers include.
cc_library(
    name = "headers",
    hdrs = [
        "graph_types.h",
        "hip.h",
        "launch_types.h",
        "routing.h",
        "texture_types.h",
        ":redirects",
    ],
    defines = ["HT_HAS_FUNCTION_LIST"],
    textual_hdrs = LISTS,
    deps = [
        ":launch",
        "//hiptest/common:execution",
    ],
)

cc_library(
    name = "ledger_headers",
    hdrs = ["ledger.h"],
    textual_hdrs = ["resources.def"],
)

cc_library(
    name = "absence_header",
    hdrs = ["absence.h"],
)

harness_library(
    name = "routes",
    srcs = [
        "absence.c",
        "bind_rtc.c",
        "ledger.c",
        "probe_rtc.c",
        "routing.c",
    ],
    private_deps = [
        ":absence_header",
        ":ledger_headers",
        "//hiptest/common/journal:private_headers",
    ],
)

hip_kernels(
    name = "cuda_bridge",
    srcs = ["cuda_bridge.hip"],
    hdrs = ["cuda_driver.h"],
    copts = DIRECT,
    target_compatible_with = ["//toolchains:nvidia"],
    deps = [":headers"],
)

harness_library(
    name = "binding",
    srcs = select({
        "//toolchains:nvidia": [],
        "//conditions:default": ["bind.c"],
    }),
    private_deps = select({
        "//toolchains:nvidia": [":cuda_bridge"],
        "//conditions:default": [],
    }),
)
