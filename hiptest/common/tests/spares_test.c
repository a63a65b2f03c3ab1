// Which scenarios get the allocations of earlier ones. The runtime never gives a buffer id twice.
#include "hiptest/common/tests/trial.h"

static ht_buffer_spec spec = {.memory = HT_DEVICE, .placement = HT_EXACT, .width = 1000};
static void (*before)(ht_test *t), (*after)(ht_test *t);
static ht_buffer *buffer;
static uint64_t id;

static void use_a_buffer(ht_test *t) {
  if (before) before(t);
  buffer = ht_buffer_new(t, spec);
  HT_OK(hipPointerGetAttribute(&id, HIP_POINTER_ATTRIBUTE_BUFFER_ID, buffer->ptr));
  HT_EXPECT_MODEL(buffer);
  if (after) after(t);
}

static uint64_t id_in(void (*first)(ht_test *t), void (*last)(ht_test *t), const char *needs) {
  before = first;
  after = last;
  id = 0;
  run_request(use_a_buffer, (ht_request){.needs = needs});
  ASSERT(id != 0);
  return id;
}

static uint64_t plain_id(void) {
  return id_in(NULL, NULL, NULL);
}

static void allocate(ht_test *t) {
  void *block;
  HT_OK(hipMalloc(&block, 1));
  HT_OK(hipFree(block));
}

static void share(ht_test *t) {
  HT_OK(hipIpcGetMemHandle(&(hipIpcMemHandle_t){0}, buffer->ptr));
}

static void free_early(ht_test *t) {
  (void)t;
  ht_buffer_free(buffer);
}

static void fail(ht_test *t) {
  ht_fail(HT_HERE, "on purpose");
}

UNIT_TEST(only_an_equal_buffer_gets_the_allocation) {
  const uint64_t first = plain_id();
  spec.width--;
  ASSERT(plain_id() != first);
  spec.width++;
  ASSERT_EQ(plain_id(), first);
}

UNIT_TEST(scenario_that_may_have_changed_an_allocation_leaves_none) {
  void (*const steps[])(ht_test *t) = {allocate, share, free_early, fail};
  for (size_t i = 0; i < HT_COUNT(steps); i++) {
    const uint64_t spoilt = id_in(NULL, steps[i], NULL);
    ASSERT(plain_id() != spoilt);
  }
}

UNIT_TEST(scenario_that_allocates_takes_none) {
  const uint64_t spare = plain_id();
  ASSERT(id_in(allocate, NULL, NULL) != spare);
}

UNIT_TEST(scenario_that_has_the_device_alone_finds_none) {
  const uint64_t spare = plain_id();
  ASSERT(id_in(NULL, NULL, "device-count-1,exclusive-device") != spare);
}

UNIT_TEST(family_that_may_call_past_the_list_takes_none) {
  static ht_outcome outcome;
  const uint64_t spare = plain_id();
  ht_run(use_a_buffer, false,
         &(ht_request){.scenario = "trial", .needs = "device-count-1", .device_count = 1},
         &outcome);
  ASSERT_PASSES(&outcome);
  ASSERT(id != spare);
}

UNIT_TEST(managed_memory_is_never_kept) {
  spec.memory = HT_MANAGED;
  const uint64_t first = plain_id(), second = plain_id();
  spec.memory = HT_DEVICE;
  ASSERT(first != second);
}

UNIT_TEST(the_oldest_makes_room) {
  const uint64_t oldest = plain_id();
  const size_t width = spec.width;
  for (spec.width = 1; spec.width <= 128; spec.width++) plain_id();
  spec.width = width;
  ASSERT(plain_id() != oldest);
}
