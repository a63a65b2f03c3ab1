load("@rules_cc//cc:defs.bzl", "cc_library", "cc_test")
load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios")

NO_DEVICE = ["device-count-0"]

LOADS_CODE = [
    "device-count-1",
    "hiprtc",
    "modules",
]

STANDARDS = [
    "cxx11",
    "cxx14",
    "cxx17",
    "cxx20",
]

cc_library(
    name = "output",
    srcs = ["output.c"],
    hdrs = ["output.h"],
    deps = ["//hiptest/common:core"],
)

cc_test(
    name = "diagnostic_test",
    size = "small",
    srcs = ["diagnostic_test.c"],
    deps = [
        "//hiptest/common:core",
        "//hiptest/common/shim:unit",
    ],
)

hip_scenarios(
    name = "rtc_version",
    srcs = ["statuses.c"],
    catches = ["version_is_zero"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_error_string",
    srcs = ["statuses.c"],
    catches = ["error_string_is_off_by_one"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_bad_argument",
    srcs = ["statuses.c"],
    axes = {"call": [
        "create_into_null",
        "create_with_negative_count",
        "create_with_null_headers",
        "destroy_null",
        "add_null_expression",
        "lower_null_expression",
        "lower_into_null",
        "version_into_null",
        "log_size_into_null",
        "log_into_null",
        "code_size_into_null",
        "code_into_null",
        "bitcode_size_into_null",
        "bitcode_into_null",
    ]},
    axis_needs = {"call": {
        "bitcode_into_null": ["amd-extensions"],
        "bitcode_size_into_null": ["amd-extensions"],
    }},
    catches = ["null_expression_is_accepted"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_destroy_gives_back",
    srcs = ["destroy.c"],
    catches = ["destroyed_program_is_kept"],
    needs = NO_DEVICE,
    deps = ["//hiptest/support:reclaim"],
)

hip_scenarios(
    name = "rtc_source_error",
    srcs = ["logs.c"],
    axes = {"error": [
        "undeclared_name",
        "syntax",
        "wrong_type",
        "static_assertion",
        "error_directive",
        "missing_header",
        "instantiation",
        "kernel_returns_value",
    ]},
    catches = [
        "compile_accepts_bad_source",
        "compile_error_is_called_internal",
        "log_is_empty",
        "log_lines_are_shifted",
        "log_overruns_its_size",
        "log_size_query_fails",
    ],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_log_warning",
    srcs = ["logs.c"],
    catches = ["warnings_are_silenced"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_log_long",
    srcs = ["logs.c"],
    catches = ["log_is_cut_at_a_page"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_macro",
    srcs = ["options.c"],
    axes = {"macro": [
        "flag",
        "value",
        "empty",
        "expression",
        "function",
        "chain",
        "undefined",
    ]},
    catches = [
        "last_option_is_dropped",
        "macro_options_are_dropped",
    ],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_options_do_not_linger",
    srcs = ["options.c"],
    catches = ["cache_ignores_options"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_standard",
    srcs = ["options.c"],
    axes = {"standard": STANDARDS},
    catches = [
        "cxx11_is_refused",
        "standard_option_is_dropped",
    ],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_bad_option",
    srcs = ["options.c"],
    axes = {"option": [
        "unknown",
        "standard",
        "architecture",
    ]},
    catches = [
        "compile_refuses_everything",
        "unknown_option_is_dropped",
    ],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_header",
    srcs = ["headers.c"],
    axes = {"layout": [
        "quoted",
        "angled",
        "in_folder",
        "nested",
        "one_unused",
        "included_twice",
        "no_final_newline",
    ]},
    catches = [
        "headers_are_swapped",
        "last_header_is_dropped",
    ],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_header_error",
    srcs = ["headers.c"],
    catches = ["last_header_is_dropped"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_include_path",
    srcs = ["headers.c"],
    catches = ["last_option_is_dropped"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_name",
    srcs = ["names.c"],
    axes = {"expression": [
        "c_linkage",
        "function",
        "address",
        "namespace",
        "template",
        "two_word_type",
        "two_arguments",
        "variable",
        "constant",
    ]},
    catches = ["lowered_name_is_not_mangled"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_names_compiled_twice",
    srcs = ["names.c"],
    catches = ["cached_lowered_name_is_empty"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_name_never_added",
    srcs = ["names.c"],
    catches = ["any_name_is_lowered"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_name_before_compile",
    srcs = ["names.c"],
    catches = ["any_name_is_lowered"],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_name_of_nothing",
    srcs = ["names.c"],
    catches = [
        "compile_accepts_bad_source",
        "unknown_name_is_passed_over",
    ],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_code",
    srcs = ["code.c"],
    axes = {"kernels": [
        0,
        1,
        200,
    ]},
    catches = [
        "code_lacks_its_end",
        "code_overruns_its_size",
        "source_is_cut_at_a_page",
    ],
    needs = NO_DEVICE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_bitcode",
    srcs = ["code.c"],
    catches = [
        "last_option_is_dropped",
        "rdc_option_is_dropped",
    ],
    needs = NO_DEVICE + ["amd-extensions"],
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_threads",
    srcs = ["threads.c"],
    axes = {
        "compile": [
            "in_turn",
            "together",
        ],
        "threads": [
            2,
            6,
        ],
    },
    catches = ["programs_share_one_log"],
    needs = NO_DEVICE,
    smoke = [{"compile": "in_turn"}],
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_run_standard",
    srcs = ["run.c"],
    axes = {"standard": STANDARDS},
    catches = ["cxx11_is_refused"],
    needs = LOADS_CODE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_run_builtin",
    srcs = ["run.c"],
    axes = {"builtin": [
        "shared",
        "atomics",
        "math",
        "bits",
        "vectors",
    ]},
    catches = [
        "compile_refuses_everything",
        "compiled_popcount_takes_low_half",
    ],
    needs = LOADS_CODE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_run_two_modules",
    srcs = ["run.c"],
    catches = ["cache_ignores_options"],
    needs = LOADS_CODE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_run_lowered_names",
    srcs = ["run.c"],
    catches = ["lowered_name_is_not_mangled"],
    needs = LOADS_CODE,
    deps = [":output"],
)

hip_scenarios(
    name = "rtc_link",
    srcs = ["run.c"],
    axes = {"input": [
        "data",
        "file",
    ]},
    catches = [
        "compile_refuses_everything",
        "linker_keeps_first_input",
    ],
    needs = LOADS_CODE + ["amd-extensions"],
    deps = [":output"],
)

hip_families()
