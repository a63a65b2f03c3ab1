#include "hiptest/endurance/kit/gauges.h"

#include <dirent.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "hiptest/common/sampling.h"
#include "hiptest/support/reclaim.h"

enum { HEAP, MAPPED, DEVICE, FILES, THREADS, GAUGES };

// A window that something else disturbed proves nothing, so there may be more than STRIKES.
enum { STRIKES = 6, MAX_WINDOWS = 16 };

static const struct {
  const char *what;
  ptrdiff_t least, per_round;  // A window's growth counts from the larger of the two.
} SLOPES[GAUGES] = {
    [HEAP] = {"bytes of the heap", 256, 4},
    [MAPPED] = {"bytes of mapped memory", 16 * KIB, 16},
    [DEVICE] = {"bytes of device memory", 1, 0},
    [FILES] = {"file descriptors", 1, 0},
    [THREADS] = {"threads", 1, 0},
};

typedef struct {
  ptrdiff_t of[GAUGES];
} reading;

static ptrdiff_t entries_in(ht_test *t, const char *path) {
  DIR *folder = opendir(path);
  if (!folder) HT_CANNOT_RUN("cannot list %s", path);
  ptrdiff_t count = 0;
  while (readdir(folder)) count++;  // NOLINT(concurrency-mt-unsafe): the folder is this thread's.
  closedir(folder);
  return count;
}

static ptrdiff_t mapped_bytes(ht_test *t) {
  char line[128] = "";
  FILE *file = fopen("/proc/self/statm", "re");
  const bool has_read = file && fgets(line, sizeof line, file);
  if (file) fclose(file);
  if (!has_read) HT_CANNOT_RUN("cannot read /proc/self/statm");
  return strtol(line, NULL, 10) * sysconf(_SC_PAGESIZE);
}

static reading take_reading(ht_test *t) {
  size_t free_bytes = 0, total = 0;
  HT_SETUP(ht_direct_hipMemGetInfo(&free_bytes, &total));
  reading now = {{[DEVICE] = (ptrdiff_t)(total - free_bytes)}};
  now.of[FILES] = entries_in(t, "/proc/self/fd");
  now.of[THREADS] = entries_in(t, "/proc/self/task");
  const ht_heap heap = ht_heap_now();
  now.of[HEAP] = heap.in_use;
  // A heap grows as it fragments, and a sanitizer's as it holds back what was freed.
  if (heap.in_use) now.of[MAPPED] = mapped_bytes(t) - heap.size;
  return now;
}

static ptrdiff_t bound_of(int gauge, size_t rounds) {
  const ptrdiff_t sloped = SLOPES[gauge].per_round * (ptrdiff_t)rounds;
  return sloped > SLOPES[gauge].least ? sloped : SLOPES[gauge].least;
}

// Device memory is the one gauge that other processes move, and their frees could hide a leak.
static bool is_level(int gauge, ptrdiff_t growth, size_t rounds) {
  return gauge == DEVICE ? growth == 0 : growth < bound_of(gauge, rounds);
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
static bool keeps_its_pace(ht_test *t, workload *work, void *state, size_t rounds,
                           heap_trend trend) {
  const ptrdiff_t first = ht_heap_now().in_use - trend.total;
  ptrdiff_t filled = 0, now = first + trend.total;
  size_t paced = 0;
  for (size_t done = trend.rounds; paced < CACHE_ROUNDS / 2; done += rounds) {
    if (now - first > CACHE_BYTES) return true;
    if (!paced) filled = now;
    work(t, state, rounds);
    now = ht_heap_now().in_use;
    if (done >= CACHE_ROUNDS) paced += rounds;
  }
  return (double)(now - filled) / (double)paced > (double)trend.total / (double)trend.rounds / 2;
}

// Windows double up to so many times, to outlast a cache that takes a while to fill.
static void watch(ht_test *t, workload *work, void *state, size_t rounds, int doublings,
                  unsigned suspects) {
  const unsigned watched = suspects;
  unsigned strikes[GAUGES] = {0};
  heap_trend trend = {0};
  for (int window = 0; window < MAX_WINDOWS && suspects; window++) {
    const size_t length = rounds << (window / 2 < doublings ? window / 2 : doublings);
    const reading before = take_reading(t);
    const double start = ht_now();
    for (size_t done = 0; done < length; done += rounds) work(t, state, rounds);
    const double seconds = ht_now() - start;
    const reading after = take_reading(t);
    for (int i = 0; i < GAUGES; i++) {
      if (is_level(i, after.of[i] - before.of[i], length)) suspects &= ~(1U << i);
    }
    // The first window often grows as caches fill, which is not worth a control.
    if (!suspects || window == 0) continue;

    usleep((useconds_t)(seconds * 1e6));
    const reading idle = take_reading(t);
    for (int i = 0; i < GAUGES; i++) {
      const ptrdiff_t growth = after.of[i] - before.of[i], drift = idle.of[i] - after.of[i];
      if (is_level(i, growth + drift, length)) suspects &= ~(1U << i);
      const bool was_quiet = i == DEVICE ? growth > 0 && !drift : drift < growth / 4 + 1;
      if (!(suspects >> i & 1) || !was_quiet) continue;
      const bool is_certain = i != HEAP || is_beyond_caches(&trend, growth, length);
      if (++strikes[i] < STRIKES || !is_certain) continue;
      suspects &= ~(1U << i);
      HT_EXPECT(i == HEAP && !keeps_its_pace(t, work, state, rounds, trend),
                "%d windows of rounds each kept more, and idling as long kept nothing: "
                "the last %zu rounds kept %td %s",
                (int)strikes[i], length, growth, SLOPES[i].what);
    }
  }
  if (suspects != watched) ht_count_check(t);
  for (int i = 0; i < GAUGES; i++) {
    if (suspects >> i & 1)
      ht_note(t, "the %s changed unevenly, and were not judged", SLOPES[i].what);
  }
}

void expect_levels_off(ht_test *t, workload *work, void *state, size_t rounds) {
  const unsigned all = (1U << GAUGES) - 1;
  // Short windows find a leak of something scarce before it runs out, and warm the runtime up.
  watch(t, work, state, SHORT_WINDOW, 0, all & ~(1U << HEAP));
  watch(t, work, state, rounds, 2, all);
}
