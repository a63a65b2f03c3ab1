"""The one macro that a WORKSPACE calls. Each repository is fetched only when a target needs it."""

load("//remote:repository.bzl", "pools_repository")
load("//third_party/bazel:repository.bzl", "STAND_INS", "host_platform_repository", "platforms_repository", "stand_in_repository")
load("//third_party/cuda:repository.bzl", "cuda_repository")
load("//third_party/expat:repository.bzl", "expat_repository")
load("//third_party/gmp:repository.bzl", "gmp_repository")
load("//third_party/googletest:repository.bzl", "googletest_repository")
load("//third_party/hip:repository.bzl", "chosen_hip_repository", "hip_repository")
load("//third_party/host:repository.bzl", "compiler_repository", "machine_repository", "user_files_repository")
load("//third_party/jansson:repository.bzl", "jansson_repository")
load("//third_party/mpfr:repository.bzl", "mpfr_repository")
load("//third_party/rocm:repository.bzl", "rocm_repository")
load("//third_party/rules_cc:repository.bzl", "rules_cc_repository")
load("//third_party/skylib:repository.bzl", "skylib_repository")
load("//third_party/xxhash:repository.bzl", "xxhash_repository")
load("//tools:wrapper.bzl", "wrapper_repository")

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
    _define(googletest_repository, "googletest")
    _define(jansson_repository, "jansson")
    _define(xxhash_repository, "xxhash")
    _define(expat_repository, "expat")
    _define(gmp_repository, "gmp")
    _define(mpfr_repository, "mpfr")
    _define(hip_repository, "hiptest_hip_5_7")
    _define(hip_repository, "hiptest_hip_current", current = True)
    _define(chosen_hip_repository, "hip_headers")
    _define(rocm_repository, "hiptest_rocm")
    _define(rocm_repository, "hiptest_hiprtc", hiprtc_only = True)
    _define(cuda_repository, "hiptest_cuda")
    _define(compiler_repository, "hiptest_compiler")
    _define(machine_repository, "hiptest_machine")
    _define(user_files_repository, "hiptest_user_files")
    _define(pools_repository, "hiptest_pools")
    _define(wrapper_repository, "hiptest_wrapper")
    native.register_toolchains(*["@hiptest//toolchains:%s_toolchain" % name for name in ["cpu", "amd", "nvidia"]])
