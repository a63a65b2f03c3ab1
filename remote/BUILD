exports_files(["pools.json"])

# Under Bzlmod, another workspace cannot name hiptest's own dependencies.
alias(
    name = "build_platform",
    actual = "@hiptest_pools//:build_platform",
    visibility = ["//visibility:public"],
)
