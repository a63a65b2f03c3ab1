// The source of these promises is HIP's "Warp cross-lane functions" and "Synchronization
// functions". The warp size is the device's own.
#include <inttypes.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/devicelib/warp_kernels.h"

enum { BLOCKS = 2, PATTERNS = 5 };

static const char *const SHUFFLES[] = {"index", "up", "down", "xor"};
static const char *const TYPES[] = {"int", "uint", "ll", "ull", "float", "double"};
static const char *const VOTES[] = {"any", "all", "ballot"};
static const char *const BARRIERS[] = {"count", "and", "or"};

typedef struct {
  lane_work work;
  size_t threads, count;
  ht_buffer *input, *output;
  lane_task *tasks;
  uint64_t *expected;  // Noise, for a thread that stores nothing.
} lane_plan;

static lane_plan plan_lanes(ht_test *t, unsigned rounds, unsigned x, unsigned y, unsigned z) {
  const size_t threads = (size_t)x * y * z;
  const size_t count = threads * rounds * BLOCKS;
  ht_buffer *input = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(lane_task));
  ht_buffer *output = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, count * sizeof(uint64_t));
  return (lane_plan){{input->ptr, output->ptr, rounds, BLOCKS, x, y, z},
                     threads,
                     count,
                     input,
                     output,
                     (lane_task *)input->model,
                     (uint64_t *)output->model};
}

static void expect_results(ht_test *t, const lane_plan *plan) {
  HT_OK(hipDeviceSynchronize());
  ptrdiff_t offset = 0;
  if (!ht_matches_model(plan->output, &offset) && (size_t)offset < plan->output->width) {
    const size_t i = offset / sizeof(uint64_t);
    const lane_task task = plan->tasks[i];
    ht_subcase(t, "round %zu, thread %zu, value 0x%" PRIx64 ", operand %d, width %d",
               i / plan->threads / BLOCKS, i % plan->threads, task.value, task.operand, task.width);
  }
  HT_EXPECT_MODEL(plan->output);
}

// A lane whose source is outside its group keeps its own value, but xor may read an earlier group.
static size_t source_lane(shuffle_kind kind, size_t lane, size_t operand, size_t width) {
  const size_t first = lane - lane % width;
  if (kind == SHUFFLE_INDEX) return first + operand % width;
  if (kind == SHUFFLE_UP) return lane >= first + operand ? lane - operand : lane;
  const size_t source = kind == SHUFFLE_DOWN ? lane + operand : lane ^ operand;
  return source < first + width ? source : lane;
}

// The second block gives each lane an operand of its own.

// A shuffle moves every bit of a value, for each width and each operand below the warp size.
// Source: HIP's C++ language extensions, "Warp cross-lane functions".
HT_SCENARIO(warp_shuffle) {
  const shuffle_kind kind = HT_AXIS_ROW(t, "kind", SHUFFLES) - SHUFFLES;
  ht_subject(t, kind == SHUFFLE_INDEX ? "__shfl" : "__shfl_%s", SHUFFLES[kind]);
  const shuffle_type type = HT_AXIS_ROW(t, "type", TYPES) - TYPES;
  const uint64_t mask =
      type == AS_INT || type == AS_UINT || type == AS_FLOAT ? UINT32_MAX : UINT64_MAX;
  const size_t warp = ht_attribute(t, hipDeviceAttributeWarpSize);
  for (size_t width = 0; width <= warp; width = width ? 2 * width : 1) {
    const lane_plan plan = plan_lanes(t, warp, warp / 2, 2, 2);
    for (size_t i = 0; i < plan.count; i++) {
      const size_t block = i / plan.threads;
      const size_t operand = block % BLOCKS ? ht_random(t) % warp : block / BLOCKS;
      plan.tasks[i] =
          (lane_task){.value = ht_random(t) & mask, .operand = (int)operand, .width = (int)width};
    }
    for (size_t i = 0; i < plan.count; i++) {
      const size_t source =
          source_lane(kind, i % warp, plan.tasks[i].operand, width ? width : warp);
      plan.expected[i] = plan.tasks[i - i % warp + source].value;
    }
    ht_write_model(plan.input);
    HT_OK(launch_shuffle(kind, type, plan.work));
    expect_results(t, &plan);
  }
}

// None true, all, only one, all but one, or any. A true predicate has a single bit, anywhere.
static uint32_t predicate_of(ht_test *t, size_t round, bool is_chosen) {
  const bool truths[PATTERNS] = {false, true, is_chosen, !is_chosen, ht_random(t) % 2};
  return truths[round % PATTERNS] ? 1U << ht_random(t) % 32 : 0;
}

static void plan_vote(ht_test *t, const lane_plan *plan, vote_kind kind, size_t first, size_t size,
                      uint64_t lanes) {
  const size_t round = first / plan->threads / BLOCKS;
  uint64_t ballot = 0;
  for (size_t lane = 0; lane < size; lane++) {
    const uint32_t predicate = predicate_of(t, round, lane == round / PATTERNS % size);
    const bool votes = lanes >> lane & 1;
    plan->tasks[first + lane] = (lane_task){.value = predicate, .lanes = votes ? lanes : 0};
    ballot |= (uint64_t)(votes && predicate) << lane;
  }
  const uint64_t result = kind == VOTE_ANY   ? ballot != 0
                          : kind == VOTE_ALL ? ballot == lanes
                                             : ballot;
  for (size_t lane = 0; lane < size; lane++) {
    if (lanes >> lane & 1) plan->expected[first + lane] = result;
  }
}

// A vote counts each active lane, and none that is missing from a short warp or has branched away.
// Source: HIP's C++ language extensions, "Warp cross-lane functions".
HT_SCENARIO(warp_vote) {
  const vote_kind kind = HT_AXIS_ROW(t, "kind", VOTES) - VOTES;
  ht_subject(t, "__%s", VOTES[kind]);
  HT_AXIS_VALUES(t, "lanes", "whole", "short", "divergent");
  const bool diverges = ht_axis_is(t, "lanes", "divergent");
  const size_t warp = ht_attribute(t, hipDeviceAttributeWarpSize);
  const lane_plan plan =
      plan_lanes(t, PATTERNS * warp, ht_axis_is(t, "lanes", "short") ? warp - 5 : warp, 2, 1);
  for (size_t first = 0, size; first < plan.count; first += size) {
    const size_t left = plan.threads - first % plan.threads;
    size = left < warp ? left : warp;
    plan_vote(t, &plan, kind, first, size, (diverges ? ht_random(t) : UINT64_MAX) >> (64 - size));
  }
  ht_write_model(plan.input);
  HT_OK(launch_vote(kind, plan.work));
  expect_results(t, &plan);
}

// __syncthreads_count, __syncthreads_and and __syncthreads_or give every thread the whole block's
// tally, and order shared memory.
// Source: HIP's C++ language extensions, "Synchronization functions".
HT_SCENARIO(counting_barrier) {
  const barrier_kind kind = HT_AXIS_ROW(t, "kind", BARRIERS) - BARRIERS;
  ht_subject(t, "__syncthreads_%s", BARRIERS[kind]);
  const lane_plan plan =
      plan_lanes(t, PATTERNS * ht_budget_from(t, 1, 4, 64), ht_axis_number(t, "threads"), 1, 1);
  for (size_t first = 0; first < plan.count; first += plan.threads) {
    const size_t round = first / plan.threads / BLOCKS;
    const size_t chosen = round < PATTERNS ? plan.threads - 1 : ht_random(t) % plan.threads;
    size_t count = 0;
    for (size_t i = 0; i < plan.threads; i++) {
      const uint32_t predicate = predicate_of(t, round, i == chosen);
      plan.tasks[first + i] = (lane_task){.value = ht_random(t) << 32 | predicate};
      count += predicate != 0;
    }
    const uint64_t tally = kind == BARRIER_COUNT ? count
                           : kind == BARRIER_AND ? count == plan.threads
                                                 : count != 0;
    for (size_t i = 0; i < plan.threads; i++) {
      plan.expected[first + i] =
          plan.tasks[first + (i + 1) % plan.threads].value >> 32 << 32 | tally;
    }
  }
  ht_write_model(plan.input);
  HT_OK(launch_barrier(kind, plan.work));
  expect_results(t, &plan);
}
