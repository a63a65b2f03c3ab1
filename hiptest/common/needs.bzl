"""The one vocabulary of tags. It gives Bazel's tags, the compatible backends and the run-time check."""

load("//hiptest/common/build:lacking.bzl", "skip_reason")

def _tag(meaning, probe = None, lacking = [], is_need = True, picks_pool = False):
    """Defines a tag.

    Args:
      meaning: what a device with this capability has, or what the tag asks of the runner.
      probe: a C expression from needs.c that says whether `device` has the capability.
      lacking: backends on which the code does not even compile.
      is_need: whether `needs` may name it.
      picks_pool: whether a remote test with this need runs only in a pool that serves it.
    """
    return struct(meaning = meaning, probe = probe, lacking = lacking, is_need = is_need, picks_pool = picks_pool)

# These are tags only because a release had them. What a backend lacks for one family belongs in
# that family's `lacking`, so this list does not grow.
_RELEASED_LACKS = {
    "bfloat16-rounding": _tag("bfloat16 conversions with a rounding mode", lacking = ["amd"]),
    "coherent-device-memory": _tag("device memory that is coherent with a peer's kernels", lacking = ["amd"]),
    "exchange-double": _tag("atomicExch for double", lacking = ["nvidia"]),
    "exchange-ulong": _tag("atomicExch for unsigned long", lacking = ["nvidia"]),
    "system-inc-dec": _tag("atomicInc_system or atomicDec_system", lacking = ["amd"]),
}

_SHARED = {
    "amd-extensions": _tag("functions that only AMD's platform has", lacking = ["nvidia"]),
    "atomics-reach-host": _tag("atomics that reach host memory (on AMD, PCIe atomics)", probe = "atomics_reach_host(device)"),
    "concurrent-managed-access": _tag("concurrent access to managed memory", probe = "has(device, hipDeviceAttributeConcurrentManagedAccess)"),
    "cooperative-launch": _tag("cooperative launches", probe = "has(device, hipDeviceAttributeCooperativeLaunch)"),
    "cuda-parity": _tag("a check of what CUDA does, where HIP promises nothing"),
    "device-count-0": _tag("no device", picks_pool = True),
    "device-count-1": _tag("one device", picks_pool = True),
    "device-count-2": _tag("two devices", picks_pool = True),
    "disruptive": _tag("a reset or a trap, which runs only when this tag or its own label asks for it"),
    "exclusive-device": _tag("the device to itself"),
    "fresh-process": _tag("a process of its own"),
    "hiprtc": _tag("hiprtc beside a device"),
    "host-atomics": _tag("native atomics on host memory", probe = "has(device, hipDeviceAttributeHostNativeAtomicSupported)"),
    "image-support": _tag("image support", probe = "has_images(device)", picks_pool = True),
    "managed-memory": _tag("managed memory", probe = "has(device, hipDeviceAttributeManagedMemory)"),
    "mapped-host-memory": _tag("mapped host memory", probe = "has(device, hipDeviceAttributeCanMapHostMemory)"),
    "memory-pools": _tag("memory pools", probe = "has(device, hipDeviceAttributeMemoryPoolsSupported)"),
    "modules": _tag("way to load what hiprtc compiles", lacking = ["cpu"]),
    "peer-access": _tag("access to a peer", probe = "has_peer(device)"),
    "perf": _tag("a measurement, never cached and alone on its device", picks_pool = True),
    "smoke": _tag("part of the quick cut through every family", is_need = False),
    "stream-wait-value": _tag("streams that can wait for a value in memory", probe = "streams_wait_for_values(device)"),
    "virtual-memory": _tag("virtual memory management", probe = "HT_HAS_VIRTUAL_MEMORY(device)"),
}

TAGS = dict(sorted((_SHARED | _RELEASED_LACKS).items(), key = lambda item: item[0]))

# For `axis_needs`, where the axis "memory" takes the names that ht_memory_named knows.
MEMORY_NEEDS = {
    "managed": ["managed-memory"],
    "pinned": ["mapped-host-memory"],
    "registered": ["mapped-host-memory"],
}

def resolve_needs(family, words):
    """Checks the words, and returns them sorted, with only the highest device count."""
    known = [word for word, tag in TAGS.items() if tag.is_need]
    for word in words:
        if word not in known:
            fail("%s: unknown need \"%s\". The needs are: %s" % (family, word, ", ".join(known)))
    counts = [word for word in words if word.startswith("device-count-")]
    if not counts:
        fail("%s: `needs` must give one of device-count-0, device-count-1 and device-count-2" % family)
    needs = [max(counts)] + sorted({word: None for word in words if word not in counts})
    for word in needs:
        if TAGS[word].probe and needs[0] == "device-count-0":
            fail("%s: \"%s\" is a device's capability, and device-count-0 has no device" % (family, word))
    return needs

def lacking_backends(needs):
    """Returns the reason for each backend that cannot build a target with these needs."""
    return {
        backend: skip_reason(backend, TAGS[word].meaning)
        for word in needs
        for backend in TAGS[word].lacking
    }

def _capabilities_impl(ctx):
    out = ctx.actions.declare_file(ctx.label.name + ".def")
    ctx.actions.write(out, "".join([
        'HT_CAPABILITY("%s", "%s", %s)\n' % (word, tag.meaning, tag.probe)
        for word, tag in TAGS.items()
        if tag.probe
    ]))
    return [DefaultInfo(files = depset([out]))]

capabilities_def = rule(_capabilities_impl, doc = "Writes the run-time probes as an X-macro.")
