"""The harness's own C code."""

load("@rules_cc//cc:defs.bzl", "cc_library")

visibility("//hiptest/common/...")

# Sends the harness's own HIP calls by the route that no fault touches.
DIRECT = ["-DHT_HARNESS"]

_BACKEND = select({Label("//toolchains:" + name): ["-DHT_BACKEND=\\\"%s\\\"" % name] for name in ["amd", "cpu", "nvidia"]})

def harness_library(name, srcs, deps = [], private_deps = [], copts = []):
    """A part of one of the harness's shared libraries. Its private headers reach no scenario."""
    cc_library(
        name = name,
        srcs = srcs,
        copts = DIRECT + _BACKEND + copts,
        implementation_deps = [Label("//hiptest/common/core:private_headers")] + private_deps,
        linkstatic = True,
        deps = [Label("//hiptest/common:headers")] + deps,
        alwayslink = True,
    )
