#include "hiptest/endurance/kit/gauges.h"

#include <unistd.h>

#include "hiptest/common/sampling.h"

// A window that something else disturbed proves nothing, so there may be more than STRIKES.
enum { STRIKES = 6, MAX_WINDOWS = 16 };

static const struct {
  ptrdiff_t least, per_round;  // A window's growth counts from the larger of the two.
} SLOPES[HT_GAUGE_COUNT] = {
    [HT_GAUGE_HEAP] = {256, 4}, [HT_GAUGE_MAPPED] = {16 * KIB, 16}, [HT_GAUGE_DEVICE] = {1, 0},
    [HT_GAUGE_FILES] = {1, 0},  [HT_GAUGE_THREADS] = {1, 0},
};

typedef struct {
  ptrdiff_t of[HT_GAUGE_COUNT];
} reading;

// The others may allocate as they are read, so the heap comes last.
static reading take_reading(ht_test *t) {
  reading now;
  for (int i = HT_GAUGE_COUNT; i-- > 0;) now.of[i] = ht_read_gauge(t, i);
  return now;
}

static ptrdiff_t bound_of(int gauge, size_t rounds) {
  const ptrdiff_t sloped = SLOPES[gauge].per_round * (ptrdiff_t)rounds;
  return sloped > SLOPES[gauge].least ? sloped : SLOPES[gauge].least;
}

// Device memory is the one gauge that other processes move, and their frees could hide a leak.
static bool is_level(int gauge, ptrdiff_t growth, size_t rounds) {
  return gauge == HT_GAUGE_DEVICE ? growth == 0 : growth < bound_of(gauge, rounds);
}

// glibc counts what lies in its threads' caches as in use. Those fill by fits and starts, and only
// so far, while a leak keeps the same amount in every round.
typedef struct {
  ptrdiff_t total;
  size_t rounds;
  double slope;
  int steady_windows;
} heap_trend;

enum { CACHE_BYTES = 512 * 1024, CACHE_ROUNDS = 2048 };

static bool is_beyond_caches(heap_trend *trend, ptrdiff_t growth, size_t rounds) {
  const double slope = (double)growth / (double)rounds;
  const bool is_steady = slope > 0.9 * trend->slope && slope < 1.1 * trend->slope;
  *trend = (heap_trend){trend->total + growth, trend->rounds + rounds, slope,
                        is_steady ? trend->steady_windows + 1 : 0};
  const bool is_steep = (size_t)trend->total / trend->rounds > CACHE_BYTES / CACHE_ROUNDS;
  return trend->steady_windows >= STRIKES - 2 || is_steep || trend->total > CACHE_BYTES;
}

// A cache can also fill steadily, for longer than short windows last. A leak still keeps its pace
// after rounds enough to fill one.
static bool keeps_its_pace(ht_test *t, ht_repeatable *work, void *state, size_t rounds,
                           heap_trend trend) {
  const ptrdiff_t first = ht_read_gauge(t, HT_GAUGE_HEAP) - trend.total;
  ptrdiff_t filled = 0, now = first + trend.total;
  size_t paced = 0;
  for (size_t done = trend.rounds; paced < CACHE_ROUNDS / 2; done += rounds) {
    if (now - first > CACHE_BYTES) return true;
    if (!paced) filled = now;
    work(t, state, rounds);
    now = ht_read_gauge(t, HT_GAUGE_HEAP);
    if (done >= CACHE_ROUNDS) paced += rounds;
  }
  return (double)(now - filled) / (double)paced > (double)trend.total / (double)trend.rounds / 2;
}

// Windows double up to so many times, to outlast a cache that takes a while to fill.
static void watch(ht_test *t, ht_repeatable *work, void *state, size_t rounds, int doublings,
                  unsigned suspects) {
  const unsigned watched = suspects;
  unsigned strikes[HT_GAUGE_COUNT] = {0};
  heap_trend trend = {0};
  for (int window = 0; window < MAX_WINDOWS && suspects; window++) {
    const size_t length = rounds << (window / 2 < doublings ? window / 2 : doublings);
    const reading before = take_reading(t);
    const double start = ht_now();
    for (size_t done = 0; done < length; done += rounds) work(t, state, rounds);
    const double seconds = ht_now() - start;
    const reading after = take_reading(t);
    for (int i = 0; i < HT_GAUGE_COUNT; i++) {
      if (is_level(i, after.of[i] - before.of[i], length)) suspects &= ~(1U << i);
    }
    // The first window often grows as caches fill, which is not worth a control.
    if (!suspects || window == 0) continue;

    usleep((useconds_t)(seconds * 1e6));
    const reading idle = take_reading(t);
    for (int i = 0; i < HT_GAUGE_COUNT; i++) {
      const ptrdiff_t growth = after.of[i] - before.of[i], drift = idle.of[i] - after.of[i];
      if (is_level(i, growth + drift, length)) suspects &= ~(1U << i);
      const bool was_quiet = i == HT_GAUGE_DEVICE ? growth > 0 && !drift : drift < growth / 4 + 1;
      if (!(suspects >> i & 1) || !was_quiet) continue;
      const bool is_certain = i != HT_GAUGE_HEAP || is_beyond_caches(&trend, growth, length);
      if (++strikes[i] < STRIKES || !is_certain) continue;
      suspects &= ~(1U << i);
      ht_count_check(t);
      if (i == HT_GAUGE_HEAP && !keeps_its_pace(t, work, state, rounds, trend)) continue;
      ht_fail_for_leak(HT_HERE, (ht_leak){work, state, i, length, growth},
                       "%d windows of rounds each kept more, and idling as long kept nothing: "
                       "the last %zu rounds kept %td %s",
                       (int)strikes[i], length, growth, ht_gauge_unit(i));
    }
  }
  if (suspects != watched) ht_count_check(t);
  for (int i = 0; i < HT_GAUGE_COUNT; i++) {
    if (suspects >> i & 1)
      ht_note(t, "the %s changed unevenly, and were not judged", ht_gauge_unit(i));
  }
}

void expect_levels_off(ht_test *t, ht_repeatable *work, void *state, size_t rounds) {
  const unsigned all = (1U << HT_GAUGE_COUNT) - 1;
  ht_begin_leak_search(t, work, state);
  // Short windows find a leak of something scarce before it runs out, and warm the runtime up.
  watch(t, work, state, SHORT_WINDOW, 0, all & ~(1U << HT_GAUGE_HEAP));
  watch(t, work, state, rounds, 2, all);
  ht_end_leak_search();
}
