#include "hiptest/runner/suite/selection.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/nearest.h"
#include "hiptest/runner/suite/pattern.h"

void selection_keep(struct selection *selection,
                    bool (*wanted)(const struct target *target, const void *context),
                    const void *context) {
  size_t kept = 0;
  for (size_t i = 0; i < selection->count; i++) {
    if (wanted(selection->targets[i], context)) selection->targets[kept++] = selection->targets[i];
  }
  selection->count = kept;
}

struct wanted {
  struct index patterns;
  struct words wildcards;
};

static void wanted_free(struct wanted *wanted) {
  index_free(&wanted->patterns);
  words_free(&wanted->wildcards);
}

static bool matches_pattern(const struct target *target, const void *context) {
  const struct wanted *wanted = context;
  for (size_t i = 0; i < wanted->wildcards.count; i++) {
    if (wildcard_selects(wanted->wildcards.items[i], target)) return true;
  }
  SCOPED_WORDS patterns = {0};
  patterns_of_target(target, &patterns);
  for (size_t i = 0; i < patterns.count; i++) {
    if (index_find(&wanted->patterns, patterns.items[i], NULL)) return true;
  }
  return false;
}

static bool wildcard_selects_any(const char *pattern, const struct suite *suite) {
  for (size_t i = 0; i < suite->target_count; i++) {
    if (wildcard_selects(pattern, &suite->targets[i])) return true;
  }
  return false;
}

bool select_patterns(struct selection *selection, const struct suite *suite,
                     const struct words *patterns, struct text *error) {
  if (suite->target_count == 0) return FAIL(error, "the manifest lists no target");
  selection->count = suite->target_count;
  selection->targets = allocate(selection->count, sizeof(const struct target *));
  for (size_t i = 0; i < selection->count; i++) selection->targets[i] = &suite->targets[i];
  if (patterns->count == 0) return true;

  SCOPED(pattern_set_free) struct pattern_set valid = {0};
  pattern_set_fill(&valid, suite);
  SCOPED(wanted_free) struct wanted wanted = {0};
  for (size_t i = 0; i < patterns->count; i++) {
    char *pattern = canonical_pattern(patterns->items[i]);
    const bool has_wildcard = strchr(pattern, '*');
    const bool is_misplaced = strcspn(pattern, "*") < strcspn(pattern, ":");
    const bool matches = has_wildcard ? wildcard_selects_any(pattern, suite)
                                      : index_find(&valid.index, pattern, NULL);
    index_set(&wanted.patterns, pattern, i);
    if (has_wildcard) words_add(&wanted.wildcards, pattern);
    free(pattern);
    if (matches) continue;
    text_add(error, "no target matches '%s'", patterns->items[i]);
    if (is_misplaced) return FAIL(error, "; '*' goes after the colon, as in '//...:*memset*'");
    text_add_nearest(error, patterns->items[i], &valid.patterns);
    return false;
  }
  selection_keep(selection, matches_pattern, &wanted);
  return true;
}

static const char *tag_of_filter(const char *filter) {
  return filter + (filter[0] == '-' || filter[0] == '+');
}

static bool passes_filters(const struct target *target, const void *context) {
  const struct words *filters = context;
  bool has_choices = false;
  bool has_a_chosen_tag = false;
  for (size_t i = 0; i < filters->count; i++) {
    const char sign = filters->items[i][0];
    const bool tagged = target_has_tag(target, tag_of_filter(filters->items[i]));
    if (sign == '-' || sign == '+') {
      if (tagged != (sign == '+')) return false;
    } else {
      has_choices = true;
      has_a_chosen_tag |= tagged;
    }
  }
  return has_a_chosen_tag || !has_choices;
}

bool select_tags(struct selection *selection, const struct setup *setup,
                 const struct words *filters, struct text *error) {
  for (size_t i = 0; i < filters->count; i++) {
    if (!setup_check_tag(setup, tag_of_filter(filters->items[i]), error)) return false;
  }
  selection_keep(selection, passes_filters, filters);
  if (selection->count) return true;
  text_add(error, "no target is left after --tags ");
  text_add_words(error, filters, ",");
  return false;
}

// Whether the pair names the axis of the first, which is written "NAME=VALUE" too.
static bool has_same_axis(const char *first, const char *pair) {
  return strncmp(first, pair, strcspn(first, "=") + 1) == 0;
}

static bool has_pair(const struct target *target, const char *wanted) {
  SCOPED_WORDS pairs = {0};
  words_split(&pairs, or_empty(target->axes), ",");
  for (size_t i = 0; i < pairs.count; i++) {
    if (matches_wildcard(wanted, pairs.items[i])) return true;
  }
  return false;
}

static bool has_axes(const struct target *target, const void *context) {
  const struct words *pairs = context;
  for (size_t i = 0; i < pairs->count; i++) {
    bool has_a_value = false;
    for (size_t k = 0; k < pairs->count && !has_a_value; k++) {
      has_a_value =
          has_same_axis(pairs->items[i], pairs->items[k]) && has_pair(target, pairs->items[k]);
    }
    if (!has_a_value) return false;
  }
  return true;
}

// A misspelt value beside a right one would otherwise go unseen.
static bool check_each_is_known(const char *what, const struct words *wanted, json_t *known,
                                struct text *error) {
  SCOPED_WORDS names = {0};
  for (void *at = json_object_iter(known); at; at = json_object_iter_next(known, at)) {
    words_add(&names, json_object_iter_key(at));
  }
  for (size_t i = 0; i < wanted->count; i++) {
    bool is_known = false;
    for (size_t k = 0; k < names.count && !is_known; k++) {
      is_known = matches_wildcard(wanted->items[i], names.items[k]);
    }
    if (is_known) continue;
    text_add(error, "no selected target %s '%s'", what, wanted->items[i]);
    text_add_nearest(error, wanted->items[i], &names);
    return false;
  }
  return true;
}

static void add_keys(json_t *set, const struct words *keys) {
  for (size_t i = 0; i < keys->count; i++)
    json_object_set_nocheck(set, keys->items[i], json_null());
}

bool select_axes(struct selection *selection, const struct words *pairs, struct text *error) {
  if (!pairs->count) return true;
  for (size_t i = 0; i < pairs->count; i++) {
    if (!strchr(pairs->items[i], '='))
      return FAIL(error, "--axis takes NAME=VALUE, not '%s'", pairs->items[i]);
  }
  SCOPED_JSON *known = must_have(json_object());
  for (size_t i = 0; i < selection->count; i++) {
    SCOPED_WORDS own = {0};
    words_split(&own, or_empty(selection->targets[i]->axes), ",");
    add_keys(known, &own);
  }
  if (!check_each_is_known("has", pairs, known, error)) return false;
  selection_keep(selection, has_axes, pairs);
  if (selection->count) return true;
  text_add(error, "no target is left after --axis ");
  text_add_words(error, pairs, ",");
  return false;
}

struct callers {
  const struct guide *guide;
  const struct words *functions;
  json_t *called;  // Gains a key for each function of each target.
};

static bool calls_any(const struct target *target, const void *context) {
  const struct callers *callers = context;
  SCOPED_WORDS calls = {0};
  guide_list_calls(callers->guide, target, &calls);
  add_keys(callers->called, &calls);
  for (size_t i = 0; i < calls.count; i++) {
    for (size_t k = 0; k < callers->functions->count; k++) {
      if (matches_wildcard(callers->functions->items[k], calls.items[i])) return true;
    }
  }
  return false;
}

bool select_calls(struct selection *selection, const struct guide *guide,
                  const struct words *functions, struct text *error) {
  SCOPED_JSON *called = must_have(json_object());
  selection_keep(selection, calls_any, &(struct callers){guide, functions, called});
  return check_each_is_known("calls", functions, called, error);
}

static bool is_harmless_or_named(const struct target *target, const void *named) {
  if (!target_has_tag(target, "disruptive")) return true;
  const char *const labels[] = {target->label, target->family->label};
  bool is_named = false;
  for (size_t i = 0; i < COUNT_OF(labels); i++) {
    char *label = canonical_pattern(labels[i]);
    is_named |= index_find(named, label, NULL);
    free(label);
  }
  return is_named;
}

bool select_undisruptive(struct selection *selection, const struct words *patterns,
                         const struct words *filters, struct text *error) {
  if (words_contain(filters, "disruptive") || words_contain(filters, "+disruptive")) return true;
  SCOPED_INDEX named = {0};
  for (size_t i = 0; i < patterns->count; i++) {
    char *pattern = canonical_pattern(patterns->items[i]);
    index_set(&named, pattern, i);
    free(pattern);
  }
  selection_keep(selection, is_harmless_or_named, &named);
  return selection->count ||
         FAIL(error, "only disruptive targets are left; name them, or add --tags +disruptive");
}

bool select_shard(struct selection *selection, uint64_t shard, uint64_t shards,
                  struct text *error) {
  const size_t before = selection->count;
  selection->count = 0;
  for (size_t i = shard - 1; i < before; i += shards) {
    selection->targets[selection->count++] = selection->targets[i];
  }
  return selection->count ||
         FAIL(error, "shard %" PRIu64 "/%" PRIu64 " is empty: the selection has only %zu target%s",
              shard, shards, before, plural(before));
}

struct selection selection_family_at(const struct selection *selection, size_t first) {
  const struct family *family = selection->targets[first]->family;
  size_t end = first + 1;
  while (end < selection->count && selection->targets[end]->family == family) end++;
  return (struct selection){.targets = selection->targets + first, .count = end - first};
}

void selection_free(struct selection *selection) {
  free(selection->targets);
  *selection = (struct selection){0};
}
