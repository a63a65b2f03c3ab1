"""The module extension that MODULE.bazel uses. Each repository is fetched only when a target needs it."""

load("//third_party:repositories.bzl", "define_repositories")

def _impl(ctx):
    define_repositories(lambda rule, name, **kwargs: rule(name = name, **kwargs))

    # What depends on the machine happens in the repositories, so a lock file need hold nothing.
    return ctx.extension_metadata(reproducible = True)

dependencies = module_extension(_impl)
