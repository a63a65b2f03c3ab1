#include <string.h>

#include "hiptest/support/program/program.h"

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

enum { SIMPLIFICATIONS = 8 };

// Each keeps the step inside its buffers. Returns false if there is nothing left to simplify.
static bool simplify(step *it, int way) {
  const step before = *it;
  if (way == 0 && it->launches) it->launches--;
  if (way == 1) it->stream = 0;
  if (way == 2) it->height = (it->height + 1) / 2;
  if (way == 3 && it->width >= 8) it->width = it->width / 8 * 4 + it->width % 4;
  if (way == 4) it->dst.offset %= 4;
  if (way == 5) it->src.offset %= 4;
  if (way == 6) it->thread = 0;
  if (way == 7) it->is_node = false;
  return it->thread != before.thread || it->is_node != before.is_node ||
         it->launches != before.launches || it->stream != before.stream ||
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
  drop_steps(&in, 1);  // A node that is now run at once needs no launch.
}
