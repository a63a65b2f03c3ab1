load("//hiptest/common:scenarios.bzl", "hip_families", "lacks", "without")
load("//hiptest/support:package.bzl", "scenarios_with")

module_scenarios = scenarios_with(deps = ["//hiptest/launch/kit"])

REFUSALS = ["//hiptest/memory/allocation:allocators"]

PARITY = ["cuda-parity"]

# One loader of modules, and one of libraries.
MAIN_LOADERS = [
    "data",
    "library_data",
]

LOADERS = MAIN_LOADERS + [
    "file",
    "data_ex",
    "fat_binary",
    "library_file",
]

LINK_KIT = [
    "//hiptest/launch/kit:link_input_1",
    "//hiptest/launch/kit:link_input_2",
    "//hiptest/support:reclaim",
]

module_scenarios(
    name = "code_loads",
    srcs = ["loading.c"],
    axes = {"loader": LOADERS},
    catches = [
        "function_is_found_by_prefix",
        "loader_refuses_every_option",
    ],
)

module_scenarios(
    name = "code_loads_apart",
    srcs = ["loading.c"],
    axes = {"loader": MAIN_LOADERS},
    catches = ["modules_share_kernels"],
)

module_scenarios(
    name = "code_outlives_image",
    srcs = ["loading.c"],
    axes = {"loader": MAIN_LOADERS},
    catches = ["module_reads_image_late"],
    needs = PARITY,
)

module_scenarios(
    name = "unloading_gives_back",
    srcs = ["loading.c"],
    axes = {"loader": MAIN_LOADERS},
    catches = ["unloaded_module_is_kept"],
    needs = ["exclusive-device"],
)

module_scenarios(
    name = "bad_image_is_refused",
    srcs = ["loading.c"],
    axes = {"loader": LOADERS},
    catches = ["bad_image_loads"],
)

module_scenarios(
    name = "module_globals",
    srcs = ["globals.c"],
    catches = ["global_size_is_rounded"],
)

module_scenarios(
    name = "module_global_in_part",
    srcs = ["globals.c"],
    axes = {"result": [
        "address",
        "size",
    ]},
    catches = [
        "global_needs_both_results",
        "global_lookup_needs_size",
        "global_size_needs_address",
    ],
    needs = PARITY,
    passes = [without("work", "it only looks a variable up")],
)

module_scenarios(
    name = "module_reloads",
    srcs = ["globals.c"],
    catches = [
        "globals_outlive_module",
        "missing_global_has_plain_error",
    ],
)

module_scenarios(
    name = "kernels_are_counted",
    srcs = ["listing.c"],
    axes = {"loader": MAIN_LOADERS},
    catches = ["function_count_is_one_more"],
)

module_scenarios(
    name = "library_lists_kernels",
    srcs = ["listing.c"],
    axes = {"room": [
        "exact",
        "short",
        "spare",
    ]},
    catches = [
        "library_lists_kernel_twice",
        "kernel_list_misses_last",
        "kernel_names_share_a_buffer",
        "kernel_belongs_to_newest_library",
    ],
    passes = [without("work", "it only lists kernels")],
)

module_scenarios(
    name = "link_joins_inputs",
    srcs = ["link.c"],
    axes = {"input": [
        "data",
        "file",
    ]},
    catches = [
        "link_keeps_first_input",
        "link_input_needs_a_name",
        "linked_code_has_no_size",
    ],
    lacking = [lacks("amd", "linker input but SPIR-V")],
    deps = LINK_KIT,
)

module_scenarios(
    name = "link_destroy_gives_back",
    srcs = ["link.c"],
    catches = ["destroyed_link_is_kept"],
    passes = [without("work", "it only makes and destroys links")],
    deps = LINK_KIT,
)

module_scenarios(
    name = "module_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "load_missing",
        "load_null",
        "data_null",
        "data_of_null",
        "data_ex_of_null",
        "fat_binary_of_null",
        "unload_null",
        "function_null",
        "function_nameless",
        "function_of_null",
        "global_nameless",
        "global_of_null",
        "count_of_null",
    ]},
    catches = ["missing_file_is_bad_image"],
    deps = REFUSALS,
)

module_scenarios(
    name = "library_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "data_of_null",
        "load_missing",
        "unload_null",
        "kernel_nameless",
        "kernel_of_null",
        "count_of_null",
        "list_of_null",
        "name_null",
        "library_of_null",
    ]},
    catches = ["null_library_unloads"],
    deps = REFUSALS,
)

module_scenarios(
    name = "link_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "create_null",
        "data_to_null",
        "file_to_null",
        "complete_null",
        "destroy_null",
    ]},
    catches = ["null_link_is_destroyed"],
    deps = REFUSALS,
)

hip_families()
