#include "hiptest/launch/kit/results.h"

#include <string.h>

ht_buffer *zeroed_buffer(ht_test *t, size_t size) {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, size);
  ht_model_fill(ht_whole(buffer), 0);
  ht_write_model(buffer);
  return buffer;
}

unsigned number_in(ht_test *t, ht_buffer *buffer, hipStream_t stream) {
  HT_OK(hipStreamSynchronize(stream));
  const unsigned number = *(unsigned *)ht_read_payload(buffer);
  HT_EXPECT_MODEL(buffer);
  return number;
}

static void add_places(dim3 size, unsigned long long *count, unsigned long long *places) {
  *count += (unsigned long long)size.x * size.y * size.z;
  for (unsigned z = 0; z < size.z; z++) {
    for (unsigned y = 0; y < size.y; y++) {
      for (unsigned x = 0; x < size.x; x++) *places += place_noise(x, y, z);
    }
  }
}

void model_tally(ht_buffer *sums, dim3 grid, dim3 block) {
  tally *model = (tally *)sums->model;
  add_places(grid, &model->blocks, &model->block_places);
  add_places(block, &model->threads, &model->thread_places);
  memcpy(model->grid, &grid, sizeof model->grid);
  memcpy(model->block, &block, sizeof model->block);
}

static ht_buffer *start_shape(ht_test *t, dim3 grid, dim3 block) {
  ht_subcase(t, "%u x %u x %u blocks of %u x %u x %u threads", grid.x, grid.y, grid.z, block.x,
             block.y, block.z);
  return zeroed_buffer(t, sizeof(tally));
}

static void expect_tally(ht_test *t, ht_buffer *sums) {
  HT_OK(hipDeviceSynchronize());
  const tally due = *(tally *)sums->model, *seen = ht_read_payload(sums);
  HT_EXPECT_HOLDS(seen->blocks, due.blocks);
  HT_EXPECT_HOLDS(seen->threads, due.threads);
  HT_EXPECT_BYTES(seen->grid, due.grid, sizeof due.grid);
  HT_EXPECT_BYTES(seen->block, due.block, sizeof due.block);
  // These are sums over the values of blockIdx and of threadIdx.
  HT_EXPECT_HOLDS(seen->block_places, due.block_places);
  HT_EXPECT_HOLDS(seen->thread_places, due.thread_places);
  HT_EXPECT_MODEL(sums);
}

void expect_whole_grid(ht_test *t, const launcher *by, dim3 grid, dim3 block) {
  ht_buffer *sums = start_shape(t, grid, block);
  LAUNCH(by, grid, block, .arguments = ARGUMENTS(&sums->ptr));
  model_tally(sums, grid, block);
  expect_tally(t, sums);
}

void expect_whole_grid_or_refusal(ht_test *t, const launcher *by, dim3 grid, dim3 block) {
  ht_buffer *sums = start_shape(t, grid, block);
  const launch it = {grid, block, .arguments = ARGUMENTS(&sums->ptr)};
  if (EXPECT_LAUNCH(by, it, hipSuccess, BAD_SHAPE) == hipSuccess) model_tally(sums, grid, block);
  expect_tally(t, sums);
  expect_whole_grid(t, by, ONE, ONE);
}

void expect_refused_shape(ht_test *t, const launcher *by, dim3 grid, dim3 block, size_t shared) {
  ht_buffer *sums = start_shape(t, grid, block);
  const launch it = {grid, block, ARGUMENTS(&sums->ptr), .shared = shared};
  // The last is AMD's status for a block beyond __launch_bounds__.
  EXPECT_LAUNCH(by, it, BAD_SHAPE, hipErrorLaunchFailure);
  expect_tally(t, sums);
  expect_whole_grid(t, by, ONE, ONE);
}

void expect_shared_works(ht_test *t, const launcher *by, size_t bytes) {
  enum { BLOCKS = 2, THREADS = 64 };
  ht_subcase(t, "%zu bytes of dynamic shared memory", bytes);
  ht_buffer *kept = zeroed_buffer(t, sizeof(unsigned));
  LAUNCH(by, ALONG_X(BLOCKS), ALONG_X(THREADS), ARGUMENTS(&kept->ptr, &(unsigned){bytes}),
         .shared = bytes);
  HT_OK(hipDeviceSynchronize());
  HT_EXPECT_EQ(number_in(t, kept, NULL), BLOCKS * (STATIC_SHARED_BYTES + bytes));
}

// Older runtimes do not answer the second question, or answer it with 0.
int shared_ceiling(ht_test *t) {
  const int usual = ht_attribute(t, hipDeviceAttributeMaxSharedMemoryPerBlock);
  int opt_in = 0;
  if (hipDeviceGetAttribute(&opt_in, hipDeviceAttributeSharedMemPerBlockOptin, ht_device(t, 0)) !=
      hipSuccess) {
    (void)hipGetLastError();
  }
  return opt_in > usual ? opt_in : usual;
}

hipFuncAttributes attributes_of(ht_test *t, const launcher *by) {
  hipFuncAttributes all;
  memset(&all, 0x7f, sizeof all);
  if (!by->function) {
    HT_OK(hipFuncGetAttributes(&all, by->kernel.address));
    return all;
  }
  int shared = INT32_MAX;
  hipFunction_t f = by->function;
  HT_OK(hipFuncGetAttribute(&shared, HIP_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES, f));
  all.sharedSizeBytes = (size_t)shared;
  HT_OK(hipFuncGetAttribute(&all.maxThreadsPerBlock, HIP_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK, f));
  HT_OK(hipFuncGetAttribute(&all.numRegs, HIP_FUNC_ATTRIBUTE_NUM_REGS, f));
  HT_OK(hipFuncGetAttribute(&all.maxDynamicSharedSizeBytes,
                            HIP_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, f));
  return all;
}
