#include "hiptest/common/reproduce/series.h"

#include <inttypes.h>
#include <string.h>

#include "hiptest/common/journal/arena.h"

enum {
  LONGEST_PERIOD = 96,
  FEWEST_TURNS = 3,
  FEWEST_SAVED = 3,
  FEWEST_TURNS_WITH_TABLE = 16,
  LONGEST_CYCLE = 256,
  LINE_WIDTH = 100,
  LONGEST_NUMBER = 24,
};

static size_t alike_turns(const ht_item *items, size_t count, size_t period) {
  size_t end = period;
  while (end < count && items[end].shape == items[end - period].shape) end++;
  return end / period;
}

static uint64_t number_in(const ht_item *first, size_t number, size_t period, size_t turn) {
  return first[turn * period].numbers[number];
}

static bool is_on_line(const ht_item *first, size_t number, size_t period, size_t turn) {
  const uint64_t base = first->numbers[number];
  return number_in(first, number, period, turn) ==
         base + turn * (number_in(first, number, period, 1) - base);
}

size_t ht_even_turns(const ht_item *items, ht_repetition within) {
  for (size_t turn = 2; turn < within.turns; turn++) {
    for (const ht_item *item = items; item < items + within.period; item++) {
      for (size_t i = 0; i < item->count; i++) {
        if (!is_on_line(item, i, within.period, turn)) return turn;
      }
    }
  }
  return within.turns;
}

static size_t saved_by(ht_repetition it) {
  return it.period * (it.turns - 1);
}

ht_repetition ht_find_repetition(const ht_item *items, size_t count) {
  ht_repetition even = {1, 1}, uneven = {1, 1};
  for (size_t period = 1; period <= LONGEST_PERIOD && period * FEWEST_TURNS <= count; period++) {
    ht_repetition it = {period, alike_turns(items, count, period)};
    if (saved_by(it) <= saved_by(even)) continue;
    if (it.turns >= FEWEST_TURNS_WITH_TABLE && saved_by(it) > saved_by(uneven)) uneven = it;
    it.turns = ht_even_turns(items, it);
    if (it.turns >= FEWEST_TURNS && saved_by(it) >= FEWEST_SAVED && saved_by(it) > saved_by(even))
      even = it;
  }
  // A few loops are shorter than a table.
  return saved_by(uneven) > FEWEST_TURNS_WITH_TABLE * (saved_by(even) + even.period) ? uneven
                                                                                     : even;
}

static const char *literal(uint64_t number) {
  return ht_text(number > INT64_MAX ? "%#" PRIx64 : "%" PRIu64, number);
}

static size_t cycle_of(const ht_item *first, size_t number, ht_repetition over) {
  for (size_t cycle = 2; cycle <= LONGEST_CYCLE && cycle < over.turns; cycle++) {
    size_t turn = cycle;
    while (turn < over.turns && number_in(first, number, over.period, turn) ==
                                    number_in(first, number, over.period, turn - cycle)) {
      turn++;
    }
    if (turn == over.turns) return cycle;
  }
  return over.turns;
}

static const char *look_up(const ht_item *first, size_t number, ht_repetition over,
                           const char **declarations) {
  const size_t cycle = cycle_of(first, number, over);
  char *values = ht_new(cycle * (LONGEST_NUMBER + 4) + 1), *end = values;
  for (size_t turn = 0, column = LINE_WIDTH; turn < cycle; turn++) {
    const char *value = ht_text(" %s,", literal(number_in(first, number, over.period, turn)));
    column += strlen(value);
    if (column > LINE_WIDTH) end = stpcpy(end, "\n   "), column = 3 + strlen(value);
    end = stpcpy(end, value);
  }
  size_t tables = 1;
  for (const char *at = *declarations; (at = strstr(at, " table")); at++) tables++;
  *declarations = ht_text("%sstatic const unsigned long long table%zu[] = {%s};\n", *declarations,
                          tables, values);
  return cycle < over.turns ? ht_text("table%zu[i %% %zu]", tables, cycle)
                            : ht_text("table%zu[i]", tables);
}

const char *ht_formula(const ht_item *first, size_t number, ht_repetition over,
                       const char **declarations) {
  for (size_t turn = 2; turn < over.turns; turn++) {
    if (!is_on_line(first, number, over.period, turn))
      return look_up(first, number, over, declarations);
  }
  const uint64_t base = first->numbers[number];
  const uint64_t stride = number_in(first, number, over.period, 1) - base;
  if (!stride) return NULL;
  const bool falls = (int64_t)stride < 0;
  const uint64_t amount = falls ? -stride : stride;
  const char *change = amount == 1 ? "i" : ht_text("%s * i", literal(amount));
  return base || falls ? ht_text("%s %c %s", literal(base), falls ? '-' : '+', change) : change;
}
