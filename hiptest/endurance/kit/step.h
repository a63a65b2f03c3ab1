// Every kind of work as a step that leaves a mark on a board, and the routes that a step can take.
#ifndef HIPTEST_ENDURANCE_KIT_STEP_H_
#define HIPTEST_ENDURANCE_KIT_STEP_H_

#include "hiptest/endurance/kit/board.h"

typedef enum {
  QUEUED = 1,
  BLOCKING = 2,
  NEW_STREAM = 4,       // In a stream that is made for it, and destroyed.
  CAPTURED = 8,         // In a graph that is captured for it, launched and destroyed.
  NEW_NODE = 16,        // The same, with a graph that is built and cloned.
  EXECUTABLE_SET = 32,  // By changing the node of one executable graph, and launching that.
  UPDATED = 64,         // The same, by changing its graph and calling hipGraphExecUpdate.
} route;

#define FOR_EACH_ROUTE(via, step)                    \
  for (route via = QUEUED; via <= UPDATED; via *= 2) \
    if ((step)->routes & via)

route route_named(ht_test *t, const char *name);
const char *route_name(route via);

typedef struct pen pen;

typedef struct {
  const char *name, *group;
  hipError_t (*put)(pen *p, size_t index, ht_target to);
  unsigned routes;
  const char *form;
  ht_memory from, to;
  bool refuses_null_stream;
  bool is_basic;  // Others of its group most likely share its ring.
} step_kind;

const step_kind *step_named(ht_test *t, const char *name);

// The next kind in the group that the axis "steps" names. Start with null, which also ends it.
const step_kind *next_in_group(ht_test *t, const step_kind *last);

board *board_for(ht_test *t, const step_kind *step, size_t count);

// What one thread needs to take steps of one kind.
struct pen {
  ht_test *t;
  const step_kind *step;
  const board *board;
  hipStream_t stream;
  const ht_form *form;
  struct host_note *notes;
  hipFunction_t function;
  void *signal;
  hipStream_t side;
  hipEvent_t event;
  hipGraph_t graph;
  hipGraphNode_t node;
  hipGraphExec_t executable;
};

// The scenario's main thread makes it, and may copy it for each of several threads with pen_copy.
pen *pen_new(ht_test *t, const step_kind *step, const board *b, hipStream_t stream);
pen *pen_copy(const pen *original, hipStream_t stream);

void take_step(pen *p, route via, size_t index);

#endif  // HIPTEST_ENDURANCE_KIT_STEP_H_
