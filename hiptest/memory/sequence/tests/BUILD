load("//hiptest/common:suite.bzl", "hip_suite")
load("//hiptest/support/program/tests:report_test.bzl", "report_test")

hip_suite(
    name = "sequences",
    families = ["//hiptest/memory/sequence:families"],
)

report_test(
    name = "report_test",
    faulty_runtime = "faulty_runtime.c",
    steps = "1",
    suite = ":sequences",
    target = "//hiptest/memory/sequence:sequence_streams4_mixed_graphs",
)
