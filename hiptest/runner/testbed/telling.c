#include "hiptest/runner/testbed/telling.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/testbed/order.h"

// Whatever its estimate, no scenario is cheaper on a GPU.
static const double least_seconds = 0.003;

// Exclusive targets empty a device, so they come together.
enum tier { FIRST_OF_PACKAGE, SMOKE, EXCLUSIVE_SMOKE, OTHER, EXCLUSIVE, BENCHMARK };

struct rank {
  enum tier tier;
  double seconds;
  double gain;                  // 0 until the target has its place.
  size_t *values, value_count;  // Its axis values, as numbered within its family.
};

static enum tier tier_of(const struct target *target) {
  if (target_has_tag(target, "perf")) return BENCHMARK;
  const bool is_exclusive = target_wants_device_alone(target);
  if (target_has_tag(target, "smoke")) return is_exclusive ? EXCLUSIVE_SMOKE : SMOKE;
  return is_exclusive ? EXCLUSIVE : OTHER;
}

// Returns how many values there are.
static size_t number_values(const struct selection *family, struct rank *ranks) {
  SCOPED_INDEX numbers = {0};
  size_t count = 0;
  for (size_t i = 0; i < family->count; i++) {
    SCOPED_WORDS pairs = {0};
    words_split(&pairs, or_empty(family->targets[i]->axes), ",");
    words_add(&pairs, "");  // The family itself, so that a target with no axis gains something.
    ranks[i].values = allocate(pairs.count, sizeof(size_t));
    ranks[i].value_count = pairs.count;
    for (size_t k = 0; k < pairs.count; k++) {
      if (index_find(&numbers, pairs.items[k], &ranks[i].values[k])) continue;
      index_set(&numbers, pairs.items[k], ranks[i].values[k] = count++);
    }
  }
  return count;
}

// A value adds less each time that it has been tried.
static double gain_of(const struct rank *rank, const double *uses) {
  double gain = 0;
  for (size_t k = 0; k < rank->value_count; k++) {
    const double times = uses[rank->values[k]] + 1;
    gain += 1 / (times * times);
  }
  return gain;
}

static void weigh_family(const struct selection *family, struct rank *ranks) {
  double *uses = allocate(number_values(family, ranks), sizeof *uses);
  for (size_t placed = 0; placed < family->count; placed++) {
    struct rank *best = NULL;
    double most = 0;
    for (struct rank *rank = ranks; rank < ranks + family->count; rank++) {
      if (rank->gain > 0) continue;
      const double gain = gain_of(rank, uses);
      if (best && (rank->tier == best->tier ? gain <= most : rank->tier > best->tier)) continue;
      best = rank;
      most = gain;
    }
    if (!best) break;
    best->gain = most;
    for (size_t k = 0; k < best->value_count; k++) uses[best->values[k]]++;
  }
  for (size_t i = 0; i < family->count; i++) free(ranks[i].values);
  free(uses);
}

static int compare_positions(const void *a, const void *b, void *ranks) {
  const size_t first = *(const size_t *)a, second = *(const size_t *)b;
  const struct rank *left = (const struct rank *)ranks + first;
  const struct rank *right = (const struct rank *)ranks + second;
  if (left->tier != right->tier) return left->tier < right->tier ? -1 : 1;
  const double left_rate = left->gain / left->seconds, right_rate = right->gain / right->seconds;
  if (left_rate != right_rate) return left_rate > right_rate ? -1 : 1;
  return (first > second) - (first < second);
}

// A target that needs nothing special is sure not to skip.
static void promote_first_of_each_package(const struct testbed *testbed, const size_t *positions,
                                          struct rank *ranks) {
  SCOPED_INDEX packages = {0};
  for (int may_skip = 0; may_skip < 2; may_skip++) {
    for (size_t i = 0; i < testbed->selection.count && ranks[positions[i]].tier <= SMOKE; i++) {
      const struct target *target = testbed->selection.targets[positions[i]];
      const bool is_plain = !strchr(target->needs, ',') && target_device_count(target) < 2;
      if (target->incompatible || testbed_expectation(testbed, target) || !(is_plain || may_skip))
        continue;
      SCOPED_TEXT package = {0};
      text_add_bytes(&package, target->label, strcspn(target->label, ":"));
      if (index_find(&packages, package.bytes, NULL)) continue;
      index_set(&packages, package.bytes, i);
      ranks[positions[i]].tier = FIRST_OF_PACKAGE;
    }
  }
}

size_t *order_by_telling(const struct testbed *testbed) {
  const struct selection *selection = &testbed->selection;
  struct rank *ranks = allocate(selection->count, sizeof *ranks);
  for (size_t i = 0; i < selection->count; i++) {
    const struct target *target = selection->targets[i];
    ranks[i] = (struct rank){.tier = tier_of(target),
                             .seconds = least_seconds + estimate_duration(testbed, target)};
  }
  for (size_t first = 0; first < selection->count;) {
    const struct selection family = selection_family_at(selection, first);
    weigh_family(&family, ranks + first);
    first += family.count;
  }
  size_t *positions = list_positions(selection->count, testbed->options);
  qsort_r(positions, selection->count, sizeof *positions, compare_positions, ranks);
  promote_first_of_each_package(testbed, positions, ranks);
  qsort_r(positions, selection->count, sizeof *positions, compare_positions, ranks);
  free(ranks);
  return positions;
}
