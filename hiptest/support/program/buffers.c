#include <stdio.h>
#include <string.h>

#include "hiptest/support/program/machine.h"

void open_pool(machine *m) {
  world *w = m->world;
  if (w->pool) return;
  hipMemPoolProps properties = {.allocType = hipMemAllocationTypePinned,
                                .location.type = hipMemLocationTypeDevice};
  judge(m, "hipGetDevice", hipGetDevice(&properties.location.id));
  PLAIN_CALL(hipMemPoolCreate(&w->pool, &properties), "hipMemPoolCreate(&pool, pool_properties())");
}

static bool is_pooled(const world *w, int i) {
  return w->source->homes[i] >= IN_DEFAULT_POOL;
}

static void get_block(machine *m, int i, int on) {
  world *w = m->world;
  void **block = (void **)&w->b[i];
  const size_t size = w->source->sizes[i];
  switch (w->source->homes[i]) {
    case IN_DEVICE:
      CALL(hipMalloc(block, size), "hipMalloc((void **)&b[%d], %zu)", i, size);
      break;
    case IN_PINNED:
      CALL(hipHostMalloc(block, size, 0), "hipHostMalloc((void **)&b[%d], %zu, 0)", i, size);
      break;
    case IN_DEFAULT_POOL:
      CALL(hipMallocAsync(block, size, w->s[on]), "hipMallocAsync((void **)&b[%d], %zu, s[%d])", i,
           size, on);
      break;
    case IN_OWN_POOL:
      open_pool(m);
      CALL(hipMallocFromPoolAsync(block, size, w->pool, w->s[on]),
           "hipMallocFromPoolAsync((void **)&b[%d], %zu, pool, s[%d])", i, size, on);
      break;
  }
  w->extents[i] = (ht_extent){.begin = *block, .size = size};
  if (*block) ht_extent_add(&w->extents[i]);
}

void allocate(machine *m, int i, int on) {
  world *w = m->world;
  const size_t size = w->source->sizes[i];
  const unsigned seed = w->issued.uses[i] * BUFFERS + i + 1;
  open_stream(m, on);
  get_block(m, i, on);
  if (is_pooled(w, i)) {
    // An upload would wait for the stream, and so hide a block that is reused too early.
    const int value = (int)(seed % 256);
    write_line(m, "memset(model[%d], %d, %zu)", i, value, size);
    memset(w->model[i], value, size);
    CALL(hipMemsetAsync(w->b[i], value, size, w->s[on]), "hipMemsetAsync(b[%d], %d, %zu, s[%d])", i,
         value, size, on);
    note_use(m, i, on);
    return;
  }
  write_line(m, "noise(%d, %zu, %u)", i, size, seed);
  unsigned char *model = w->model[i];
  for (unsigned k = 0; k < size; k++) model[k] = (k + seed * 7919) * 2654435761U >> 21;
  CALL(hipMemcpy(w->b[i], model, size, hipMemcpyDefault),
       "hipMemcpy(b[%d], model[%d], %zu, hipMemcpyDefault)", i, i, size);
  note_use(m, i, 0);
}

void check_buffer(machine *m, int i) {
  const world *w = m->world;
  if (!w->b[i] || has_failed(m)) return;
  const size_t size = w->source->sizes[i];
  unsigned char *model = w->model[i], *seen = model + size;
  write_line(m, "memset(seen, ~model[%d][0], %zu)", i, size);
  memset(seen, ~model[0], size);  // An earlier check may have left the right answer there.
  wait_for_buffer(m, i);
  CALL(hipMemcpy(seen, w->b[i], size, hipMemcpyDefault),
       "hipMemcpy(seen, b[%d], %zu, hipMemcpyDefault)", i, size);
  write_line(m, "compare(%d, %zu)", i, size);
  if (has_failed(m) || memcmp(seen, model, size) == 0) return;
  size_t k = 0;
  while (seen[k] == model[k]) k++;
  snprintf(m->log.problem, sizeof m->log.problem, "b[%d][%zu] is 0x%02x, and should be 0x%02x", i,
           k, seen[k], model[k]);
}

void release_buffer(machine *m, int i, int on) {
  world *w = m->world;
  void *memory = w->b[i];
  w->b[i] = NULL;
  ht_extent_remove(&w->extents[i]);
  if (is_pooled(w, i)) {
    RELEASE(hipFreeAsync(memory, w->s[on]), "OK(hipFreeAsync(b[%d], s[%d]))", i, on);
  } else if (w->source->homes[i] == IN_PINNED) {
    RELEASE(hipHostFree(memory), "OK(hipHostFree(b[%d]))", i);
  } else {
    RELEASE(hipFree(memory), "OK(hipFree(b[%d]))", i);
  }
}

// The blocking frees wait for the work that still uses the buffer (HIP's header).
void free_buffer(machine *m, int i, int on) {
  world *w = m->world;
  if (!w->b[i]) return;
  drop_graphs_on(m, i);
  if (is_pooled(w, i)) {
    if (!w->source->frees_in_flight) wait_for_buffer(m, i);
    hand_over(m, i, on);
  }
  if (!has_failed(m)) release_buffer(m, i, on);
}
