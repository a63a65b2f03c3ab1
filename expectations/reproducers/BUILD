load("@rules_cc//cc:defs.bzl", "cc_binary", "cc_library")
load("//toolchains:kernels.bzl", "hip_kernels")

# Standalone programs for bug reports. docs/bugs.md describes each. To see one fail:
#   tools/bazel run //expectations/reproducers:memset3d_full_rows.program

HOST_PROGRAMS = {source.split("/")[-1].removesuffix(".c"): source for source in glob(["*/*.c"])}

KERNEL_PROGRAMS = {source.split("/")[-1].removesuffix(".hip"): source for source in glob(["*/*.hip"])}

# HIP 5.7 on CUDA shows much of its API only to nvcc, so there only these compile as plain C.
PLAIN_C_ON_NVIDIA = [
    "array_direction",
    "batch_3d_names_no_copy",
    "block_outlives_pool",
    "linear_position",
    "memory_type_names",
    "pointer_queries",
    "properties_left_unset",
    "rtc_concurrent_compiles",
    "rtc_unknown_architecture",
]

CALL_THE_CUDA_DRIVER = [
    "border_color_left_unset",
    "memory_type_names",
    "pointer_queries",
    "properties_left_unset",
]

[cc_library(
    name = name,
    srcs = [source],
    target_compatible_with = [] if name in PLAIN_C_ON_NVIDIA else select({
        "//toolchains:nvidia": ["//toolchains:incompatible"],
        "//conditions:default": [],
    }),
    deps = ["//toolchains:headers"],
) for name, source in HOST_PROGRAMS.items()]

# These need more than the reference's kernel language or an old ROCm has, so wildcards leave them
# out. So do the programs, whose functions an old ROCm may lack.
[hip_kernels(
    name = name,
    srcs = [source],
    tags = ["manual"],
) for name, source in KERNEL_PROGRAMS.items()]

[cc_binary(
    name = name + ".program",
    tags = ["manual"],
    deps = [
        name,
        "//toolchains:rtc" if name.startswith("rtc_") else "//toolchains:runtime",
    ] + select({
        "//toolchains:nvidia": ["@hiptest_cuda//:driver"] if name in CALL_THE_CUDA_DRIVER else [],
        "//conditions:default": [],
    }),
) for name in HOST_PROGRAMS | KERNEL_PROGRAMS]
