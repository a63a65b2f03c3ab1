// Finds where a series of items repeats itself, with numbers that change by a rule.
#ifndef HIPTEST_COMMON_REPRODUCE_SERIES_H_
#define HIPTEST_COMMON_REPRODUCE_SERIES_H_

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Items of one shape have equally many numbers, and differ only in those.
typedef struct {
  uint64_t shape;
  uint64_t *numbers;
  size_t count;
} ht_item;

typedef struct {
  size_t period, turns;
} ht_repetition;

// The one that saves most from the first item on. Without any, it is one turn of one item.
ht_repetition ht_find_repetition(const ht_item *items, size_t count);

// For how many turns every number changes by a fixed amount. The shapes must repeat.
size_t ht_even_turns(const ht_item *items, ht_repetition within);

// A number of the first item as an expression in `i`, or null if it never changes. One that follows
// no rule adds a table to `declarations`.
const char *ht_formula(const ht_item *first, size_t number, ht_repetition over,
                       const char **declarations);

#endif  // HIPTEST_COMMON_REPRODUCE_SERIES_H_
