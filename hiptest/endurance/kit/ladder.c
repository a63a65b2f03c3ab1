#include "hiptest/endurance/kit/ladder.h"

// The memory packages sweep what is smaller.
#define BOTTOM (4 * KIB)

reach reach_by_effort(ht_test *t, reach usual) {
  if (by_effort(t, true, false, false)) return (reach){0, 0, 32 * KIB};
  return ht_budget(t, true, false) ? usual : (reach){usual.top, usual.top, usual.top};
}

static bool is_on(reach up_to, rung at) {
  if (at.power <= up_to.dense) return true;
  if (at.power == up_to.top) return at.side >= (up_to.thin < up_to.top);
  return at.power <= up_to.thin && at.side == 1;
}

bool climb(reach up_to, rung *at) {
  do {
    *at = !at->power      ? (rung){BOTTOM, .side = -1}
          : at->side == 1 ? (rung){2 * at->power, .side = -1}
                          : (rung){at->power, .side = at->side + 1};
  } while (at->power <= up_to.top && !is_on(up_to, *at));
  return at->power <= up_to.top;
}

static size_t beside(size_t power, int side, size_t distance) {
  return side < 0 ? power - distance : side > 0 ? power + distance : power;
}

// An odd distance leaves a remainder whatever the chunk.
size_t size_at(ht_test *t, rung at) {
  const size_t farthest = ht_random(t) % 2 ? 8 : 2 * KIB;
  return beside(at.power, at.side, ht_random(t) % farthest | 1);
}

static int at_most(int bits, int limit) {
  return bits < limit ? bits : limit;
}

hipExtent box_at(ht_test *t, rung at, int dimensions, size_t turn) {
  if (dimensions == 1) return make_hipExtent(size_at(t, at) + at.is_halfway * at.power / 2, 1, 1);
  const int bits = __builtin_ctzll(at.power), longest = at_most(bits - 6, 16);
  const int planes[][2] = {{bits / 2, 0}, {longest, 0}, {3, 0}};
  const int volumes[][2] = {
      {bits / 3, bits / 3}, {longest - 1, 1}, {3, 1}, {3, at_most(longest - 3, 12)}};
  const int *shape =
      dimensions == 2 ? planes[turn % HT_COUNT(planes)] : volumes[turn % HT_COUNT(volumes)];
  size_t sides[3] = {at.power >> shape[0] >> shape[1], (size_t)1 << shape[0],
                     (size_t)1 << shape[1]};
  if (at.is_halfway) sides[0] += sides[0] / 2;
  // A short side would change the size by too much.
  for (size_t i = 0; i < 3; i++) {
    if (sides[i] >= 16) sides[i] = beside(sides[i], at.side, sides[i] < 256 ? 1 : 3);
  }
  return make_hipExtent(sides[0], sides[1], sides[2]);
}

size_t room_for(size_t top) {
  return top + top / 4 + 2 * (top < 2 * MIB ? top : 2 * MIB);
}
