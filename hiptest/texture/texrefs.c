// Texture references are deprecated, so each function only has to give back what its twin was told.
#include "hiptest/texture/kit/image.h"

#ifdef __HIP_PLATFORM_NVIDIA__
// The kernel never runs. It keeps the reference from being optimized away.
static const char texref_module[] =
    ".version 7.0\n.target sm_50\n.address_size 64\n"
    ".global .texref module_texref;\n"
    ".visible .entry use_texref(.param .u64 out) {\n"
    "  .reg .f32 %f<5>;\n  .reg .u64 %out;\n"
    "  ld.param.u64 %out, [out];\n  mov.f32 %f4, 0f00000000;\n"
    "  tex.2d.v4.f32.f32 {%f0, %f1, %f2, %f3}, [module_texref, {%f4, %f4}];\n"
    "  st.f32 [%out], %f0;\n  ret;\n}\n";
#else
extern const unsigned char texref_module[];
#endif

static void unload(void *module) {
  (void)hipModuleUnload(module);
}

// Make what it will be bound to first, which then outlasts the module.
static ht_texref *texref_in_module(ht_test *t) {
  hipModule_t module = NULL;
  HT_SETUP(hipModuleLoadData(&module, texref_module));
  ht_defer(t, unload, module);
  ht_texref *texref = NULL;
  HT_OK(hipModuleGetTexRef(&texref, module, "module_texref"));
  HT_BLAMING("hipModuleGetTexRef",
             HT_EXPECT(texref, "hipModuleGetTexRef succeeded, and gave no reference"));
  return texref;
}

// Each of these sets the first or the second of two values, and asks for it.

static void address_mode(ht_test *t, ht_texref *texref, int choice) {
  const int due[] = {choice ? hipAddressModeMirror : hipAddressModeBorder,
                     hipAddressModeWrap + choice};
  for (int i = 0; i < 2; i++) HT_OK(hipTexRefSetAddressMode(texref, i, due[i]));
  for (int i = 0; i < 2; i++) {
    ht_texref_address_mode mode = ~0;
    HT_OK(hipTexRefGetAddressMode(&mode, texref, i));
    HT_EXPECT_EQ(mode, due[i]);
  }
}

static void border_color(ht_test *t, ht_texref *texref, int choice) {
  float due[] = {0.25F, 0.5F, 0.75F, (float)choice}, color[4] = {0};
  HT_OK(hipTexRefSetBorderColor(texref, due));
  HT_OK(hipTexRefGetBorderColor(color, texref));
  HT_EXPECT_BYTES(color, due, sizeof due);
}

static void filter(ht_test *t, ht_texref *texref, int choice) {
  ht_texref_filter_mode mode = ~0;
  HT_OK(hipTexRefSetFilterMode(texref, choice));
  HT_OK(hipTexRefGetFilterMode(&mode, texref));
  HT_EXPECT_EQ(mode, choice);
}

static void flags(ht_test *t, ht_texref *texref, int choice) {
  const unsigned due = choice ? HIP_TRSF_NORMALIZED_COORDINATES : HIP_TRSF_READ_AS_INTEGER;
  unsigned got = ~0U;
  HT_OK(hipTexRefSetFlags(texref, due));
  HT_OK(hipTexRefGetFlags(&got, texref));
  HT_EXPECT_EQ(got, due);
}

static void format(ht_test *t, ht_texref *texref, int choice) {
  const hipArray_Format due = choice ? HIP_AD_FORMAT_SIGNED_INT16 : HIP_AD_FORMAT_UNSIGNED_INT8;
  hipArray_Format got = HIP_AD_FORMAT_HALF;
  int channels = 0;
  HT_OK(hipTexRefSetFormat(texref, due, 2 << choice));
  HT_OK(hipTexRefGetFormat(&got, &channels, texref));
  HT_EXPECT_EQ(got, due);
  HT_EXPECT_EQ(channels, 2 << choice);
}

static void anisotropy(ht_test *t, ht_texref *texref, int choice) {
  int ratio = -1;
  HT_OK(hipTexRefSetMaxAnisotropy(texref, 4 << choice));
  HT_OK(hipTexRefGetMaxAnisotropy(&ratio, texref));
  HT_EXPECT_EQ(ratio, 4 << choice);
}

static void level_filter(ht_test *t, ht_texref *texref, int choice) {
  ht_texref_filter_mode mode = ~0;
  HT_OK(hipTexRefSetMipmapFilterMode(texref, choice));
  HT_OK(hipTexRefGetMipmapFilterMode(&mode, texref));
  HT_EXPECT_EQ(mode, choice);
}

static void level_bias(ht_test *t, ht_texref *texref, int choice) {
  float due = choice ? -1.5F : 2, bias = 0;
  HT_OK(hipTexRefSetMipmapLevelBias(texref, due));
  HT_OK(hipTexRefGetMipmapLevelBias(&bias, texref));
  HT_EXPECT_BYTES(&bias, &due, sizeof due);
}

static void level_clamp(ht_test *t, ht_texref *texref, int choice) {
  float due[] = {choice ? 1 : 0.5F, choice ? 3 : 2}, ends[2] = {0};
  HT_OK(hipTexRefSetMipmapLevelClamp(texref, due[0], due[1]));
  HT_OK(hipTexRefGetMipmapLevelClamp(&ends[0], &ends[1], texref));
  HT_EXPECT_BYTES(ends, due, sizeof due);
}

#define SETTING(name) {#name, name}

// Each getter of a texture reference gives back what its setter was told.
// Source: HIP's header, on the hipTexRef functions.
HT_SCENARIO(texref_keeps_setting) {
  ht_subject(t, "hipTexRefSet*,hipTexRefGet*");
  static const struct {
    const char *name;
    void (*round_trip)(ht_test *t, ht_texref *texref, int choice);
  } SETTINGS[] = {SETTING(address_mode), SETTING(border_color), SETTING(filter),
                  SETTING(flags),        SETTING(format),       SETTING(anisotropy),
                  SETTING(level_filter), SETTING(level_bias),   SETTING(level_clamp)};
  ht_texref *texref = texref_in_module(t);
  for (int choice = 0; choice < 2; choice++) {
    ht_subcase(t, "value %d", choice + 1);
    HT_AXIS_ROW(t, "setting", SETTINGS)->round_trip(t, texref, choice);
  }
}

static const image *resource_new(ht_test *t) {
  const bool has_mipmaps = ht_axis_is(t, "resource", "mipmaps");
  return image_new(t, (image_spec){.shape = has_mipmaps ? "2d" : ht_axis(t, "resource"),
                                   .has_mipmaps = has_mipmaps,
                                   .stays_empty = true});
}

static void expect_bound_to(ht_test *t, ht_texref *texref, const image *source) {
  ht_subject(t, "%s,hipTexRefGet*", ht_last_scenario_call());
  hipDeviceptr_t address = 0;
  hipArray_t array = NULL;
  hipMipmappedArray_t mipmaps = NULL;
  if (source->memory) {
    HT_OK(hipTexRefGetAddress(&address, texref));
    HT_EXPECT_EQ(address, source->memory->ptr);
  } else if (source->level_count == 1) {
    HT_OK(hipTexRefGetArray(&array, texref));
    HT_EXPECT_EQ(array, source->levels[0].array);
  } else {
    HT_OK(hipTexRefGetMipMappedArray(&mipmaps, texref));
    HT_EXPECT_EQ(mipmaps, source->resource.res.mipmap.mipmap);
  }
}

// A module's texture reference reports the memory or array that it is bound to. A later binding
// replaces an earlier one.
// Source: HIP's header, on the hipTexRef functions.
HT_SCENARIO(texref_binds_in_module) {
  const image *sources[] = {resource_new(t), resource_new(t)};
  ht_texref *texref = texref_in_module(t);
  HT_SETUP(hipTexRefSetFormat(texref, HIP_AD_FORMAT_FLOAT, 4));
  HT_SETUP(hipTexRefSetFlags(texref, sources[0]->memory ? 0 : HIP_TRSF_NORMALIZED_COORDINATES));
  for (size_t i = 0; i < HT_COUNT(sources); i++) {
    ht_subcase(t, "binding %zu", i + 1);
    const hipResourceDesc *resource = &sources[i]->resource;
    const image_level *first = &sources[i]->levels[0];
    const hipDeviceptr_t address = (hipDeviceptr_t)resource->res.linear.devPtr;
    const HIP_ARRAY_DESCRIPTOR rows = {first->sides[0], first->sides[1], HIP_AD_FORMAT_FLOAT, 4};
    if (resource->resType == hipResourceTypeLinear) {
      size_t offset = 1;
      ht_subject(t, "hipTexRefSetAddress");
      HT_OK(hipTexRefSetAddress(&offset, texref, address, first->pitch));
      HT_EXPECT_EQ(offset, 0);
    } else if (resource->resType == hipResourceTypePitch2D) {
      HT_OK(hipTexRefSetAddress2D(texref, &rows, address, first->pitch));
    } else if (resource->resType == hipResourceTypeArray) {
      HT_OK(hipTexRefSetArray(texref, (ht_driver_array)first->array, HIP_TRSA_OVERRIDE_FORMAT));
    } else {
      HT_OK(hipTexRefSetMipmappedArray(texref, resource->res.mipmap.mipmap,
                                       HIP_TRSA_OVERRIDE_FORMAT));
    }
    expect_bound_to(t, texref, sources[i]);
  }
}

static void unbind(void *texref) {
  (void)ht_direct_hipUnbindTexture(texref);
}

// The runtime-style calls bind a program's own texture reference to memory or an array, until it is
// unbound.
// Source: HIP's header, on hipBindTexture and hipUnbindTexture.
HT_SCENARIO(texref_binds_in_program) {
  ht_subject(t, "hipGetTextureReference");
  const image *source = resource_new(t);
  const hipChannelFormatDesc channels = array_channels(source->format, source->channels);
  const hipResourceDesc *resource = &source->resource;
  const image_level *first = &source->levels[0];
  const ht_texref *found = NULL;
  HT_OK(hipGetTextureReference(&found, static_texref()));
  HT_EXPECT_EQ(found, static_texref());
  ht_texref *texref = static_texref();
  ht_defer(t, unbind, texref);
  HT_SETUP(hipTexRefSetFlags(texref, source->memory ? 0 : HIP_TRSF_NORMALIZED_COORDINATES));

  size_t offset = 1, kept_offset = 1;
  if (resource->resType == hipResourceTypeLinear) {
    HT_OK(hipBindTexture(&offset, texref, source->memory->ptr, &channels, first->pitch));
  } else if (resource->resType == hipResourceTypePitch2D) {
    HT_OK(hipBindTexture2D(&offset, texref, source->memory->ptr, &channels, first->sides[0],
                           first->sides[1], first->pitch));
  } else if (resource->resType == hipResourceTypeArray) {
    HT_OK(hipBindTextureToArray(texref, first->array, &channels));
  } else {
    HT_OK(hipBindTextureToMipmappedArray(texref, resource->res.mipmap.mipmap, &channels));
  }
  expect_bound_to(t, texref, source);
  if (!source->memory) return;
  ht_subject(t, "%s", offset ? "hipBindTexture*" : "hipGetTextureAlignmentOffset,hipBindTexture*");
  HT_OK(hipGetTextureAlignmentOffset(&kept_offset, texref));
  HT_EXPECT(offset == 0 && kept_offset == 0, "aligned memory got the offsets %zu and %zu", offset,
            kept_offset);
  ht_subject(t, "hipUnbindTexture");
  HT_OK(hipUnbindTexture(texref));
  HT_REFUSED(hipTexRefGetAddress(&(hipDeviceptr_t){0}, texref));
}
