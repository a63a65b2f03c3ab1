#include "hiptest/endurance/kit/canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/param.h>

#include "hiptest/common/extents.h"
#include "hiptest/common/hints/hints.h"

typedef struct {
  ht_extent extent;
  ht_buffer buffer;
} holding;

static void forget_extent(void *held) {
  ht_extent_remove(&((holding *)held)->extent);
}

static void unmap(void *held) {
  const ht_buffer *buffer = held;
  munmap(buffer->host, buffer->width);
}

static void unregister(void *host) {
  (void)ht_direct_hipHostUnregister(host);
}

static void free_pinned(void *host) {
  (void)ht_direct_hipHostFree(host);
}

static void free_on_device(void *ptr) {
  (void)ht_direct_hipFree(ptr);
}

canvas *canvas_over(ht_test *t, ht_memory memory, void *ptr, size_t size) {
  holding *held = ht_alloc(t, 1, sizeof *held);
  *held = (holding){
      {.begin = ptr, .size = size},
      {.ptr = ptr, .host = memory == HT_DEVICE ? NULL : ptr, .memory = memory, .width = size}};
  if (memory == HT_REGISTERED)
    HT_SETUP(ht_direct_hipHostGetDevicePointer(&held->buffer.ptr, ptr, 0));
  ht_extent_add(&held->extent);
  ht_defer(t, forget_extent, held);
  canvas *c = ht_alloc(t, 1, sizeof *c);
  *c = (canvas){.store = ht_store_of(t, &held->buffer),
                .size = size,
                .findings = ht_buffer_1d(t, HT_DEVICE, HT_EXACT, sizeof(findings))};
  c->background.first = ht_random(t);
  c->background.step = ht_random(t) | 1;
  *(findings *)c->findings->model = (findings){0, ~0ULL};
  ht_write_model(c->findings);
  return c;
}

static size_t available_on_host(void) {
  size_t kib = SIZE_MAX / KIB;
  FILE *file = fopen("/proc/meminfo", "re");
  if (!file) return kib * KIB;
  char line[128];
  while (fgets(line, sizeof line, file)) {
    if (strncmp(line, "MemAvailable:", 13) == 0) kib = strtoull(line + 13, NULL, 10);
  }
  fclose(file);
  return kib * KIB;
}

static void skip_if_short(ht_test *t, ht_memory memory, size_t size) {
  size_t available = available_on_host(), total;
  if (memory == HT_DEVICE && !is_small_device(t)) HT_SETUP(hipMemGetInfo(&available, &total));
  if (available < size + size / 2) ht_skip(t, "there are no %zu MiB to spare", size / MIB);
}

static void *map_pages(ht_test *t, size_t size) {
  ht_buffer *pages = ht_alloc(t, 1, sizeof *pages);
  pages->width = size;
  pages->host = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages->host == MAP_FAILED) HT_CANNOT_RUN("the host has no %zu MiB to map", size / MIB);
  ht_defer(t, unmap, pages);
  (void)madvise(pages->host, size, MADV_HUGEPAGE);  // It only saves time.
  ht_tell_of_host_memory(pages->host, size);
  return pages->host;
}

canvas *canvas_new(ht_test *t, ht_memory memory, size_t size) {
  skip_if_short(t, memory, size);
  void *ptr = NULL;
  if (memory == HT_PINNED) {
    HT_SETUP(ht_direct_hipHostMalloc(&ptr, size, hipHostMallocDefault));
    ht_defer(t, free_pinned, ptr);
  } else if (memory == HT_DEVICE || memory == HT_MANAGED) {
    HT_SETUP(memory == HT_DEVICE ? ht_direct_hipMalloc(&ptr, size)
                                 : ht_direct_hipMallocManaged(&ptr, size, hipMemAttachGlobal));
    ht_defer(t, free_on_device, ptr);
  } else {
    ptr = map_pages(t, size);
  }
  if (memory == HT_REGISTERED) {
    HT_SETUP(ht_direct_hipHostRegister(ptr, size, hipHostRegisterMapped));
    ht_defer(t, unregister, ptr);
  }
  return canvas_over(t, memory, ptr, size);
}

static unsigned threads_for(ht_test *t) {
  return is_small_device(t) ? 1 : 256;
}

static unsigned blocks_for(ht_test *t, size_t words) {
  const size_t units = ht_attribute(t, hipDeviceAttributeMultiprocessorCount);
  if (is_small_device(t)) return words < MIB / 8 ? 1 : units;
  return words / 4096 < 4 * units ? words / 4096 + 1 : 4 * units;
}

enum { MAX_HOST_THREADS = 8 };

// Words for the host to inspect, or to paint if nothing is expected.
typedef struct {
  uint64_t *words;
  size_t begin, end;
  const picture *expected;
  pattern background;
  size_t threads;
  findings found[MAX_HOST_THREADS];
} shift;

static void work_on_share(ht_test *t, size_t thread, void *shared) {
  (void)t;
  shift *all = shared;
  const size_t begin = all->begin + (all->end - all->begin) * thread / all->threads;
  const size_t end = all->begin + (all->end - all->begin) * (thread + 1) / all->threads;
  if (all->expected) {
    all->found[thread] = inspect_words(all->words, begin, end, 1, all->expected);
  } else {
    paint_words(all->words, begin, end, 1, all->background);
  }
}

// One thread would take longer than the copy that it checks.
static void work_on_host(ht_test *t, shift *all) {
  all->threads = MIN((all->end - all->begin) * 8 / (2 * MIB), MAX_HOST_THREADS);
  if (all->threads > 1) {
    ht_threads(t, all->threads, work_on_share, all);
  } else {
    all->threads = 1;
    work_on_share(t, 0, all);
  }
}

// The journal has this in place of the kernels that paint and inspect.
static void tell_of_background(const canvas *c, size_t words) {
  ht_tell_of_sequence(c->store->buffer->ptr, words, c->background.first, c->background.step);
}

void canvas_prepare(ht_test *t, canvas *c, size_t size) {
  if (size > c->size) HT_CANNOT_RUN("%zu bytes do not fit in %zu", size, c->size);
  const size_t begin = c->painted_words, end = size / 8;
  if (end <= begin) return;
  uint64_t *words = c->store->buffer->ptr;
  if (ht_is_pageable(c->store)) {
    work_on_host(t, &(shift){words, begin, end, .background = c->background});
  } else {
    ht_hide_calls();
    HT_SETUP(launch_paint(words, begin, end, c->background, blocks_for(t, end - begin),
                          threads_for(t), NULL));
    HT_SETUP(ht_direct_hipStreamSynchronize(NULL));
    ht_show_calls();
  }
  tell_of_background(c, end);
  c->painted_words = end;
}

static box_layout layout_of(ht_side side) {
  return (box_layout){ht_side_begin(side), side.pitch, side.pitch * side.slice_rows};
}

picture picture_of(const ht_operation *op, const canvas *to, const canvas *from) {
  picture p = {.background = to->background,
               .to = layout_of(op->dst),
               .width = op->extent.width,
               .height = op->extent.height,
               .depth = op->extent.depth};
  if (from) {
    p.source = from->background;
    p.from = layout_of(op->src);
  } else {
    for (size_t i = 0; i < 8; i++)
      p.source.first |= (uint64_t)(uint8_t)(op->value >> i % op->element_size * 8) << i * 8;
  }
  return p;
}

// A chunk that is too long overruns by a part of the whole.
static size_t with_margin(const canvas *c, size_t end) {
  const size_t wanted = end + end / 16 + 4 * KIB;
  return wanted < c->size || end > c->size ? wanted : c->size;
}

void canvas_prepare_for(ht_test *t, const ht_operation *op, canvas *to, canvas *from) {
  canvas_prepare(t, to, with_margin(to, ht_side_end(op->dst, op->extent)));
  if (from) canvas_prepare(t, from, with_margin(from, ht_side_end(op->src, op->extent)));
}

static findings inspect_on_device(ht_test *t, canvas *c, size_t count, const picture *expected,
                                  hipStream_t stream) {
  const unsigned long long earlier = ((findings *)c->findings->model)->right_words;
  ht_hide_calls();
  HT_SETUP(launch_inspect(c->store->buffer->ptr, count, expected, c->findings->ptr,
                          blocks_for(t, count), threads_for(t), stream));
  ht_show_calls();
  HT_OK(hipStreamSynchronize(stream));
  ht_hide_calls();
  findings found = *(findings *)ht_read_payload(c->findings);
  ht_show_calls();
  found.right_words -= earlier;
  return found;
}

static findings inspect_on_host(ht_test *t, const canvas *c, size_t count,
                                const picture *expected) {
  shift all = {c->store->buffer->host, 0, count, .expected = expected};
  work_on_host(t, &all);
  findings total = {0, ~0ULL};
  for (size_t i = 0; i < all.threads; i++) {
    total.right_words += all.found[i].right_words;
    total.first_bad_word = MIN(total.first_bad_word, all.found[i].first_bad_word);
  }
  return total;
}

// An inspection leaves the first wrong word as it found it.
static void expect_word(ht_test *t, const canvas *c, const picture *expected, size_t index,
                        size_t end) {
  const uint8_t *place = (uint8_t *)c->store->buffer->ptr + index * 8;
  uint64_t got = 0, due = word_across_stretches(expected, index);
  ht_hide_calls();
  if (ht_is_pageable(c->store)) {
    memcpy(&got, place, sizeof got);
  } else {
    HT_SETUP(ht_direct_hipMemcpy(&got, place, sizeof got, hipMemcpyDefault));
  }
  ht_show_calls();
  for (size_t i = 0; i < sizeof got; i++, got >>= 8, due >>= 8) {
    char text[128];
    snprintf(text, sizeof text, "the box spans %zu to %zu, and the first wrong byte, at %zu,",
             expected->to.offset, end, index * 8 + i);
    ht_expect_holds(HT_HERE, text, place + i, 1, (uint8_t)got, (uint8_t)due);
  }
}

void canvas_expect(ht_test *t, canvas *c, const picture *expected, hipStream_t stream) {
  const size_t end =
      offset_in(expected->to, expected->width, expected->height - 1, expected->depth - 1);
  const size_t count = with_margin(c, end) / 8;
  if (ht_is_pageable(c->store)) HT_OK(hipStreamSynchronize(stream));
  const findings found = ht_is_pageable(c->store)
                             ? inspect_on_host(t, c, count, expected)
                             : inspect_on_device(t, c, count, expected, stream);
  if (found.first_bad_word < count) expect_word(t, c, expected, found.first_bad_word, end);
  HT_EXPECT(found.first_bad_word == ~0ULL,
            "the 8 bytes at offset %llu were wrong at first, and the box spans %zu to %zu",
            found.first_bad_word * 8, expected->to.offset, end);
  HT_EXPECT_EQ(found.right_words, count);
  tell_of_background(c, count);
}
