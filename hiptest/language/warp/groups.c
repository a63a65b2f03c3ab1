// The source of these promises is HIP's "Cooperative groups", and CUDA's for reduce and scan.
#include "hiptest/common/hiptest.h"
#include "hiptest/common/noise.h"
#include "hiptest/language/warp/lanes.h"

static const struct {
  const char *name;
  lane_group group;
  lane_choice choice;
} GROUPS[] = {
    {"tile", TILE, ALL_LANES},
    {"nested_tile", NESTED_TILE, ALL_LANES},
    {"runtime_tile", RUNTIME_TILE, ALL_LANES},
    {"halved_tile", HALVED_TILE, ALL_LANES},
    {"coalesced", COALESCED, GAPPED_LANES},
    {"coalesced_tile", COALESCED_TILE, GAPPED_LANES},
    {"halved_coalesced", HALVED_COALESCED, GAPPED_LANES},
};

static void expect_in_group(ht_test *t) {
  const size_t row = HT_AXIS_ROW(t, "group", GROUPS) - GROUPS;
  expect_lane_function(t, GROUPS[row].group, GROUPS[row].choice);
}

// A cooperative group ranks its threads in the order of the block, and its functions count by those
// ranks.
// Source: HIP's "Cooperative groups".
HT_SCENARIO(group) {
  expect_in_group(t);
}

// A cooperative group's sum or scan takes each of its threads once, whatever the shape of the
// block.
// Source: CUDA's documentation of reduce and scan for cooperative groups.
HT_SCENARIO(group_sum) {
  expect_in_group(t);
}

enum { BLOCKS = 4, THREADS = 90, ROUNDS = 8, DELAY = 2000 };

static void place_in(uint32_t index[3], unsigned number, dim3 size) {
  index[0] = number % size.x;
  index[1] = number / size.x % size.y;
  index[2] = number / size.x / size.y;
}

static void model_places(thread_place *places, place_work work, unsigned size, dim3 grid,
                         dim3 block) {
  for (unsigned i = 0; i < BLOCKS * THREADS; i++) {
    places[i] = (thread_place){.rank = i % size, .size = size};
    place_in(places[i].block_index, i / THREADS, grid);
    place_in(places[i].thread_index, i % THREADS, block);
    for (unsigned round = 0; round < work.rounds; round++)
      places[i].mail += ht_noise(round, i - i % size + (i + work.stride) % size);
  }
}

// A block's group and a grid's know each thread's place. After their sync, a thread sees what all
// the others wrote before it.
// Source: HIP's "Cooperative groups".
HT_SCENARIO(whole_group) {
  static const dim3 GRIDS[] = {{4, 1, 1}, {2, 2, 1}, {1, 2, 2}};
  static const dim3 SHAPES[] = {{90, 1, 1}, {9, 10, 1}, {5, 3, 6}};
  const bool is_grid = ht_axis_either(t, "group", "grid", "block");
  const unsigned rounds = ht_axis_either(t, "function", "sync", "rank") ? ROUNDS : 0;
  ht_subject(t, "cooperative_groups::%s", rounds ? "sync" : "thread_rank");
  ht_buffer *places =
      ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, BLOCKS * THREADS * sizeof(thread_place));
  ht_buffer *mailboxes =
      ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, BLOCKS * THREADS * sizeof(uint64_t));
  place_work work = {places->ptr, mailboxes->ptr, rounds, THREADS + THREADS / 2,
                     ht_budget_from(t, 100, DELAY, DELAY)};
  void *arguments[] = {&work};
  for (size_t i = 0; i < HT_COUNT(SHAPES); i++) {
    ht_subcase(t, "%zu dimensions", i + 1);
    ht_renoise(places);
    HT_OK(is_grid ? hipLaunchCooperativeKernel(grid_group_kernel(), GRIDS[i], SHAPES[i], arguments,
                                               0, NULL)
                  : hipLaunchKernel(block_group_kernel(), GRIDS[i], SHAPES[i], arguments, 0, NULL));
    HT_OK(hipDeviceSynchronize());
    model_places((thread_place *)places->model, work, is_grid ? BLOCKS * THREADS : THREADS,
                 GRIDS[i], SHAPES[i]);
    HT_EXPECT_MODEL(places);
  }
}
