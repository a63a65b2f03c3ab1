// Dynamic shared memory, and what a kernel says of itself.
#include <string.h>

#include "hiptest/launch/kit/results.h"

// A block can use the dynamic shared memory that its launch asks for, up to the device's limit.
// Source: HIP's header, on the launch functions.
HT_SCENARIO(launch_shared_memory) {
  const launcher by = tested_launcher(t, "use_shared");
  const size_t most = (size_t)ht_attribute(t, hipDeviceAttributeMaxSharedMemoryPerBlock);
  const size_t sizes[] = {0, 1, 4097, most - STATIC_SHARED_BYTES};
  for (size_t i = 0; i < HT_COUNT(sizes); i++) expect_shared_works(t, &by, sizes[i]);
}

typedef struct {
  const void *kernel;
  hipFuncAttributes attributes;
} saved_kernel;

static void restore(void *saved_state) {
  const saved_kernel *saved = saved_state;
  (void)hipFuncSetAttribute(saved->kernel, hipFuncAttributeMaxDynamicSharedMemorySize,
                            saved->attributes.maxDynamicSharedSizeBytes);
  (void)hipFuncSetAttribute(saved->kernel, hipFuncAttributePreferredSharedMemoryCarveout,
                            saved->attributes.preferredShmemCarveout);
}

// A kernel whose attributes are put back at the end.
static launcher changeable(ht_test *t, const char *form) {
  const launcher by = launcher_of(t, form, "use_shared");
  saved_kernel *saved = ht_alloc(t, 1, sizeof *saved);
  *saved = (saved_kernel){by.kernel.address, attributes_of(t, &by)};
  ht_defer(t, restore, saved);
  return by;
}

static hipError_t allow_shared(const launcher *by, int bytes) {
  return hipFuncSetAttribute(by->kernel.address, hipFuncAttributeMaxDynamicSharedMemorySize, bytes);
}

// A kernel that opts in can use all the dynamic shared memory that the device offers.
// Source: HIP's header, on hipFuncSetAttribute.
HT_SCENARIO(shared_memory_opt_in) {
  const launcher by = changeable(t, ht_axis(t, "call"));
  const int most = shared_ceiling(t) - STATIC_SHARED_BYTES;
  HT_OK(allow_shared(&by, most));
  HT_BLAMING("hipFuncSetAttribute", expect_shared_works(t, &by, (size_t)most));
}

// A kernel reports the limit of dynamic shared memory that it was last given, and can use it.
// Source: parity with CUDA's cudaFuncSetAttribute.
HT_SCENARIO(shared_memory_limit_is_kept) {
  ht_subject(t, "hipFuncSetAttribute,hipFuncGetAttributes");
  enum { LIMIT = 8192 };
  const launcher by = changeable(t, "kernel");
  HT_OK(allow_shared(&by, 2 * LIMIT));
  HT_OK(allow_shared(&by, LIMIT));
  HT_EXPECT_EQ(attributes_of(t, &by).maxDynamicSharedSizeBytes, LIMIT);
  HT_BLAMING("hipFuncSetAttribute", expect_shared_works(t, &by, LIMIT));
}

// The default comes last.

// A kernel accepts every value of the hints for its cache, banks and carveout, and none changes a
// result.
// Source: HIP's header, on hipFuncSetCacheConfig, hipFuncSetSharedMemConfig and
// hipFuncSetAttribute.
HT_SCENARIO(kernel_takes_hints) {
  static const hipFuncCache_t CACHES[] = {hipFuncCachePreferShared, hipFuncCachePreferL1,
                                          hipFuncCachePreferEqual, hipFuncCachePreferNone};
  static const hipSharedMemConfig BANKS[] = {
      hipSharedMemBankSizeFourByte, hipSharedMemBankSizeEightByte, hipSharedMemBankSizeDefault};
  static const int PERCENTS[] = {0, 50, 100, -1};
  HT_AXIS_VALUES(t, "hint", "cache", "banks", "carveout");
  const bool is_cache = ht_axis_is(t, "hint", "cache"), is_banks = ht_axis_is(t, "hint", "banks");
  const launcher by = changeable(t, "kernel");
  const void *kernel = by.kernel.address;
  for (size_t i = 0; i < (is_banks ? HT_COUNT(BANKS) : HT_COUNT(CACHES)); i++) {
    ht_variant(t, "value %zu", i);
    if (is_cache) {
      HT_OK(hipFuncSetCacheConfig(kernel, CACHES[i]));
    } else if (is_banks) {
      HT_OK(hipFuncSetSharedMemConfig(kernel, BANKS[i]));
    } else {
      HT_OK(
          hipFuncSetAttribute(kernel, hipFuncAttributePreferredSharedMemoryCarveout, PERCENTS[i]));
    }
    HT_BLAMING("hipFuncSet*", expect_shared_works(t, &by, 20000));
  }
}

static launcher kernel_from_source(ht_test *t, const char *name) {
  HT_AXIS_VALUES(t, "source", "address", "symbol", "module");
  launcher by = launcher_of(t, ht_axis_is(t, "source", "module") ? "module" : "kernel", name);
  if (!ht_axis_is(t, "source", "symbol")) return by;
  by.form = launcher_of(t, "module", name).form;
  HT_OK(hipGetFuncBySymbol(&by.function, by.kernel.address));
  HT_EXPECT(by.function, "hipGetFuncBySymbol succeeded, and gave no function");
  return by;
}

// A kernel reports its bound, its registers and its shared memory, and its limits can be launched.
// Source: HIP's header, on hipFuncGetAttributes and hipFuncGetAttribute.
HT_SCENARIO(kernel_attributes) {
  const char *subject =
      ht_axis_is(t, "source", "symbol") ? "hipGetFuncBySymbol" : "hipFuncGetAttribute*";
  ht_subject(t, "%s", subject);
  const launcher bounded = kernel_from_source(t, "tally_bounded");
  hipFuncAttributes its = attributes_of(t, &bounded);
  HT_EXPECT_EQ(its.maxThreadsPerBlock, BOUNDED_THREADS);
  HT_EXPECT_EQ(its.sharedSizeBytes, 0);
  HT_EXPECT(its.numRegs > 0 && its.numRegs <= 1024, "the kernel has %d registers", its.numRegs);

  const launcher unbounded = kernel_from_source(t, "tally_places");
  const int threads = attributes_of(t, &unbounded).maxThreadsPerBlock;
  HT_EXPECT(threads > BOUNDED_THREADS, "a small kernel with no bound takes %d threads", threads);
  HT_BLAMING(subject, expect_whole_grid(t, &unbounded, ONE, ALONG_X(threads)));

  const launcher sharing = kernel_from_source(t, "use_shared");
  its = attributes_of(t, &sharing);
  HT_EXPECT_EQ(its.sharedSizeBytes, STATIC_SHARED_BYTES);
  const int dynamic = its.maxDynamicSharedSizeBytes;
  HT_EXPECT(dynamic > 0 && dynamic <= shared_ceiling(t) - STATIC_SHARED_BYTES,
            "the kernel takes %d bytes of dynamic shared memory", dynamic);
  HT_BLAMING(subject, expect_shared_works(t, &sharing, (size_t)dynamic));
}

// A profiler can learn a kernel's name from its handle and from its address. A null kernel gives
// null.
// Source: HIP's header, on hipKernelNameRef and hipKernelNameRefByPtr, and AMD's runtime for null.
HT_SCENARIO(kernel_tells_name) {
  ht_subject(t, "hipKernelNameRef*");
  const bool has_handle = ht_axis_either(t, "by", "handle", "address");
  const launcher first = launcher_of(t, has_handle ? "module" : "kernel", "append_digit");
  const launcher all[] = {first, sibling_of(t, &first, "meet_with_ballast"), {0}};
  const char *names[HT_COUNT(all)];
  for (size_t i = 0; i < HT_COUNT(all); i++) {
    names[i] = has_handle ? hipKernelNameRef(all[i].function)
                          : hipKernelNameRefByPtr(all[i].kernel.address, NULL);
  }
  for (size_t i = 0; i < 2; i++) {
    HT_EXPECT(names[i] && strcmp(names[i], all[i].kernel.name) == 0, "%s is called %s",
              all[i].kernel.name, names[i] ? names[i] : "nothing");
  }
  HT_EXPECT_EQ(names[2], NULL);
}
