// The grid and the block of a launch, within the device's limits and past them.
#include "hiptest/launch/kit/results.h"

static launcher tally_by_axis(ht_test *t) {
  return tested_launcher(t, "tally_places");
}

// Every block runs once, and sees the sizes of the launch.
// Source: HIP's manual on the kernel language.
HT_SCENARIO(launch_shapes) {
  const launcher by = tally_by_axis(t);
  // Two blocks fit in a cooperative launch on any device.
  static const dim3 SHAPES[][2] = {
      {{1, 1, 1}, {1, 1, 1}}, {{2, 1, 1}, {65, 1, 1}}, {{1, 2, 1}, {3, 5, 7}},
      {{1, 1, 2}, {7, 3, 2}}, {{5, 3, 2}, {2, 4, 3}},  {{37, 1, 3}, {33, 2, 1}},
  };
  const size_t count = by.form->kind == COOPERATIVE ? 4 : HT_COUNT(SHAPES);
  for (size_t i = 0; i < count; i++) expect_whole_grid(t, &by, SHAPES[i][0], SHAPES[i][1]);
}

typedef struct {
  const char *name;
  hipDeviceAttribute_t limit;
  bool is_grid;
  int axis;
} dimension;

static const dimension DIMENSIONS[] = {
    {"grid_x", hipDeviceAttributeMaxGridDimX, true, 0},
    {"grid_y", hipDeviceAttributeMaxGridDimY, true, 1},
    {"grid_z", hipDeviceAttributeMaxGridDimZ, true, 2},
    {"block_x", hipDeviceAttributeMaxBlockDimX, false, 0},
    {"block_y", hipDeviceAttributeMaxBlockDimY, false, 1},
    {"block_z", hipDeviceAttributeMaxBlockDimZ, false, 2},
};

static dim3 along(const dimension *which, size_t size) {
  unsigned sizes[] = {1, 1, 1};
  sizes[which->axis] = (unsigned)size;
  return (dim3){sizes[0], sizes[1], sizes[2]};
}

// Only full effort takes a grid far beyond 16 bits.

// Each dimension of a grid or a block may have the size that the device reports as its limit.
// Source: HIP's header, on the device's attributes.
HT_SCENARIO(launch_at_limit) {
  const launcher by = tally_by_axis(t);
  const dimension *which = HT_AXIS_ROW(t, "dimension", DIMENSIONS);
  const size_t limit = (size_t)ht_attribute(t, which->limit);
  const size_t most = ht_budget(t, UINT16_MAX + 2, INT32_MAX);
  const dim3 size = along(which, limit < most ? limit : most);
  expect_whole_grid(t, &by, which->is_grid ? size : ALONG_X(2), which->is_grid ? ONE : size);
}

// Blocks of two threads put the widest grid at the 2^32 threads that HIP rules out.

// A block beyond a limit is refused. So is a grid, unless all of it runs, which AMD's runtime
// allows for y and z.
// Source: HIP's header, on the device's attributes and on launches.
HT_SCENARIO(launch_past_limit) {
  const launcher by = tally_by_axis(t);
  const dimension *which = HT_AXIS_ROW(t, "dimension", DIMENSIONS);
  const size_t size = (size_t)ht_attribute(t, which->limit) + 1;
  if (!which->is_grid) {
    expect_refused_shape(t, &by, ONE, along(which, size), 0);
  } else if (size > INT32_MAX) {
    expect_refused_shape(t, &by, along(which, size), along(which, 2), 0);
  } else {
    expect_whole_grid_or_refusal(t, &by, along(which, size), ONE);
  }
}

// The limit on a block's threads is on the product of its sizes.
// Source: HIP's header, on hipDeviceAttributeMaxThreadsPerBlock.
HT_SCENARIO(launch_full_block) {
  const launcher by = tally_by_axis(t);
  const unsigned threads = (unsigned)ht_attribute(t, hipDeviceAttributeMaxThreadsPerBlock);
  expect_whole_grid(t, &by, ALONG_X(2), (dim3){threads / 32, 8, 4});
  expect_whole_grid(t, &by, ALONG_X(2), (dim3){2, threads / 32, 16});
  expect_refused_shape(t, &by, ONE, (dim3){threads / 32 + 1, 8, 4}, 0);
  expect_refused_shape(t, &by, ONE, (dim3){2, threads / 32, 17}, 0);
}

// hipExtModuleLaunchKernel counts threads. If they end within a block, that block runs too or the
// launch is refused.
// Source: HIP's hip_ext.h, and what AMD's runtime does.
HT_SCENARIO(launch_partial_block) {
  ht_subject(t, "hipExtModuleLaunchKernel");
  const launcher by = launcher_of(t, "ext_module", "tally_places");
  for (const dimension *which = DIMENSIONS; which->is_grid; which++) {
    ht_subcase(t, "%s", which->name);
    const dim3 all = along(which, 5), block = along(which, 2);
    ht_buffer *sums = zeroed_buffer(t, sizeof(tally));
    const hipError_t status = HT_STATUS(
        hipExtModuleLaunchKernel(by.function, all.x, all.y, all.z, block.x, block.y, block.z, 0,
                                 NULL, ARGUMENTS(&sums->ptr), NULL, NULL, NULL, 0),
        hipSuccess, BAD_SHAPE);
    HT_OK(hipDeviceSynchronize());
    HT_EXPECT_EQ(((tally *)ht_read_payload(sums))->blocks, status == hipSuccess ? 3 : 0);
  }
  expect_whole_grid(t, &by, ONE, ONE);
}

// A launch's count of threads never wraps. HIP's header rules out 2^32 of them along a dimension
// and CUDA runs them, so such a grid either runs whole or is refused.
// Source: HIP's header, on the launch functions.
HT_SCENARIO(launch_many_threads) {
  enum { THREADS = 256 };
  const launcher by = tally_by_axis(t);
  expect_whole_grid(t, &by, ALONG_X((1 << 16) / THREADS + 1), ALONG_X(THREADS));
  if (ht_budget(t, false, true))
    expect_whole_grid_or_refusal(t, &by, ALONG_X((1ULL << 32) / THREADS + 1), ALONG_X(THREADS));
}

// A launch is refused if it has an empty grid or block, too many threads, too much shared memory or
// a null kernel.
// Source: what CUDA and AMD's runtime both do.
HT_SCENARIO(launch_refuses) {
  const launcher by = tally_by_axis(t);
  for (const dimension *which = DIMENSIONS; which < DIMENSIONS + HT_COUNT(DIMENSIONS); which++) {
    const dim3 empty = along(which, 0);
    expect_refused_shape(t, &by, which->is_grid ? empty : ONE, which->is_grid ? ONE : empty, 0);
  }
  const int threads = ht_attribute(t, hipDeviceAttributeMaxThreadsPerBlock);
  expect_refused_shape(t, &by, ONE, ALONG_X(threads + 1), 0);
  expect_refused_shape(t, &by, ONE, ONE, (size_t)shared_ceiling(t) + 1);
  if (ht_axis_is(t, "call", "chevrons")) return;  // They name their kernel.
  const launcher none = {.form = by.form};
  ht_subcase(t, "a null kernel");
  EXPECT_LAUNCH(&none, ((launch){ONE, ONE, .arguments = ARGUMENTS(NULL)}), NO_KERNEL);
  expect_whole_grid(t, &by, ONE, ONE);
}

// A block may have the threads of __launch_bounds__, and no more.
// Source: HIP's manual on __launch_bounds__.
HT_SCENARIO(launch_bounds) {
  const launcher by = tested_launcher(t, "tally_bounded");
  expect_whole_grid(t, &by, ALONG_X(2), ALONG_X(BOUNDED_THREADS));
  expect_refused_shape(t, &by, ONE, ALONG_X(BOUNDED_THREADS + 1), 0);
  expect_refused_shape(t, &by, ONE, (dim3){BOUNDED_THREADS, 2, 1}, 0);
}
