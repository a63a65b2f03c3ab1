#include "hiptest/language/warp/lane_model.h"

uint64_t lane_type_mask(lane_type type) {
  return type == OF_UINT || type == OF_INT || type == OF_FLOAT ? UINT32_MAX : UINT64_MAX;
}

typedef union {
  uint64_t bits;
  float narrow;
  double wide;
} any_value;

uint64_t lane_bits_of(lane_type type, int64_t number) {
  any_value value = {.bits = (uint64_t)number};
  if (type == OF_FLOAT) value.narrow = (float)number;
  if (type == OF_DOUBLE) value.wide = (double)number;
  return value.bits & lane_type_mask(type);
}

static long double number_of(lane_type type, uint64_t bits) {
  const any_value value = {.bits = bits};
  if (type == OF_FLOAT) return value.narrow;
  if (type == OF_DOUBLE) return value.wide;
  if (type == OF_INT) return (int32_t)bits;
  return type == OF_LL ? (long double)(int64_t)bits : (long double)bits;
}

unsigned nth_lane(uint64_t lanes, unsigned n) {
  for (; n > 0; n--) lanes &= lanes - 1;
  return __builtin_ctzll(lanes);
}

// A warp function counts lanes, and a group counts its own members.
static bool counts_lanes(const member_work *work) {
  return work->group == BY_MASK || work->group == BY_ACTIVE_LANES;
}

static unsigned position_of(const member_work *work, uint64_t lanes, unsigned lane) {
  return counts_lanes(work) ? lane : (unsigned)__builtin_popcountll(lanes & ((1ULL << lane) - 1));
}

// A thread whose source is out of range keeps its own value, but xor may read an earlier part.
static unsigned source_lane(const member_work *work, member_task task, unsigned lane) {
  const int width = counts_lanes(work) ? task.width : __builtin_popcountll(task.lanes);
  const int own = (int)position_of(work, task.lanes, lane), first = own - own % width;
  int source = work->function == LANE_SHFL        ? first + task.operand % width
               : work->function == LANE_SHFL_UP   ? own - task.operand
               : work->function == LANE_SHFL_DOWN ? own + task.operand
                                                  : own ^ task.operand;
  if (source >= first + width || (source < first && work->function == LANE_SHFL_UP)) source = own;
  return counts_lanes(work) ? (unsigned)source : nth_lane(task.lanes, source);
}

static uint64_t combine(const member_work *work, uint64_t a, uint64_t b) {
  const long double x = number_of(work->type, a), y = number_of(work->type, b);
  switch (work->function) {
    case LANE_MIN:
      return y < x ? b : a;
    case LANE_MAX:
      return y > x ? b : a;
    case LANE_AND:
      return a & b;
    case LANE_OR:
      return a | b;
    case LANE_XOR:
      return a ^ b;
    default:
      return work->type >= OF_FLOAT ? lane_bits_of(work->type, (int64_t)(x + y))
                                    : (a + b) & lane_type_mask(work->type);
  }
}

static uint64_t combined(const member_work *work, const member_task *warp, uint64_t lanes) {
  uint64_t result = lanes ? warp[nth_lane(lanes, 0)].value : 0;
  for (lanes &= lanes - 1; lanes; lanes &= lanes - 1)
    result = combine(work, result, warp[nth_lane(lanes, 0)].value);
  return result;
}

static uint64_t value_of(const member_work *work, const member_task *warp, unsigned lane) {
  const member_task own = warp[lane];
  uint64_t everyone = 0, ayes = 0, equals = 0;
  for (unsigned other = 0; other < 64; other++) {
    if (!(own.lanes >> other & 1)) continue;
    const uint64_t bit = 1ULL << position_of(work, own.lanes, other);
    everyone |= bit;
    ayes |= warp[other].value ? bit : 0;
    equals |= warp[other].value == own.value ? bit : 0;
  }
  switch (work->function) {
    case LANE_ANY:
      return ayes != 0;
    case LANE_ALL:
      return ayes == everyone;
    case LANE_BALLOT:
      return ayes;
    case LANE_MATCH_ANY:
      return equals;
    case LANE_MATCH_ALL:
      return equals == everyone ? everyone : 0;
    case LANE_INCLUSIVE_SCAN:
      return combined(work, warp, own.lanes & UINT64_MAX >> (63 - lane));
    case LANE_EXCLUSIVE_SCAN:
      return combined(work, warp, own.lanes & ~(UINT64_MAX << lane));
    case LANE_SYNC:
      return warp[own.operand].value;
    case LANE_ACTIVEMASK:
      return own.lanes;
    case LANE_RANK:
      return position_of(work, own.lanes, lane);
    default:
      return combined(work, warp, own.lanes);
  }
}

bool lane_result(const member_work *work, const member_task *warp, unsigned lane,
                 member_result *result) {
  *result = (member_result){.state = LANE_IS_DONE};
  if (work->function <= LANE_SHFL_XOR) {
    const unsigned source = source_lane(work, warp[lane], lane);
    if (!(warp[lane].lanes >> source & 1)) return false;
    result->value = warp[source].value;
    return true;
  }
  result->value = value_of(work, warp, lane);
  if (work->function == LANE_MATCH_ALL) result->second = result->value != 0;
  if (work->function == LANE_RANK) result->second = __builtin_popcountll(warp[lane].lanes);
  return true;
}
