// One step of a graph, of any kind, that puts a digit in a cell of pinned memory.
#ifndef HIPTEST_MEMORY_GRAPH_WRITER_H_
#define HIPTEST_MEMORY_GRAPH_WRITER_H_

#include "hiptest/support/operation.h"

typedef struct {
  unsigned *number;
  unsigned digit;
} digit_job;

// A host function that does what the kernel ht_launch_append_digit does.
void append_digit(void *job);

typedef struct {
  hipGraphNodeType type;
  bool is_1d;         // A copy node is made by the 1D functions.
  ht_buffer *cell;    // Holds 0 between launches.
  ht_buffer *digits;  // On the device, for a copy to read.
  digit_job jobs[10];
} writer;

// "kernel", "host", "fill", "copy" or "copy_1d".
writer *writer_new(ht_test *t, const char *kind);

// Queues the step, or makes it a node's work.
hipError_t writer_put(writer *step, unsigned digit, ht_target to);

hipGraph_t writer_capture(ht_test *t, writer *step, unsigned digit, hipStream_t stream);

// A new graph with the step as its one node.
hipGraph_t writer_graph(ht_test *t, writer *step, unsigned digit, hipGraphNode_t *node);

// The digit that a node's parameters give.
unsigned writer_digit_of(ht_test *t, const writer *step, hipGraphNode_t node);

// Checks a number in memory that the host can reach, and sets it back to 0.
#define EXPECT_NUMBER(cell, number) expect_number(HT_HERE, cell, number)
void expect_number(ht_site site, ht_buffer *cell, unsigned number);

// Launches a graph, and checks the number that it leaves.
#define EXPECT_LAUNCH_GIVES(executable, cell, number)                      \
  (HT_OK(hipGraphLaunch(executable, NULL)), HT_OK(hipDeviceSynchronize()), \
   EXPECT_NUMBER(cell, number))

ht_buffer *new_cell(ht_test *t, ht_memory memory);
hipGraphExec_t instantiate(ht_test *t, hipGraph_t graph);
void destroy(ht_test *t, hipGraphExec_t executable, hipGraph_t graph);

#endif  // HIPTEST_MEMORY_GRAPH_WRITER_H_
