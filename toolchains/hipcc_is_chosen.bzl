"""Refuses a toolchain that would hand a GPU's kernels to the host compiler."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

def _impl(ctx):
    toolchain = find_cc_toolchain(ctx)
    if toolchain.compiler != "hipcc":
        fail(("\n\nhiptest: Bazel chose the C++ toolchain \"%s\", which cannot compile kernels for a GPU. Put " +
              "register_toolchains(\"@hiptest//toolchains:all\") before any other in your MODULE.bazel or WORKSPACE\n") % toolchain.toolchain_id)
    return [CcInfo()]

hipcc_is_chosen = rule(_impl, provides = [CcInfo], toolchains = ["@bazel_tools//tools/cpp:toolchain_type"])
