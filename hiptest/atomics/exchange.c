// atomicExch stores its value and returns the one before, as one indivisible step (HIP's C++
// language extensions, "Atomic functions"). So the exchanges on a cell form one chain.
#include "hiptest/atomics/cells.h"
#include "hiptest/atomics/exchange_kernels.h"
#include "hiptest/atomics/oracle/chain.h"
#include "hiptest/atomics/oracle/token.h"
#include "hiptest/common/measure.h"

enum { MAX_KERNELS = 2 };

typedef struct {
  cell_array cells;
  unsigned kernels;
  hipStream_t streams[MAX_KERNELS];
  hipEvent_t start, joined, stop;
  double kernel_seconds;
} contest;

static contest contest_new(ht_test *t, const char *pattern, unsigned kernels) {
  ht_subject(t, "atomicExch");
  contest self = {cells_new(t, HT_AXIS_ROW(t, "type", TYPES), pattern), kernels,
                  .start = ht_event(t), ht_event(t), ht_event(t)};
  for (unsigned i = 0; i < kernels; i++) self.streams[i] = ht_stream(t, "non_blocking");
  return self;
}

// The kernels wait behind one gate, so that they start together.
static void run_kernels(ht_test *t, contest *self, grid_shape grid, uint64_t seed, void *returned) {
  hipStream_t first = self->streams[0];
  ht_gate *gate = ht_gate_close(t, first);
  HT_OK(hipEventRecord(self->start, first));
  HT_OK(launch_exchange(self->cells.view, grid, 0, seed, returned, first));
  for (unsigned i = 1; i < self->kernels; i++) {
    hipStream_t other = self->streams[i];
    HT_OK(hipStreamWaitEvent(other, self->start, 0));
    HT_OK(launch_exchange(self->cells.view, grid, i * threads_in(grid), seed, returned, other));
    HT_OK(hipEventRecord(self->joined, other));
    HT_OK(hipStreamWaitEvent(first, self->joined, 0));
  }
  HT_OK(hipEventRecord(self->stop, first));
  ht_gate_open(gate);
  HT_OK(hipStreamSynchronize(first));
  self->kernel_seconds += ht_seconds_between(t, self->start, self->stop);
}

static void expect_chains(ht_test *t, contest *self, grid_shape grid) {
  const cell_array *cells = &self->cells;
  const size_t size = cells->type->size;
  const size_t threads = self->kernels * threads_in(grid);
  ht_buffer *returned = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, threads * size);
  for (size_t round = 0; round < ht_budget(t, 1, 10); round++) {
    ht_subcase(t, "%u blocks of %u threads, round %zu", grid.blocks, grid.threads, round);
    const uint64_t seed = ht_random(t);
    uint64_t values[MAX_WARP_SIZE];
    for (size_t i = 0; i < cells->view.count; i++) values[i] = token_of(seed, threads + i);
    cells_write(cells, values);

    run_kernels(t, self, grid, seed, returned->ptr);

    cells_read(t, cells, values);
    const exchange_history history = {
        size, seed, threads, cells->view.count, ht_read_payload(returned), values};
    char problem[256];
    HT_EXPECT(forms_chains(&history, problem, sizeof problem), "%s", problem);
  }
}

// Beside the result's own time, this shows what the harness costs.
static void note_kernel_time(ht_test *t, const contest *self) {
  ht_note(t, "the kernels took %.6f s", self->kernel_seconds);
}

// Whole and partial warps, where the compiler may merge a warp's exchanges into one.

// When all threads call atomicExch on one address, each value that is stored is returned once or
// stays in the cell.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_exch_same_address) {
  static const unsigned BLOCK_SIZES[] = {1024, 1023, 511, 31, 17};
  contest self = contest_new(t, "same_address", 1);
  for (size_t i = 0; i < HT_COUNT(BLOCK_SIZES); i++) {
    expect_chains(t, &self, (grid_shape){blocks_for(t, &self.cells, 20, 2), BLOCK_SIZES[i]});
  }
  note_kernel_time(t, &self);
}

// Grids that fill the device, and grids that leave a last wave half empty.
static void fill_the_device(ht_test *t, unsigned kernels) {
  static const unsigned BLOCK_SIZES[] = {16, 1024};
  contest self = contest_new(t, ht_axis(t, "pattern"), kernels);
  const unsigned units = ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
  const unsigned whole = blocks_for(t, &self.cells, units, 2);
  const unsigned uneven = blocks_for(t, &self.cells, units * 3 / 2, 3);
  for (size_t i = 0; i < HT_COUNT(BLOCK_SIZES); i++) {
    expect_chains(t, &self, (grid_shape){whole, BLOCK_SIZES[i]});
    if (uneven != whole) expect_chains(t, &self, (grid_shape){uneven, BLOCK_SIZES[i]});
  }
  note_kernel_time(t, &self);
}

// atomicExch stores its value and returns the one before, as one indivisible step, however many
// threads call it.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_exch) {
  fill_the_device(t, 1);
}

// atomicExch is indivisible between kernels that run at once, because its scope is the device.
// Source: HIP's C++ language extensions, "Atomic functions".
HT_SCENARIO(atomic_exch_multi_kernel) {
  fill_the_device(t, 2);
}
