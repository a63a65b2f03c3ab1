load("@rules_cc//cc:defs.bzl", "cc_test")

cc_test(
    name = "catalogue_test",
    size = "small",
    srcs = ["catalogue_test.c"],
    data = ["kept_names.txt"],
    env = {"KEPT_NAMES": "$(rootpath kept_names.txt)"},
    deps = [
        "//hiptest/common/shim:unit",
        "//hiptest/faults",
    ],
)
