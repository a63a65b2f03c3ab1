"""Compiles a .hip file to an image that hipModuleLoadData takes, and embeds that in a library."""

load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:defs.bzl", "cc_library")
load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

def _impl(ctx):
    toolchain = find_cc_toolchain(ctx)
    features = cc_common.configure_features(
        ctx = ctx,
        cc_toolchain = toolchain,
        requested_features = ctx.features + ["hip"],
        # A sanitizer would report the variables of an image that is loaded twice.
        unsupported_features = ctx.disabled_features + ["asan", "tsan"],
    )
    headers = cc_common.merge_compilation_contexts(compilation_contexts = [
        dep[CcInfo].compilation_context
        for dep in ctx.attr._language + ctx.attr.deps
    ])
    variables = cc_common.create_compile_variables(
        feature_configuration = features,
        cc_toolchain = toolchain,
        user_compile_flags = ctx.fragments.cpp.copts + ctx.attr.flags,
        include_directories = headers.includes,
        quote_include_directories = headers.quote_includes,
        system_include_directories = depset(transitive = [headers.system_includes, headers.external_includes]),
        preprocessor_defines = depset(["HT_CODE_OBJECT"], transitive = [headers.defines]),
    )
    compile = dict(feature_configuration = features, action_name = ACTION_NAMES.cpp_compile)

    # nvcc takes .cu and not .hip.
    stub = ctx.actions.declare_file(ctx.label.name + ".cu")
    ctx.actions.write(stub, '#include "%s"\n' % ctx.file.src.path)
    image = ctx.actions.declare_file(ctx.label.name + ".bin")
    ctx.actions.run(
        executable = cc_common.get_tool_for_action(**compile),
        arguments = cc_common.get_memory_inefficient_command_line(variables = variables, **compile) + ["-I.", stub.path, "-o", image.path],
        inputs = depset([stub, ctx.file.src], transitive = [headers.headers, toolchain.all_files]),
        outputs = [image],
        mnemonic = "HipCodeObject",
        use_default_shell_env = True,
    )

    source = ctx.actions.declare_file(ctx.label.name + ".c")
    ctx.actions.run_shell(
        command = _EMBED,
        arguments = [ctx.attr.symbol, image.path, source.path],
        inputs = [image],
        outputs = [source],
        use_default_shell_env = True,
    )
    return [DefaultInfo(files = depset([source]))]

_EMBED = """set -euo pipefail
{
  echo '#include <stddef.h>'
  echo "_Alignas(64) const unsigned char $1[] = {"
  od -An -v -tu1 "$2" | sed -E 's/[0-9]+/&,/g'
  echo "};"
  echo "const size_t $1_size = sizeof $1;"
} >"$3"
"""

_embedded_image = rule(
    implementation = _impl,
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "flags": attr.string_list(),
        "src": attr.label(allow_single_file = [".hip"]),
        "symbol": attr.string(),
        "_language": attr.label_list(default = [Label(":kernel_language")]),
    },
    fragments = ["cpp"],
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)

def hip_code_object(name, src, deps = [], copts = [], relocatable = False, **kwargs):
    """Defines `const unsigned char NAME[]` and `const size_t NAME_size`, which hold a fat binary.

    Args:
      name: of the cc_library, and of the array.
      src: the .hip file. It is compiled with HT_CODE_OBJECT defined.
      deps: the libraries of its headers.
      copts: compiler flags, in gcc's spelling.
      relocatable: on CUDA, makes an input for hipLinkAddData and not one for a loader.
      **kwargs: attributes that all rules have.
    """
    flags = select({
        Label(":amd"): ["-xhip", "-c", "--cuda-device-only"],
        Label(":cpu"): ["-xc++", "-shared", "-fPIC", "-fvisibility=hidden", "-fno-exceptions"],
        Label(":nvidia"): ["--fatbin"] + (["--relocatable-device-code=true"] if relocatable else []),
    })
    _embedded_image(name = name + ".source", src = src, symbol = name, deps = deps, flags = flags + copts, **kwargs)
    cc_library(name = name, srcs = [name + ".source"], linkstatic = True, **kwargs)
