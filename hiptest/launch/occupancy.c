// The blocks that an occupancy query counts really run at once, and can meet at a barrier.
#include "hiptest/launch/kit/results.h"

enum { PATIENCE_MILLISECONDS = 2000 };

static int unit_count(ht_test *t) {
  return ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
}

// The query is the one for the launcher's kind of kernel.
static int blocks_per_unit(ht_test *t, const launcher *by, int threads, size_t shared,
                           bool has_flags) {
  const unsigned flags = hipOccupancyDisableCachingOverride;
  const void *kernel = by->kernel.address;
  int blocks = -1;
  if (by->function && has_flags) {
    HT_OK(hipModuleOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, by->function,
                                                                      threads, shared, flags));
  } else if (by->function) {
    HT_OK(
        hipModuleOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, by->function, threads, shared));
  } else if (has_flags) {
    HT_OK(hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(&blocks, kernel, threads, shared,
                                                                flags));
  } else {
    HT_OK(hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads, shared));
  }
  return blocks;
}

// The most blocks that the query allows all meet, and more in any dimension are refused
// (cudaLaunchCooperativeKernel).
static void expect_exact_fit(ht_test *t, const launcher *by, int threads, size_t shared) {
  const int each = blocks_per_unit(t, by, threads, shared, false), blocks = each * unit_count(t);
  ht_subcase(t, "%d blocks a unit, of %d threads and %zu shared bytes", each, threads, shared);
  HT_BLAMING("hip*Occupancy*", HT_EXPECT(each > 0, "no block fits"));
  ht_buffer *place = zeroed_buffer(t, sizeof(meeting));
  ((meeting *)place->model)->patience = (unsigned long long)ht_scale_time(
      t, (double)PATIENCE_MILLISECONDS * ht_attribute(t, hipDeviceAttributeClockRate));
  ht_write_model(place);
  launch it = {ALONG_X(blocks), ALONG_X(threads), ARGUMENTS(&place->ptr), .shared = shared};
  EXPECT_LAUNCH(by, it, hipSuccess);
  HT_OK(hipDeviceSynchronize());
  const meeting seen = *(meeting *)ht_read_payload(place);
  HT_EXPECT(!seen.gave_up, "the blocks did not all run at once");
  HT_EXPECT_EQ(seen.met, blocks);
  const dim3 larger[] = {ALONG_X(blocks + 1), {(unsigned)blocks, 2, 1}, {(unsigned)blocks, 1, 2}};
  for (size_t i = 0; i < HT_COUNT(larger); i++) {
    it.grid = larger[i];
    EXPECT_LAUNCH(by, it, hipErrorCooperativeLaunchTooLarge);
  }
  HT_OK(hipDeviceSynchronize());
  HT_EXPECT_MODEL(place);
}

// In a cooperative launch, as many blocks as the occupancy query allows run at once. A larger grid
// is refused.
// Source: CUDA's documentation of cudaLaunchCooperativeKernel, with which AMD's runtime agrees.
HT_SCENARIO(cooperative_blocks_meet) {
  HT_AXIS_VALUES(t, "limit", "threads", "blocks", "shared", "registers");
  const bool has_ballast = ht_axis_is(t, "limit", "registers");
  const launcher by =
      launcher_of(t, ht_axis(t, "call"), has_ballast ? "meet_with_ballast" : "meet");
  ht_subject(t, "%s,hip*Occupancy*", by.form->function);
  const int warp = ht_attribute(t, hipDeviceAttributeWarpSize);
  const int shared = ht_attribute(t, hipDeviceAttributeMaxSharedMemoryPerBlock);
  if (ht_axis_is(t, "limit", "threads")) {
    expect_exact_fit(t, &by, attributes_of(t, &by).maxThreadsPerBlock, 0);
  } else {
    expect_exact_fit(t, &by, has_ballast ? 4 * warp : warp,
                     ht_axis_is(t, "limit", "shared") ? (size_t)shared / 2 : 0);
  }
}

// The blocks that an occupancy query counts fit in a compute unit's threads and shared memory. More
// shared memory never gives more blocks, and more than a unit has gives none.
// Source: HIP's header, on hipOccupancyMaxActiveBlocksPerMultiprocessor.
HT_SCENARIO(occupancy_fits_device) {
  ht_subject(t, "hip*Occupancy*");
  const launcher by = launcher_of(t, ht_axis(t, "call"), "use_shared");
  const bool has_flags = ht_axis_either(t, "flags", "with_flags", "plain");
  const int unit_threads = ht_attribute(t, hipDeviceAttributeMaxThreadsPerMultiProcessor);
  const int unit_shared = ht_attribute(t, hipDeviceAttributeMaxSharedMemoryPerMultiprocessor);
  const hipFuncAttributes its = attributes_of(t, &by);
  for (int threads = 1; threads <= its.maxThreadsPerBlock; threads *= 4) {
    for (int step = 0, before = INT32_MAX; step <= 4; step++) {
      const int shared = its.maxDynamicSharedSizeBytes / 4 * step;
      ht_subcase(t, "%d threads and %d bytes of dynamic shared memory", threads, shared);
      const int blocks = blocks_per_unit(t, &by, threads, (size_t)shared, has_flags);
      HT_EXPECT(blocks > 0 && blocks <= before, "%d blocks fit, after %d", blocks, before);
      HT_EXPECT(blocks <= unit_threads / threads, "%d blocks exceed a unit's threads", blocks);
      HT_EXPECT(blocks <= unit_shared / (STATIC_SHARED_BYTES + shared),
                "%d blocks exceed a unit's shared memory", blocks);
      before = blocks;
    }
  }
  ht_subcase(t, "more shared memory than a unit has");
  HT_EXPECT_EQ(blocks_per_unit(t, &by, 1, (size_t)unit_shared + 1, has_flags), 0);
}

static launcher suggester(ht_test *t, const char *kernel) {
  HT_AXIS_VALUES(t, "call", "kernel", "module", "module_with_flags");
  return launcher_of(t, ht_axis_is(t, "call", "kernel") ? "kernel" : "module", kernel);
}

static hipError_t suggest(ht_test *t, const launcher *by, int *blocks, int *threads, size_t shared,
                          int limit) {
  if (!by->function)
    return hipOccupancyMaxPotentialBlockSize(blocks, threads, by->kernel.address, shared, limit);
  if (ht_axis_is(t, "call", "module"))
    return hipModuleOccupancyMaxPotentialBlockSize(blocks, threads, by->function, shared, limit);
  return hipModuleOccupancyMaxPotentialBlockSizeWithFlags(blocks, threads, by->function, shared,
                                                          limit, hipOccupancyDefault);
}

// The block size that the runtime suggests keeps to the caller's limit and the kernel's, and can be
// launched. The suggested grid fills the device.
// Source: HIP's header, on hipOccupancyMaxPotentialBlockSize.
HT_SCENARIO(occupancy_suggests_block) {
  ht_subject(t, "hip*OccupancyMaxPotential*");
  static const struct {
    const char *name, *kernel;
    int limit;
  } LIMITS[] = {{"none", "tally_places", 0},
                {"whole_warps", "tally_places", 192},
                {"odd", "tally_places", 100},
                {"launch_bounds", "tally_bounded", 0}};
  const int limit = HT_AXIS_ROW(t, "limit", LIMITS)->limit;
  const launcher by = suggester(t, HT_AXIS_ROW(t, "limit", LIMITS)->kernel);
  int blocks = -1, threads = -1;
  HT_OK(suggest(t, &by, &blocks, &threads, 0, limit));
  const int most = limit ? limit : attributes_of(t, &by).maxThreadsPerBlock;
  HT_EXPECT(threads > 0 && threads <= most, "it suggests %d threads, of at most %d", threads, most);
  HT_EXPECT_EQ(blocks, blocks_per_unit(t, &by, threads, 0, false) * unit_count(t));
  HT_BLAMING("hip*OccupancyMaxPotential*",
             expect_whole_grid(t, &by, ALONG_X(blocks), ALONG_X(threads)));
}

// The grid that the runtime suggests has no more blocks than the compute units' shared memory
// holds, which may be none.
// Source: HIP's header, on hipOccupancyMaxPotentialBlockSize.
HT_SCENARIO(occupancy_suggestion_counts_shared) {
  ht_subject(t, "hip*OccupancyMaxPotential*");
  const launcher by = suggester(t, "tally_places");
  const int unit_shared = ht_attribute(t, hipDeviceAttributeMaxSharedMemoryPerMultiprocessor);
  const int most = attributes_of(t, &by).maxDynamicSharedSizeBytes;
  int blocks = -1, threads = -1;
  HT_OK(suggest(t, &by, &blocks, &threads, (size_t)most, 64));
  HT_EXPECT(blocks > 0 && blocks <= unit_shared / most * unit_count(t),
            "it suggests %d blocks of %d shared bytes", blocks, most);
  if (HT_STATUS(suggest(t, &by, &blocks, &threads, (size_t)unit_shared + 1, 64), hipSuccess,
                hipErrorInvalidValue) == hipSuccess) {
    HT_EXPECT_EQ(blocks, 0);
  }
}

// Up to four, the limit of one block may be the tighter one.

// The shared memory that is left for each of some blocks fits in a compute unit, and can be used.
// More blocks than fit may be refused.
// Source: HIP's header, on hipOccupancyAvailableDynamicSMemPerBlock.
HT_SCENARIO(occupancy_leaves_shared_memory) {
  enum { THREADS = 64 };
  const int most_blocks = (int)ht_axis_number(t, "blocks");
  const launcher by = launcher_of(t, "kernel", "use_shared");
  const size_t unit_shared =
      (size_t)ht_attribute(t, hipDeviceAttributeMaxSharedMemoryPerMultiprocessor);
  const int fitting = blocks_per_unit(t, &by, THREADS, 0, false);
  HT_EXPECT(fitting > 0, "no block fits");
  ht_subject(t, "hipOccupancyAvailableDynamicSMemPerBlock");
  for (int blocks = 1; blocks <= most_blocks; blocks++) {
    ht_variant(t, "%d blocks", blocks);
    size_t bytes = 0;
    const hipError_t refusal = blocks > fitting ? hipErrorInvalidValue : hipSuccess;
    if (HT_STATUS(
            hipOccupancyAvailableDynamicSMemPerBlock(&bytes, by.kernel.address, blocks, THREADS),
            hipSuccess, refusal) != hipSuccess) {
      return;
    }
    HT_EXPECT(bytes > 0 && bytes <= unit_shared / (size_t)blocks - STATIC_SHARED_BYTES,
              "it leaves %zu of a unit's %zu bytes for each", bytes, unit_shared);
    HT_BLAMING("hipOccupancyAvailableDynamicSMemPerBlock", expect_shared_works(t, &by, bytes));
  }
}
