"""The test that a failing random program is printed as a program that fails."""

load("//tools:script_test.bzl", "script_test")

def report_test(name, suite, target, faulty_runtime, steps):
    """Runs `target` of `suite` with `faulty_runtime` preloaded. It must shrink to `steps` steps."""
    script_test(
        name = name,
        size = "small",
        src = "//hiptest/support/program/tests:report_test.sh",
        data = [faulty_runtime, suite, "//hiptest/reference:language_headers", "@hip_headers//:files"],
        env = {
            "FAULTY_RUNTIME": "$(rootpath %s)" % faulty_runtime,
            "HEADERS": "$(rootpaths @hip_headers//:files)",
            "HIPTEST": "$(rootpath %s)" % suite,
            "STEPS": steps,
            "TARGET": target,
        },
        target_compatible_with = ["//toolchains:cpu"],
    )
