"""The axes that the fill, copy, array and graph families share, and a macro that applies them."""

load("//hiptest/common:needs.bzl", "MEMORY_NEEDS")
load("//hiptest/common:scenarios.bzl", "hip_scenarios")

DEVICE_VISIBLE = ["device", "managed", "pinned", "registered"]
MEMORIES = DEVICE_VISIBLE + ["pageable"]
HOST = ["pinned", "registered", "pageable"]

# Values of the axis "via". docs/memory.md explains them.
BASIC_ROUTES = ["sync", "created", "captured"]
OTHER_STREAMS = ["non_blocking", "per_thread", "null"]
ROUTES = BASIC_ROUTES + OTHER_STREAMS
NODE_ROUTES = ["node", "node_set", "executable_set"]

def memory_scenarios(name, axes = {}, needs = [], axis_needs = {}, deps = [], **kwargs):
    """hip_scenarios on one device, with the support library and the needs of each memory kind."""
    hip_scenarios(
        name = name,
        axes = axes,
        axis_needs = {
            axis: MEMORY_NEEDS
            for axis, values in axes.items()
            if [value for value in values if value in MEMORY_NEEDS]
        } | axis_needs,
        needs = ["device-count-1"] + needs,
        deps = [Label("//hiptest/support")] + deps,
        **kwargs
    )
