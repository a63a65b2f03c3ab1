#include "hiptest/runner/testbed/order.h"

#include <stdlib.h>

#include "hiptest/common/execution.h"
#include "hiptest/runner/base/random.h"

static const double small_scenario_seconds = 0.0003;
static const double process_start_seconds = 0.3;

struct rank {
  bool exclusive;
  double seconds;
  bool should_fail;
  size_t family_size;
};

double estimate_duration(const struct testbed *testbed, const struct target *target) {
  const struct result *earlier = testbed_earlier_result(testbed, target->label);
  const double start = target_has_tag(target, "fresh-process") ? process_start_seconds : 0;
  if (earlier && earlier->runs && earlier->seconds > 0) {
    return start + earlier->seconds / (double)earlier->runs;
  }
  // A family that states its own time limit is a long one.
  const bool has_own_limit = *ht_find_attribute(target->family->attributes, "timeout").text;
  if (has_own_limit || target_has_tag(target, "perf")) return start + 1;
  const bool compiles = target_device_count(target) == 0;
  return start + (compiles ? 0.1 : small_scenario_seconds);
}

// Each exclusive target empties a device, so they come together, at the end. A starting process
// holds a lock of the driver's, which stalls every allocation. So the targets that will be rerun
// alone come early, and then the large families, whose targets pass their buffers on.
static int compare_positions(const void *a, const void *b, void *ranks) {
  const size_t first = *(const size_t *)a;
  const size_t second = *(const size_t *)b;
  const struct rank *left = (const struct rank *)ranks + first;
  const struct rank *right = (const struct rank *)ranks + second;
  if (left->exclusive != right->exclusive) return left->exclusive ? 1 : -1;
  if (left->seconds != right->seconds) return left->seconds < right->seconds ? 1 : -1;
  if (left->should_fail != right->should_fail) return left->should_fail ? -1 : 1;
  if (left->family_size != right->family_size)
    return left->family_size < right->family_size ? 1 : -1;
  return (first > second) - (first < second);
}

size_t *list_positions(size_t count, const struct options *options) {
  size_t *positions = allocate(count, sizeof *positions);
  uint64_t state = options->seed;
  for (size_t i = 0; i < count; i++) {
    const size_t other = options->shuffle ? random_below(&state, i + 1) : i;
    positions[i] = positions[other];
    positions[other] = i;
  }
  return positions;
}

size_t *order_selection(const struct testbed *testbed) {
  const size_t count = testbed->selection.count;
  size_t *positions = list_positions(count, testbed->options);
  if (testbed->options->shuffle) return positions;
  struct rank *ranks = allocate(count, sizeof *ranks);
  for (size_t i = 0, family_begin = 0, family_end = 0; i < count; i++) {
    const struct target *target = testbed->selection.targets[i];
    if (i == family_end) family_begin = i;
    while (family_end < count && testbed->selection.targets[family_end]->family == target->family)
      family_end++;
    ranks[i] = (struct rank){
        .exclusive = target_wants_device_alone(target),
        .seconds = estimate_duration(testbed, target),
        .should_fail = expectation_allows_fail(testbed_expectation(testbed, target)),
        .family_size = family_end - family_begin,
    };
  }
  qsort_r(positions, count, sizeof *positions, compare_positions, ranks);
  free(ranks);
  return positions;
}
