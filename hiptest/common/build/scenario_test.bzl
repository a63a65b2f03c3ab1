"""A cc_test that costs little to build and to start. docs/design.md says how."""

load("@rules_cc//cc:defs.bzl", "cc_binary")
load("//toolchains:copied_program.bzl", "COPIED_PROGRAM")

visibility("//hiptest/common/...")

_MAIN = Label("//hiptest/runner:test_main")
_QUICK_START = Label(":quick_start.sh")

# Bazel takes `$$` for `$`, and bash expands the variable.
_ENVIRONMENT = {"BASH_ENV": "$$TEST_SRCDIR/$(rlocationpath %s)" % _QUICK_START}

def scenario_test(name, data, **kwargs):
    """Declares a cc_test whose program is hiptest's main. The keywords are cc_test's."""

    # One for each package, since a program finds its libraries relative to its own folder.
    if not native.existing_rule(COPIED_PROGRAM.original):
        cc_binary(
            name = COPIED_PROGRAM.original,
            linkstatic = False,
            tags = ["manual"],
            visibility = ["//visibility:private"],
            deps = [_MAIN],
        )

    # The native rule, because rules_cc's macro adds a tag of its own.
    # buildifier: disable=native-cc-test
    native.cc_test(
        name = name,
        additional_linker_inputs = [COPIED_PROGRAM.original],
        data = data + [_QUICK_START],
        env = _ENVIRONMENT,
        features = [COPIED_PROGRAM.feature],

        # A toolchain that lacks the feature links the same program from this.
        deps = [_MAIN],
        **kwargs
    )
