#include <stdatomic.h>

#include "hiptest/atomics/race.h"

enum { HOST_THREADS = 2, STEPS_PER_HOST_THREAD = 1024, STEPS_PER_QUERY = 8, BLOCK_THREADS = 128 };

typedef struct {
  race race;  // The kernel has its first steps, and the rival has the rest.
  grid_shape grid;
  ht_buffer *kernel_steps;
  hipStream_t stream;
  atomic_size_t overlaps;
} rivalry;

static bool swap_on_host(void *cell, size_t size, uint64_t *old, uint64_t next) {
  const int order = __ATOMIC_SEQ_CST;
  if (size == 8) return __atomic_compare_exchange_n((uint64_t *)cell, old, next, 0, order, order);
  uint32_t narrow = *old;
  const bool swapped =
      __atomic_compare_exchange_n((uint32_t *)cell, &narrow, next, 0, order, order);
  *old = narrow;
  return swapped;
}

// A swap fails only when another step has landed, and there are only so many of those.
static void step_on_host(ht_test *t, const race *self, size_t index) {
  const cells_view view = self->cells->view;
  char *cell = (char *)self->cells->buffer->host + index % view.count * view.stride;
  atomic_step *step = &self->steps[index];
  step->returned = 0;
  for (size_t attempt = 0; attempt <= self->step_count; attempt++) {
    const uint64_t next = value_after(self->call, step->returned, step);
    if (swap_on_host(cell, self->cells->type->size, &step->returned, next)) return;
  }
  ht_fail(HT_HERE, "a cell changed more often than there are steps");
}

static void launch(ht_test *t, const rivalry *self, ht_buffer *steps, hipStream_t stream) {
  HT_OK(
      launch_update(self->race.cells->view, self->grid, self->race.call, steps->ptr, true, stream));
}

// The queries spread the host's steps over the time that the kernel runs.
static void race_on_host(ht_test *t, size_t thread, void *shared) {
  rivalry *self = shared;
  if (thread == 0) launch(t, self, self->kernel_steps, self->stream);
  const size_t first = threads_in(self->grid) + thread * STEPS_PER_HOST_THREAD;
  for (size_t i = 0; i < STEPS_PER_HOST_THREAD; i++) {
    step_on_host(t, &self->race, first + i);
    if (i % STEPS_PER_QUERY) continue;
    const hipError_t status = HT_STATUS(hipStreamQuery(self->stream), hipSuccess, hipErrorNotReady);
    if (status == hipErrorNotReady) self->overlaps += STEPS_PER_QUERY;
  }
}

// A gate on each device lets the two kernels start together.
static void race_on_second_device(ht_test *t, rivalry *self) {
  atomic_step *steps = self->race.steps + threads_in(self->grid);
  HT_SETUP(hipSetDevice(ht_device(t, 1)));
  ht_buffer *buffer = steps_upload(t, steps, threads_in(self->grid));
  hipStream_t stream = ht_stream(t, "non_blocking");
  ht_gate *second_gate = ht_gate_close(t, stream);
  launch(t, self, buffer, stream);
  HT_SETUP(hipSetDevice(ht_device(t, 0)));
  ht_gate *first_gate = ht_gate_close(t, self->stream);
  launch(t, self, self->kernel_steps, self->stream);
  ht_gate_open(second_gate);
  ht_gate_open(first_gate);
  HT_OK(hipStreamSynchronize(stream));
  steps_download(buffer, steps);
}

static void open_to_peer(ht_test *t) {
  int is_native = 0;
  HT_SETUP(hipDeviceGetP2PAttribute(&is_native, hipDevP2PAttrNativeAtomicSupported, ht_device(t, 1),
                                    ht_device(t, 0)));
  if (!is_native) ht_skip(t, "the link between the devices has no native atomics");
  HT_SETUP(hipSetDevice(ht_device(t, 1)));
  HT_OK(hipDeviceEnablePeerAccess(ht_device(t, 0), 0));
  HT_SETUP(hipSetDevice(ht_device(t, 0)));
}

// An atomic with system scope is indivisible for the host and for other devices too. That holds on
// managed memory with concurrent access, on mapped memory with native host atomics, and on a peer's
// memory with native peer atomics.
// Source: CUDA's C++ memory model, "Atomicity".
HT_SCENARIO(atomic_system) {
  const operation_id id = HT_AXIS_ROW(t, "operation", OPERATIONS)->id;
  const bool against_host = ht_axis_either(t, "rival", "host", "peer");
  if (ht_axis_is(t, "memory", "device")) open_to_peer(t);
  const unsigned units = ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
  rivalry self = {.stream = ht_stream(t, "non_blocking")};
  for (type_id type = 0; type < TYPE_COUNT; type++) {
    const atomic_call call = {id, type, FORM_SYSTEM};
    if (!sdk_has(call)) continue;
    const cell_array cells = cells_new(t, &TYPES[type], "adjacent");
    self.grid = (grid_shape){blocks_for(t, &cells, units, 8), BLOCK_THREADS};
    const size_t threads = threads_in(self.grid);
    const size_t rival_steps = against_host ? HOST_THREADS * STEPS_PER_HOST_THREAD : threads;
    for (size_t round = 0; round < ht_budget(t, 1, 10); round++) {
      ht_subcase(t, "%s, round %zu", TYPES[type].spelling, round);
      self.race = race_new(t, &cells, call, threads + rival_steps);
      self.kernel_steps = steps_upload(t, self.race.steps, threads);
      if (against_host) {
        ht_threads(t, HOST_THREADS, race_on_host, &self);
      } else {
        race_on_second_device(t, &self);
      }
      HT_OK(hipStreamSynchronize(self.stream));
      steps_download(self.kernel_steps, self.race.steps);
      expect_serial_order(t, &self.race);
    }
  }
  if (against_host) ht_note(t, "%zu host steps came while a kernel was in flight", self.overlaps);
}
