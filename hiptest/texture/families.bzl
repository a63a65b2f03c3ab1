"""What the families of textures and surfaces have in common."""

load("//hiptest/common:scenarios.bzl", "hip_scenarios")

def image_scenarios(name, src, needs = ["image-support"], deps = [], **kwargs):
    """Like hip_scenarios, on one device and with the package's kit and kernels."""
    hip_scenarios(
        name = name,
        srcs = [src],
        kernels = ["//hiptest/texture/kit:kernels"],
        needs = ["device-count-1"] + needs,
        deps = ["//hiptest/texture/kit"] + deps,
        **kwargs
    )
