"""The one macro that a WORKSPACE calls. Each repository is fetched only when a target needs it."""

load("//third_party:repositories.bzl", "define_repositories")
load("//third_party/bazel:repository.bzl", "STAND_INS", "host_platform_repository", "platforms_repository", "stand_in_repository")
load("//third_party/rules_cc:repository.bzl", "rules_cc_repository")
load("//third_party/skylib:repository.bzl", "skylib_repository")

def _define(rule, name, **kwargs):
    if not native.existing_rule(name):
        rule(name = name, **kwargs)

# buildifier: disable=unnamed-macro
def hiptest_setup():
    """Defines each dependency that the workspace lacks, and registers the toolchains."""
    _define(platforms_repository, "platforms")
    _define(platforms_repository, "internal_platforms_do_not_use")
    _define(host_platform_repository, "host_platform")
    for name, files in STAND_INS.items():
        _define(stand_in_repository, name, files = files)
    _define(rules_cc_repository, "rules_cc")
    _define(skylib_repository, "bazel_skylib")
    define_repositories(_define)
    native.register_toolchains(*["@hiptest//toolchains:%s_toolchain" % name for name in ["cpu", "amd", "nvidia"]])
