# The insides of the macros in //hiptest/common.
exports_files([
    "guide.awk",
    "listed_calls.awk",
    "quick_start.sh",
])
