#include "hiptest/atomics/race.h"

enum { THREADS = 64 };

static void free_pinned(void *pointer) {
  (void)hipHostFree(pointer);
}

static ht_buffer *host_visible(ht_test *t, size_t size) {
  const bool is_coherent = ht_axis_is(t, "memory", "coherent");
  if (!is_coherent && !ht_axis_is(t, "memory", "non_coherent")) {
    return ht_buffer_1d(t, ht_memory_named(t, ht_axis(t, "memory")), HT_EXACT, size);
  }
  void *pinned;
  const unsigned coherence = is_coherent ? hipHostMallocCoherent : hipHostMallocNonCoherent;
  HT_OK(hipHostMalloc(&pinned, size, hipHostMallocMapped | coherence));
  ht_defer(t, free_pinned, pinned);
  return ht_buffer_adopt(t, pinned, (ht_buffer_spec){.memory = HT_PINNED, .width = size});
}

static void update_each_cell(ht_test *t, atomic_call call, ht_buffer *buffer, const char *support) {
  const unsigned count = buffer->width / sizeof(unsigned);
  unsigned *on_host = buffer->host;
  unsigned *old = ht_alloc(t, count, sizeof *old);
  atomic_step *steps = ht_alloc(t, count, sizeof *steps);
  for (size_t i = 0; i < count; i++) {
    on_host[i] = old[i] = (unsigned)ht_random(t);
    steps[i] = (atomic_step){(unsigned)ht_random(t), old[i] + (unsigned)(i % 2), ~old[i]};
  }

  const cells_view cells = {.first = buffer->ptr, TYPE_UINT, count, sizeof(unsigned)};
  run_steps(t, cells, (grid_shape){count / THREADS, THREADS}, call, steps);

  for (size_t i = 0; i < count; i++) {
    const uint64_t expected = value_after(call, old[i], &steps[i]);
    HT_EXPECT(on_host[i] == expected && steps[i].returned == old[i],
              "cell %zu went from %#x to %#x, where %#x is right, and the call returned %#x; %s", i,
              old[i], on_host[i], (unsigned)expected, (unsigned)steps[i].returned, support);
  }
}

// PCIe carries only add, exchange and compare-and-swap, and runtimes have lost the rest.

// Host memory that the host has just written, with no copy or prefetch, takes every atomic
// operation.
// Source: parity with CUDA, on which this works. HIP promises only the _system functions there.
HT_SCENARIO(atomic_host_memory) {
  int is_native = 0;
  (void)hipDeviceGetAttribute(&is_native, hipDeviceAttributeHostNativeAtomicSupported,
                              ht_device(t, 0));
  const char *support = is_native ? "the device claims native host atomics"
                                  : "the device claims no native host atomics";
  ht_buffer *buffer =
      host_visible(t, ht_budget_from(t, 4 * THREADS, 4096, 65536) * sizeof(unsigned));
  atomic_call call = {HT_AXIS_ROW(t, "operation", OPERATIONS)->id, TYPE_UINT, FORM_PLAIN};
  update_each_cell(t, call, buffer, support);

  ht_subcase(t, "the compiler's builtin");
  call.form = FORM_BUILTIN;
  if (sdk_has(call)) update_each_cell(t, call, buffer, support);
  ht_note(t, "%s", support);
}
