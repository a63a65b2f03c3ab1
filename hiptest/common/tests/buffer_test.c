// A wrong byte anywhere in an allocation shows, and is placed rightly.
#include <string.h>

#include "hiptest/common/tests/trial.h"

static ht_buffer *volume(ht_test *t, ht_memory memory, ht_placement placement) {
  return ht_buffer_new(t, (ht_buffer_spec){memory, placement, .width = 256, .height = 20,
                                           .depth = 3, .pitch = 512, .slice_rows = 22});
}

// The reference's device memory is the host's, so a test can damage it.
static void damage(ht_buffer *buffer, ptrdiff_t offset) {
  ((uint8_t *)buffer->ptr)[offset] ^= 1;
}

static ht_memory memory;
static ptrdiff_t damaged;

static void damage_and_check(ht_test *t) {
  ht_buffer *buffer = volume(t, memory, HT_GUARDED);
  HT_EXPECT_MODEL(buffer);
  damage(buffer, damaged);
  HT_EXPECT_MODEL(buffer);
}

UNIT_TEST(each_region_of_each_memory_is_checked) {
  static const struct {
    ptrdiff_t offset;
    const char *place;
  } SPOTS[] = {
      {-1024, "first at front guard, offset -1024"},
      {-1, "first at front guard, offset -1\n"},
      {0, "first at payload, x=0 y=0 z=0"},
      {512 * 17 + 256, "first at row padding, x=256 y=17 z=0"},
      {512 * 42 + 5, "first at slice padding, x=5 y=20 z=1"},
      {512 * 63 + 255, "first at payload, x=255 y=19 z=2"},
      {512 * 66, "first at back guard, offset 33792"},
      {512 * 66 + 1023, "1 bad byte (1 in back guard)"},
  };
  for (memory = HT_DEVICE; memory <= HT_PAGEABLE; memory++) {
    for (size_t i = 0; i < HT_COUNT(SPOTS); i++) {
      damaged = SPOTS[i].offset;
      ASSERT_CHECK_FAILS(run(damage_and_check), SPOTS[i].place);
    }
  }
}

CHECK_FAILS(last_byte_of_a_large_buffer, "x=5242880") {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, (5 << 20) + 1);
  damage(buffer, 5 << 20);
  HT_EXPECT_MODEL(buffer);
}

CHECK_FAILS(fill_that_never_happened, "differs from its model") {
  ht_buffer *buffer = ht_buffer_2d(t, HT_DEVICE, HT_EXACT, 256, 4);
  ht_model_fill(ht_whole(buffer), 0);
  HT_EXPECT_MODEL(buffer);
}

CHECK_FAILS(untouched_ignores_the_model, "buffer was written too early") {
  ht_buffer *buffer = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 64);
  ht_scribble(t, buffer, NULL);
  HT_OK(hipDeviceSynchronize());
  HT_EXPECT_UNTOUCHED(buffer);
}

CHECK_FAILS(reading_the_payload_keeps_the_guards, "1 bad byte (1 in row padding)") {
  ht_buffer *buffer = volume(t, HT_DEVICE, HT_EXACT);
  const uint8_t before = buffer->model[3];
  damage(buffer, 3);
  damage(buffer, 256);
  HT_EXPECT_EQ(((uint8_t *)ht_read_payload(buffer))[3], before ^ 1);
  HT_EXPECT_MODEL(buffer);
}

PASSES(exact_buffer_is_the_allocators_own) {
  ht_buffer *buffer = ht_buffer_3d(t, HT_DEVICE, HT_EXACT, 256, 4, 2);
  HT_EXPECT_EQ(buffer->pitch, 512);
  HT_OK(hipMemset(buffer->ptr, 0, 512 * 8));
  HT_REFUSED(hipMemset(buffer->ptr, 0, 512 * 8 + 1));
  HT_REFUSED(hipMemset((char *)buffer->ptr - 1, 0, 2));
}

PASSES(model_follows_boxes) {
  ht_buffer *from = ht_buffer_3d(t, HT_PAGEABLE, HT_GUARDED, 4, 2, 2);
  ht_buffer *to = ht_buffer_3d(t, HT_PAGEABLE, HT_GUARDED, 4, 2, 2);
  ht_model_fill(ht_whole(to), '.' + 0x100);
  ht_model_fill_elements(ht_whole(from), 'a' | 'b' << 8, 2);
  const hipExtent extent = make_hipExtent(3, 1, 2);
  ht_model_copy(ht_part(to, make_hipPos(0, 1, 0), extent),
                ht_part(from, make_hipPos(1, 0, 0), extent));
  HT_EXPECT_BYTES(to->model, "....bab.....bab.", 16);
}

CANNOT_RUN(box_that_sticks_out, "sticks out of its buffer") {
  ht_part(volume(t, HT_DEVICE, HT_EXACT), make_hipPos(1, 0, 0), make_hipExtent(256, 1, 1));
}

CANNOT_RUN(too_much_managed_memory, "64 MiB of managed memory at most") {
  ht_buffer_1d(t, HT_MANAGED, HT_EXACT, (64 << 20) + 1);
}

CANNOT_RUN(unknown_memory, "unknown memory kind \"vram\". The scenario knows: device, managed") {
  ht_memory_named(t, "vram");
}

static uint64_t noise[2];

static void sample_noise(ht_test *t) {
  ht_buffer *buffer = ht_buffer_1d(t, HT_PAGEABLE, HT_EXACT, 8);
  memcpy(&noise[0], buffer->host, 8);
  ht_renoise(buffer);
  memcpy(&noise[1], buffer->host, 8);
  HT_EXPECT(noise[0] != noise[1], "the noise is not fresh");
}

UNIT_TEST(noise_depends_on_the_seed_alone) {
  ASSERT_PASSES(run_request(sample_noise, (ht_request){.seed = 7}));
  const uint64_t first = noise[0];
  run_request(sample_noise, (ht_request){.seed = 8});
  ASSERT(noise[0] != first);
  run_request(sample_noise, (ht_request){.seed = 7});
  ASSERT(noise[0] == first);
}

// A copy from the wrong place shows only where the two places differ.
PASSES(noise_differs_from_itself_at_any_distance) {
  enum { SIZE = 1 << 20, HALF = SIZE / 2 };
  static const size_t DISTANCES[] = {1, 4, 8, 512, 4096, 8192, 65536, HALF};
  const uint8_t *bytes = ht_buffer_1d(t, HT_PAGEABLE, HT_EXACT, SIZE)->host;
  for (size_t i = 0; i < HT_COUNT(DISTANCES); i++) {
    size_t equal = 0;
    for (size_t x = 0; x < HALF; x++) equal += bytes[x] == bytes[x + DISTANCES[i]];
    HT_EXPECT(equal < HALF / 64, "%zu bytes come again %zu later", equal, DISTANCES[i]);
  }
}
