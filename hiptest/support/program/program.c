#include "hiptest/support/program/program.h"

#include <string.h>

#include "hiptest/common/noise.h"

typedef struct {
  uint64_t seed, draws;
} dice;

static size_t below(dice *random, size_t limit) {
  return ht_noise(random->seed, random->draws++) % limit;
}

// From 1 to the limit, and as likely to be near 10 as near 10,000.
static size_t length_up_to(dice *random, size_t limit) {
  const size_t scale = (size_t)2 << below(random, 17);
  return 1 + below(random, scale < limit ? scale : limit);
}

static region place(dice *random, const program *in, int buffer, const step *box) {
  const size_t size = in->sizes[buffer];
  const size_t pitch = box->width + length_up_to(random, size / box->height - box->width + 1) - 1;
  const size_t room = size - pitch * box->height;
  const size_t offsets[] = {0, room, below(random, room + 1), below(random, room + 1)};
  const size_t offset = offsets[below(random, 4)];
  return (region){buffer, box->fills_words ? offset / 4 * 4 : offset, pitch};
}

static step random_step(dice *random, const program *in, int streams) {
  static const step_kind KINDS[] = {
      STEP_FILL, STEP_FILL, STEP_FILL, STEP_FILL, STEP_FILL,  STEP_COPY,  STEP_COPY,  STEP_COPY,
      STEP_COPY, STEP_COPY, STEP_COPY, STEP_COPY, STEP_STALL, STEP_CHECK, STEP_CHECK, STEP_FREE};
  step next = {.kind = KINDS[below(random, sizeof KINDS / sizeof *KINDS)]};
  const int dst = (int)below(random, BUFFERS);
  const int src = (dst + 1 + (int)below(random, BUFFERS - 1)) % BUFFERS;
  const size_t room = in->sizes[dst] < in->sizes[src] ? in->sizes[dst] : in->sizes[src];
  next.height = below(random, 2) ? 1 : 2 + below(random, 15);
  next.width = length_up_to(random, room / next.height);
  next.fills_words =
      next.kind == STEP_FILL && next.height == 1 && next.width >= 4 && below(random, 2);
  if (next.fills_words) next.width -= next.width % 4;
  next.dst = place(random, in, dst, &next);
  next.src = place(random, in, src, &next);
  next.value = below(random, 8) ? below(random, next.fills_words ? UINT32_MAX : 256) : 0;
  next.is_sync = below(random, 8) == 0;
  next.stream = (int)below(random, streams);
  return next;
}

void program_generate(program *out, uint64_t seed, size_t steps, program_style style) {
  dice random = {seed, 0};
  *out = (program){.count = steps < MAX_STEPS ? steps : MAX_STEPS};
  for (int i = 0; i < BUFFERS; i++) {
    out->sizes[i] = 256 + below(&random, (size_t)4096 << i);
    out->is_pinned[i] = style.has_pinned_memory && i % 3 == 1;
  }
  int launches = 0;
  for (size_t i = 0; i < out->count; i++) {
    if (style.has_graphs && below(&random, 4) == 0) launches = (int)below(&random, 3);
    step *next = &out->steps[i];
    *next = random_step(&random, out, style.streams);
    if (next->kind == STEP_FILL || next->kind == STEP_COPY) next->launches = launches;
    if (next->launches) next->is_sync = false;
  }
}

typedef struct {
  program *best;
  bool (*fails)(const program *candidate, void *context);
  void *context;
} search;

static bool try_instead(const search *in, const program *candidate) {
  if (!in->fails(candidate, in->context)) return false;
  *in->best = *candidate;
  return true;
}

static bool drop_steps(const search *in, size_t run) {
  bool shrank = false;
  for (size_t at = 0; at + run <= in->best->count;) {
    program candidate = *in->best;
    candidate.count -= run;
    memmove(&candidate.steps[at], &candidate.steps[at + run],
            (candidate.count - at) * sizeof(step));
    if (try_instead(in, &candidate)) {
      shrank = true;
    } else {
      at += run;
    }
  }
  return shrank;
}

enum { SIMPLIFICATIONS = 6 };

// Each keeps the step inside its buffers. Returns false if there is nothing left to simplify.
static bool simplify(step *it, int way) {
  const step before = *it;
  if (way == 0 && it->launches) it->launches--;
  if (way == 1) it->stream = 0;
  if (way == 2) it->height = (it->height + 1) / 2;
  if (way == 3 && it->width >= 8) it->width = it->width / 8 * 4 + it->width % 4;
  if (way == 4) it->dst.offset %= 4;
  if (way == 5) it->src.offset %= 4;
  return it->launches != before.launches || it->stream != before.stream ||
         it->height != before.height || it->width != before.width ||
         it->dst.offset != before.dst.offset || it->src.offset != before.src.offset;
}

void program_shrink(program *failing, bool (*fails)(const program *candidate, void *context),
                    void *context) {
  const search in = {failing, fails, context};
  for (size_t run = failing->count / 2; run > 1; run /= 2) drop_steps(&in, run);
  while (drop_steps(&in, 1)) {
  }
  for (size_t i = 0; i < failing->count; i++) {
    for (int way = 0; way < SIMPLIFICATIONS; way++) {
      program candidate = *failing;
      while (simplify(&candidate.steps[i], way) && try_instead(&in, &candidate)) {
      }
    }
  }
}
