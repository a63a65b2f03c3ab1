// A board is a row of cells that start as 0, in which a graph's nodes leave digits. What a launch
// leaves there says which nodes ran, and in what order.
#ifndef HIPTEST_GRAPH_KIT_BOARD_H_
#define HIPTEST_GRAPH_KIT_BOARD_H_

#include "hiptest/common/hiptest.h"
#include "hiptest/support/owned.h"

enum { CELLS = 20 };

typedef struct {
  ht_buffer *cells;
  ht_buffer *digits;  // 0 to 9, for nodes to copy.
  ht_buffer *hold;    // Null until a node is held.
  hipStream_t stream;
} board;

board *board_new(ht_test *t);
board *board_in(ht_test *t, ht_memory memory);
unsigned *cell_at(const board *b, size_t index);
unsigned *digit_at(const board *b, unsigned digit);

// These last until the scenario ends.
hipGraph_t new_graph(ht_test *t);
hipGraphExec_t instantiate(ht_test *t, hipGraph_t graph);

// The scenario destroys these itself.
hipGraph_t loose_graph(ht_test *t);
hipGraphExec_t loose_executable(ht_test *t, hipGraph_t graph);

hipKernelNodeParams one_thread(const void *kernel, void **arguments);

// Each of these adds a node after another one, or as a root if that is null.
hipGraphNode_t add_empty(ht_test *t, hipGraph_t graph, hipGraphNode_t after);
// A kernel that writes a digit at the end of the number in a cell.
hipGraphNode_t add_append(ht_test *t, hipGraph_t graph, hipGraphNode_t after, unsigned *cell,
                          unsigned digit);
// A kernel that copies a word.
hipGraphNode_t add_relay(ht_test *t, hipGraph_t graph, hipGraphNode_t after, unsigned *to,
                         const unsigned *from);
// A root kernel that stores a digit only when `launch` lets it, so that a node which fails to wait
// for it has time to run first.
hipGraphNode_t add_held(ht_test *t, board *b, hipGraph_t graph, size_t cell, unsigned digit);
hipGraphNode_t add_child(ht_test *t, hipGraph_t graph, hipGraphNode_t after, hipGraph_t child);

// Adds kernels that append 1, 2 and so on to the first cell, each after the last.
void add_chain(ht_test *t, const board *b, hipGraph_t graph, hipGraphNode_t *nodes, unsigned count);

// Gives the graph a single leaf, for a scenario whose subject is not how a launch ends.
void add_join(ht_test *t, const board *b, hipGraph_t graph, const hipGraphNode_t *leaves,
              size_t count);

void update(ht_test *t, hipGraphExec_t executable, hipGraph_t graph);

// Launches in the board's stream, and waits.
void launch(ht_test *t, board *b, hipGraphExec_t executable);
// The same, with a kernel behind the launch that appends a 1 to a cell.
void launch_and_append(ht_test *t, board *b, hipGraphExec_t executable, unsigned *cell);
// Launches an executable graph that is made for the purpose.
void run(ht_test *t, board *b, hipGraph_t graph);

void pause_a_moment(ht_test *t);

// The first cells hold these numbers, and the others 0. All are then set back to 0.
#define EXPECT_CELLS(b, ...) expect_cells(HT_HERE, b, (const unsigned[CELLS]){__VA_ARGS__})
#define EXPECT_LAUNCH(b, executable, ...) (launch(t, b, executable), EXPECT_CELLS(b, __VA_ARGS__))
#define EXPECT_RUN(b, graph, ...) (run(t, b, graph), EXPECT_CELLS(b, __VA_ARGS__))
void expect_cells(ht_site site, board *b, const unsigned *expected);

// A list holds exactly these nodes, in any order. A null stands for no node.
#define NODES(...) \
  (const hipGraphNode_t[]){__VA_ARGS__}, HT_COUNT(((const hipGraphNode_t[]){__VA_ARGS__}))
#define EXPECT_LISTED(query, subject, ...)                                        \
  do {                                                                            \
    hipGraphNode_t listed[CELLS] = {0};                                           \
    size_t listed_count = CELLS;                                                  \
    HT_OK(query(subject, listed, &listed_count));                                 \
    expect_same_nodes(HT_HERE, #query, listed, listed_count, NODES(__VA_ARGS__)); \
  } while (0)
void expect_same_nodes(ht_site site, const char *source, const hipGraphNode_t *actual,
                       size_t actual_count, const hipGraphNode_t *expected, size_t expected_count);

#endif  // HIPTEST_GRAPH_KIT_BOARD_H_
