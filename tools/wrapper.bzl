"""Tells the build whether tools/bazel started it. No action depends on that."""

def _impl(ctx):
    marks = [] if ctx.getenv("HIPTEST_MACHINE") == None else ["BUILD"]
    ctx.file("BUILD", 'filegroup(name = "in_use", srcs = %r, visibility = ["//visibility:public"])' % marks)

wrapper_repository = repository_rule(_impl)
