load("@rules_cc//cc:defs.bzl", "cc_library")

# The page's parts, in order, as the bytes of a C array.
[
    genrule(
        name = name,
        srcs = ["page/" + part for part in parts],
        outs = [name + ".inc"],
        cmd = "cat $(SRCS) | od -An -v -tu1 | sed 's/[0-9][0-9]*/&,/g' >$@",
    )
    for name, parts in {
        "head": [
            "start.html",
            "style.css",
            "body.html",
        ],
        "tail": [
            "script.html",
            "results.js",
            "grid.js",
            "plots.js",
            "functions.js",
            "causes.js",
            "fleet.js",
            "sections.js",
            "end.html",
        ],
    }.items()
]

cc_library(
    name = "review",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    textual_hdrs = [
        ":head",
        ":tail",
    ],
    visibility = ["//hiptest/runner:__subpackages__"],
    deps = [
        "//hiptest/runner/base",
        "//hiptest/runner/causes",
        "//hiptest/runner/coverage",
        "//hiptest/runner/known_failures",
        "//hiptest/runner/results",
        "@expat",
    ],
)
