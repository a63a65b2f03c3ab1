"""Takes the C examples out of the manual, so that the compiler can check them."""

def _impl(ctx):
    folder = ctx.actions.declare_directory(ctx.label.name + ".c")
    ctx.actions.run_shell(
        command = 'awk -v folder="$1" -f "${@:2}"',
        arguments = [folder.path, ctx.file._script.path] + [page.path for page in ctx.files.pages],
        inputs = ctx.files.pages + [ctx.file._script],
        outputs = [folder],
        use_default_shell_env = True,
        mnemonic = "DocExamples",
    )
    return [DefaultInfo(files = depset([folder]))]

c_examples = rule(
    implementation = _impl,
    doc = "A folder with a source file for each block of C in the pages.",
    attrs = {
        "pages": attr.label_list(allow_files = [".md"]),
        "_script": attr.label(default = Label(":examples.awk"), allow_single_file = True),
    },
)
