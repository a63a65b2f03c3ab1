"""Packs a suite into an archive."""

visibility("//hiptest/common/...")

def _bundle_impl(ctx):
    tree = ctx.attr.suite[OutputGroupInfo].tree.to_list()[0]
    ctx.actions.run_shell(
        command = "set -o pipefail; tar -C \"$1\" -ch --sort=name --mtime=@0 --owner=0 --group=0 --numeric-owner --mode=u+w hiptest | gzip -n >\"$2\"",
        arguments = [tree.path, ctx.outputs.out.path],
        inputs = [tree],
        outputs = [ctx.outputs.out],
        mnemonic = "HipBundle",
    )

hip_bundle = rule(
    implementation = _bundle_impl,
    doc = "A hip_suite as an archive that unpacks to hiptest/.",
    attrs = {"out": attr.output(mandatory = True), "suite": attr.label(mandatory = True)},
)
