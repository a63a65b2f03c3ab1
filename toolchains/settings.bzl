"""The rules of the build's flags, and the GPU architectures to compile for."""

load("@hiptest_machine//:machine.bzl", "LOCAL_ARCHITECTURES")

_FALLBACK = {"amd": "gfx90a", "nvidia": "sm_90"}
_PREFIX = {"amd": "gfx", "nvidia": "sm_"}

_ValueInfo = provider("A build setting's value.", fields = ["value"])

string_list_flag = rule(
    implementation = lambda ctx: [_ValueInfo(value = ctx.build_setting_value)],
    build_setting = config.string_list(flag = True),
)

def _choice_impl(ctx):
    if ctx.build_setting_value not in ctx.attr.choices:
        fail("--%s is %s, and must be one of: %s" % (ctx.label, ctx.build_setting_value, ", ".join(ctx.attr.choices)))
    return [_ValueInfo(value = ctx.build_setting_value)]

choice_flag = rule(
    implementation = _choice_impl,
    build_setting = config.string(flag = True),
    attrs = {"choices": attr.string_list(mandatory = True)},
)

GPU_ARCHS_ATTR = {
    "current_archs": attr.string_list(doc = "The vendor's current GPUs that the compiler knows."),
    "_gpu_archs": attr.label(default = Label(":gpu_archs")),
}

def gpu_archs(ctx, backend):
    """Returns what the user asked for, else the local GPUs' architectures, else the current ones.

    Args:
      ctx: of a rule that has GPU_ARCHS_ATTR.
      backend: cpu, amd or nvidia.

    Returns:
      A list of names, which is empty for the reference.
    """
    if backend == "cpu":
        return []
    archs = ctx.attr._gpu_archs[_ValueInfo].value or LOCAL_ARCHITECTURES[backend] or ctx.attr.current_archs or [_FALLBACK[backend]]
    for arch in archs:
        if not arch.startswith(_PREFIX[backend]):
            fail("--gpu_archs: %s is no architecture of the %s backend, such as %s" % (arch, backend, _FALLBACK[backend]))
    return archs
