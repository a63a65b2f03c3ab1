"""Stops the link of a family whose code calls the runtime past the list of functions."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

visibility("//hiptest/common/...")

def _impl(ctx):
    toolchain = find_cc_toolchain(ctx)
    contents = cc_common.merge_cc_infos(cc_infos = [dep[CcInfo] for dep in ctx.attr.deps])
    objects = [
        file
        for linker_input in contents.linking_context.linker_inputs.to_list()
        for library in linker_input.libraries
        for file in library.pic_objects or library.objects
    ]
    checked = ctx.actions.declare_file(ctx.label.name + ".checked")
    ctx.actions.run_shell(
        command = 'set -o pipefail; "$1" --print-file-name --demangle --quiet "${@:4}" | awk -f "$2" >&2 && touch "$3"',
        arguments = [toolchain.nm_executable, ctx.file._script.path, checked.path] + [file.path for file in objects],
        inputs = objects + [ctx.file._script],
        outputs = [checked],
        use_default_shell_env = True,
        mnemonic = "HipListedCalls",
        progress_message = "Checking the HIP calls of %{label}",
    )
    after_check = cc_common.create_linker_input(owner = ctx.label, additional_inputs = depset([checked]))
    linking = cc_common.create_linking_context(linker_inputs = depset([after_check]))
    return [cc_common.merge_cc_infos(direct_cc_infos = [contents, CcInfo(linking_context = linking)])]

listed_calls_only = rule(
    implementation = _impl,
    doc = "Stands for its `deps`. Whatever links it waits for the check of their objects.",
    attrs = {
        "deps": attr.label_list(providers = [CcInfo]),
        "_script": attr.label(default = Label(":listed_calls.awk"), allow_single_file = True),
    },
    provides = [CcInfo],
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
)
