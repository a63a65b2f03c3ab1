"""Tests and programs that are bash scripts. A test starts in the runfiles' root."""

def _impl(ctx):
    script = ctx.actions.declare_file(ctx.label.name)
    ctx.actions.symlink(output = script, target_file = ctx.file.src, is_executable = True)
    runfiles = ctx.runfiles(ctx.files.data).merge_all([dep[DefaultInfo].default_runfiles for dep in ctx.attr.data])
    environment = {name: ctx.expand_location(value, ctx.attr.data) for name, value in ctx.attr.env.items()}
    return [DefaultInfo(executable = script, runfiles = runfiles), RunEnvironmentInfo(environment)]

_ATTRIBUTES = {
    "data": attr.label_list(allow_files = True),
    "env": attr.string_dict(doc = "Expands $(rootpath), as `args` does."),
    "src": attr.label(allow_single_file = True, mandatory = True, doc = "An executable file."),
}

script_test = rule(implementation = _impl, test = True, attrs = _ATTRIBUTES)
script_program = rule(implementation = _impl, executable = True, attrs = _ATTRIBUTES)
