#include "hiptest/common/buffer.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "hiptest/common/api/ledger.h"
#include "hiptest/common/core.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/core/failure.h"
#include "hiptest/common/device/allocation.h"
#include "hiptest/common/device/gate_state.h"
#include "hiptest/common/device/spares.h"
#include "hiptest/common/device/transfer.h"
#include "hiptest/common/extents.h"
#include "hiptest/common/gate.h"
#include "hiptest/common/journal/host_memory.h"
#include "hiptest/common/journal/journal.h"
#include "hiptest/common/noise.h"

enum { LONGEST_TOLD_READ = 1 << 20 };

typedef struct {
  ht_buffer buffer;  // First, so that a scenario's pointer is this record's.
  ht_test *test;
  ht_allocation allocation;
  ht_extent extent;
  ht_spare_key key;
  bool is_adopted;
  uint8_t *model;    // Of the whole allocation.
  uint8_t *settled;  // As last written or checked, unless that was the noise of this seed.
  bool is_noise;     // Few buffers are checked against it, so it is drawn again for those.
  uint64_t noise_seed;
} record;

static const char *const MEMORY_NAMES[] = {"device", "managed", "pinned", "registered", "pageable"};

ht_memory ht_memory_named(ht_test *t, const char *name) {
  return ht_find_row(t, "memory kind", name, MEMORY_NAMES, sizeof *MEMORY_NAMES,
                     HT_COUNT(MEMORY_NAMES));
}

bool ht_enter_placement(ht_test *t, ht_placement placement) {
  ht_variant(t, "%s", placement == HT_GUARDED ? "guarded" : placement == HT_EXACT ? "exact" : "");
  return placement <= HT_EXACT;
}

static void release(void *argument) {
  record *self = argument;
  ht_extent_remove(&self->extent);
  free(self->model);
  self->model = self->settled = NULL;
  self->buffer = (ht_buffer){0};
  if (self->is_adopted || ht_leave_spare(self->test, &self->key, &self->allocation)) return;
  ht_release(self->test, &self->allocation);
}

void ht_buffer_free(ht_buffer *buffer) {
  ht_ledger_change(HT_STATE_ALLOCATIONS);
  release(buffer);
}

static record *new_record(ht_test *t) {
  record *self = ht_alloc(t, 1, sizeof *self);
  self->test = t;
  ht_defer(t, release, self);
  HT_SETUP(hipGetDevice(&self->key.device));
  return self;
}

// Taking a fault for each small page costs more than writing the noise.
static void ask_for_huge_pages(uint8_t *bytes, size_t size) {
  enum { HUGE_PAGE = 2 << 20 };
  const size_t lead = -(uintptr_t)bytes % HUGE_PAGE;
  if (size >= lead + HUGE_PAGE)
    madvise(bytes + lead, (size - lead) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
}

static ht_buffer *start_modelling(record *self) {
  ht_test *t = self->test;
  const ht_allocation *allocation = &self->allocation;
  const ht_layout *layout = &allocation->layout;
  self->model = self->is_adopted ? calloc(2, layout->size) : reallocarray(NULL, 2, layout->size);
  if (!self->model) HT_CANNOT_RUN("the host has no memory to model %zu bytes", layout->size);
  if (!self->is_adopted) ask_for_huge_pages(self->model, 2 * layout->size);
  self->settled = self->model + layout->size;
  self->extent = (ht_extent){.begin = allocation->base, .size = layout->size};
  ht_extent_add(&self->extent);
  self->buffer = (ht_buffer){
      .ptr = allocation->base + layout->origin,
      .host = allocation->host_base ? allocation->host_base + layout->origin : NULL,
      .model = self->model + layout->origin,
      .memory = allocation->memory,
      .width = layout->width,
      .height = layout->height,
      .depth = layout->depth,
      .pitch = layout->pitch,
      .slice_pitch = layout->slice_pitch,
  };
  return &self->buffer;
}

ht_buffer *ht_buffer_new(ht_test *t, ht_buffer_spec spec) {
  record *self = new_record(t);
  self->key.spec = spec;
  if (!ht_take_spare(t, &self->key, &self->allocation)) ht_allocate(t, &spec, &self->allocation);
  ht_renoise(start_modelling(self));
  return &self->buffer;
}

ht_buffer *ht_buffer_1d(ht_test *t, ht_memory memory, ht_placement placement, size_t size) {
  return ht_buffer_3d(t, memory, placement, size, 0, 0);
}

ht_buffer *ht_buffer_2d(ht_test *t, ht_memory memory, ht_placement placement, size_t width,
                        size_t height) {
  return ht_buffer_3d(t, memory, placement, width, height, 0);
}

ht_buffer *ht_buffer_3d(ht_test *t, ht_memory memory, ht_placement placement, size_t width,
                        size_t height, size_t depth) {
  return ht_buffer_new(t, (ht_buffer_spec){.memory = memory,
                                           .placement = placement,
                                           .width = width,
                                           .height = height,
                                           .depth = depth});
}

ht_buffer *ht_buffer_view(ht_test *t, void *ptr, ht_buffer_spec spec) {
  record *self = new_record(t);
  spec.placement = HT_EXACT;
  self->is_adopted = true;
  self->allocation = (ht_allocation){.memory = spec.memory,
                                     .layout = ht_exact_layout(t, &spec),
                                     .base = ptr,
                                     .host_base = spec.memory == HT_DEVICE ? NULL : ptr};
  return start_modelling(self);
}

ht_buffer *ht_buffer_adopt(ht_test *t, void *ptr, ht_buffer_spec spec) {
  ht_buffer *buffer = ht_buffer_view(t, ptr, spec);
  ht_renoise(buffer);
  return buffer;
}

// Some devices forbid the host to touch managed memory while any kernel runs, a gate included.
static bool is_host_memory(const record *self) {
  return self->allocation.memory != HT_DEVICE && self->allocation.memory != HT_MANAGED;
}

static void write_out(const record *self) {
  const size_t size = self->allocation.layout.size;
  if (is_host_memory(self)) {
    memcpy(self->allocation.host_base, self->model, size);
  } else {
    ht_upload(self->test, self->key.device, self->allocation.base, self->model, size);
  }
}

static void settle(record *self) {
  memcpy(self->settled, self->model, self->allocation.layout.size);
  self->is_noise = false;
}

static unsigned plain_seed(uint64_t seed) {
  return seed % 100000 + 1000;
}

// Mixing every word takes several times as long as storing it. So each block is the same random
// words under a random key of its own: any two bytes are still equal only once in 256 times.
static void make_noise(uint64_t seed, uint8_t *bytes, size_t size) {
  if (ht_journal_is_recording()) {
    for (size_t i = 0; i < size; i++) bytes[i] = ht_plain_noise(plain_seed(seed), i);
    return;
  }
  uint64_t block[512];
  const size_t words = size < sizeof block ? (size + 7) / 8 : HT_COUNT(block);
  for (size_t i = 0; i < words; i++) block[i] = ht_noise(seed, i);
  size_t done = 0;
  for (; size - done >= sizeof block; done += sizeof block) {
    const uint64_t key = ht_noise(seed, sizeof block + done);
    for (size_t i = 0; i < HT_COUNT(block); i++) {
      const uint64_t word = block[i] ^ key;
      memcpy(bytes + done + i * sizeof word, &word, sizeof word);
    }
  }
  memcpy(bytes + done, block, size - done);
}

static uint64_t address_of(const record *self) {
  return (uintptr_t)(is_host_memory(self) ? self->allocation.host_base : self->allocation.base);
}

static void tell_of_noise(const record *self) {
  ht_journal_event((ht_entry){.kind = HT_ENTRY_NOISE,
                              .address = address_of(self),
                              .size = self->allocation.layout.size,
                              .number = plain_seed(self->noise_seed)},
                   NULL, 0);
}

// A recording has the model as the buffer's noise and what differs from that.
void ht_write_model(ht_buffer *buffer) {
  record *self = (record *)buffer;
  const size_t size = self->allocation.layout.size;
  write_out(self);
  tell_of_noise(self);
  if (ht_journal_is_recording()) {
    make_noise(self->noise_seed, self->settled, size);
    ht_describe_writes(address_of(self), self->settled, self->model, size, ht_journal_event);
  }
  settle(self);
}

void ht_renoise(ht_buffer *buffer) {
  record *self = (record *)buffer;
  self->noise_seed = ht_random(self->test);
  self->is_noise = true;
  make_noise(self->noise_seed, self->model, self->allocation.layout.size);
  write_out(self);
  tell_of_noise(self);
}

static void read_into(const record *self, uint8_t *image) {
  const size_t size = self->allocation.layout.size;
  if (is_host_memory(self)) {
    memcpy(image, self->allocation.host_base, size);
  } else {
    ht_download(self->test, self->key.device, image, self->allocation.base, size);
  }
}

void *ht_read_payload(ht_buffer *buffer) {
  record *self = (record *)buffer;
  read_into(self, self->settled);
  self->is_noise = false;
  const uint8_t *payload = self->settled + self->allocation.layout.origin;
  for (size_t z = 0; z < buffer->depth; z++) {
    for (size_t y = 0; y < buffer->height; y++) {
      const size_t row = z * buffer->slice_pitch + y * buffer->pitch;
      memcpy(buffer->model + row, payload + row, buffer->width);
    }
  }
  const size_t size = (buffer->depth - 1) * buffer->slice_pitch +
                      (buffer->height - 1) * buffer->pitch + buffer->width;
  ht_journal_event((ht_entry){.kind = HT_ENTRY_READ,
                              .address = address_of(self) + self->allocation.layout.origin,
                              .size = size,
                              .number = (uintptr_t)buffer->model},
                   payload, size < LONGEST_TOLD_READ ? size : LONGEST_TOLD_READ);
  return buffer->model;
}

static bool equals(const record *self, const uint8_t *expected) {
  const size_t size = self->allocation.layout.size;
  if (is_host_memory(self)) return memcmp(self->allocation.host_base, expected, size) == 0;
  return ht_device_equals(self->test, self->key.device, self->allocation.base, expected, size);
}

static void recall_noise(record *self) {
  if (self->is_noise) make_noise(self->noise_seed, self->settled, self->allocation.layout.size);
  self->is_noise = false;
}

static const char *symptom_of(record *self, const uint8_t *actual, const uint8_t *expected,
                              size_t first_bad) {
  if (expected == self->settled) return "too-early";
  recall_noise(self);
  if (expected[first_bad] == self->settled[first_bad]) return "stray-write";
  for (size_t i = first_bad; i < self->allocation.layout.size; i++) {
    if (actual[i] != expected[i] && actual[i] != self->settled[i]) return "wrong-data";
  }
  return "missing-write";
}

static void expect(ht_site site, const char *name, const char *problem, record *self,
                   const uint8_t *expected) {
  ht_count_check(site.t);
  if (equals(self, expected)) return;
  const ht_layout *layout = &self->allocation.layout;
  uint8_t *actual = ht_alloc(site.t, layout->size, 1);
  read_into(self, actual);
  char diff[HT_DIFF_SIZE] = "it was right on a second reading, so a write landed late";
  ht_clue clue = ht_clue_about_bytes(name, address_of(self), actual, expected, layout->size);
  const char *symptom = "too-late";
  if (clue.kind == HT_CLUE_MEMORY) {
    ht_describe_diff(diff, layout, actual, expected);
    symptom = symptom_of(self, actual, expected, clue.address - address_of(self));
  }
  ht_append(clue.symptom, sizeof clue.symptom, "%s", symptom);
  ht_fail_with(site, &clue, true, "%s %s: %s\n  in %s memory, %zu x %zu x %zu bytes, pitch %zu",
               name, problem, diff, MEMORY_NAMES[self->allocation.memory], layout->width,
               layout->height, layout->depth, layout->pitch);
}

void ht_expect_model(ht_site site, const char *name, ht_buffer *buffer) {
  record *self = (record *)buffer;
  expect(site, name, "differs from its model", self, self->model);
  settle(self);
}

bool ht_matches_model(ht_buffer *buffer, ptrdiff_t *first_bad) {
  record *self = (record *)buffer;
  const ht_layout *layout = &self->allocation.layout;
  if (equals(self, self->model)) return true;
  uint8_t *actual = ht_alloc(self->test, layout->size, 1);
  read_into(self, actual);
  size_t offset = 0;
  while (offset < layout->size && actual[offset] == self->model[offset]) offset++;
  *first_bad = (ptrdiff_t)offset - (ptrdiff_t)layout->origin;
  return false;
}

void ht_expect_untouched(ht_site site, const char *name, ht_buffer *buffer) {
  record *self = (record *)buffer;
  if (ht_any_gate_is_void()) return;
  recall_noise(self);
  ht_gate_wait_a_moment(site);
  expect(site, name, "was written too early, or by mistake", self, self->settled);
}
