"""Reads a site's pools. Without --config=remote there are none, and tests carry no properties."""

load("//hiptest/common:needs.bzl", "TAGS")
load("//third_party:repository.bzl", "refuse")

_DECLARED = ["runtime", "driver", "device"]
_MEMBERS = ["properties", "serves"] + _DECLARED
_NAME_CHARACTERS = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-"

_BUILD = """
exports_files(glob(["*.json"], allow_empty = True))

platform(
    name = "build_platform",
    exec_properties = %r,
    parents = ["@platforms//host"],
    visibility = ["//visibility:public"],
)
"""

def _is_text(value):
    return type(value) == "string" and value != ""

def _fault_in(name, pool):
    """Says what is wrong with a pool, or returns None."""
    if not name or name.lstrip(_NAME_CHARACTERS):
        return "may have only letters, digits, _ and - in its name"
    if type(pool) != "dict":
        return "is not an object"
    for member in pool:
        if member not in _MEMBERS:
            return "has the unknown member \"%s\". The members are: %s" % (member, ", ".join(_MEMBERS))
    properties, serves = pool.get("properties"), pool.get("serves")
    if type(properties) != "dict" or not properties or not all([_is_text(value) for value in properties.values()]):
        return "needs \"properties\", an object of strings such as {\"Pool\": \"gpu\"}"
    if type(serves) != "list":
        return "needs \"serves\", a list of needs"
    known = [word for word, tag in TAGS.items() if tag.is_need]
    for word in serves:
        if word not in known:
            return "serves the unknown need %r. The needs are: %s" % (word, ", ".join(known))
    if "device-count-1" not in serves and "device-count-2" not in serves:
        return None
    if name == "build":
        return "cannot serve a device, because compiling must never take a GPU"
    for member in _DECLARED:
        if not _is_text(pool.get(member)):
            return "serves devices, so it must declare its \"%s\" as a string" % member
    return None

def _read_pools(ctx):
    named = ctx.getenv("HIPTEST_POOLS")
    if not named:
        refuse("--config=remote needs a cluster. Start a local one with remote/up, or name your " +
               "site's endpoint and HIPTEST_POOLS in user.bazelrc, as docs/remote.md shows")
    path = ctx.path(named) if named.startswith("/") else ctx.workspace_root.get_child(named)
    ctx.watch(path)
    if not path.exists or path.is_dir:
        refuse("HIPTEST_POOLS names %s, which is not a file" % path)

    # Some editors put a byte order mark first. Bazel's own error gives the offset of bad JSON.
    text = ctx.read(path)
    pools = json.decode(text[3:] if text[3:4] == "{" and text[:3].strip() else text)
    if type(pools) != "dict" or "build" not in pools:
        refuse("%s must be an object of pools, one of them named \"build\"" % path)
    for name, pool in pools.items():
        fault = _fault_in(name, pool)
        if fault:
            refuse("%s: the pool \"%s\" %s" % (path, name, fault))

        # Bazel lays a test's properties over the build platform's.
        if name != "build" and pools["build"].get("properties") == pool["properties"]:
            refuse("%s: the pool \"%s\" has the properties of \"build\", so compiles would land in it" % (path, name))
    return pools

def _impl(ctx):
    pools = _read_pools(ctx) if ctx.getenv("HIPTEST_REMOTE") else {}
    routes = {name: struct(properties = pool["properties"], serves = pool["serves"]) for name, pool in pools.items()}
    declares_5_7 = any([str(pool.get("runtime")).startswith("5.7.") for pool in pools.values()])
    ctx.file("pools.bzl", "POOLS = %r\nDECLARES_HIP_5_7 = %r\n" % (routes, declares_5_7))
    ctx.file("BUILD", _BUILD % (pools["build"]["properties"] if pools else {}))

    # One file each, so that a change to one pool reruns only its tests.
    for name, pool in pools.items():
        ctx.file(name + ".json", json.encode({"schema": 1, "name": name} | {key: pool[key] for key in _DECLARED if key in pool}))

pools_repository = repository_rule(_impl)
