"""Lets a family say which of its targets may pass on a dead runtime, and why."""

load(":matrix.bzl", "selector")

visibility("//hiptest/common/...")

# The dead runtimes, each named for what it drops. Each drops all that the ones before it do.
DEAD_RUNTIMES = ["launches", "work"]

_WithoutInfo = provider("An entry of `passes`.", fields = ["dropped", "why", "where"])

def without(dropped, why, where = {}):
    """Returns an entry for the `passes` of hip_scenarios.

    Args:
      dropped: "launches", or "work" for every fill, copy and launch.
      why: the reason that the targets' promise can hold all the same.
      where: the points, as {axis: value or values}, or a list of such. By default, all.
    """
    return _WithoutInfo(dropped = dropped, why = why, where = where if type(where) == "list" else [where])

def _check(family, entry):
    if not hasattr(entry, "dropped") or [pattern for pattern in entry.where if type(pattern) != "dict"]:
        fail("%s: `passes` is a list of without(dropped, why, where = {axis: values}), and has %r" % (family, entry))
    if entry.dropped not in DEAD_RUNTIMES:
        fail("%s: `passes` names the unknown dead runtime %r. They are: %s" % (family, entry.dropped, ", ".join(DEAD_RUNTIMES)))
    if type(entry.why) != "string" or not entry.why.strip():
        fail("%s: `passes` must say why a target can pass without %s" % (family, entry.dropped))

def passes_without_at(family, axes, points, passes):
    """Checks `passes`, and returns a function that gives a point's dead runtimes, as "launches,work"."""
    selectors = []
    for entry in passes if type(passes) == "list" else [passes]:
        _check(family, entry)
        covers = selector(family, "passes", axes, entry.where)
        if not any([covers(point) for point in points]):
            fail("%s: `passes` selects no target for \"%s\"" % (family, entry.why))
        selectors.append((covers, DEAD_RUNTIMES.index(entry.dropped) + 1))
    return lambda point: ",".join(DEAD_RUNTIMES[:max([0] + [count for covers, count in selectors if covers(point)])])
