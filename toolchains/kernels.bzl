"""Compiles .hip sources with the backend's toolchain."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

def _stub(ctx, source):
    """Bazel and nvcc take .cu and not .hip. An include keeps the real file in diagnostics."""
    stub = ctx.actions.declare_file("%s_/%s.cu" % (ctx.label.name, source.basename))
    includes = ['#include "%s"\n' % file.path for file in ctx.files.force_include + [source]]
    ctx.actions.write(stub, '#define HT_KERNEL_SOURCE "%s"\n' % source.path + "".join(includes))
    return stub

def _impl(ctx):
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features + ["hip"],
        unsupported_features = ctx.disabled_features,
    )
    deps = [dep[CcInfo] for dep in ctx.attr._language + ctx.attr.deps]
    stubs = [_stub(ctx, source) for source in ctx.files.srcs]
    _, outputs = cc_common.compile(
        name = ctx.label.name,
        actions = ctx.actions,
        feature_configuration = features,
        cc_toolchain = toolchain,
        srcs = stubs,
        private_hdrs = ctx.files.hdrs + ctx.files.force_include,
        additional_inputs = ctx.files.srcs,

        # A stub names its source from the execution root, which only the main repository searches.
        quote_includes = ["."] if ctx.label.workspace_root else [],
        compilation_contexts = [dep.compilation_context for dep in deps],
        user_compile_flags = ctx.attr.language_flags + ctx.attr.copts,
        disallow_nopic_outputs = True,
    )
    linking, _ = cc_common.create_linking_context_from_compilation_outputs(
        name = ctx.label.name,
        actions = ctx.actions,
        feature_configuration = features,
        cc_toolchain = toolchain,
        compilation_outputs = outputs,
        linking_contexts = [dep.linking_context for dep in deps],
        alwayslink = True,
        disallow_dynamic_library = True,
    )

    # The device header stays out of the C code that calls the launchers.
    compilation = cc_common.merge_compilation_contexts(compilation_contexts = [
        cc_common.create_compilation_context(headers = depset(ctx.files.hdrs)),
    ] + [dep[CcInfo].compilation_context for dep in ctx.attr.deps])
    return [
        DefaultInfo(files = depset(outputs.pic_objects)),
        OutputGroupInfo(kernel_stubs = depset(stubs)),
        CcInfo(compilation_context = compilation, linking_context = linking),
    ]

_hip_kernels = rule(
    implementation = _impl,
    attrs = {
        "copts": attr.string_list(),
        "deps": attr.label_list(providers = [CcInfo]),
        "force_include": attr.label_list(allow_files = [".h"]),
        "hdrs": attr.label_list(allow_files = [".h"]),
        "language_flags": attr.string_list(),
        "srcs": attr.label_list(allow_files = [".hip"], allow_empty = False),
        "_language": attr.label_list(default = [Label(":kernel_language")]),
    },
    fragments = ["cpp"],
    provides = [CcInfo],
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)

def hip_kernels(name, srcs, hdrs = [], deps = [], copts = [], mutations = None, **kwargs):
    """Compiles kernels and their `extern "C"` launchers. Any cc_library or cc_test can depend on it.

    Args:
      name: of the target, which returns CcInfo.
      srcs: the .hip files.
      hdrs: their headers.
      deps: libraries that they use.
      copts: compiler flags, in gcc's spelling.
      mutations: a header from //hiptest/faults. It is included before each source to make a
        second target, NAME.mutant.
      **kwargs: attributes that all rules have.
    """

    # C code that calls the launchers depends on this, and so links with either build.
    cc_library(name = name + ".headers", hdrs = hdrs, deps = deps, **kwargs)
    language_flags = select({Label(":cpu"): ["-xc++"], "//conditions:default": []})
    kwargs |= dict(srcs = srcs, hdrs = hdrs, language_flags = language_flags)
    _hip_kernels(name = name, deps = deps, copts = copts, **kwargs)
    if mutations:
        _hip_kernels(
            name = name + ".mutant",
            # Mutations take registers, and a block of 1,024 threads has only 64 for each.
            copts = copts + select({Label(":nvidia"): ["--maxrregcount=64"], "//conditions:default": []}),
            deps = deps + [Label("//hiptest/faults/device:mutant")],
            force_include = [mutations],
            **kwargs
        )
