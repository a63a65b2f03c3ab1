#include "hiptest/runner/suite/guide.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/common/execution.h"
#include "hiptest/runner/base/files.h"

enum { MAX_GUIDE_MEBIBYTES = 64 };

static struct guide_entry *entry_for(struct guide *guide, const char *label) {
  size_t position;
  if (!index_find(&guide->by_label, label, &position)) {
    guide->entries = make_room(guide->entries, guide->count, sizeof *guide->entries);
    position = guide->count++;
    guide->entries[position] = (struct guide_entry){0};
    index_set(&guide->by_label, label, position);
  }
  return &guide->entries[position];
}

static const char *next_field(char **line) {
  return or_empty(strsep(line, "\t"));
}

static void read_line(struct guide *guide, char *line) {
  const char *kind = next_field(&line);
  struct guide_entry *entry = entry_for(guide, next_field(&line));
  const char *first = next_field(&line), *second = next_field(&line);
  if (strcmp(kind, "promise") == 0) {
    entry->defined_at = first;
    entry->promise = second;
    entry->source = next_field(&line);
  } else if (strcmp(kind, "links") == 0) {
    entry->links = first;
  } else if (strcmp(kind, "calls") == 0) {
    entry->rules = make_room(entry->rules, entry->rule_count, sizeof *entry->rules);
    entry->rules[entry->rule_count++] = (struct call_rule){first, second};
  }
}

bool guide_load(struct guide *guide, const struct manifest *manifest, struct text *error) {
  if (guide->lines.count) return true;
  if (!manifest->guide) return FAIL(error, "this bundle has no guide to its families");
  SCOPED_TEXT content = {0};
  if (!read_file(manifest->guide, MAX_GUIDE_MEBIBYTES, &content, error)) return false;
  words_split(&guide->lines, text_string(&content), "\r\n");
  for (size_t i = 0; i < guide->lines.count; i++) read_line(guide, guide->lines.items[i]);
  return true;
}

const struct guide_entry *guide_find(const struct guide *guide, const char *family) {
  static const struct guide_entry none;
  size_t position;
  return index_find(&guide->by_label, family, &position) ? &guide->entries[position] : &none;
}

static bool meets(const struct target *target, const char *condition) {
  SCOPED_WORDS terms = {0};
  words_split(&terms, condition, ",");
  for (size_t i = 0; i < terms.count; i++) {
    char *allowed = terms.items[i];
    const char *axis = strsep(&allowed, "=");
    if (!allowed) continue;
    SCOPED_WORDS values = {0};
    words_split(&values, allowed, "|");
    if (!words_contain(&values, ht_find_attribute(target->axes, axis).text)) return false;
  }
  return true;
}

bool guide_list_calls(const struct guide *guide, const struct target *target,
                      struct words *functions) {
  const struct guide_entry *entry = guide_find(guide, target->family->label);
  bool is_recorded = entry->rule_count > 0;
  for (size_t i = 0; i < entry->rule_count; i++) {
    const struct call_rule *rule = &entry->rules[i];
    if (!meets(target, rule->condition)) continue;
    if (strcmp(rule->functions, "*") == 0) {
      is_recorded = false;
    } else {
      words_split_new(functions, rule->functions, ",");
    }
  }
  SCOPED_WORDS linked = {0};
  words_split(&linked, or_empty(entry->links), ",");
  for (size_t i = 0; i < linked.count; i++) {
    // Whether a scenario waits, asks or clears an error once more depends on timing and history, so
    // no record can rule it out.
    const char *name = linked.items[i];
    if (!is_recorded || ends_with(name, "Synchronize") || ends_with(name, "Query") ||
        ends_with(name, "LastError"))
      words_split_new(functions, name, ",");
  }
  return is_recorded;
}

void guide_free(struct guide *guide) {
  for (size_t i = 0; i < guide->count; i++) free(guide->entries[i].rules);
  free(guide->entries);
  words_free(&guide->lines);
  index_free(&guide->by_label);
  *guide = (struct guide){0};
}
