load("@rules_cc//cc:defs.bzl", "cc_library")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios", "lacks")
load("//toolchains:kernels.bzl", "hip_kernels")
load("//toolchains:machine_code_test.bzl", "machine_code_test")
load(":families.bzl", "ATOMIC_MEMORY_NEEDS", "DEVICE_SCOPE_NEEDS", "FLOATS", "GLOBAL_MEMORIES", "MEMORIES", "PATTERNS", "TYPES", "contention_family", "exchange_lacks", "type_needs", "update_family")

test_suite(
    name = "oracles_test",
    tests = ["//hiptest/atomics/oracle:oracles_test"],
)

cc_library(
    name = "cells",
    srcs = ["cells.c"],
    hdrs = ["cells.h"],
    deps = [
        "//hiptest/atomics/oracle:oracles",
        "//hiptest/common:device",
    ],
)

cc_library(
    name = "race",
    srcs = ["race.c"],
    hdrs = ["race.h"],
    deps = [
        ":cells",
        ":update_kernels.headers",
    ],
)

[
    hip_kernels(
        name = name + "_kernels",
        srcs = [name + "_kernels.hip"],
        hdrs = [
            "cells_device.h",
            "overloads.h",
            name + "_kernels.h",
        ],
        mutations = "//hiptest/faults:atomics/%s.h" % name,
        deps = ["//hiptest/atomics/oracle:model"],
    )
    for name in [
        "exchange",
        "fence",
        "update",
    ]
]

[
    hip_scenarios(
        name = name,
        srcs = ["exchange.c"],
        axes = {"type": TYPES["exch"]} | axes,
        axis_needs = {"memory": DEVICE_SCOPE_NEEDS},
        catches = [
            "exchange_hits_next_cell",
            "exchange_is_not_atomic",
            "exchange_moves_half_its_bits",
            "exchange_returns_its_argument",
            "exchange_spills_into_next_cell",
            "exchange_stores_nothing",
            "exchange_vanishes",
        ],
        kernels = [":exchange_kernels"],
        lacking = exchange_lacks("type"),
        mutants = True,
        needs = ["device-count-1"],
        deps = [":cells"],
    )
    for name, axes in {
        "atomic_exch": {
            "memory": MEMORIES,
            "pattern": PATTERNS,
        },
        "atomic_exch_multi_kernel": {
            "memory": GLOBAL_MEMORIES,
            "pattern": PATTERNS,
        },
        "atomic_exch_same_address": {"memory": MEMORIES},
    }.items()
]

[
    contention_family(
        name = name,
        catches = catches,
    )
    for name, catches in {
        "atomic_add": [
            "add_loses_carry",
            "atomic_runs_twice",
            "double_add_rounds_to_float",
        ],
        "atomic_and": ["atomic_cuts_operand_to_32_bits"],
        "atomic_cas": [
            "cas_always_stores",
            "cas_compares_low_half",
            "cas_returns_its_guess",
        ],
        "atomic_dec": ["dec_wraps_to_all_ones"],
        "atomic_inc": [
            "inc_ignores_limit",
            "inc_wraps_early",
        ],
        "atomic_max": [
            "min_max_take_halves_apart",
            "unsigned_min_max_are_signed",
        ],
        "atomic_min": [
            "float_min_max_return_operand",
            "signed_min_max_are_unsigned",
        ],
        "atomic_or": ["atomic_returns_low_half"],
        "atomic_sub": ["sub_adds"],
        "atomic_xor": ["xor_is_or"],
    }.items()
]

update_family(
    name = "atomic_edges",
    srcs = ["edges.c"],
    axes = {
        "call": [operation + "_" + type for operation, types in TYPES.items() for type in types],
        "memory": [
            "device",
            "shared",
        ],
    },
    axis_needs = {"call": {
        operation + "_" + type: needs
        for operation in TYPES
        for type, needs in type_needs(operation).items()
    }},
    catches = [
        "add_loses_carry",
        "add_saturates",
        "cas_compares_as_floating_point",
        "dec_ignores_value_above_limit",
        "double_add_flushes_denormals",
        "exchange_quiets_nan",
        "float_add_loses_sign_of_zero",
        "float_min_max_compare_bits",
        "float_min_max_return_operand",
        "inc_tests_for_equality",
        "unsigned_min_max_are_signed",
    ],
    lacking = exchange_lacks("call", "exch_"),
)

update_family(
    name = "atomic_float_form",
    srcs = ["contention.c"],
    axes = {
        "form": [
            "safe",
            "unsafe",
        ],
        "operation": [
            "add",
            "min",
            "max",
        ],
        "type": FLOATS,
        "memory": MEMORIES,
    },
    axis_needs = {"memory": DEVICE_SCOPE_NEEDS},
    catches = [
        "atomic_is_not_atomic",
        "unsafe_add_returns_zero",
    ],
    exclude = [{
        "form": "unsafe",
        "memory": DEVICE_SCOPE_NEEDS.keys(),
    }],
)

update_family(
    name = "atomic_host_memory",
    srcs = ["host_memory.c"],
    axes = {
        "operation": TYPES.keys(),
        "memory": DEVICE_SCOPE_NEEDS.keys() + [
            "coherent",
            "non_coherent",
        ],
    },
    axis_needs = {"memory": DEVICE_SCOPE_NEEDS | {
        "coherent": DEVICE_SCOPE_NEEDS["pinned"],
        # The device's cache serves these atomics, so none crosses the bus.
        "non_coherent": [
            "cuda-parity",
            "mapped-host-memory",
        ],
    }},
    catches = ["only_pcie_atomics_work"],
)

update_family(
    name = "atomic_system",
    srcs = ["system.c"],
    axes = {
        "operation": TYPES.keys(),
        "rival": [
            "host",
            "peer",
        ],
        "memory": GLOBAL_MEMORIES,
    },
    axis_needs = {
        "memory": {
            "managed": ATOMIC_MEMORY_NEEDS["managed"] + ["concurrent-managed-access"],
            "pinned": [
                "host-atomics",
                "mapped-host-memory",
            ],
            "registered": [
                "host-atomics",
                "mapped-host-memory",
            ],
        },
        "rival": {"peer": ["device-count-2"]},
    },
    catches = ["system_atomic_is_not_atomic"],
    exclude = [
        {
            "rival": "host",
            "memory": "device",
        },
        {
            "rival": "peer",
            "memory": [
                "pinned",
                "registered",
            ],
        },
    ],
    lacking = [
        lacks(
            "amd",
            "device memory that is coherent with a peer's kernels",
            tag = "coherent-device-memory",
            where = {"memory": "device"},
        ),
        lacks(
            "amd",
            "atomicInc_system or atomicDec_system",
            tag = "system-inc-dec",
            where = {"operation": [
                "dec",
                "inc",
            ]},
        ),
    ],
)

hip_scenarios(
    name = "fence_message_passing",
    srcs = ["fence.c"],
    axes = {
        "scope": [
            "block",
            "device",
            "system",
            "to_host",
            "from_host",
        ],
        "memory": MEMORIES,
        "access": [
            "atomic",
            "plain",
        ],
    },
    axis_needs = {"memory": ATOMIC_MEMORY_NEEDS},
    catches = ["fence_does_not_order_stores"],
    # Shared memory is one block's, and the host can share only loads and stores on its own memory.
    exclude = [
        {
            "scope": [
                "device",
                "system",
            ],
            "memory": "shared",
        },
        {
            "scope": [
                "to_host",
                "from_host",
            ],
            "memory": [
                "device",
                "managed",
                "shared",
            ],
        },
        {
            "scope": [
                "to_host",
                "from_host",
            ],
            "access": "atomic",
        },
    ],
    kernels = [":fence_kernels"],
    mutants = True,
    needs = ["device-count-1"],
    deps = [":cells"],
)

[
    hip_scenarios(
        name = name,
        srcs = ["rejects.c"],
        axes = axes,
        catches = [
            "compile_accepts_bad_source",
            "compile_error_is_called_internal",
            "compile_refuses_everything",
            "compiled_exchange_takes_any_type",
            "log_is_empty",
        ],
        needs = ["device-count-0"],
        deps = ["//hiptest/atomics/oracle:model"],
    )
    for name, axes in {
        "atomic_exch_rejects": {
            "type": [type for type in TYPES["exch"] if type != "ulong"],
            "call": [
                "pointer_value",
                "class_value",
                "pointer_address",
                "char_address",
                "short_address",
                "long_address",
                "llong_address",
                "class_address",
            ],
        },
        "atomic_rejects": {"operation": TYPES.keys()},
    }.items()
]

machine_code_test(
    name = "mutant_registers_test",
    src = "mutant_registers_test.sh",
    kernels = ":update_kernels.mutant",
)

hip_families()
