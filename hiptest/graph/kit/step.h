// A step is a node of any kind that stores a digit in a cell of a board.
#ifndef HIPTEST_GRAPH_KIT_STEP_H_
#define HIPTEST_GRAPH_KIT_STEP_H_

#include "hiptest/graph/kit/board.h"
#include "hiptest/support/operation.h"

typedef struct {
  board *board;  // Of its own, in memory that this kind can reach.
  const struct step_kind *kind;
} stepper;

// The axis "node" names the kind: "kernel", "fill", "copy", "host" or "child", the same with "any_"
// in front for hipGraphAddNode and its kin, or "driver_fill", "driver_copy" or "batch".
stepper stepper_new(ht_test *t);

// After another node, or as a root if that is null.
hipGraphNode_t add_step(ht_test *t, stepper s, hipGraph_t graph, hipGraphNode_t after, size_t cell,
                        unsigned digit);
hipGraphNode_t add_step_after_all(ht_test *t, stepper s, hipGraph_t graph, hipGraphNode_t *after,
                                  size_t count, size_t cell, unsigned digit);
// Changes a node in an executable graph, or in its own graph if that is null.
void set_step(ht_test *t, stepper s, hipGraphExec_t executable, hipGraphNode_t node, size_t cell,
              unsigned digit);

// The query that expect_step relies on most.
const char *step_getter(stepper s);
// Checks the node's type, and what the getter of a driver-style copy or a batch says.
void expect_step(ht_test *t, stepper s, hipGraphNode_t node, size_t cell, unsigned digit);

hipCtx_t current_context(ht_test *t);
HIP_MEMCPY3D driver_copy(unsigned *to, const unsigned *from);
// Its array lasts until the scenario ends.
hipBatchMemOpNodeParams batch_of_one_write(ht_test *t, unsigned *to, unsigned value);
hipMemAllocNodeParams block_of(ht_test *t, size_t size);

// With every other byte 0, as the functions that take it demand.
hipGraphNodeParams any_node(hipGraphNodeType type);
hipGraphNodeParams any_fill(const hipMemsetParams *work);

#endif  // HIPTEST_GRAPH_KIT_STEP_H_
