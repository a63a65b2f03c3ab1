#include <string.h>

#include "hiptest/memory/allocation/allocators.h"

// Advice is rounded to pages, which are this large at most.
enum { PART = 2 << 20, SMALL = 3 * 4096 + 5, ROUNDS = 3 };

// The host and kernels take turns, through plain loads and stores.
static void expect_coherent(ht_test *t, ht_buffer *managed, hipStream_t stream) {
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, managed->width);
  for (int round = 0; round < ROUNDS; round++) {
    ht_random_bytes(t, managed->model, managed->width);
    memcpy(managed->host, managed->model, managed->width);
    ht_snapshot(t, seen, managed, stream);
    ht_scribble(t, managed, stream);
    HT_OK(hipStreamSynchronize(stream));
    HT_EXPECT_BYTES(managed->host, managed->model, managed->width);
    HT_EXPECT_MODEL(seen);
  }
}

// The host and kernels see each other's stores to managed memory, however it is attached.
// Source: HIP's header, on hipMallocManaged and hipStreamAttachMemAsync.
HT_SCENARIO(managed_coherence) {
  ht_subject(t, "hipMallocManaged,hipPointerGetAttributes");
  HT_AXIS_VALUES(t, "attach", "global", "single", "host_then_global", "host_then_single");
  hipStream_t stream = ht_stream(t, "created");
  const bool starts_on_host =
      ht_axis_is(t, "attach", "host_then_global") || ht_axis_is(t, "attach", "host_then_single");
  void *ptr;
  HT_OK(hipMallocManaged(&ptr, SMALL, starts_on_host ? hipMemAttachHost : hipMemAttachGlobal));
  hipPointerAttribute_t aliases;
  HT_OK(hipPointerGetAttributes(&aliases, ptr));
  HT_EXPECT_EQ(aliases.hostPointer, ptr);
  HT_EXPECT_EQ(aliases.devicePointer, ptr);
  if (!ht_axis_is(t, "attach", "global")) {
    const unsigned flags =
        ht_axis_is(t, "attach", "host_then_global") ? hipMemAttachGlobal : hipMemAttachSingle;
    ht_subject(t, "hipStreamAttachMemAsync,hipMallocManaged");
    HT_OK(hipStreamAttachMemAsync(stream, ptr, 0, flags));
    HT_OK(hipStreamSynchronize(stream));
  }
  expect_coherent(t, ht_buffer_view(t, ptr, (ht_buffer_spec){HT_MANAGED, .width = SMALL}), stream);
  HT_OK(hipFree(ptr));
}

// Both functions must give the same.
static int ask(ht_test *t, hipMemRangeAttribute attribute, const char *ptr, size_t size) {
  int alone = 99, first = 99, second = 99;
  HT_OK(hipMemRangeGetAttribute(&alone, sizeof alone, attribute, ptr, size));
  HT_OK(hipMemRangeGetAttributes(
      (void *[]){&first, &second}, (size_t[]){sizeof first, sizeof second},
      (hipMemRangeAttribute[]){hipMemRangeAttributeReadMostly, attribute}, 2, ptr, size));
  HT_BLAMING("hipMemRangeGetAttributes", HT_EXPECT_EQ(second, alone));
  return alone;
}

static int chosen_location(ht_test *t) {
  return ht_axis_either(t, "to", "host", "device") ? hipCpuDeviceId : ht_device(t, 0);
}

// The _v2 functions take a location, and ignore the host's id.
static hipMemLocation located(int processor) {
  return processor == hipCpuDeviceId ? (hipMemLocation){HT_LOCATION_HOST, 0}
                                     : (hipMemLocation){hipMemLocationTypeDevice, processor};
}

static hipError_t advise_v2(const void *ptr, size_t size, hipMemoryAdvise advice, int processor) {
  return hipMemAdvise_v2(ptr, size, advice, located(processor));
}

static hipError_t prefetch_v2(const void *ptr, size_t size, int processor, hipStream_t stream) {
  return hipMemPrefetchAsync_v2(ptr, size, located(processor), 0, stream);
}

// Advice holds for its own pages alone, a range has it only if all its pages do, and it changes no
// result (CUDA's documentation of cudaMemAdvise and cudaMemRangeGetAttribute).
static void check_advice(ht_test *t, __typeof__(advise_v2) *advise) {
  static const struct advice {
    const char *name;
    hipMemoryAdvise set, unset;
    hipMemRangeAttribute attribute;
  } ADVICE[] = {
      {"read_mostly", hipMemAdviseSetReadMostly, hipMemAdviseUnsetReadMostly,
       hipMemRangeAttributeReadMostly},
      {"preferred_location", hipMemAdviseSetPreferredLocation, hipMemAdviseUnsetPreferredLocation,
       hipMemRangeAttributePreferredLocation},
      {"accessed_by", hipMemAdviseSetAccessedBy, hipMemAdviseUnsetAccessedBy,
       hipMemRangeAttributeAccessedBy},
  };
  const struct advice *advice = HT_AXIS_ROW(t, "advice", ADVICE);
  const int location = chosen_location(t);
  const bool is_flag = advice->attribute == hipMemRangeAttributeReadMostly;
  const int with = is_flag ? 1 : location, without = is_flag ? 0 : hipInvalidDeviceId;
  ht_buffer *whole = ht_buffer_1d(t, HT_MANAGED, HT_EXACT, 2 * PART);
  char *plain = whole->ptr, *advised = plain + PART;

  ht_subject(t, "hipMemRangeGetAttribute");
  HT_EXPECT_EQ(ask(t, advice->attribute, advised, PART), without);
  HT_OK(advise(advised, PART, advice->set, location));
  ht_subject(t, "%s,hipMemRangeGetAttribute", ht_last_scenario_call());
  HT_EXPECT_EQ(ask(t, advice->attribute, advised, PART), with);
  HT_EXPECT_EQ(ask(t, advice->attribute, advised + PART - 1, 1), with);
  HT_EXPECT_EQ(ask(t, advice->attribute, plain, PART), without);
  HT_EXPECT_EQ(ask(t, advice->attribute, plain, 2 * PART), without);
  HT_EXPECT_MODEL(whole);
  expect_coherent(t, ht_buffer_view(t, advised - 100, (ht_buffer_spec){HT_MANAGED, .width = SMALL}),
                  NULL);
  HT_OK(advise(advised, PART, advice->unset, location));
  HT_EXPECT_EQ(ask(t, advice->attribute, advised, PART), without);

  ht_subcase(t, "advice for one byte, which holds for its page");
  HT_OK(advise(plain + 1, 1, advice->set, location));
  HT_EXPECT_EQ(ask(t, advice->attribute, plain, 1), with);
  HT_EXPECT_EQ(ask(t, advice->attribute, plain, 2 * PART), without);
}

// Advice from hipMemAdvise holds for its own pages alone, and changes no result. A range reports it
// only if all its pages have it.
// Source: CUDA's documentation of cudaMemAdvise and cudaMemRangeGetAttribute.
HT_SCENARIO(managed_advice) {
  check_advice(t, hipMemAdvise);
}

// Advice from hipMemAdvise_v2 holds for its own pages alone, and changes no result. A range reports
// it only if all its pages have it.
// Source: CUDA's documentation of cudaMemAdvise and cudaMemRangeGetAttribute.
HT_SCENARIO(managed_advice_v2) {
  check_advice(t, advise_v2);
}

// No advice for managed memory undoes another, and a list of devices is padded with
// hipInvalidDeviceId.
// Source: CUDA's documentation of cudaMemAdvise and cudaMemRangeGetAttribute.
HT_SCENARIO(managed_advice_combines) {
  static const hipMemoryAdvise ADVICE[] = {
      hipMemAdviseSetReadMostly, hipMemAdviseSetPreferredLocation, hipMemAdviseSetAccessedBy};
  const int device = ht_device(t, 0);
  for (size_t first = 0; first < HT_COUNT(ADVICE); first++) {
    ht_subcase(t, "starting with advice %zu", first);
    ht_subject(t, "hipMemAdvise,hipMemRangeGetAttribute");
    const char *ptr = ht_buffer_1d(t, HT_MANAGED, HT_EXACT, SMALL)->ptr;
    for (size_t i = 0; i < HT_COUNT(ADVICE); i++)
      HT_OK(hipMemAdvise(ptr, SMALL, ADVICE[(first + i) % HT_COUNT(ADVICE)], device));
    HT_EXPECT_EQ(ask(t, hipMemRangeAttributeReadMostly, ptr, SMALL), 1);
    HT_EXPECT_EQ(ask(t, hipMemRangeAttributePreferredLocation, ptr, SMALL), device);
    ht_subject(t, "hipMemRangeGetAttribute,hipMemAdvise");
    int devices[] = {99, 99, 99};
    HT_OK(hipMemRangeGetAttribute(devices, sizeof devices, hipMemRangeAttributeAccessedBy, ptr,
                                  SMALL));
    for (size_t i = 0; i < HT_COUNT(devices); i++)
      HT_EXPECT_HOLDS(devices[i], i ? hipInvalidDeviceId : device);
  }
}

// A prefetch is remembered for its own pages, and changes no byte, whatever is queued around it.
static void check_prefetch(ht_test *t, __typeof__(prefetch_v2) *prefetch) {
  hipStream_t stream = ht_stream(t, ht_axis(t, "stream"));
  const int location = chosen_location(t);
  ht_buffer *whole = ht_buffer_1d(t, HT_MANAGED, HT_EXACT, 2 * PART);
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, 2 * PART);
  char *moved = whole->ptr;
  ht_subject(t, "hipMemRangeGetAttribute");
  HT_EXPECT_EQ(ask(t, hipMemRangeAttributeLastPrefetchLocation, moved, PART), hipInvalidDeviceId);

  ht_gate_hold(t, stream, 2);
  ht_scribble(t, whole, stream);
  HT_OK(prefetch(moved, PART, location, stream));
  ht_subject(t, "%s,hipMemRangeGetAttribute", ht_last_scenario_call());
  ht_snapshot(t, seen, whole, stream);
  HT_OK(hipStreamSynchronize(stream));

  HT_EXPECT_EQ(ask(t, hipMemRangeAttributeLastPrefetchLocation, moved, PART), location);
  HT_EXPECT_EQ(ask(t, hipMemRangeAttributeLastPrefetchLocation, moved + PART, PART),
               hipInvalidDeviceId);
  HT_EXPECT_BYTES(whole->host, whole->model, whole->width);
  HT_EXPECT_MODEL(seen);

  ht_subcase(t, "a range that ends one byte into a page");
  HT_OK(prefetch(moved, PART + 1, location, stream));
  HT_OK(hipStreamSynchronize(stream));
  HT_EXPECT_EQ(ask(t, hipMemRangeAttributeLastPrefetchLocation, moved + PART, 1), location);
}

// hipMemPrefetchAsync is remembered for its own pages, and changes no byte, whatever is queued
// around it.
// Source: CUDA's documentation of cudaMemPrefetchAsync and cudaMemRangeGetAttribute.
HT_SCENARIO(managed_prefetch) {
  check_prefetch(t, hipMemPrefetchAsync);
}

// hipMemPrefetchAsync_v2 is remembered for its own pages, and changes no byte, whatever is queued
// around it.
// Source: CUDA's documentation of cudaMemPrefetchAsync and cudaMemRangeGetAttribute.
HT_SCENARIO(managed_prefetch_v2) {
  check_prefetch(t, prefetch_v2);
}
