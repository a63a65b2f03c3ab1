#include "hiptest/runner/causes/evidence.h"

#include <stdlib.h>

static size_t find_or_add(struct evidence *evidence, const struct result *result) {
  size_t position = evidence->count, first;
  if (index_find(&evidence->by_label, result->label, &position)) return position;
  evidence->witnesses = make_room(evidence->witnesses, evidence->count++, sizeof(struct witness));
  struct witness *all = evidence->witnesses;
  all[position] = (struct witness){0};
  index_set(&evidence->by_label, result->label, position);
  if (index_find(&evidence->by_family, or_empty(result->family), &first)) {
    all[position].next_in_family = all[first].next_in_family;
    all[first].next_in_family = position;
  } else {
    index_set(&evidence->by_family, or_empty(result->family), position);
  }
  return position;
}

void evidence_collect(struct evidence *evidence, const struct report *report) {
  for (size_t i = 0, position = 0; i < report->count; i++) {
    const struct result *result = &report->results[i];
    // The results of a fleet share their labels.
    if (i == 0 || result->label != result[-1].label) position = find_or_add(evidence, result);
    struct witness *witness = &evidence->witnesses[position];
    witness->failures += status_is_failure(result->observed) || status_is_failure(result->status) ||
                         result->status == STATUS_KNOWN_FAIL;
    const bool passed = result->status == STATUS_PASS || result->status == STATUS_UNEXPECTED_PASS;
    if (passed && !witness->pass) witness->pass = result;
  }
}

const struct witness *witness_of(const struct evidence *evidence, const struct result *result) {
  size_t position = 0;
  index_find(&evidence->by_label, result->label, &position);
  return &evidence->witnesses[position];
}

const struct result *clean_pass(const struct witness *witness) {
  return witness->failures ? NULL : witness->pass;
}

void evidence_free(struct evidence *evidence) {
  free(evidence->witnesses);
  index_free(&evidence->by_label);
  index_free(&evidence->by_family);
}

void members_add(struct members *members, struct result *result) {
  members->items =
      (struct result **)make_room((void *)members->items, members->count, sizeof *members->items);
  members->items[members->count++] = result;
}

void members_free(struct members *members) {
  free((void *)members->items);
  *members = (struct members){0};
}
