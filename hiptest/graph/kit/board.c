#include "hiptest/graph/kit/board.h"

#include <string.h>
#include <unistd.h>

#include "hiptest/graph/kit/kernels.h"
#include "hiptest/support/kernels.h"

enum { DIGITS = 10, MOMENT_MICROSECONDS = 2000 };

static void clear(board *b) {
  ht_model_fill(ht_whole(b->cells), 0);
  ht_write_model(b->cells);
}

board *board_in(ht_test *t, ht_memory memory) {
  board *b = ht_alloc(t, 1, sizeof *b);
  b->cells = ht_buffer_1d(t, memory, HT_GUARDED, CELLS * sizeof(unsigned));
  b->digits = ht_buffer_1d(t, HT_DEVICE, HT_GUARDED, DIGITS * sizeof(unsigned));
  b->stream = ht_stream(t, "created");
  for (unsigned i = 0; i < DIGITS; i++) memcpy(b->digits->model + i * sizeof i, &i, sizeof i);
  ht_write_model(b->digits);
  clear(b);
  return b;
}

board *board_new(ht_test *t) {
  return board_in(t, HT_DEVICE);
}

unsigned *cell_at(const board *b, size_t index) {
  return (unsigned *)b->cells->ptr + index;
}

unsigned *digit_at(const board *b, unsigned digit) {
  return (unsigned *)b->digits->ptr + digit;
}

hipGraph_t loose_graph(ht_test *t) {
  hipGraph_t graph = NULL;
  HT_OK(hipGraphCreate(&graph, 0));
  return graph;
}

hipGraphExec_t loose_executable(ht_test *t, hipGraph_t graph) {
  hipGraphExec_t executable = NULL;
  HT_OK(hipGraphInstantiate(&executable, graph, NULL, NULL, 0));
  return executable;
}

hipGraph_t new_graph(ht_test *t) {
  return ht_own_graph(t, loose_graph(t));
}

hipGraphExec_t instantiate(ht_test *t, hipGraph_t graph) {
  return ht_own_executable(t, loose_executable(t, graph));
}

hipKernelNodeParams one_thread(const void *kernel, void **arguments) {
  return (hipKernelNodeParams){.func = (void *)kernel,
                               .gridDim = {1, 1, 1},
                               .blockDim = {1, 1, 1},
                               .kernelParams = arguments};
}

static hipGraphNode_t add_kernel(ht_test *t, hipGraph_t graph, hipGraphNode_t after,
                                 hipKernelNodeParams work) {
  hipGraphNode_t node = NULL;
  HT_OK(hipGraphAddKernelNode(&node, graph, after ? &after : NULL, after != NULL, &work));
  return node;
}

hipGraphNode_t add_empty(ht_test *t, hipGraph_t graph, hipGraphNode_t after) {
  hipGraphNode_t node = NULL;
  HT_OK(hipGraphAddEmptyNode(&node, graph, after ? &after : NULL, after != NULL));
  return node;
}

hipGraphNode_t add_append(ht_test *t, hipGraph_t graph, hipGraphNode_t after, unsigned *cell,
                          unsigned digit) {
  return add_kernel(t, graph, after,
                    one_thread(ht_append_digit_kernel(), (void *[]){&cell, &digit}));
}

hipGraphNode_t add_relay(ht_test *t, hipGraph_t graph, hipGraphNode_t after, unsigned *to,
                         const unsigned *from) {
  const unsigned *no_hold = NULL;
  return add_kernel(t, graph, after, one_thread(relay_kernel(), (void *[]){&to, &from, &no_hold}));
}

hipGraphNode_t add_held(ht_test *t, board *b, hipGraph_t graph, size_t cell, unsigned digit) {
  if (!b->hold) b->hold = ht_buffer_1d(t, HT_PINNED, HT_EXACT, sizeof(unsigned));
  unsigned *to = cell_at(b, cell), *from = digit_at(b, digit);
  return add_kernel(t, graph, NULL,
                    one_thread(relay_kernel(), (void *[]){&to, &from, &b->hold->ptr}));
}

hipGraphNode_t add_child(ht_test *t, hipGraph_t graph, hipGraphNode_t after, hipGraph_t child) {
  hipGraphNode_t node = NULL;
  HT_OK(hipGraphAddChildGraphNode(&node, graph, after ? &after : NULL, after != NULL, child));
  return node;
}

void add_chain(ht_test *t, const board *b, hipGraph_t graph, hipGraphNode_t *nodes,
               unsigned count) {
  for (unsigned i = 0; i < count; i++)
    nodes[i] = add_append(t, graph, i ? nodes[i - 1] : NULL, cell_at(b, 0), i + 1);
}

void add_join(ht_test *t, const board *b, hipGraph_t graph, const hipGraphNode_t *leaves,
              size_t count) {
  hipGraphNode_t join = add_relay(t, graph, NULL, cell_at(b, CELLS - 1), digit_at(b, 0));
  for (size_t i = 0; i < count; i++) HT_OK(hipGraphAddDependencies(graph, &leaves[i], &join, 1));
}

void update(ht_test *t, hipGraphExec_t executable, hipGraph_t graph) {
  hipGraphNode_t bad_node;
  hipGraphExecUpdateResult result = hipGraphExecUpdateError;
  HT_OK(hipGraphExecUpdate(executable, graph, &bad_node, &result));
  HT_BLAMING("hipGraphExecUpdate", HT_EXPECT_EQ(result, hipGraphExecUpdateSuccess));
}

void pause_a_moment(ht_test *t) {
  usleep((useconds_t)ht_scale_time(t, MOMENT_MICROSECONDS));
}

// Nothing may end the scenario while the hold is set.
void launch_and_append(ht_test *t, board *b, hipGraphExec_t executable, unsigned *cell) {
  unsigned *hold = b->hold ? b->hold->host : NULL;
  if (hold) __atomic_store_n(hold, !ht_launches_block(t), __ATOMIC_RELEASE);
  const hipError_t status = hipGraphLaunch(executable, b->stream);
  const hipError_t appended = cell ? ht_launch_append_digit(cell, 1, b->stream) : hipSuccess;
  if (hold) {
    pause_a_moment(t);
    __atomic_store_n(hold, 0, __ATOMIC_RELEASE);
  }
  HT_STATUS_OF("hipGraphLaunch", status, hipSuccess);
  HT_SETUP(appended);
  HT_OK(hipStreamSynchronize(b->stream));
}

void launch(ht_test *t, board *b, hipGraphExec_t executable) {
  launch_and_append(t, b, executable, NULL);
}

void run(ht_test *t, board *b, hipGraph_t graph) {
  hipGraphExec_t executable = loose_executable(t, graph);
  launch(t, b, executable);
  HT_OK(hipGraphExecDestroy(executable));
}

void expect_cells(ht_site site, board *b, const unsigned *expected) {
  const unsigned *actual = ht_read_payload(b->cells);
  for (size_t i = 0; i < CELLS; i++) {
    if (actual[i] != expected[i])
      ht_expect_holds(site, ht_format(site.t, "cell %zu", i), &actual[i], sizeof *actual, actual[i],
                      expected[i]);
  }
  ht_expect_model(site, "the cells", b->cells);
  clear(b);
}

void expect_same_nodes(ht_site site, const char *source, const hipGraphNode_t *actual,
                       size_t actual_count, const hipGraphNode_t *expected, size_t expected_count) {
  ht_count_check(site.t);
  if (expected_count == 1 && !expected[0]) expected_count = 0;
  if (actual_count != expected_count)
    ht_fail(site, "%s gives %zu nodes, and should give %zu", source, actual_count, expected_count);
  for (size_t i = 0; i < expected_count; i++) {
    size_t k = 0;
    while (k < actual_count && actual[k] != expected[i]) k++;
    if (k == actual_count) ht_fail(site, "%s leaves out node %zu of those expected", source, i);
  }
}
