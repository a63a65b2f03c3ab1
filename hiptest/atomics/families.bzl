"""The axes that the atomics families share, and the families of one operation each."""

load("//hiptest/common:needs.bzl", "MEMORY_NEEDS")
load("//hiptest/common:scenarios.bzl", "hip_scenarios", "lacks")

GLOBAL_MEMORIES = ["device", "managed", "pinned", "registered"]
MEMORIES = GLOBAL_MEMORIES + ["shared"]
PATTERNS = ["one_cell", "adjacent", "scattered"]

# AMD keeps managed memory on the host too, unless the GPU can fault pages in.
ATOMIC_MEMORY_NEEDS = {memory: needs + ["atomics-reach-host"] for memory, needs in MEMORY_NEEDS.items()}

# For host memory, HIP promises only the _system forms ("Atomic functions").
DEVICE_SCOPE_NEEDS = {
    memory: needs + ([] if memory == "managed" else ["cuda-parity"])
    for memory, needs in ATOMIC_MEMORY_NEEDS.items()
}

_INTEGERS = ["int", "uint", "ulong", "ullong"]
FLOATS = ["float", "double"]

# The types that HIP has for each operation. overloads.h says the same to the compiler.
TYPES = {
    "add": _INTEGERS + FLOATS,
    "and": _INTEGERS,
    "cas": _INTEGERS + FLOATS,
    "dec": ["uint"],
    "exch": _INTEGERS + FLOATS,
    "inc": ["uint"],
    "max": _INTEGERS + ["llong"] + FLOATS,
    "min": _INTEGERS + ["llong"] + FLOATS,
    "or": _INTEGERS,
    "sub": _INTEGERS + FLOATS,
    "xor": _INTEGERS,
}

_MISSING_ON_CUDA = {"cas": FLOATS, "sub": ["ullong"] + FLOATS}

def type_needs(operation):
    """Returns the needs of each of the operation's types. For atomicExch, see exchange_lacks."""
    if operation == "exch":
        return {}
    return {type: ["amd-extensions"] for type in ["ulong"] + _MISSING_ON_CUDA.get(operation, [])}

def exchange_lacks(axis, prefix = ""):
    """Returns the `lacking` of a family whose axis names atomicExch's types, each after `prefix`."""
    return [
        lacks("nvidia", "atomicExch for double", where = {axis: prefix + "double"}, tag = "exchange-double"),
        lacks("nvidia", "atomicExch for unsigned long", where = {axis: prefix + "ulong"}, tag = "exchange-ulong"),
    ]

def update_family(name, srcs, needs = ["device-count-1"], **kwargs):
    """A family that runs on the update kernels."""
    hip_scenarios(name = name, srcs = srcs, needs = needs, kernels = [":update_kernels"], mutants = True, deps = [":race"], **kwargs)

def contention_family(name, catches):
    """The family atomic_OPERATION, which catches the faults that any operation can have too."""
    operation = name.removeprefix("atomic_")
    has_types = len(TYPES[operation]) > 1
    update_family(
        name = name,
        srcs = ["contention.c"],
        axes = ({"type": TYPES[operation]} if has_types else {}) | {"memory": MEMORIES, "pattern": PATTERNS},
        axis_needs = {"memory": DEVICE_SCOPE_NEEDS} | ({"type": type_needs(operation)} if has_types else {}),
        catches = catches + ["atomic_hits_next_cell", "atomic_is_dropped", "atomic_is_not_atomic", "atomic_returns_new_value"],
    )
