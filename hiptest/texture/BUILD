load("//hiptest/common:scenarios.bzl", "hip_families", "lacks", "without")
load(":families.bzl", "image_scenarios")

IMAGES = ["image-support"]

AMD = ["amd-extensions"]

PARITY = ["cuda-parity"]

FLAT = [
    "1d",
    "2d",
    "3d",
    "layered_1d",
    "layered_2d",
]

CUBES = [
    "cubemap",
    "layered_cubemap",
]

# AMD's runtime makes no cubemap.
CUBE_NEEDS = {"shape": {shape: PARITY for shape in CUBES}}

RESOURCES = [
    "linear",
    "pitched",
    "2d",
    "mipmaps",
]

FILTERS = [
    "point",
    "linear",
]

NARROW = [
    "u8",
    "s8",
    "u16",
    "s16",
]

WIDE = [
    "u32",
    "s32",
    "f32",
]

STYLES = [
    "runtime",
    "driver",
]

AMD_TEXREF_CALLS = [
    "from_symbol",
    "bind",
    "bind_2d",
    "bind_array",
    "bind_mipmaps",
    "unbind",
    "get_offset",
    "set_mipmaps",
    "get_mipmaps",
    "get_filter",
    "set_level_filter",
    "get_level_filter",
    "set_level_bias",
    "get_level_bias",
    "set_level_clamp",
    "get_level_clamp",
]

MODULE = ["//hiptest/texture/kit:texref_module"]

RECLAIM = ["//hiptest/support:reclaim"]

REFUSALS = ["//hiptest/memory/allocation:allocators"]

ONLY_ASKS = [without("work", "it only makes an object and asks about it")]

ONLY_COPIES = [without("launches", "it only allocates and copies")]

ASKS_ABOUT_RESOURCE = [
    without(
        "launches",
        "it only fills a buffer, and asks about it",
        where = {"resource": RESOURCES[:2]},
    ),
    without(
        "work",
        "it only makes an array, and asks about it",
        where = {"resource": RESOURCES[2:]},
    ),
]

# Where a fetch lands.

image_scenarios(
    name = "texture_fetch",
    src = "sampling.c",
    axes = {
        "shape": ["pitched"] + FLAT,
        "filter": FILTERS,
        "address": [
            "wrap",
            "clamp",
            "mirror",
            "border",
        ],
    },
    catches = [
        "filter_has_four_bits",
        "layered_fetch_takes_first_layer",
        "mirror_wraps",
        "pitched_texture_has_wrong_pitch",
        "texture_does_not_filter",
        "texture_ignores_normalized",
    ],
    mutants = True,
)

image_scenarios(
    name = "texture_mixed_addresses",
    src = "sampling.c",
    axes = {"shape": [
        "2d",
        "3d",
    ]},
    catches = ["axes_share_address_mode"],
)

image_scenarios(
    name = "texture_border_color",
    src = "sampling.c",
    axes = {"shape": [
        "1d",
        "2d",
        "3d",
    ]},
    catches = ["border_is_black"],
)

image_scenarios(
    name = "texture_cubemap",
    src = "sampling.c",
    axes = {
        "shape": CUBES,
        "filter": FILTERS,
    },
    catches = ["cubemap_is_mirrored"],
    mutants = True,
    needs = IMAGES + PARITY,
)

image_scenarios(
    name = "texture_gather",
    src = "sampling.c",
    axes = {"channel": range(4)},
    catches = [
        "gather_channel_is_off_by_one",
        "gather_goes_clockwise",
    ],
    mutants = True,
)

image_scenarios(
    name = "indexed_fetch_ignores_modes",
    src = "sampling.c",
    axes = {"filter": FILTERS},
    catches = ["indexed_fetch_filters"],
    mutants = True,
)

image_scenarios(
    name = "indexed_fetch_outside",
    src = "sampling.c",
    axes = {"side": [
        "before",
        "after",
    ]},
    catches = [
        "indexed_fetch_clamps",
        "linear_texture_is_too_long",
    ],
    mutants = True,
    needs = IMAGES + PARITY,
)

image_scenarios(
    name = "texture_stores_result",
    src = "sampling.c",
    axes = {"shape": [
        "linear",
        "gather",
    ] + FLAT + CUBES},
    axis_needs = CUBE_NEEDS,
    catches = ["stored_fetch_swaps_axes"],
    lacking = [lacks(
        "amd",
        "form of this fetch that takes a pointer and compiles",
        where = {"shape": [
            "layered_2d",
            "gather",
        ]},
    )],
    mutants = True,
)

# What it makes of a texel.

image_scenarios(
    name = "texture_format",
    src = "formats.c",
    axes = {
        "shape": [
            "linear",
            "2d",
        ],
        "format": NARROW + WIDE + ["f16"],
    },
    catches = ["fetch_swaps_two_channels"],
    mutants = True,
)

image_scenarios(
    name = "texture_promotes",
    src = "formats.c",
    axes = {
        "shape": [
            "linear",
            "2d",
        ],
        "format": NARROW,
    },
    catches = ["promotion_ignores_sign"],
)

image_scenarios(
    name = "texture_filters_format",
    src = "formats.c",
    axes = {"format": NARROW + ["f16"]},
    catches = ["texture_does_not_filter"],
)

image_scenarios(
    name = "texture_srgb",
    src = "formats.c",
    catches = ["texture_ignores_srgb"],
)

image_scenarios(
    name = "texture_view_format",
    src = "formats.c",
    axes = {"array": [
        "u16",
        "f16",
    ]},
    catches = ["view_of_bytes_is_ignored"],
)

# Mipmaps.

image_scenarios(
    name = "texture_lod",
    src = "levels.c",
    axes = {"shape": FLAT + CUBES},
    axis_needs = CUBE_NEEDS,
    catches = [
        "layered_fetch_ignores_level",
        "levels_do_not_blend",
    ],
    mutants = True,
)

image_scenarios(
    name = "texture_gradients",
    src = "levels.c",
    axes = {"shape": FLAT + CUBES},
    axis_needs = CUBE_NEEDS,
    catches = [
        "cubemap_gradients_give_zero",
        "volume_ignores_first_gradient",
    ],
    mutants = True,
)

image_scenarios(
    name = "texture_level_limits",
    src = "levels.c",
    axes = {"limit": [
        "bias",
        "clamp",
    ]},
    catches = ["texture_ignores_level_limits"],
    needs = IMAGES + PARITY,
)

image_scenarios(
    name = "texture_view_part",
    src = "levels.c",
    axes = {"part": [
        "levels",
        "layers",
    ]},
    catches = ["view_starts_at_zero"],
    needs = IMAGES + PARITY,
)

image_scenarios(
    name = "mipmap_levels",
    src = "levels.c",
    axes = {"style": STYLES},
    catches = ["mipmap_level_is_the_one_before"],
    passes = ONLY_COPIES,
)

image_scenarios(
    name = "mipmap_level_count",
    src = "levels.c",
    axes = {
        "style": STYLES,
        "levels": [
            "few",
            "too_many",
        ],
    },
    axis_needs = {"levels": {"too_many": PARITY}},
    catches = ["mipmaps_have_one_more_level"],
    passes = ONLY_ASKS,
)

# Surfaces.

image_scenarios(
    name = "surface_read",
    src = "surfaces.c",
    axes = {"shape": FLAT + CUBES + ["mipmap_level"]},
    axis_needs = CUBE_NEEDS,
    catches = ["surface_read_takes_layer_for_level"],
    mutants = True,
)

image_scenarios(
    name = "surface_write",
    src = "surfaces.c",
    axes = {"shape": FLAT + CUBES + ["mipmap_level"]},
    axis_needs = CUBE_NEEDS,
    catches = ["surface_write_takes_layer_for_level"],
    lacking = [lacks(
        "amd",
        "surfCubemapLayeredwrite that compiles",
        where = {"shape": "layered_cubemap"},
    )],
    mutants = True,
)

image_scenarios(
    name = "surface_format",
    src = "surfaces.c",
    axes = {"format": NARROW + WIDE},
    catches = ["surface_scales_x_twice"],
    mutants = True,
)

image_scenarios(
    name = "surface_boundary",
    src = "surfaces.c",
    axes = {"mode": [
        "zero",
        "clamp",
    ]},
    catches = ["surface_ignores_boundary_mode"],
    lacking = [lacks("amd", "boundary modes for surfaces")],
    mutants = True,
    needs = IMAGES + PARITY,
)

# Objects.

image_scenarios(
    name = "driver_texture_fetch",
    src = "objects.c",
    axes = {"resource": RESOURCES},
    catches = ["driver_texture_ignores_normalized"],
    deps = RECLAIM,
)

image_scenarios(
    name = "texture_sees_writes",
    src = "objects.c",
    axes = {
        "shape": [
            "linear",
            "2d",
        ],
        "submit": [
            "stream",
            "graph",
        ],
    },
    catches = ["texture_copies_its_memory"],
    deps = RECLAIM,
)

image_scenarios(
    name = "texture_gives_resource",
    src = "objects.c",
    axes = {
        "style": STYLES,
        "resource": RESOURCES,
    },
    catches = ["resource_query_loses_pitch"],
    passes = ASKS_ABOUT_RESOURCE,
    deps = RECLAIM,
)

image_scenarios(
    name = "texture_gives_sampling",
    src = "objects.c",
    axes = {
        "style": STYLES,
        "part": [
            "modes",
            "border_color",
        ],
    },
    axis_needs = {"style": {"runtime": AMD}},
    catches = ["sampling_query_loses_filter"],
    passes = ONLY_ASKS,
    deps = RECLAIM,
)

image_scenarios(
    name = "texture_gives_view",
    src = "objects.c",
    axes = {"style": STYLES},
    axis_needs = {"style": {"runtime": AMD}},
    catches = ["view_query_loses_layers"],
    passes = ONLY_ASKS,
    deps = RECLAIM,
)

image_scenarios(
    name = "linear_texture_limit",
    src = "objects.c",
    catches = ["linear_limit_grows_with_texel"],
    deps = RECLAIM,
)

image_scenarios(
    name = "texture_needs_images",
    src = "objects.c",
    catches = ["image_support_is_misreported"],
    needs = [],
    passes = ONLY_COPIES,
    deps = RECLAIM,
)

image_scenarios(
    name = "image_destroy",
    src = "objects.c",
    axes = {"object": [
        "texture",
        "driver_texture",
        "surface",
        "mipmaps",
        "driver_mipmaps",
    ]},
    catches = ["destroyed_mipmaps_are_kept"],
    passes = ONLY_COPIES,
    deps = RECLAIM,
)

# Texture references.

image_scenarios(
    name = "texref_keeps_setting",
    src = "texrefs.c",
    axes = {"setting": [
        "address_mode",
        "border_color",
        "filter",
        "flags",
        "format",
        "anisotropy",
        "level_filter",
        "level_bias",
        "level_clamp",
    ]},
    axis_needs = {"setting": {setting: AMD for setting in [
        "filter",
        "level_filter",
        "level_bias",
        "level_clamp",
    ]}},
    catches = ["texref_flags_accumulate"],
    passes = ONLY_ASKS,
    deps = MODULE,
)

image_scenarios(
    name = "texref_binds_in_module",
    src = "texrefs.c",
    axes = {"resource": RESOURCES},
    axis_needs = {"resource": {"mipmaps": AMD}},
    catches = ["texref_keeps_first_address"],
    passes = ASKS_ABOUT_RESOURCE,
    deps = MODULE,
)

image_scenarios(
    name = "texref_binds_in_program",
    src = "texrefs.c",
    axes = {"resource": RESOURCES},
    catches = ["bind_leaves_offset_unset"],
    needs = IMAGES + AMD,
    passes = ASKS_ABOUT_RESOURCE,
    deps = MODULE,
)

# Refusals.

image_scenarios(
    name = "texture_refuses",
    src = "refusals.c",
    axes = {"call": [
        "no_resource",
        "no_array",
        "misaligned_linear",
        "misaligned_rows",
        "misaligned_pitch",
        "filtered_integers",
        "driver_no_array",
        "get_resource",
        "get_sampling",
        "get_view",
        "driver_get_resource",
        "driver_get_sampling",
        "driver_get_view",
        "surface_of_memory",
        "surface_no_array",
    ]},
    axis_needs = {"call": {
        "get_sampling": AMD,
        "get_view": AMD,
        "filtered_integers": PARITY,
    }},
    catches = ["texture_rounds_address_down"],
    deps = REFUSALS,
)

image_scenarios(
    name = "mipmap_refuses",
    src = "refusals.c",
    axes = {"call": [
        "uneven_format",
        "unknown_flags",
        "gathered_volume",
        "free_null",
        "destroy_null",
    ]},
    catches = ["mipmaps_ignore_unknown_flags"],
    lacking = [lacks(
        "nvidia",
        "refusal to free a null mipmapped array",
        where = {"call": "free_null"},
    )],
    deps = REFUSALS,
)

image_scenarios(
    name = "linear_limit_refuses",
    src = "refusals.c",
    axes = {"call": [
        "no_result",
        "no_device",
    ]},
    catches = ["linear_limit_takes_any_device"],
    needs = [],
    deps = REFUSALS,
)

image_scenarios(
    name = "texref_refuses",
    src = "refusals.c",
    axes = {"call": [
        "from_module",
        "set_address",
        "set_address_2d",
        "get_address",
        "set_array",
        "get_array",
        "set_address_mode",
        "get_address_mode",
        "set_border_color",
        "get_border_color",
        "set_filter",
        "set_flags",
        "get_flags",
        "set_format",
        "get_format",
        "set_anisotropy",
        "get_anisotropy",
    ] + AMD_TEXREF_CALLS},
    axis_needs = {"call": {call: AMD for call in AMD_TEXREF_CALLS}},
    catches = ["texref_setter_ignores_null"],
    needs = [],
    deps = REFUSALS,
)

hip_families()
