"""What the families of textures and surfaces have in common."""

load("//hiptest/support:package.bzl", "scenarios_with")

_scenarios = scenarios_with(deps = ["//hiptest/texture/kit"], kernels = ["//hiptest/texture/kit:kernels"])

def image_scenarios(name, src, needs = ["image-support"], **kwargs):
    """Like hip_scenarios, on one device and with the package's kit and kernels."""
    _scenarios(name = name, srcs = [src], needs = needs, **kwargs)
