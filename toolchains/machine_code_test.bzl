"""A script that inspects the machine code of NVIDIA kernels."""

load("//tools:script_test.bzl", "script_test")

def machine_code_test(name, src, kernels):
    """Runs `src` with the kernels' object in KERNELS, and CUDA's disassemblers in DISASSEMBLER."""

    # The selects keep other backends from fetching CUDA.
    nvidia = Label(":nvidia")
    disassembler = "@hiptest_cuda//:disassembler"
    script_test(
        name = name,
        size = "small",
        src = src,
        data = select({nvidia: [kernels, disassembler], "//conditions:default": []}),
        env = select({
            nvidia: {"DISASSEMBLER": "$(rootpaths %s)" % disassembler, "KERNELS": "$(rootpath %s)" % kernels},
            "//conditions:default": {},
        }),
        target_compatible_with = [nvidia],
    )
