#include "hiptest/runner/review/sample.h"

#include <stdlib.h>

// A browser opens this many at once.
enum { MAX_WHOLE = 20000, RED_OF_A_KIND = 4 };

size_t count_same_target(const struct report *report, size_t first) {
  size_t end = first + 1;
  while (end < report->count && report->results[end].label == report->results[first].label) end++;
  return end - first;
}

static bool is_simplest(const struct report *report, const struct result *result) {
  return result->cause && result == &report->results[report->causes[result->cause - 1].simplest];
}

static void take(struct sample *sample, const struct report *report, const struct result *result) {
  sample->results = make_room(sample->results, sample->count, sizeof *sample->results);
  sample->stands_for = make_room(sample->stands_for, sample->count, sizeof *sample->stands_for);
  sample->is_simplest = make_room(sample->is_simplest, sample->count, sizeof *sample->is_simplest);
  sample->results[sample->count] = *result;
  sample->stands_for[sample->count] = 1;
  sample->is_simplest[sample->count++] = is_simplest(report, result);
}

static int by_first_figure(const void *left, const void *right) {
  const struct result *a = *(const struct result *const *)left;
  const struct result *b = *(const struct result *const *)right;
  return (a->figures->median > b->figures->median) - (a->figures->median < b->figures->median);
}

// Of the passes that have figures, the one in the middle. Null if there is none.
static const struct result *typical_pass(const struct result *results, size_t count) {
  const struct result **measured = (const struct result **)allocate(count, sizeof *measured);
  size_t known = 0;
  for (size_t i = 0; i < count; i++) {
    if (results[i].status == STATUS_PASS && results[i].figure_count)
      measured[known++] = &results[i];
  }
  qsort((void *)measured, known, sizeof *measured, by_first_figure);
  const struct result *typical = measured[known / 2];
  free((void *)measured);
  return typical;
}

static void sample_target(struct sample *sample, const struct report *report,
                          const struct result *results, size_t count) {
  const size_t first = sample->count;
  const struct result *typical = typical_pass(results, count);
  if (typical) take(sample, report, typical);
  for (const struct result *result = results; result < results + count; result++) {
    if (result == typical) continue;
    size_t alike = 0, last = 0;
    for (size_t i = first; i < sample->count; i++) {
      const struct result *taken = &sample->results[i];
      if (taken->status != result->status || taken->cause != result->cause) continue;
      alike++;
      last = i;
    }
    if (alike < (status_is_red(result->status) ? RED_OF_A_KIND : 1) ||
        is_simplest(report, result)) {
      take(sample, report, result);
    } else {
      sample->stands_for[last]++;
    }
  }
}

void sample_results(struct sample *sample, const struct report *report) {
  for (size_t first = 0, size; first < report->count; first += size) {
    size = report->count > MAX_WHOLE ? count_same_target(report, first) : 1;
    sample_target(sample, report, &report->results[first], size);
  }
}

void sample_free(struct sample *sample) {
  free(sample->results);
  free(sample->stands_for);
  free(sample->is_simplest);
}
