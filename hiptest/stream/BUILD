load("//hiptest/common:scenarios.bzl", "hip_families", "hip_scenarios")

hip_scenarios(
    name = "stream_refuses",
    srcs = ["refusals.c"],
    axes = {"call": [
        "create_flags",
        "destroy_null",
        "host_function_null",
        "event_shared_and_timed",
        "event_destroy_null",
        "event_record_null",
        "event_synchronize_null",
    ]},
    catches = [
        "errors_are_unknown",
        "null_event_has_happened",
    ],
    needs = ["device-count-1"],
    deps = ["//hiptest/memory/allocation:allocators"],
)

hip_scenarios(
    name = "stream_reports_done",
    srcs = ["progress.c"],
    axes = {"call": [
        "stream_query",
        "event_query",
        "stream_synchronize",
        "event_synchronize",
        "device_synchronize",
    ]},
    catches = ["stream_query_asks_null_stream"],
    needs = ["device-count-1"],
)

hip_families()
