"""The flags that put an old glibc, and a libstdc++ that runs on it, in the place of the host's."""

load("@hiptest_compiler//:host.bzl", "HOST")

_OLD = HOST.old_glibc

def old_glibc_include_folders():
    return _OLD.cxx_include_folders + [_OLD.compiler_include_folder, _OLD.sysroot + "/usr/include"] if _OLD else []

def old_glibc_compile_flags(language):
    """Returns the flags for c, c++, or the kernels of the backend amd or nvidia."""
    if not _OLD:
        return []

    # clang has wrappers of its own that must stay in front of the C++ headers.
    if language == "amd":
        return ["--sysroot=" + _OLD.sysroot] + ["-stdlib++-isystem" + folder for folder in _OLD.cxx_include_folders]
    folders = [folder for folder in old_glibc_include_folders() if language != "c" or folder not in _OLD.cxx_include_folders]
    return ["-nostdinc"] + ["-isystem" + folder for folder in folders]

def old_glibc_link_flags():
    return ["--sysroot=" + _OLD.sysroot, "-B%s/usr/lib64" % _OLD.sysroot] + ["-L" + folder for folder in _OLD.library_folders] + [
        # An installed runtime may need the host's glibc, which it finds as it runs.
        "-Wl,--allow-shlib-undefined",

        # Without it, libstdc++'s weak references would have no version, and get the oldest.
        "-Wl,--no-as-needed",
        "-lpthread",
    ]
