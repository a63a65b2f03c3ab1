load(":script_test.bzl", "script_test")

exports_files(["server_starter.sh"])

script_test(
    name = "wrapper_test",
    size = "small",
    src = "tests/wrapper_test.sh",
    data = [
        "bazel",
        "server_starter.sh",
        "test_summary.sh",
        "//:.bazelversion",
        "//hiptest/common:needs.bzl",
        "//third_party:provide.sh",
        "//third_party/bazel:bazel.lock",
        "//third_party/bazel:provide",
        "//third_party/host:probe",
    ],
)

script_test(
    name = "probe_test",
    size = "small",
    src = "tests/probe_test.sh",
    data = ["//third_party/host:probe"],
)

script_test(
    name = "agreement_test",
    size = "small",
    src = "tests/agreement_test.sh",
    data = ["benchmarks/agreement"],
)
