"""Lets a family say which backends cannot build some of its targets."""

load(":matrix.bzl", "selector")

visibility("//hiptest/common/...")

_BACKENDS = ["amd", "cpu", "nvidia"]

_LackInfo = provider("An entry of `lacking`.", fields = ["backends", "what", "where", "tag"])

def lacks(backend, what, where = {}, tag = None):
    """Returns an entry for the `lacking` of hip_scenarios.

    Args:
      backend: "amd", "cpu" or "nvidia", or a list of them.
      what: completes the skip's reason, "the nvidia backend has no ...".
      where: the points, as {axis: value or values}, or a list of such. By default, all.
      tag: a need from needs.bzl that these targets carry too. A new entry has none.
    """
    return _LackInfo(
        backends = backend if type(backend) == "list" else [backend],
        what = what,
        where = where if type(where) == "list" else [where],
        tag = tag,
    )

def skip_reason(backend, what):
    return "the %s backend has no %s" % (backend, what)

def _check(family, entry):
    if not hasattr(entry, "backends") or [pattern for pattern in entry.where if type(pattern) != "dict"]:
        fail("%s: `lacking` is a list of lacks(backend, what, where = {axis: values}), and has %r" % (family, entry))
    for backend in entry.backends or [None]:
        if backend not in _BACKENDS:
            fail("%s: `lacking` names the unknown backend %r. The backends are: %s" % (family, backend, ", ".join(_BACKENDS)))
    if type(entry.what) != "string" or not entry.what.strip():
        fail("%s: `lacking` must say what %s lacks, since the skip shows it" % (family, entry.backends[0]))

def lacks_at(family, axes, points, lacking):
    """Checks `lacking`, and returns a function that gives the entries that cover a point."""
    selectors = []
    for entry in lacking if type(lacking) == "list" else [lacking]:
        _check(family, entry)
        covers = selector(family, "lacking", axes, entry.where)
        if not any([covers(point) for point in points]):
            fail("%s: `lacking` selects no target for \"%s\"" % (family, entry.what))
        selectors.append((covers, entry))
    return lambda point: [entry for covers, entry in selectors if covers(point)]

def add_reasons(family, target, reasons, entries):
    """Returns the reasons by backend, with those of the entries. A later one replaces an earlier."""
    reasons = reasons | {backend: skip_reason(backend, entry.what) for entry in entries for backend in entry.backends}
    if entries and len(reasons) == len(_BACKENDS):
        fail("%s: `lacking` leaves no backend for %s. Use `exclude` for such a point" % (family, target))
    return reasons

def check_some_backend(family, targets):
    """Fails if the needs of a target rule out every backend, so that nothing could ever try it."""
    for target in targets:
        if len(target["lacking"]) == len(_BACKENDS):
            fail("%s: no backend can try %s: %s" % (family, target["name"], "; ".join(target["lacking"].values())))
