#include "hiptest/runner/suite/pattern.h"

#include <fnmatch.h>
#include <string.h>

static const char *without_repository(const char *label) {
  const char *package = label[0] == '@' ? strstr(label, "//") : NULL;
  return package ? package : label;
}

char *canonical_pattern(const char *pattern) {
  pattern = without_repository(pattern);
  struct text canonical = {0};
  text_add(&canonical, "%s%s", starts_with(pattern, "//") ? "" : "//", pattern);
  if (ends_with(canonical.bytes, ":*")) {
    text_truncate(&canonical, canonical.length - 1);
    text_add(&canonical, "all");
  }
  if (ends_with(canonical.bytes, "/...:all")) {
    text_truncate(&canonical, canonical.length - strlen(":all"));
  }
  return text_take(&canonical);
}

void patterns_of_target(const struct target *target, struct words *patterns) {
  const char *label = without_repository(target->label);
  words_add(patterns, label);
  words_add(patterns, without_repository(target->family->label));
  const int package_length = (int)strcspn(label, ":");
  words_adopt(patterns, format_string("%.*s:all", package_length, label));
  for (int length = package_length; length > 2; length--) {
    if (length < package_length && label[length] != '/') continue;
    words_adopt(patterns, format_string("%.*s/...", length, label));
  }
  words_add(patterns, "//...");
}

bool matches_wildcard(const char *pattern, const char *text) {
  return fnmatch(pattern, text, FNM_NOESCAPE) == 0;
}

bool wildcard_selects(const char *pattern, const struct target *target) {
  const char *name = label_name(pattern), *label = without_repository(target->label);
  const size_t length = (size_t)(name - pattern);
  if (!length) return false;
  const bool is_tree = length >= strlen("//...:") && starts_with(name - strlen("/...:"), "/...:");
  const size_t root = is_tree ? length - strlen("/...:") : 0;
  const bool is_in_package =
      is_tree ? root == 1 || (strncmp(pattern, label, root) == 0 && strchr(":/", label[root]))
              : strncmp(pattern, label, length) == 0;
  return is_in_package && (matches_wildcard(name, label_name(label)) ||
                           matches_wildcard(name, label_name(target->family->label)));
}

void pattern_set_fill(struct pattern_set *set, const struct suite *suite) {
  for (size_t i = 0; i < suite->target_count; i++) {
    SCOPED_WORDS patterns = {0};
    patterns_of_target(&suite->targets[i], &patterns);
    for (size_t j = 0; j < patterns.count; j++) {
      if (index_find(&set->index, patterns.items[j], NULL)) continue;
      index_set(&set->index, patterns.items[j], set->patterns.count);
      words_add(&set->patterns, patterns.items[j]);
    }
  }
}

void pattern_set_free(struct pattern_set *set) {
  words_free(&set->patterns);
  index_free(&set->index);
}
