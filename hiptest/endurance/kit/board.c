#include "hiptest/endurance/kit/board.h"

#include <string.h>

#include "hiptest/common/hints/hints.h"
#include "hiptest/memory/allocation/allocators.h"
#include "hiptest/support/owned.h"

static unsigned *model_of(const ht_store *store) {
  return (unsigned *)store->buffer->model;
}

static void clear(board *b) {
  memset(model_of(b->cells), 0, b->count * sizeof(unsigned));
  ht_write_model(b->cells->buffer);
}

board *board_new(ht_test *t, ht_memory cells, ht_memory marks, size_t count) {
  board *b = ht_alloc(t, 1, sizeof *b);
  const size_t size = count * sizeof(unsigned);
  b->cells = ht_store_of(t, ht_buffer_1d(t, cells, HT_GUARDED, size));
  b->marks = ht_store_of(t, ht_buffer_1d(t, marks, HT_GUARDED, size));
  b->count = count;
  unsigned *each = model_of(b->marks);
  // Marks that follow a rule are still odd and all differ, and a loop can give them.
  const bool follow_rule = ht_is_being_recorded();
  for (size_t i = 0; i < count; i++) each[i] = follow_rule && i ? each[i - 1] + 2 : each[i] | 1;
  ht_write_model(b->marks->buffer);
  clear(b);
  return b;
}

void board_use_symbol(ht_test *t, board *b, ht_store **part) {
  if (b->count > MAX_CELLS) HT_CANNOT_RUN("the variable has no %zu cells", b->count);
  const unsigned *contents = model_of(*part);
  const size_t size = b->count * sizeof *contents;
  void *address = NULL;
  HT_SETUP(hipGetSymbolAddress(&address, cells_symbol()));
  *part = ht_store_of(t, ht_buffer_view(t, address, (ht_buffer_spec){HT_DEVICE, .width = size}));
  (*part)->symbol = cells_symbol();
  memcpy(model_of(*part), contents, size);
  ht_write_model((*part)->buffer);
}

void board_use_bytes(board *b) {
  for (size_t i = 0; i < b->count; i++)
    model_of(b->marks)[i] = (uint8_t)mark_of(b, i) * 0x01010101U;
  ht_write_model(b->marks->buffer);
}

unsigned mark_of(const board *b, size_t index) {
  return model_of(b->marks)[index];
}

unsigned *cell_at(const board *b, size_t index) {
  return (unsigned *)b->cells->buffer->ptr + index;
}

unsigned *cell_before(const board *b, size_t index) {
  return b->is_chained && index ? cell_at(b, index - 1) : NULL;
}

hipError_t launch_mark(const board *b, size_t index, hipStream_t stream) {
  unsigned *cell = cell_at(b, index), *before = cell_before(b, index), mark = mark_of(b, index);
  return hipLaunchKernel(mark_kernel(), ONE_THREAD, ONE_THREAD, (void *[]){&cell, &before, &mark},
                         0, stream);
}

void board_expect(ht_test *t, board *b, size_t marked) {
  ht_buffer *cells = b->cells->buffer;
  memcpy(cells->model, model_of(b->marks), marked * sizeof(unsigned));
  ptrdiff_t first_bad;
  ht_count_check(t);
  if (!ht_matches_model(cells, &first_bad)) {
    ht_subcase(t, "step %td of %zu", first_bad / (ptrdiff_t)sizeof(unsigned), marked);
    HT_EXPECT_MODEL(cells);
    ht_fail(HT_HERE, "the cells were right on a second reading, so a step landed late");
  }
  clear(b);
}

void expect_mark_now(ht_test *t, const board *b, size_t index) {
  const volatile unsigned *cell = (unsigned *)b->cells->buffer->host + index;
  const unsigned found = *cell;
  if (found != mark_of(b, index)) ht_subcase(t, "step %zu", index);
  ht_expect_holds(HT_HERE, "the wait is over, and the step's cell", cell, sizeof found, found,
                  mark_of(b, index));
}

hipKernelNodeParams kernel_work(const void *kernel, void **arguments) {
  return (hipKernelNodeParams){.func = (void *)kernel,
                               .gridDim = ONE_THREAD,
                               .blockDim = ONE_THREAD,
                               .kernelParams = arguments};
}

hipError_t put_mark_node(const board *b, size_t index, ht_target to) {
  unsigned *cell = cell_at(b, index), *before = cell_before(b, index), mark = mark_of(b, index);
  void *arguments[] = {&cell, &before, &mark};
  const hipKernelNodeParams work = kernel_work(mark_kernel(), arguments);
  return HT_PUT_NODE(to, hipGraphAddKernelNode, hipGraphKernelNodeSetParams,
                     hipGraphExecKernelNodeSetParams, &work);
}

hipGraphExec_t instantiate_if_room(ht_test *t, hipGraph_t graph, size_t nodes) {
  hipGraphExec_t executable = NULL;
  if (!HT_STATUS(hipGraphInstantiate(&executable, graph, NULL, NULL, 0), OR_OUT_OF_RESOURCES))
    return ht_own_executable(t, executable);
  HT_EXPECT(nodes > MODEST_COUNT, "there is no room to instantiate even %zu nodes", nodes);
  ht_note(t, "there was no room to instantiate %zu nodes", nodes);
  expect_runtime_works(t);
  ht_variant(t, "with fewer nodes");
  return NULL;
}
