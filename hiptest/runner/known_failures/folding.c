// Each pattern starts as one target's label, and widens to take in others for as long as it can.
#include "hiptest/runner/known_failures/folding.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/known_failures/expectations.h"

enum { MAX_TOKENS = 48, MAX_TRIES = 300 };

struct targets {
  const struct target **items;
  size_t count;
};

struct folding {
  struct targets wanted;
  struct targets unwanted;
  size_t *covers;  // How many of the patterns so far match each wanted target.
  struct index harmful;
  bool within_families;
};

static void add_target(struct targets *targets, const struct target *target) {
  targets->items = (const struct target **)make_room((void *)targets->items, targets->count,
                                                     sizeof *targets->items);
  targets->items[targets->count++] = target;
}

static bool matches(const char *pattern, const struct target *target) {
  return pattern_matches(pattern, target->label, target->family->label);
}

static bool is_harmless(struct folding *folding, const char *pattern) {
  if (index_find(&folding->harmful, pattern, NULL)) return false;
  struct targets *unwanted = &folding->unwanted;
  for (size_t i = 0; i < unwanted->count; i++) {
    const struct target *target = unwanted->items[i];
    if (!matches(pattern, target)) continue;
    // It is likely to stand in the way of the next pattern too.
    unwanted->items[i] = unwanted->items[i / 8];
    unwanted->items[i / 8] = target;
    index_set(&folding->harmful, pattern, 0);
    return false;
  }
  return true;
}

static size_t gain_of(const struct folding *folding, const char *pattern) {
  size_t gain = 0;
  for (size_t i = 0; i < folding->wanted.count; i++)
    gain += !folding->covers[i] && matches(pattern, folding->wanted.items[i]);
  return gain;
}

struct tokens {
  const char *starts[MAX_TOKENS + 1];
  int count;
};

// A token is a word, the number at the end of a word, or any other character.
static size_t token_length(const char *at) {
  size_t length = 0;
  while (isalnum((unsigned char)at[length])) length++;
  size_t word = length;
  while (word && isdigit((unsigned char)at[word - 1])) word--;
  return word ? word : length ? length : 1;
}

static struct tokens split(const char *name) {
  struct tokens tokens = {.starts = {name}};
  while (*name) {
    name += tokens.count + 1 < MAX_TOKENS ? token_length(name) : strlen(name);
    tokens.starts[++tokens.count] = name;
  }
  return tokens;
}

// The token's length if the two are the same, and else 0.
static int shared_length(const struct tokens *a, int i, const struct tokens *b, int j) {
  const ptrdiff_t length = a->starts[i + 1] - a->starts[i];
  const bool same = length == b->starts[j + 1] - b->starts[j] &&
                    memcmp(a->starts[i], b->starts[j], (size_t)length) == 0;
  return same ? (int)length : 0;
}

static void add_wildcard(struct text *pattern) {
  if (ends_with(pattern->bytes, "*_")) {
    text_truncate(pattern, pattern->length - 1);
  } else if (!ends_with(pattern->bytes, "*")) {
    text_add(pattern, "*");
  }
}

// Keeps the longest sequence of tokens that both names have, with wildcards for the rest.
static char *widen(const char *pattern, const char *label) {
  const struct tokens a = split(label_name(pattern)), b = split(label_name(label));
  int kept[MAX_TOKENS + 1][MAX_TOKENS + 1];
  for (int i = a.count; i >= 0; i--) {
    for (int j = b.count; j >= 0; j--) {
      kept[i][j] = 0;
      if (i == a.count || j == b.count) continue;
      const int shared = shared_length(&a, i, &b, j);
      const int skipping = kept[i + 1][j] > kept[i][j + 1] ? kept[i + 1][j] : kept[i][j + 1];
      kept[i][j] = shared ? shared + kept[i + 1][j + 1] : skipping;
    }
  }
  struct text wider = {0};
  text_add_bytes(&wider, pattern, (size_t)(a.starts[0] - pattern));
  for (int i = 0, j = 0; i < a.count || j < b.count;) {
    const int shared = i < a.count && j < b.count ? shared_length(&a, i, &b, j) : 0;
    if (shared) {
      text_add_bytes(&wider, a.starts[i++], (size_t)shared);
      j++;
      continue;
    }
    add_wildcard(&wider);
    const bool skips_a = j == b.count || (i < a.count && kept[i + 1][j] >= kept[i][j + 1]);
    *(skips_a ? &i : &j) += 1;
  }
  return text_take(&wider);
}

// "*_*" would fit as well, but tells a reader nothing.
static bool is_telling(const char *pattern) {
  const char *name = label_name(pattern);
  return name[strspn(name, "*_")] != '\0';
}

static char *widest_wildcard(struct folding *folding, size_t seed) {
  const struct target *first = folding->wanted.items[seed];
  char *pattern = canonical_pattern(first->label);
  const size_t package_length = (size_t)(label_name(first->label) - first->label);
  for (size_t i = seed + 1, tries = 0; i < folding->wanted.count && tries < MAX_TRIES; i++) {
    const struct target *other = folding->wanted.items[i];
    if (folding->covers[i] || strncmp(other->label, first->label, package_length) != 0 ||
        matches(pattern, other)) {
      continue;
    }
    tries++;
    char *wider = widen(pattern, other->label);
    const bool fits =
        is_telling(wider) && !strpbrk(wider, "[?\\") && matches(wider, other) &&
        (!folding->within_families || pattern_is_within_family(wider, first->family->label)) &&
        is_harmless(folding, wider);
    free(fits ? pattern : wider);
    if (fits) pattern = wider;
  }
  return pattern;
}

// A family reads better than a wildcard that does as much. A package has to do more.
static char *best_pattern(struct folding *folding, size_t seed) {
  char *best = widest_wildcard(folding, seed);
  size_t best_gain = gain_of(folding, best);
  SCOPED_WORDS plain = {0};
  patterns_of_target(folding->wanted.items[seed], &plain);
  for (size_t i = 1; i < (folding->within_families ? 2 : plain.count); i++) {
    if (!is_harmless(folding, plain.items[i])) break;
    const size_t gain = gain_of(folding, plain.items[i]);
    if (gain + (i == 1 && gain > 1) <= best_gain) continue;
    free(best);
    best = copy_string(plain.items[i]);
    best_gain = gain;
  }
  return best;
}

static bool is_needed(const struct folding *folding, const char *pattern) {
  for (size_t i = 0; i < folding->wanted.count; i++) {
    if (folding->covers[i] == 1 && matches(pattern, folding->wanted.items[i])) return true;
  }
  return false;
}

void fold_targets(const struct suite *suite, const enum wish *wishes, bool within_families,
                  struct words *patterns) {
  struct folding folding = {.within_families = within_families};
  for (size_t i = 0; i < suite->target_count; i++) {
    if (wishes[i] == MAY_MATCH) continue;
    add_target(wishes[i] == MUST_MATCH ? &folding.wanted : &folding.unwanted, &suite->targets[i]);
  }
  const struct targets *wanted = &folding.wanted;
  folding.covers = allocate(wanted->count, sizeof *folding.covers);
  SCOPED_WORDS found = {0};
  for (size_t seed = 0; seed < wanted->count; seed++) {
    if (folding.covers[seed]) continue;
    char *pattern = best_pattern(&folding, seed);
    for (size_t i = 0; i < wanted->count; i++)
      folding.covers[i] += matches(pattern, wanted->items[i]);
    words_adopt(&found, pattern);
  }
  // Later patterns may have taken in all that an earlier one matches.
  for (size_t k = 0; k < found.count; k++) {
    if (is_needed(&folding, found.items[k])) {
      words_add(patterns, found.items[k]);
      continue;
    }
    for (size_t i = 0; i < wanted->count; i++)
      folding.covers[i] -= matches(found.items[k], wanted->items[i]);
  }
  free(folding.covers);
  free((void *)folding.wanted.items);
  free((void *)folding.unwanted.items);
  index_free(&folding.harmful);
}
