load("//hiptest/common:suite.bzl", "hip_suite")
load("//hiptest/support/program/tests:report_test.bzl", "report_test")

hip_suite(
    name = "programs",
    families = ["//hiptest/endurance/program:families"],
)

report_test(
    name = "graph_report_test",
    faulty_runtime = "forgetful_runtime.c",
    steps = "[3-6]",
    suite = ":programs",
    target = "//hiptest/endurance/program:random_program_changes_threads1",
)

report_test(
    name = "thread_report_test",
    faulty_runtime = "one_thread_runtime.c",
    steps = "[1-3]",
    suite = ":programs",
    target = "//hiptest/endurance/program:random_program_together_threads3",
)
