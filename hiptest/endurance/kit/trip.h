// Takes one fill or copy function up the ladder.
#ifndef HIPTEST_ENDURANCE_KIT_TRIP_H_
#define HIPTEST_ENDURANCE_KIT_TRIP_H_

#include "hiptest/endurance/kit/canvas.h"
#include "hiptest/endurance/kit/ladder.h"
#include "hiptest/support/route.h"

typedef enum { CALLED = 1, QUEUED = 2, CAPTURED = 4, NODE = 8 } way;

typedef struct {
  canvas *to, *from;  // A fill has no source.
  const ht_form *form;
  way how;
  hipStream_t stream;
} trip;

// hipMemcpyPeer and hipMemcpyPeerAsync.
extern const ht_form PEER_COPY;

ht_side side_for(ht_test *t, const trip *it, canvas *c, hipExtent box, rung at);
ht_operation operation_at(ht_test *t, const trip *it, rung at, size_t turn);

// Makes the operation and checks it. If it is held, that checks its order in the stream too.
void transfer(ht_test *t, const trip *it, const ht_operation *op, bool is_held);

// Makes it the variant that a failure names.
void name_trip(ht_test *t, const trip *it);

// Different turns give each size different shapes.
void climb_with(ht_test *t, const trip *it, reach up_to, size_t turn);

#endif  // HIPTEST_ENDURANCE_KIT_TRIP_H_
