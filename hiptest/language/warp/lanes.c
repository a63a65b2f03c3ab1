#include "hiptest/language/warp/lanes.h"

#include <inttypes.h>

#include "hiptest/common/hiptest.h"
#include "hiptest/language/warp/lane_model.h"

enum { PATTERNS = 5, SHAPES = 4 };

// In the order of lane_function and lane_type.
static const char *const FUNCTIONS[] = {"shfl",
                                        "shfl_up",
                                        "shfl_down",
                                        "shfl_xor",
                                        "any",
                                        "all",
                                        "ballot",
                                        "match_any",
                                        "match_all",
                                        "reduce_add",
                                        "reduce_min",
                                        "reduce_max",
                                        "reduce_and",
                                        "reduce_or",
                                        "reduce_xor",
                                        "inclusive_scan",
                                        "exclusive_scan",
                                        "sync",
                                        "activemask",
                                        "rank",
                                        "meta_rank"};
static const char *const TYPES[] = {"unsigned",  "int",   "unsigned long long",
                                    "long long", "float", "double"};

typedef struct {
  member_work work;
  lane_choice choice;
  unsigned warp_size, threads;
  ht_buffer *tasks, *results;
} lane_plan;

static unsigned count_of(uint64_t lanes) {
  return __builtin_popcountll(lanes);
}

static unsigned random_lane(ht_test *t, uint64_t lanes) {
  return nth_lane(lanes, ht_random(t) % count_of(lanes));
}

// By turns: scattered lanes, the first few, the last few, and only a few. Never none.
static uint64_t random_lanes(ht_test *t, uint64_t present, unsigned round) {
  const uint64_t one = 1ULL << random_lane(t, present);
  const uint64_t scattered = ht_random(t), other = ht_random(t);
  const uint64_t kinds[] = {scattered, one - 1, ~(one - 1), scattered & other & ht_random(t)};
  return (kinds[round % HT_COUNT(kinds)] | one) & present;
}

// The part of `lanes` that has `lane`, when they are cut into runs of `size`.
static uint64_t run_of(uint64_t lanes, unsigned lane, unsigned size) {
  const unsigned first = count_of(lanes & ~(UINT64_MAX << lane)) / size * size;
  uint64_t run = 0;
  for (unsigned rank = first; rank < first + size && rank < count_of(lanes); rank++)
    run |= 1ULL << nth_lane(lanes, rank);
  return run;
}

static bool is_cut_into_tiles(lane_group group) {
  return (group >= TILE && group <= HALVED_TILE) || group == COALESCED_TILE;
}

static void choose_groups(ht_test *t, const lane_plan *plan, member_task *warp, unsigned count,
                          unsigned round) {
  const lane_group group = plan->work.group;
  const uint64_t present = count < 64 ? (1ULL << count) - 1 : UINT64_MAX;
  const uint64_t taking = plan->choice == GAPPED_LANES ? random_lanes(t, present, round) : present;
  const uint64_t sides = random_lanes(t, present, round / 2);
  const bool is_halved =
      plan->choice >= TWO_BRANCHES || group == HALVED_TILE || group == HALVED_COALESCED;
  for (unsigned lane = 0; lane < count; lane++) {
    const bool side = sides >> lane & 1;
    uint64_t lanes = is_cut_into_tiles(group) ? run_of(taking, lane, plan->work.tile_size) : taking;
    if (is_halved) lanes &= side ? sides : ~sides;
    const int branch = taking >> lane & 1 ? side && plan->choice == TWO_BRANCHES : STAYS_OUT;
    warp[lane] = (member_task){.lanes = lanes, .branch = branch, .side = side};
  }
}

// `common` is what most lanes have, where the function looks for the odd ones.
static uint64_t choose_value(ht_test *t, const member_work *work, uint64_t common, bool is_odd) {
  const uint64_t mask = lane_type_mask(work->type), sign = mask / 2 + 1, noise = ht_random(t);
  switch (work->function) {
    case LANE_ANY:
    case LANE_ALL:
    case LANE_BALLOT:
      return is_odd ? 1ULL << noise % 32 : 0;
    case LANE_MATCH_ANY:
    case LANE_MATCH_ALL:
      // As a floating-point value this is no zero and no NaN, for which equality is open.
      return (((common & mask & ~(sign / 2)) | sign / 4) ^ (!is_odd ? 0 : noise % 2 ? sign : 1));
    case LANE_AND:
    case LANE_OR:
      return (common ^ (is_odd ? 1ULL << noise % count_of(mask) : 0)) & mask;
    case LANE_ADD:
    case LANE_MIN:
    case LANE_MAX:
    case LANE_INCLUSIVE_SCAN:
    case LANE_EXCLUSIVE_SCAN: {
      // No signed sum overflows, and every floating-point sum is exact.
      static const int SPARE_BITS[] = {
          [OF_INT] = 39, [OF_LL] = 7, [OF_FLOAT] = 47, [OF_DOUBLE] = 18};
      return lane_bits_of(work->type, (int64_t)noise >> SPARE_BITS[work->type]);
    }
    default:
      return noise & mask;
  }
}

static void choose_tasks(ht_test *t, const lane_plan *plan, member_task *warp, unsigned count,
                         unsigned round) {
  const member_work *work = &plan->work;
  choose_groups(t, plan, warp, count, round);
  const uint64_t common = ht_random(t), chosen = ht_random(t) % count;
  const unsigned width = plan->warp_size >> round % 4;
  const unsigned distance = ht_random(t) % (round % 2 ? plan->warp_size : 4);
  for (unsigned lane = 0; lane < count; lane++) {
    member_task *task = &warp[lane];
    if (task->branch == STAYS_OUT) continue;
    const bool is_odd[PATTERNS] = {false, true, lane == chosen, lane != chosen,
                                   ht_random(t) % 4 == 0};
    const bool names_lane =
        work->function == LANE_SYNC || (work->function == LANE_SHFL && work->group == BY_MASK);
    const unsigned span = work->group == BY_MASK ? plan->warp_size : count_of(task->lanes);
    task->value = choose_value(t, work, common, is_odd[round % PATTERNS]);
    task->width = (int)width;
    task->operand = (int)(names_lane                    ? random_lane(t, task->lanes)
                          : work->function == LANE_SHFL ? ht_random(t) % span
                                                        : distance % span);
  }
}

// A tile's place among those of its parent, and their number.
static member_result meta_rank(const lane_plan *plan, const member_task *warp, unsigned count,
                               unsigned thread) {
  unsigned size = plan->work.tile_size, rank = thread, total = plan->threads;
  if (plan->work.group == NESTED_TILE) rank %= OUTER_TILE, total = OUTER_TILE;
  if (plan->work.group >= COALESCED) {
    rank = total = 0;
    for (unsigned lane = 0; lane < count; lane++) {
      total += warp[lane].branch != STAYS_OUT;
      if (lane < thread % plan->warp_size) rank = total;
    }
    if (plan->work.group == COALESCED) size = plan->warp_size;
  }
  return (member_result){rank / size, (total + size - 1) / size, LANE_IS_DONE};
}

static unsigned lanes_from(const lane_plan *plan, unsigned first) {
  return plan->threads - first < plan->warp_size ? plan->threads - first : plan->warp_size;
}

static void expect_thread(ht_test *t, const lane_plan *plan, size_t index, member_result actual) {
  const unsigned thread = index % plan->threads, lane = thread % plan->warp_size;
  const member_task *warp = (const member_task *)plan->tasks->model + index - lane;
  member_result due;
  if (plan->work.function == LANE_META_RANK) {
    due = meta_rank(plan, warp, lanes_from(plan, thread - lane), thread);
  } else if (!lane_result(&plan->work, warp, lane, &due)) {
    return;
  }
  HT_EXPECT(actual.state == LANE_IS_DONE, "thread %u gave no result", thread);
  HT_EXPECT(actual.value == due.value && actual.second == due.second,
            "thread %u, in the lanes 0x%" PRIx64 ", with the value 0x%" PRIx64
            ", the operand %d and the width %d\n"
            "  expected 0x%" PRIx64 " and %u\n  actual   0x%" PRIx64 " and %u",
            thread, warp[lane].lanes, warp[lane].value, warp[lane].operand, warp[lane].width,
            due.value, due.second, actual.value, actual.second);
}

// False if the SDK has no such function.
static bool expect_launch(ht_test *t, lane_plan *plan, dim3 block) {
  member_task *tasks = (member_task *)plan->tasks->model;
  plan->threads = block.x * block.y * block.z;
  for (unsigned round = 0; round < plan->work.rounds; round++) {
    for (unsigned first = 0; first < plan->threads; first += plan->warp_size)
      choose_tasks(t, plan, &tasks[round * plan->threads + first], lanes_from(plan, first), round);
  }
  ht_write_model(plan->tasks);
  ht_renoise(plan->results);
  HT_OK(launch_members(plan->work, block));
  HT_OK(hipDeviceSynchronize());

  const member_result *results = ht_read_payload(plan->results);
  for (size_t i = 0; i < (size_t)plan->work.rounds * plan->threads; i++) {
    if (tasks[i].branch == STAYS_OUT) continue;
    if (results[i].state == LANE_IS_MISSING) return false;
    expect_thread(t, plan, i, results[i]);
  }
  return true;
}

// Blocks of one, two and three dimensions. All but the last shape leave the last warp short, unless
// a tile fills a warp. A block must hold whole tiles.
static dim3 shape_of(const member_work *work, size_t shape) {
  const unsigned unit = work->group == TILE || work->group == RUNTIME_TILE         ? work->tile_size
                        : work->group == NESTED_TILE || work->group == HALVED_TILE ? OUTER_TILE
                                                                                   : 30;
  const unsigned depth = unit > 1 ? 2 : 1;
  const dim3 shapes[SHAPES] = {{3 * unit, 1, 1}, {3, unit, 1}, {unit / depth, 3, depth}, {8, 4, 2}};
  return shapes[shape];
}

static bool has_each_type(const member_work *work) {
  const lane_function function = work->function;
  return work->group <= BY_ACTIVE_LANES &&
         (function <= LANE_SHFL_XOR || (function >= LANE_MATCH_ANY && function <= LANE_XOR));
}

static bool has_each_size(const member_work *work) {
  return work->group == TILE || work->group == RUNTIME_TILE || work->group == COALESCED_TILE;
}

static void name_function(ht_test *t, lane_group group, lane_function function) {
  const char *name = FUNCTIONS[function];
  if (group > BY_ACTIVE_LANES) {
    ht_subject(t, "cooperative_groups::%s",
               function == LANE_ADD         ? "reduce"
               : function == LANE_RANK      ? "thread_rank"
               : function == LANE_META_RANK ? "meta_group_rank"
                                            : name);
  } else if (function == LANE_SYNC) {
    ht_subject(t, "__syncwarp");
  } else {
    ht_subject(t, "__%s%s", name, group == BY_MASK && function != LANE_ACTIVEMASK ? "_sync" : "");
  }
}

void expect_lane_function(ht_test *t, lane_group group, lane_choice choice) {
  const lane_function function = HT_AXIS_ROW(t, "function", FUNCTIONS) - FUNCTIONS;
  name_function(t, group, function);
  const unsigned rounds = ht_budget_from(t, PATTERNS, 2 * PATTERNS, 40 * PATTERNS);
  const size_t capacity = (size_t)rounds * MAX_LANE_THREADS;
  lane_plan plan = {
      .choice = choice,
      .warp_size = ht_attribute(t, hipDeviceAttributeWarpSize),
      .tasks = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, capacity * sizeof(member_task)),
      .results = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, capacity * sizeof(member_result)),
  };
  const bool sums = function >= LANE_ADD && function <= LANE_EXCLUSIVE_SCAN;
  member_work *work = &plan.work;
  *work = (member_work){group,
                        function,
                        sums ? OF_INT : OF_ULL,
                        group == NESTED_TILE ? INNER_TILE : OUTER_TILE,
                        rounds,
                        plan.tasks->ptr,
                        plan.results->ptr};

  // The variants are the types or the sizes of tile. The least effort pairs each with one shape.
  const size_t variants = has_each_type(work)   ? HT_COUNT(TYPES)
                          : has_each_size(work) ? (size_t)__builtin_ctz(plan.warp_size) + 1
                                                : 1;
  const size_t launches = ht_budget_from(t, variants > SHAPES ? variants : SHAPES,
                                         variants * SHAPES, variants * SHAPES);
  for (size_t i = 0; i < launches; i++) {
    const size_t variant = i % variants;
    if (has_each_type(work)) work->type = variant;
    if (has_each_size(work)) work->tile_size = 1U << variant;
    const dim3 block = shape_of(work, (variant + i / variants) % SHAPES);
    const char *kind = has_each_type(work)   ? ht_format(t, "%s, ", TYPES[work->type])
                       : has_each_size(work) ? ht_format(t, "tiles of %u, ", work->tile_size)
                                             : "";
    ht_subcase(t, "%sa block of %u x %u x %u", kind, block.x, block.y, block.z);
    // Every SDK that has the function has it for the first type.
    if (!expect_launch(t, &plan, block) && variant == 0)
      ht_skip(t, "this SDK has no %s here, or none for this architecture", FUNCTIONS[function]);
  }
  HT_EXPECT_MODEL(plan.results);
}
