// Kernels in which groups of threads exchange values. Each thread has one task a round.
#ifndef HIPTEST_LANGUAGE_WARP_LANE_KERNELS_H_
#define HIPTEST_LANGUAGE_WARP_LANE_KERNELS_H_

#include <stdint.h>

#include "hiptest/common/api/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// How a thread names the lanes that it works with.
typedef enum {
  BY_MASK,
  BY_ACTIVE_LANES,
  TILE,
  NESTED_TILE,   // INNER_TILE of OUTER_TILE threads.
  RUNTIME_TILE,  // Its size is no template argument.
  HALVED_TILE,   // A binary partition of OUTER_TILE threads.
  COALESCED,
  COALESCED_TILE,
  HALVED_COALESCED,
} lane_group;

typedef enum {
  LANE_SHFL,
  LANE_SHFL_UP,
  LANE_SHFL_DOWN,
  LANE_SHFL_XOR,
  LANE_ANY,
  LANE_ALL,
  LANE_BALLOT,
  LANE_MATCH_ANY,
  LANE_MATCH_ALL,  // The second result is its predicate.
  LANE_ADD,
  LANE_MIN,
  LANE_MAX,
  LANE_AND,
  LANE_OR,
  LANE_XOR,
  LANE_INCLUSIVE_SCAN,
  LANE_EXCLUSIVE_SCAN,
  LANE_SYNC,  // Gives the value of the lane `operand`, passed through shared memory.
  LANE_ACTIVEMASK,
  LANE_RANK,  // The second result of these two is the size.
  LANE_META_RANK,
} lane_function;

typedef enum { OF_UINT, OF_INT, OF_ULL, OF_LL, OF_FLOAT, OF_DOUBLE } lane_type;

enum { INNER_TILE = 4, OUTER_TILE = 16, MAX_LANE_THREADS = 192, STAYS_OUT = 2 };

typedef struct {
  uint64_t value;  // Its bits, or a predicate.
  uint64_t lanes;  // The thread's group.
  int operand, width;
  int branch;  // 0, 1 or STAYS_OUT.
  int side;    // Of a binary partition.
} member_task;

// A thread answers LANE_IS_MISSING where the SDK or the architecture has no such function.
enum { LANE_IS_DONE = 0x600d600d, LANE_IS_MISSING = 0x1ac41ac4 };

typedef struct {
  uint64_t value;
  uint32_t second, state;
} member_result;

// Tasks and results are in the order of round and thread.
typedef struct {
  lane_group group;
  lane_function function;
  lane_type type;
  unsigned tile_size, rounds;
  const member_task *tasks;
  member_result *results;
} member_work;

hipError_t launch_members(member_work work, dim3 block);

// What a thread learns from its block's or its grid's group.
typedef struct {
  uint32_t rank, size;
  uint32_t block_index[3], thread_index[3];
  uint64_t mail;  // The sum of what it has read from other threads.
} thread_place;

// In each round a thread posts ht_noise(round, its number in the grid). It then reads what the
// thread `stride` further on in its group has posted. One block in turn is `delay` clock reads
// late.
typedef struct {
  thread_place *places;
  uint64_t *mailboxes;
  unsigned rounds, stride, delay;
} place_work;

// Each takes a place_work. The second needs a cooperative launch.
const void *block_group_kernel(void);
const void *grid_group_kernel(void);

#ifdef __cplusplus
}
#endif

#endif  // HIPTEST_LANGUAGE_WARP_LANE_KERNELS_H_
