// Sizes at, below and above the powers of two, and boxes of those sizes.
#ifndef HIPTEST_ENDURANCE_KIT_LADDER_H_
#define HIPTEST_ENDURANCE_KIT_LADDER_H_

#include "hiptest/endurance/kit/scale.h"

#define LADDER_TOP (256 * MIB)

// Each power up to `dense` has three rungs, and each up to `thin` has the one above it. The top
// always has that one, and also its exact size if `thin` gets there.
typedef struct {
  size_t dense, thin, top;
} reach;

// The usual reach. The least effort cuts it short, and full effort makes all of it dense.
reach reach_by_effort(ht_test *t, reach usual);

typedef struct {
  size_t power;
  int side;         // -1, 0 or 1.
  bool is_halfway;  // Its box is half as wide again. `climb` gives no such rung.
} rung;

// Start with a zeroed rung. Returns false past the top.
bool climb(reach up_to, rung *at);

size_t size_at(ht_test *t, rung at);

// A box of about that size, whose every side is below, at or above a power of two as the rung is.
// Successive turns make it square, tall, wide and, in three dimensions, deep.
hipExtent box_at(ht_test *t, rung at, int dimensions, size_t turn);

// Enough for any such box with its padding.
size_t room_for(size_t top);

#endif  // HIPTEST_ENDURANCE_KIT_LADDER_H_
