"""What a target and the toolchain agree on, so that a copy takes the place of a link."""

COPIED_PROGRAM = struct(
    feature = "hiptest_copied_program",
    # The program to copy. It is in the target's own package, and among its linker inputs.
    original = "hiptest.main",
)
