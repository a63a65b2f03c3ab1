// Waits and events still work after very many of them.
#include "hiptest/endurance/kit/object.h"
#include "hiptest/endurance/waiting.h"

// A round trip is dear, so later waits have work before them only where a counter would wrap.
static bool has_work(size_t round) {
  return round < 1100 || (round + 2) % 1024 < 4 || (round + 2) % 1000 < 4;
}

static bool is_past_power_of_two(size_t round) {
  return round > 64 && __builtin_popcountll(round - 1) == 1;
}

// Every one of very many waits returns only once the work before it is done.
// Source: what programs rely on. HIP's header sets no limit on the count.
HT_SCENARIO(many_waits) {
  const waiter w = waiter_new(t);
  ht_subject(t, "%s,hipEventRecord", waiter_function(&w));
  const bool is_small = is_small_device(t);
  const bool is_basic = w.kind == STREAM_SYNC || w.kind == EVENT_SYNC;
  board *b =
      board_new(t, HT_PINNED, HT_PAGEABLE, many(t, is_basic ? PAST_16_BITS : 1100, PAST_16_BITS));
  for (size_t round = 0; round < b->count; round++) {
    const bool is_last = round + 1 == b->count;
    if (is_last || is_past_power_of_two(round)) ht_gate_hold(t, w.stream, is_last ? 10 : 1);
    if (is_last || has_work(round)) HT_OK(launch_mark(b, round, w.stream));
    waiter_aim(t, &w);
    if (is_last || has_work(round)) {
      waiter_wait(t, &w);
      expect_mark_now(t, b, round);
    } else if (w.kind != BLOCKING_COPY && (w.kind != EVENT_SYNC || is_small)) {
      waiter_wait(t, &w);
    }
  }
}

// Each of very many events has a state of its own, and is ready exactly when the work before its
// record is done.
// Source: HIP's header, on hipEventQuery.
HT_SCENARIO(many_events_stay_apart) {
  ht_subject(t, "hipEventRecord,hipEventQuery,hipEventCreateWithFlags");
  enum { HELD = 100 };
  if (ht_launches_block(t)) ht_skip(t, "launches block, so no gate can keep an event pending");
  const size_t count = many(t, PAST_16_BITS, PAST_16_BITS), apart = count / HELD + 2;
  hipEvent_t *events = ht_alloc(t, count, sizeof(hipEvent_t));
  hipStream_t stream = ht_stream(t, "created");
  for (size_t i = 0; i < count; i++) {
    HT_OK(hipEventCreateWithFlags(&events[i], hipEventDisableTiming));
    HT_OK(hipEventRecord(events[i], stream));
  }
  expect_distinct(t, events, count);
  HT_OK(hipStreamSynchronize(stream));
  ht_gate *gate = ht_gate_close(t, stream);
  for (size_t i = 0; i < count; i++) {
    if ((count - 1 - i) % apart == 0) HT_OK(hipEventRecord(events[i], stream));
  }
  for (size_t i = 0; i < count; i++) {
    const hipError_t expected = (count - 1 - i) % apart ? hipSuccess : hipErrorNotReady;
    const hipError_t status = hipEventQuery(events[i]);
    if (status != expected) ht_subcase(t, "event %zu of %zu", i, count);
    HT_STATUS_OF("hipEventQuery", status, expected);
  }
  ht_gate_open(gate);
  for (size_t i = 0; i < count; i++) HT_OK(hipEventDestroy(events[i]));
}

// A stream waits for every one of many others, wherever the slow one is among them.
// Source: HIP's stream semantics.
HT_SCENARIO(many_streams_join) {
  const size_t count = many(t, 300, 1100);
  const bool is_implicit = !ht_axis_is(t, "by", "events");
  const bool is_device = is_implicit && ht_axis_either(t, "by", "device", "null_stream");
  hipStream_t *streams = ht_alloc(t, count, sizeof(hipStream_t));
  for (size_t i = 0; i < count; i++) streams[i] = ht_stream(t, "created");
  hipStream_t joiner = is_implicit && !is_device ? NULL : ht_stream(t, "non_blocking");
  hipEvent_t event = ht_event(t);
  board *b = board_new(t, HT_DEVICE, HT_PAGEABLE, count);
  if (!is_implicit || is_device)
    ht_subject(t, is_device ? "hipDeviceSynchronize" : "hipStreamWaitEvent");
  ht_buffer *seen = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, sizeof(unsigned));
  // Streams are dear, so waits that need none of their own take the joiner's count further.
  if (!is_implicit) HT_OK(hipEventRecord(event, streams[0]));
  for (size_t left = is_implicit ? 0 : many(t, PAST_12_BITS, PAST_12_BITS); left > 0; left--)
    HT_OK(hipStreamWaitEvent(joiner, event, 0));
  const size_t slow_ones[] = {0, count / 2, count - 1};
  for (size_t turn = 0; turn < HT_COUNT(slow_ones); turn++) {
    ht_variant(t, "stream %zu of %zu is slow", slow_ones[turn], count);
    for (size_t i = 0; i < count; i++) {
      if (i == slow_ones[turn]) ht_gate_hold(t, streams[i], 15);
      HT_OK(launch_mark(b, i, streams[i]));
      if (is_implicit) continue;
      HT_OK(hipEventRecord(event, streams[i]));
      HT_OK(hipStreamWaitEvent(joiner, event, 0));
    }
    if (is_device) HT_OK(hipDeviceSynchronize());
    void *arguments[] = {&seen->ptr, &b->cells->buffer->ptr, &(unsigned){count}};
    HT_OK(hipLaunchKernel(census_kernel(), ONE_THREAD, ONE_THREAD, arguments, 0, joiner));
    HT_OK(hipDeviceSynchronize());
    *(unsigned *)seen->model += count;
    HT_EXPECT_MODEL(seen);
    board_expect(t, b, count);
  }
}
