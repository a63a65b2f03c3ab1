#include "hiptest/runner/results/skips.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/index.h"

enum { MAX_REASONS_SHOWN = 12 };

struct reason {
  char *text;
  size_t count;
};

static int commonest_first(const void *left, const void *right) {
  const struct reason *a = left, *b = right;
  if (a->count != b->count) return a->count < b->count ? 1 : -1;
  return strcmp(a->text, b->text);
}

// The message of a missing need names the device, which would split one reason into many.
static void add_reason(struct text *line, const struct result *result) {
  const char *message = result->message ? result->message : "no reason was given";
  if (result->missing_need) {
    text_add(line, "needs %s", result->missing_need);
  } else {
    text_add_bytes(line, message, strcspn(message, "\n"));
  }
}

// Returns how many it has filled in.
static size_t count_reasons(const struct result *results, size_t count, struct reason *reasons) {
  SCOPED_INDEX by_text = {0};
  size_t known = 0;
  for (size_t i = 0; i < count; i++) {
    if (results[i].status != STATUS_SKIP) continue;
    SCOPED_TEXT line = {0};
    add_reason(&line, &results[i]);
    size_t position = known;
    if (!index_find(&by_text, text_string(&line), &position)) {
      index_set(&by_text, text_string(&line), known);
      reasons[known++].text = text_take(&line);
    }
    reasons[position].count++;
  }
  return known;
}

void print_skips(const struct result *results, size_t count) {
  struct reason *reasons = allocate(count, sizeof *reasons);
  const size_t known = count_reasons(results, count, reasons);
  qsort(reasons, known, sizeof *reasons, commonest_first);
  size_t others = 0;
  for (size_t i = 0; i < known; i++) {
    if (i < MAX_REASONS_SHOWN) {
      printf("Skipped %zu: %s\n", reasons[i].count, reasons[i].text);
    } else {
      others += reasons[i].count;
    }
    free(reasons[i].text);
  }
  if (others) printf("Skipped %zu: for other reasons, which the report lists\n", others);
  free(reasons);
}
