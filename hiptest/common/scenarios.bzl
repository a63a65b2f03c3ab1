"""hip_scenarios: one cc_test for each point of a matrix."""

load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common/build:lacking.bzl", "add_reasons", "check_some_backend", "lacks_at", _lacks = "lacks")
load("//hiptest/common/build:listed_calls.bzl", "listed_calls_only")
load("//hiptest/common/build:matrix.bzl", "check_value", "expand", "join_attributes", "join_pairs", "point_name", "selector")
load("//hiptest/common/build:passes_without.bzl", "passes_without_at", _without = "without")
load("//hiptest/common/build:scenario_test.bzl", "scenario_test")
load("//hiptest/common/build:suite.bzl", "family_group", "hip_family")
load("//remote:routing.bzl", "route")
load("//toolchains:kernels.bzl", "hip_kernels")
load("//toolchains:shared_library.bzl", "link_shared_library")
load(":needs.bzl", "lacking_backends", "resolve_needs")

lacks = _lacks
without = _without

def _compatible_with(lacking):
    if not lacking:
        return []
    incompatible = [Label("//toolchains:incompatible")]
    return select({Label("//toolchains:" + backend): incompatible for backend in lacking} | {"//conditions:default": []})

def _targets(name, axes, needs, axis_needs, lacking, passes, exclude, smoke):
    """Returns the family's part of the manifest, one dict for each cc_test."""
    for axis, by_value in axis_needs.items():
        # A shared table may know values that this family leaves out, but one must apply.
        if not [value for value in by_value if value in axes.get(axis, [])]:
            check_value(name, "axis_needs", axes, axis, by_value.keys()[0])
    is_excluded = selector(name, "exclude", axes, exclude)
    points = [point for point in expand(name, axes) if not is_excluded(point)]
    if not points:
        fail("%s: `exclude` leaves no target" % name)
    if [word for by_value in axis_needs.values() for words in by_value.values() for word in words if word == "disruptive"]:
        fail("%s: \"disruptive\" is for a whole family, and belongs in `needs`" % name)
    if smoke and "disruptive" in needs:
        fail("%s: a disruptive target cannot be in the smoke run" % name)
    is_in_smoke_run = "perf" not in needs and "disruptive" not in needs
    if smoke == None:
        smoke = points[:1] if is_in_smoke_run else []
    is_smoke = selector(name, "smoke", axes, smoke)
    if is_in_smoke_run and not any([is_smoke(point) for point in points]):
        fail("%s: `smoke` selects no target, and the smoke run must touch every family" % name)

    entries_at = lacks_at(name, axes, points, lacking)
    passes_without = passes_without_at(name, axes, points, passes)
    targets = []
    for point in points:
        extra = [word for axis, by_value in axis_needs.items() for word in by_value.get(point[axis], [])]
        entries = entries_at(point)
        words = resolve_needs(name, needs + extra + [entry.tag for entry in entries if entry.tag])
        targets.append(dict(
            name = point_name(name, point),
            axes = join_pairs(point),
            needs = words,
            tags = words + (["smoke"] if is_smoke(point) else []),
            lacking = add_reasons(name, point_name(name, point), lacking_backends(words), entries),
            passes_without = passes_without(point),
        ))
    return targets

def _library(name, family, kernels, strict, **kwargs):
    deps = [family + ".objects", Label(":strict_family" if strict else ":family")] + kernels
    if strict:
        listed_calls_only(name = name + ".listed", deps = deps, **kwargs)
    link_shared_library(
        name = name,
        soname = "lib%s.so" % name,
        deps = [name + ".listed"] if strict else deps,
        version_script = Label("//hiptest/common/core:family.lds"),
        **kwargs
    )

def hip_scenarios(
        name,
        srcs,
        needs,
        axes = {},
        axis_needs = {},
        exclude = [],
        smoke = None,
        catches = [],
        kernels = [],
        mutants = False,
        deps = [],
        copts = [],
        min_hip = "",
        timeout = 0,
        manual = False,
        strict = None,
        lacking = [],
        passes = [],
        premise = False):
    """Declares a family: a cc_test for each point of its matrix, and a test_suite of them all.

    Args:
      name: of the family, and of its HT_SCENARIO.
      srcs: C sources and headers. A .hip file among them is compiled as kernels.
      needs: words from needs.bzl, with one device count.
      axes: the values of each axis: words or whole numbers.
      axis_needs: more needs for some values, as {axis: {value: [need]}}.
      exclude: points to leave out, as [{axis: value or values}].
      smoke: points of the smoke run, written like `exclude`. By default, the first.
      catches: the faults that this family must catch.
      kernels: hip_kernels targets.
      mutants: also link the kernels' mutant builds, for device faults.
      deps: C libraries.
      copts: flags for the C sources.
      min_hip: the AMD runtime version that first promises the behaviour, such as "6.0".
      timeout: the seconds that a scenario may take, if the runner's default is too short.
      manual: keeps the family out of wildcard patterns.
      strict: refuse a HIP call that is not in the list of functions, and an axis value that the body
        does not know. It is the default in hiptest's own packages, and off in other workspaces.
      lacking: what backends lack, as [lacks(backend, what, where)]. There those targets are skipped.
      passes: the targets that may pass on a dead runtime, as [without(dropped, why, where)].
      premise: for a self-test, that `hiptest run` tries it before anything else.
    """
    if strict == None:
        strict = native.package_relative_label(name).repo_name == Label(":BUILD").repo_name
    if min_hip and not min_hip.replace(".", "", 1).isdigit():
        fail("%s: min_hip is %r, which is no version like \"6.0\"" % (name, min_hip))
    attributes = join_attributes(name, min_hip = min_hip, timeout = timeout, premise = int(premise))
    if mutants and not kernels:
        fail("%s: `mutants` needs `kernels` that have `mutations`" % name)
    targets = _targets(name, axes, needs, axis_needs, lacking, passes, exclude, smoke)
    if strict:
        check_some_backend(name, targets)
    devices = {target["needs"][0] != "device-count-0": None for target in targets}.keys()
    if len(devices) > 1:
        fail("%s: a family is either all device-count-0, or has no such target" % name)
    harness = Label(":device") if devices[0] else Label(":core")
    setup = Label(":device_setup") if devices[0] else Label(":compile_setup")
    if devices[0] and "hiprtc" in needs:
        setup = Label(":device_rtc_setup")

    extra_tags = ["manual"] if manual else []

    # Wildcards leave out a disruptive family's tests. It is still built, and a part of every suite.
    test_tags = ["manual"] if manual or "disruptive" in needs else []
    unbuilt = [backend for backend in targets[0]["lacking"] if all([backend in target["lacking"] for target in targets])]
    common = dict(tags = extra_tags, target_compatible_with = _compatible_with(unbuilt))
    own_kernels = []
    hip_srcs = [src for src in srcs if src.endswith(".hip")]
    if hip_srcs:
        own_kernels = [name + ".kernels"]
        hdrs = [src for src in srcs if src.endswith(".h")]
        hip_kernels(name = own_kernels[0], srcs = hip_srcs, hdrs = hdrs, deps = deps + [harness], **common)
    cc_library(
        name = name + ".objects",
        srcs = [src for src in srcs if src not in hip_srcs],
        copts = copts,
        deps = deps + [harness] + [kernel + ".headers" for kernel in kernels],
        alwayslink = True,
        **common
    )
    library = name + ".library"
    _library(library, name, own_kernels + kernels, strict, **common)
    if mutants:
        _library(name + ".mutant", name, own_kernels + [kernel + ".mutant" for kernel in kernels], strict, **common)

    # Under Bzlmod, a repository's canonical name is not the one that users write.
    repository = native.repo_name() and "@" + (native.module_name() or native.repo_name())
    label = "%s//%s:" % (repository, native.package_name())
    for target in targets:
        arguments = dict(
            setup = "$(rootpath %s)" % setup,
            library = "$(rootpath %s)" % library,
            label = label + target["name"],
            family = label + name,
            axes = target["axes"],
            needs = ",".join(target["needs"]),
            tags = ",".join(target["tags"]),
            attributes = attributes,
        )

        pool = route(target["name"], target["needs"])
        scenario_test(
            name = target["name"],
            args = ["--%s=%s" % (key, value) for key, value in arguments.items() if value] + pool.arguments,
            data = [library, setup] + pool.data,
            exec_properties = pool.exec_properties,
            size = "small",

            # The runner's watchdog ends a stuck scenario. This has to cover waiting for a busy GPU.
            timeout = "long",

            # Bazel never caches the result of a test tagged "external".
            tags = target["tags"] + test_tags + (["external"] if "perf" in needs else []),
            target_compatible_with = _compatible_with(target["lacking"]),
        )
    native.test_suite(name = name, tests = [target["name"] for target in targets], tags = test_tags)

    def where_it_builds(built):
        return select({Label("//toolchains:" + backend): [] for backend in unbuilt} | {"//conditions:default": [built]})

    hip_family(
        name = name + ".family",
        description = json.encode(dict(label = label + name, catches = catches, strict = strict, attributes = attributes, targets = targets)),
        family = label + name,
        srcs = srcs,
        library = where_it_builds(library),
        mutant_library = where_it_builds(name + ".mutant") if mutants else [],
        tags = extra_tags,
        visibility = ["//visibility:public"],
    )

def hip_families(name = "families"):
    """Collects the families declared above it in the package, for a hip_suite.

    Args:
      name: of the group. The package's disruptive tests, if any, become the test_suite `disruptive`.
    """
    disruptive = [rule["name"] for rule in native.existing_rules().values() if "disruptive" in rule.get("tags", ())]
    if disruptive and not native.existing_rule("disruptive"):
        native.test_suite(name = "disruptive", tests = disruptive, tags = ["manual"])
    family_group(
        name = name,
        families = [rule["name"] for rule in native.existing_rules().values() if rule["kind"] == "hip_family" and "manual" not in rule["tags"]],
        visibility = ["//visibility:public"],
    )
