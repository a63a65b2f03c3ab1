"""Gathers what `hiptest explain` and `--calls` need to know of a suite's families."""

load("@rules_cc//cc:find_cc_toolchain.bzl", "find_cc_toolchain")

visibility("//hiptest/common/...")

GUIDE_ATTRIBUTES = {
    "_calls": attr.label(default = Label("//hiptest:calls.txt"), allow_single_file = True),
    "_guide_script": attr.label(default = Label(":guide.awk"), allow_single_file = True),
}

def make_guide(ctx, families):
    """Declares the one action that reads every family's sources and library.

    Args:
      ctx: of a rule with GUIDE_ATTRIBUTES and a C toolchain.
      families: as hip_family describes them.

    Returns:
      The guide's file.
    """
    lines, sources, libraries = [], [], []
    for family in families:
        own_libraries = [target[DefaultInfo].files.to_list()[0] for target in family.library]
        lines += ["\t".join(["library", family.label, file.path]) for file in own_libraries]
        for file in family.srcs:
            lines.append("\t".join(["source", family.label, file.path, file.short_path.removeprefix("../%s/" % file.owner.repo_name)]))
        if family.repository == Label(":BUILD").repo_name:
            lines.append("recorded\t" + family.label)
        sources += family.srcs
        libraries += own_libraries
    listing = ctx.actions.declare_file(ctx.label.name + ".families.txt")
    ctx.actions.write(listing, "\n".join(lines) + "\n")
    guide = ctx.actions.declare_file(ctx.label.name + ".guide.txt")
    read = [ctx.file._guide_script, listing, ctx.file._calls]
    ctx.actions.run_shell(
        command = 'set -o pipefail; { (($# == 5)) || "$1" --print-file-name --dynamic --undefined-only "${@:6}"; } | awk -f "$3" "$4" "$5" - >"$2"',
        arguments = [find_cc_toolchain(ctx).nm_executable] + [file.path for file in [guide] + read + libraries],
        inputs = depset(read + sources + libraries),
        outputs = [guide],
        use_default_shell_env = True,
        mnemonic = "HipGuide",
        progress_message = "Gathering the promises and calls of %{label}",
    )
    return guide
