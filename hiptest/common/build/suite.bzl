"""Tells the runner, and each test's main, where the harness, the runtime and the families are."""

load("//hiptest/common:needs.bzl", "TAGS")
load("//remote:routing.bzl", "IS_REMOTE")
load("//toolchains:sdk.bzl", "HipSdkInfo")
load(":guide.bzl", "GUIDE_ATTRIBUTES", "make_guide")
load(":sources.bzl", "kernel_sources", "sources_by_path")

visibility("//hiptest/common/...")

VERSION = "0.1.0"

_FamiliesInfo = provider("Families, each as its description and its libraries.", fields = ["families"])

def _hip_family_impl(ctx):
    family = struct(
        description = ctx.attr.description,
        label = ctx.attr.family,
        library = ctx.attr.library,
        mutant_library = ctx.attr.mutant_library,
        repository = ctx.label.repo_name,
        srcs = ctx.files.srcs,
    )
    return [_FamiliesInfo(families = [family])]

hip_family = rule(_hip_family_impl, attrs = {
    "description": attr.string(doc = "JSON, from hip_scenarios."),
    "family": attr.string(doc = "Its label, as the description has it."),
    "library": attr.label_list(doc = "Empty on a backend that cannot build it."),
    "mutant_library": attr.label_list(),
    "srcs": attr.label_list(allow_files = True, doc = "One of them has the scenario, and its promise."),
})

def _families(targets):
    return [family for target in targets for family in target[_FamiliesInfo].families]

family_group = rule(
    implementation = lambda ctx: [_FamiliesInfo(families = _families(ctx.attr.families))],
    attrs = {"families": attr.label_list(providers = [_FamiliesInfo])},
)

def _file(target):
    return target[DefaultInfo].files.to_list()[0]

def _linked_runtime(ctx):
    library = ctx.attr.runtime[CcInfo].linking_context.linker_inputs.to_list()[0].libraries[0]
    return library.resolved_symlink_dynamic_library or library.dynamic_library

def _describe_build(sdk):
    return dict(schema = 1, version = VERSION, backend = sdk.backend, hip_version = sdk.hip_version, gpu_archs = sdk.gpu_archs, known_tags = TAGS.keys())

_PLAIN_BAZEL_ADVICE = ("hiptest: tests on a GPU run many times faster through hiptest's tools/bazel, or after " +
                       "`bazel run @hiptest//hiptest/runner:hiptest -- serve --detach --idle 3600`")

def _setup_impl(ctx):
    sdk = ctx.attr._sdk[HipSdkInfo]
    programs = {"harness": ctx.attr._core, "server": ctx.attr._server, "worker": ctx.attr._worker}
    files = ctx.files._expectations + ctx.files._user_expectations
    setup = _describe_build(sdk) | dict(expectations = [file.short_path for file in files], library_dirs = sdk.library_folders)
    setup.update(warm = sdk.backend != "cpu", sanitized = "asan" in ctx.features or "tsan" in ctx.features)

    # Bazel hides what a passing test prints. Just one of the setups says it.
    if setup["warm"] and ctx.attr.runtime and not (ctx.attr.rtc_sdk or ctx.files._wrapper or IS_REMOTE):
        print(_PLAIN_BAZEL_ADVICE)  # buildifier: disable=print
    if ctx.attr.runtime:
        programs["device_harness"] = ctx.attr.device_harness
        runtime = (ctx.files._user_runtime or [_linked_runtime(ctx)])[0]
        setup["runtime"] = runtime.short_path

        # A pass on one driver or device says nothing about another. Remotely, the pool declares them.
        files = files + [runtime, ctx.executable._partner] + sdk.support
        if not IS_REMOTE:
            setup["machine"] = ctx.file._gpus.short_path
            files.append(ctx.file._gpus)
        if ctx.files._emulator:
            if sdk.backend != "amd":
                fail("HIPTEST_EMULATOR runs AMD's runtime, and this build is for backend %s; unset it, or use --config=amd" % sdk.backend)
            setup["emulator"] = ":".join([file.short_path for file in ctx.files._emulator])
            files = files + ctx.files._emulator
    if ctx.attr.rtc_sdk:
        rtc = ctx.attr.rtc_sdk[HipSdkInfo]
        setup |= dict(rtc = [file.short_path for file in rtc.rtc], library_dirs = rtc.library_folders)
        files = files + rtc.rtc + rtc.support
    setup |= {key: _file(target).short_path for key, target in programs.items()}
    out = ctx.actions.declare_file(ctx.label.name + ".json")
    ctx.actions.write(out, json.encode(setup))
    runfiles = ctx.runfiles(files + [out]).merge_all([target[DefaultInfo].default_runfiles for target in programs.values()])
    return [DefaultInfo(files = depset([out]), runfiles = runfiles)]

_PARTS = {
    "_core": attr.label(default = Label("//hiptest/common:core")),
    "_expectations": attr.label(default = Label("//expectations")),
    "_partner": attr.label(default = Label("//hiptest/common:hiptest-partner"), executable = True, cfg = "target"),
    "_sdk": attr.label(default = Label("//toolchains:sdk")),
    "_worker": attr.label(default = Label("//hiptest/runner:hiptest-worker")),
}

test_setup = rule(
    implementation = _setup_impl,
    doc = "Everything that a cc_test needs besides its family, and a file that says where it is.",
    attrs = _PARTS | {
        "device_harness": attr.label(),
        "rtc_sdk": attr.label(),
        "runtime": attr.label(),
        "_emulator": attr.label(default = "@hiptest_user_files//:emulator_files"),
        "_gpus": attr.label(default = "@hiptest_machine//:gpus.txt", allow_single_file = True),
        "_server": attr.label(default = Label("//hiptest/runner:hiptest-server")),
        "_user_expectations": attr.label(default = "@hiptest_user_files//:expectations_files"),
        "_user_runtime": attr.label(default = "@hiptest_user_files//:runtime_files"),
        "_wrapper": attr.label(default = "@hiptest_wrapper//:in_use"),
    },
)

# Where a GPU host keeps what the bundle does not carry.
_HOST_LIBRARY_FOLDERS = {"amd": ["/opt/rocm/lib"], "cpu": ["/opt/rocm/lib"], "nvidia": ["/usr/local/cuda/lib64"]}
_OTHER_RTC = {"amd": [], "cpu": ["libhiprtc.so.7", "libhiprtc.so.6", "libhiprtc.so.5"], "nvidia": ["libnvrtc.so.13"]}

def _describe_family(family, backend, place, with_mutants):
    entry = {key: value for key, value in json.decode(family.description).items() if value or key == "catches"}
    stem = "lib/" + entry["label"].lstrip("@/").replace("/", ".").replace(":", ".")
    for key, targets, suffix in [("library", family.library, ".so"), ("mutant_library", family.mutant_library if with_mutants else [], ".mutant.so")]:
        for target in targets:
            for needed in target[DefaultInfo].default_runfiles.files.to_list():
                if needed != _file(target):
                    place("lib/" + needed.basename, needed)
            entry[key] = place(stem + suffix, _file(target))
    for target in entry["targets"]:
        lacking = target.pop("lacking")
        target.update(needs = ",".join(target["needs"]), tags = ",".join(target["tags"]))
        if not target["passes_without"]:
            target.pop("passes_without")
        if backend in lacking:
            target["incompatible"] = lacking[backend]
    return entry

def _suite_impl(ctx):
    sdk, rtc = ctx.attr._sdk[HipSdkInfo], ctx.attr._rtc_sdk[HipSdkInfo]
    contents = {}

    def place(path, file):
        contents[path] = file
        return path

    manifest = _describe_build(sdk) | {
        key: [_describe_family(family, sdk.backend, place, ctx.attr.mutants) for family in _families(targets)]
        for key, targets in [("families", ctx.attr.families), ("self_tests", [ctx.attr._self_test])]
    } | {
        key: place(folder + _file(target).basename, _file(target))
        for key, folder, target in [
            ("worker", "bin/", ctx.attr._worker),
            ("harness", "lib/", ctx.attr._core),
            ("device_harness", "lib/", ctx.attr._device_harness),
            ("header_functions", "share/", ctx.attr._header_functions),
            ("faults_library", "lib/", ctx.attr._faults),
        ]
    }
    runtime = _linked_runtime(ctx)
    manifest.update(
        runtime = place("lib/" + runtime.basename, runtime),
        sources = "share/sources",
        guide = place("share/guide.txt", make_guide(ctx, _families(ctx.attr.families + [ctx.attr._self_test]))),
        rtc = [file.basename for file in rtc.rtc] + _OTHER_RTC[sdk.backend],
        library_dirs = rtc.library_folders + _HOST_LIBRARY_FOLDERS[sdk.backend],
        expectations = [place("share/expectations/" + file.basename, file) for file in ctx.files._expectations],
    )

    # On AMD the runtime under test is the host's. cudart is a thin layer that programs bring along.
    if sdk.backend == "amd":
        manifest["runtime"] = contents.pop(manifest["runtime"]).basename
    manifest_file = ctx.actions.declare_file(ctx.label.name + ".manifest.json")
    ctx.actions.write(manifest_file, json.encode(manifest))
    place("share/manifest.json", manifest_file)
    for path, file in sources_by_path(ctx.attr.families + [ctx.attr._device_harness]).items():
        place("share/sources/" + path, file)
    place("lib/hiptest-partner", ctx.executable._partner)
    for file in ctx.files._dead_runtimes:
        place("lib/" + file.basename, file)
    place("bin/hiptest", ctx.executable._runner)
    for file in ctx.files.notices:
        place("share/" + file.basename, file)

    # Copies and not links: the runner finds its manifest from its own real path.
    tree = ctx.actions.declare_directory(ctx.label.name + ".tree")
    ctx.actions.run_shell(
        command = 'root=$1; shift; while (($#)); do install -D -m "$([[ $2 == share/* ]] && echo 644 || echo 755)" "$1" "$root/$2" || exit; shift 2; done',
        arguments = [tree.path + "/hiptest"] + [word for path, file in contents.items() for word in [file.path, path]],
        inputs = contents.values(),
        outputs = [tree],
        mnemonic = "HipSuite",
        execution_requirements = {"no-cache": ""},
    )
    launcher = ctx.actions.declare_file(ctx.label.name + ".sh")
    ctx.actions.write(launcher, _LAUNCHER % tree.short_path, is_executable = True)
    return [DefaultInfo(executable = launcher, files = depset([launcher]), runfiles = ctx.runfiles([tree])), OutputGroupInfo(tree = [tree])]

_LAUNCHER = """#!/bin/sh
runner=$(realpath "%s/hiptest/bin/hiptest")
cd "${BUILD_WORKING_DIRECTORY:-.}" && exec "$runner" "$@"
"""

hip_suite = rule(
    implementation = _suite_impl,
    doc = "The `hiptest` command with some families, laid out as in the bundle. `bazel run` starts it.",
    executable = True,
    toolchains = ["@bazel_tools//tools/cpp:toolchain_type"],
    attrs = _PARTS | GUIDE_ATTRIBUTES | {
        "families": attr.label_list(providers = [_FamiliesInfo], aspects = [kernel_sources], doc = "hip_families targets, or FAMILY.family."),
        "mutants": attr.bool(default = True, doc = "Whether it can run device faults, which doubles the kernels to build."),
        "notices": attr.label_list(allow_files = True, doc = "Licences."),
        "runtime": attr.label(default = Label("//toolchains:runtime")),
        "_dead_runtimes": attr.label(default = Label("//hiptest/common/dead:runtimes")),
        "_device_harness": attr.label(default = Label("//hiptest/common:device"), aspects = [kernel_sources]),
        "_faults": attr.label(default = Label("//hiptest/faults")),
        "_header_functions": attr.label(default = Label("//hiptest/common/api:header_functions")),
        "_rtc_sdk": attr.label(default = Label("//toolchains:rtc_sdk")),
        "_runner": attr.label(default = Label("//hiptest/runner:hiptest"), executable = True, cfg = "target"),
        "_self_test": attr.label(default = Label("//hiptest/common/self_test:families")),
    },
)
