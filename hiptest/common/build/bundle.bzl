"""Packs a suite into an archive."""

visibility("//hiptest/common/...")

def _bundle_impl(ctx):
    tree = ctx.attr.suite[OutputGroupInfo].tree.to_list()[0]
    ctx.actions.run(
        executable = ctx.file._pack,
        arguments = [file.path for file in [tree, ctx.outputs.out] + ctx.files._extras],
        inputs = [tree] + ctx.files._extras,
        outputs = [ctx.outputs.out],
        mnemonic = "HipBundle",
        use_default_shell_env = True,
    )

hip_bundle = rule(
    implementation = _bundle_impl,
    doc = "A hip_suite as an archive that unpacks to hiptest/, with a README, a man page and completions.",
    attrs = {
        "out": attr.output(mandatory = True),
        "suite": attr.label(mandatory = True),
        "_extras": attr.label_list(default = [Label("//tools/bundle:README.md"), Label("//tools/bundle:install")], allow_files = True),
        "_pack": attr.label(default = Label("//tools/bundle:pack"), allow_single_file = True),
    },
)
