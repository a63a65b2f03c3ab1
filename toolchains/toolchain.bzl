"""A cc_toolchain that compiles kernels with hipcc, and everything else with the host compiler.

A compile action is a kernel's when the feature `hip` is on, which only `hip_kernels` asks for.
"""

load("@hiptest_compiler//:host.bzl", "HOST")
load("@rules_cc//cc:action_names.bzl", "ACTION_NAMES")
load("@rules_cc//cc:cc_toolchain_config_lib.bzl", "action_config", "env_entry", "env_set", "feature", "flag_group", "flag_set", "tool", "tool_path", "with_feature_set")
load(":copied_program.bzl", "COPIED_PROGRAM")
load(":glibc.bzl", "old_glibc_compile_flags", "old_glibc_include_folders", "old_glibc_link_flags")
load(":settings.bzl", "GPU_ARCHS_ATTR", "gpu_archs")

_C = [ACTION_NAMES.c_compile]
_CXX = [ACTION_NAMES.cpp_compile]
_COMPILE = _C + _CXX
_LINK = [ACTION_NAMES.cpp_link_executable, ACTION_NAMES.cpp_link_dynamic_library, ACTION_NAMES.cpp_link_nodeps_dynamic_library]

_COPY_PROGRAM = Label(":copy_program.sh")

_SANITIZERS = {
    "asan": ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
    "tsan": ["-fsanitize=thread"],
}

_STATIC_CXX = ["-l:libstdc++.a", "-static-libgcc"]

def _flags(actions, flags, when = [], unless = []):
    return flag_set(
        actions = actions,
        flag_groups = [flag_group(flags = flags)] if flags else [],
        with_features = [with_feature_set(features = when, not_features = unless)],
    )

def _compile_flags(ctx):
    on_gpu = ["hip"] if ctx.file.hipcc else []
    kernel_flags = ["--offload-arch=" + arch for arch in gpu_archs(ctx, ctx.attr.backend)]
    if ctx.attr.backend == "nvidia":
        kernel_flags += ["-ccbin", HOST.compiler]

        # A library with one of gcc's unique symbols ignores dlclose, and keeps the runtime loaded.
        kernel_flags += [] if HOST.is_clang else ["-fno-gnu-unique"]
    return [
        _flags(_COMPILE, ["-D_GNU_SOURCE", "-Wall", "-Wextra"]),
        _flags(_C, ["-std=c17"]),
        _flags(_CXX, ["-std=c++17"]),
        _flags(_COMPILE, ["-O2"], unless = ["dbg"] + _SANITIZERS.keys()),
        _flags(_COMPILE, ["-g"], when = ["dbg"]),
        _flags(_COMPILE, ["-Wpedantic", "-Wshadow"], unless = ["hip"]),
        _flags(_COMPILE, ["-Werror"], when = ["treat_warnings_as_errors"]),

        # gcc would turn the path of an external header into the absolute one behind its link.
        _flags(_COMPILE, [] if HOST.is_clang else ["-fno-canonical-system-headers"], unless = on_gpu),
        _flags(_CXX, kernel_flags, when = ["hip"]),

        # The sanitizers' libraries belong to the host's glibc.
        _flags(_C, old_glibc_compile_flags("c"), unless = _SANITIZERS.keys()),
        _flags(_CXX, old_glibc_compile_flags("c++"), unless = on_gpu + _SANITIZERS.keys()),
        _flags(_CXX, old_glibc_compile_flags(ctx.attr.backend) if on_gpu and not ctx.attr.forces_host_headers else [], when = on_gpu),
    ] + [
        # Instrumented code is slow to optimise, and less optimising leaves more accesses to check.
        _flags(_COMPILE, ["-O1"], when = [sanitizer], unless = ["dbg"])
        for sanitizer in _SANITIZERS
    ]

def _link_flags():
    host = ["-Wl,--as-needed"] + (_STATIC_CXX if HOST.has_static_cxx else ["-lstdc++"])
    old = old_glibc_link_flags() + ["-Wl,--as-needed"] + _STATIC_CXX if HOST.old_glibc else host
    return [_flags(_LINK, old, unless = _SANITIZERS.keys())] + [
        _flags(_LINK, host, when = [sanitizer])
        for sanitizer in _SANITIZERS
    ] + [_flags(_LINK, HOST.linker_flags + ["-lm", "-ldl", "-lrt", "-pthread"])]

def _file_tool(file, when):
    """Debian's rules_cc has a `tool` that takes only a path within the toolchain's own package."""
    return struct(type_name = "tool", tool = file, path = None, with_features = [with_feature_set([when])], execution_requirements = [])

def _link_executable(ctx):
    return action_config(
        action_name = ACTION_NAMES.cpp_link_executable,
        enabled = True,
        tools = [
            _file_tool(ctx.file._copy_program, COPIED_PROGRAM.feature),
            tool(path = HOST.compiler),
        ],

        # What Bazel's own configuration of this action implies.
        implies = [
            "fission_support",
            "force_pic_flags",
            "legacy_link_flags",
            "libraries_to_link",
            "library_search_directories",
            "linker_param_file",
            "linkstamps",
            "output_execpath_flags",
            "runtime_library_search_directories",
            "strip_debug_symbols",
            "sysroot",
            "user_link_flags",
        ],
    )

def _config_impl(ctx):
    hipcc = [tool(path = ctx.file.hipcc.basename, with_features = [with_feature_set(["hip"])])] if ctx.file.hipcc else []
    tools = HOST.tools | {"cpp": HOST.compiler, "gcc": HOST.compiler, "gcov": "/bin/false"}
    features = [feature(name = name) for name in ["dbg", "hip", "treat_warnings_as_errors"]] + [
        feature(name = "supports_pic", enabled = True),
        feature(name = "prefer_pic_for_opt_binaries", enabled = True),

        # Bazel puts the flags of a feature with this name first, so that a target's own come later.
        feature(name = "default_compile_flags", enabled = True, flag_sets = _compile_flags(ctx)),
        feature(name = "system_libraries", enabled = True, flag_sets = _link_flags()),
        feature(name = COPIED_PROGRAM.feature, env_sets = [env_set(
            actions = [ACTION_NAMES.cpp_link_executable],
            env_entries = [env_entry("ORIGINAL", COPIED_PROGRAM.original), env_entry("PROGRAM", "%{output_execpath}")],
        )]),
    ] + [
        feature(name = name, flag_sets = [_flags(_COMPILE + _LINK, flags + ["-g1", "-fno-omit-frame-pointer"])])
        for name, flags in _SANITIZERS.items()
    ]
    return cc_common.create_cc_toolchain_config_info(
        ctx = ctx,
        toolchain_identifier = "hiptest-" + ctx.attr.backend,
        compiler = "hipcc" if hipcc else ("clang" if HOST.is_clang else "gcc"),
        target_cpu = "k8",
        tool_paths = [tool_path(name = name, path = path) for name, path in tools.items()],
        cxx_builtin_include_directories = HOST.include_folders + old_glibc_include_folders() + ctx.attr.include_folders,
        features = features,
        action_configs = [_link_executable(ctx), action_config(
            action_name = ACTION_NAMES.cpp_compile,
            enabled = True,
            tools = hipcc + [tool(path = HOST.compiler)],
            implies = ["legacy_compile_flags", "user_compile_flags", "compiler_input_flags", "compiler_output_flags"],
        )],
    )

_config = rule(
    implementation = _config_impl,
    provides = [CcToolchainConfigInfo],
    attrs = GPU_ARCHS_ATTR | {
        "backend": attr.string(),
        "forces_host_headers": attr.bool(),
        "hipcc": attr.label(allow_single_file = True),
        "include_folders": attr.string_list(),
        "_copy_program": attr.label(default = _COPY_PROGRAM, allow_single_file = True),
    },
)

def hip_cc_toolchain(name, backend, hipcc = None, sdk_files = [], include_folders = [], current_archs = [], forces_host_headers = False):
    """Declares the cc_toolchain of one backend.

    Args:
      name: of the cc_toolchain.
      backend: cpu, amd or nvidia.
      hipcc: the script that runs hipcc. Without one, kernels go to the host compiler.
      sdk_files: what hipcc reads. A change to one rebuilds.
      include_folders: absolute folders that hipcc searches by itself.
      current_archs: what to compile for where neither the user nor a local GPU decides.
      forces_host_headers: whether hipcc puts /usr/include first, which no other glibc's headers mix with.
    """
    _config(name = name + "_config", backend = backend, hipcc = hipcc, include_folders = include_folders, current_archs = current_archs, forces_host_headers = forces_host_headers, tags = ["manual"])
    host_files = "@hiptest_compiler//:files"
    native.filegroup(name = name + "_files", srcs = [host_files] + sdk_files + ([hipcc] if hipcc else []))
    native.filegroup(name = name + "_linker_files", srcs = [host_files, _COPY_PROGRAM])
    native.filegroup(name = name + "_none")
    native.cc_toolchain(
        name = name,
        toolchain_config = name + "_config",
        all_files = name + "_files",
        compiler_files = name + "_files",
        linker_files = name + "_linker_files",
        ar_files = name + "_none",
        as_files = name + "_none",
        dwp_files = name + "_none",
        objcopy_files = name + "_none",
        strip_files = name + "_none",
    )
