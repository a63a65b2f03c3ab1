"""What the families and the kernels of this package share."""

load("//hiptest/common:scenarios.bzl", "hip_scenarios")
load("//toolchains:kernels.bzl", "hip_kernels")

def language_kernels(name, folder = "", hdrs = [], mutations = None, **kwargs):
    """Declares NAME_kernels, from the .hip file and the header of that name.

    Args:
      name: NAME_kernels.
      folder: where they lie in the package, with its slash.
      hdrs: more headers.
      mutations: a header in hiptest/faults/language.
      **kwargs: for hip_kernels.
    """
    hip_kernels(
        name = name,
        srcs = [folder + name + ".hip"],
        hdrs = [folder + name + ".h"] + hdrs,
        mutations = mutations and "//hiptest/faults:language/" + mutations,
        deps = ["//hiptest/common:kernel_headers"],
        **kwargs
    )

def language_family(name, src, kernels, needs = [], mutants = True, **kwargs):
    """Declares a family on one device, with one source and one set of kernels.

    Args:
      name: of the family.
      src: its C file.
      kernels: a hip_kernels target.
      needs: those besides a device.
      mutants: whether it catches device faults.
      **kwargs: for hip_scenarios.
    """
    hip_scenarios(name = name, srcs = [src], kernels = [kernels], needs = ["device-count-1"] + needs, mutants = mutants, **kwargs)
