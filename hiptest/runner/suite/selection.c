#include "hiptest/runner/suite/selection.h"

#include <inttypes.h>
#include <stdlib.h>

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

static bool matches_pattern(const struct target *target, const void *wanted) {
  SCOPED_WORDS patterns = {0};
  patterns_of_target(target, &patterns);
  for (size_t i = 0; i < patterns.count; i++) {
    if (index_find(wanted, patterns.items[i], NULL)) return true;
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
  SCOPED_INDEX wanted = {0};
  for (size_t i = 0; i < patterns->count; i++) {
    char *pattern = canonical_pattern(patterns->items[i]);
    const bool matches = index_find(&valid.index, pattern, NULL);
    index_set(&wanted, pattern, i);
    free(pattern);
    if (matches) continue;
    text_add(error, "no target matches '%s'", patterns->items[i]);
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

void selection_free(struct selection *selection) {
  free(selection->targets);
  *selection = (struct selection){0};
}
