"""Finds the kernels' sources, from which `hiptest reproduce` copies the kernels that it needs."""

visibility("//hiptest/common/...")

KernelSourcesInfo = provider("Files by their path in their workspace.", fields = ["files"])

_EDGES = ["deps", "families", "implementation_deps", "library"]

def _impl(target, ctx):
    attributes = ctx.rule.attr
    inherited = [
        dep[KernelSourcesInfo].files
        for edge in _EDGES
        for dep in getattr(attributes, edge, [])
        if KernelSourcesInfo in dep
    ]
    own = getattr(ctx.rule.files, "hdrs", []) + [file for file in getattr(ctx.rule.files, "srcs", []) if file.extension == "hip"]

    # An SDK's headers are the host's.
    is_ours = target.label.repo_name in ["", Label(":BUILD").repo_name] or ctx.rule.kind == "_hip_kernels"
    return [KernelSourcesInfo(files = depset([file for file in own if file.is_source and is_ours], transitive = inherited))]

kernel_sources = aspect(implementation = _impl, attr_aspects = _EDGES)

def sources_by_path(targets):
    """The files that the aspect found, by the path that an #include gives them."""
    files = depset(transitive = [target[KernelSourcesInfo].files for target in targets]).to_list()
    return {file.path.removeprefix(file.owner.workspace_root + "/"): file for file in files}
