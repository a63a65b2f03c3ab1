// What a module or a library says of its kernels (hip_runtime_api.h).
#include <string.h>

#include "hiptest/launch/kit/results.h"

static unsigned count_of(ht_test *t, const loaded_code *code) {
  unsigned count = ~0U;
  HT_OK(code->module ? hipModuleGetFunctionCount(&count, code->module)
                     : hipLibraryGetKernelCount(&count, code->library));
  return count;
}

// The count of a module or a library includes every kernel, whether or not it has been looked up,
// and no variable.
// Source: HIP's header, on hipModuleGetFunctionCount and hipLibraryGetKernelCount.
HT_SCENARIO(kernels_are_counted) {
  ht_subject(t, "hipModuleGetFunctionCount,hipLibraryGetKernelCount");
  const loaded_code *few = load(t, ht_axis(t, "loader"), counter_code(1));
  const loaded_code *many = load(t, ht_axis(t, "loader"), kernels_code());
  HT_EXPECT_EQ(count_of(t, few), COUNTER_KERNELS);
  HT_EXPECT_EQ(count_of(t, many), KERNEL_COUNT);
  HT_BLAMING("hipModuleGetFunction,hipLibraryGetKernel",
             HT_EXPECT_EQ(stored_by(t, function_of(t, few, "advance")), 2));
  HT_EXPECT_EQ(count_of(t, few), COUNTER_KERNELS);
}

// Each kernel that a library lists knows its name and its library, and is the one that its name
// finds. The list keeps within its room.
// Source: HIP's header, on hipLibraryEnumerateKernels.
HT_SCENARIO(library_lists_kernels) {
  ht_subject(t, "hipLibraryEnumerateKernels");
  HT_AXIS_VALUES(t, "room", "short", "exact", "spare");
  const unsigned room =
      KERNEL_COUNT - ht_axis_is(t, "room", "short") + ht_axis_is(t, "room", "spare");
  const loaded_code *code = load(t, "library_data", kernels_code());
  load(t, "library_data", counter_code(1));
  hipKernel_t kernels[KERNEL_COUNT + 2] = {NULL};
  HT_OK(hipLibraryEnumerateKernels(kernels, room, code->library));
  HT_EXPECT(!kernels[room], "the list goes past its room of %u", room);
  const char *names[KERNEL_COUNT] = {NULL};
  for (unsigned i = 0; i < room && i < KERNEL_COUNT; i++) {
    ht_subcase(t, "entry %u", i);
    HT_EXPECT(kernels[i], "it is empty");
    for (unsigned j = 0; j < i; j++) HT_EXPECT(kernels[i] != kernels[j], "it repeats entry %u", j);
    hipLibrary_t library = NULL;
    HT_OK(hipKernelGetName(&names[i], kernels[i]));
    HT_OK(hipKernelGetLibrary(&library, kernels[i]));
    HT_BLAMING("hipKernelGetName", HT_EXPECT(names[i], "it has no name"));
    HT_BLAMING("hipKernelGetLibrary", HT_EXPECT_EQ(library, code->library));
  }
  // A name lasts as long as its library (cuKernelGetName).
  for (unsigned i = 0; i < KERNEL_COUNT && names[i]; i++) {
    ht_subcase(t, "entry %u", i);
    HT_BLAMING("hipKernelGetName,hipLibraryEnumerateKernels",
               HT_EXPECT_EQ(function_of(t, code, names[i]), kernels[i]));
  }
}
