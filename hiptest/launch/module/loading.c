// Loading and unloading code, with every loader.
#include <string.h>

#include "hiptest/launch/kit/results.h"

#define LOADERS "hipModuleLoad*,hipLibraryLoad*"
#define LOOK_UPS "hipModuleGetFunction,hipLibraryGetKernel"

static unsigned advance(ht_test *t, const loaded_code *code) {
  return stored_by(t, function_of(t, code, "advance"));
}

// Each kernel of an image is found by its whole name, and runs.
// Source: HIP's header, on hipModuleGetFunction and hipLibraryGetKernel.
HT_SCENARIO(code_loads) {
  ht_subject(t, LOADERS "," LOOK_UPS);
  const loaded_code *code = load(t, ht_axis(t, "loader"), counter_code(2));
  HT_EXPECT_EQ(advance(t, code), 4);
  ht_subject(t, LOOK_UPS);
  HT_EXPECT_EQ(stored_by(t, function_of(t, code, "peek")), 2 + LETTERS[0]);
  static const char *const STRANGERS[] = {"advanc", "advance2", "Advance", "counter"};
  for (size_t i = 0; i < HT_COUNT(STRANGERS); i++) {
    ht_subcase(t, "the name %s", STRANGERS[i]);
    HT_STATUS(try_function(code, STRANGERS[i], &(hipFunction_t){NULL}), hipErrorNotFound);
  }
  HT_EXPECT_EQ(advance(t, code), 6);
}

// Each load of an image has kernels and variables of its own, which outlive the other loads.
// Source: HIP's header, on the loaders of modules and libraries.
HT_SCENARIO(code_loads_apart) {
  ht_subject(t, LOADERS "," LOOK_UPS);
  const char *loader = ht_axis(t, "loader");
  loaded_code *first = load(t, loader, counter_code(1));
  const loaded_code *twin = load(t, loader, counter_code(1));
  const loaded_code *other = load(t, loader, counter_code(2));
  HT_EXPECT_EQ(advance(t, first), 2);
  HT_EXPECT_EQ(advance(t, first), 3);
  HT_EXPECT_EQ(advance(t, twin), 2);
  HT_EXPECT_EQ(advance(t, other), 4);
  unload(t, first);
  HT_BLAMING("hip*Unload", HT_EXPECT_EQ(advance(t, twin), 3));
  HT_BLAMING("hip*Unload", HT_EXPECT_EQ(advance(t, other), 6));
}

// The caller's image is free once its loader has returned, unless a library is told that it is
// preserved.
// Source: parity with CUDA's cuLibraryLoadData.
HT_SCENARIO(code_outlives_image) {
  ht_subject(t, LOADERS);
  const image original = counter_code(1);
  void *bytes = copy_of(t, original);
  const loaded_code *code = load(t, ht_axis(t, "loader"), (image){bytes, original.size});
  memset(bytes, 0, original.size);
  HT_BLAMING(LOADERS, HT_EXPECT_EQ(advance(t, code), 2));
}

static size_t free_memory(ht_test *t) {
  size_t available = 0, total = 0;
  HT_SETUP(hipMemGetInfo(&available, &total));
  return available;
}

// The first round fills any caches.

// Unloading a module or a library gives back its variables' memory.
// Source: HIP's header, on hipModuleUnload.
HT_SCENARIO(unloading_gives_back) {
  enum { ROUNDS = 8 };
  ht_buffer *out = zeroed_buffer(t, sizeof(unsigned));
  size_t before = 0;
  for (int round = 0; round <= ROUNDS; round++) {
    loaded_code *code = load(t, ht_axis(t, "loader"), counter_code(1));
    HT_OK(hipModuleLaunchKernel(function_of(t, code, "peek"), 1, 1, 1, 1, 1, 1, 0, NULL,
                                ARGUMENTS(&out->ptr), NULL));
    HT_EXPECT_EQ(number_in(t, out, NULL), 1 + LETTERS[0]);
    unload(t, code);
    if (round == 0) before = free_memory(t);
  }
  ht_subject(t, "hip*Unload");
  const size_t after = free_memory(t);
  HT_EXPECT(after + (size_t)ROUNDS * ZERO_BYTES / 2 > before, "%d rounds kept %zu bytes", ROUNDS,
            before - after);
}

// No image is cut short, since a loader is not told its size.

// A loader refuses an image that is not code. A library may wait with that until a kernel is looked
// up.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(bad_image_is_refused) {
  ht_subject(t, LOADERS);
  const char *loader = ht_axis(t, "loader");
  static const char ZEROS[4096], TEXT[4096] = "This is no code.\n";
  const image images[] = {{ZEROS, sizeof ZEROS}, {TEXT, sizeof TEXT}, {ZEROS, 0}};
  for (size_t i = 0; i < HT_COUNT(images); i++) {
    ht_subcase(t, "%zu bytes that start with \"%.4s\"", images[i].size, (char *)images[i].bytes);
    loaded_code *code;
    hipError_t status = try_load(t, loader, images[i], &code);
    if (status == hipSuccess && code->library)
      status = try_function(code, "advance", &(hipFunction_t){NULL});
    HT_EXPECT(status != hipSuccess, "the loader \"%s\" took it for code", loader);
  }
  HT_EXPECT_EQ(advance(t, load(t, loader, counter_code(1))), 2);
}
