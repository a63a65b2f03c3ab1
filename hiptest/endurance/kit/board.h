// A board has a cell for each of many steps. Each step leaves its own mark there, so that a single
// one that is lost, repeated or given another's arguments shows.
#ifndef HIPTEST_ENDURANCE_KIT_BOARD_H_
#define HIPTEST_ENDURANCE_KIT_BOARD_H_

#include "hiptest/endurance/kit/kernels.h"
#include "hiptest/endurance/kit/scale.h"
#include "hiptest/support/operation.h"

typedef struct {
  ht_store *cells;  // They start as 0.
  ht_store *marks;  // What each should get, for copies to read.
  size_t count;
  bool is_chained;  // A step that can tell leaves no mark unless the one before it has.
} board;

board *board_new(ht_test *t, ht_memory cells, ht_memory marks, size_t count);

// Moves the cells or the marks into a device variable. One board at a time can have it.
void board_use_symbol(ht_test *t, board *b, ht_store **part);

// Gives every mark four equal bytes, for fills of bytes.
void board_use_bytes(board *b);

unsigned mark_of(const board *b, size_t index);
unsigned *cell_at(const board *b, size_t index);
unsigned *cell_before(const board *b, size_t index);

// Queues a kernel that leaves a mark.
hipError_t launch_mark(const board *b, size_t index, hipStream_t stream);

// The first cells have their marks, and the others none. All are then set back to 0. It waits for
// no stream.
void board_expect(ht_test *t, board *b, size_t marked);

// The host sees the mark at once. The cells must be host memory.
void expect_mark_now(ht_test *t, const board *b, size_t index);

#define ONE_THREAD ((dim3){1, 1, 1})
hipKernelNodeParams kernel_work(const void *kernel, void **arguments);

// A kernel node that leaves a mark.
hipError_t put_mark_node(const board *b, size_t index, ht_target to);

// Null if the runtime has no room for so many nodes, and the caller should try half as many.
hipGraphExec_t instantiate_if_room(ht_test *t, hipGraph_t graph, size_t nodes);

// The module of module.hip.
extern const unsigned char mark_image[];
extern const size_t mark_image_size;

#endif  // HIPTEST_ENDURANCE_KIT_BOARD_H_
