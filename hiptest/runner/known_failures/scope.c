#include "hiptest/runner/known_failures/scope.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define DIGITS "0123456789"
#define COMPARISONS "<>="

enum { MAX_VERSION_DIGITS = 9 };

static bool check_backend(const char *name, struct text *error) {
  return list_has("amd,nvidia,cpu", name) ||
         FAIL(error, "unknown backend '%s'; use amd, nvidia or cpu", name);
}

// Strict, because a mistyped architecture would switch its file off without a word.
static bool check_architecture(const char *name, struct text *error) {
  const bool vendor = starts_with(name, "gfx") || starts_with(name, "sm_");
  const bool valid =
      vendor && isdigit((unsigned char)name[3]) && !name[3 + strspn(name + 3, DIGITS "abcdef")];
  return valid || strcmp(name, "reference") == 0 ||
         FAIL(error, "'%s' is not an architecture such as gfx90a, sm_90 or reference", name);
}

static bool check_version(const char *term, struct text *error) {
  const char *at = term + (term[0] == '<' || term[0] == '>');
  for (at += *at == '=';; at++) {
    const size_t digits = strspn(at, DIGITS);
    if (digits == 0 || digits > MAX_VERSION_DIGITS) break;
    at += digits;
    if (!*at) return true;
    if (*at != '.') break;
  }
  return FAIL(error, "'%s' is not a version such as 6.2, >=6.0 or <7", term);
}

static bool check_answer(const char *answer, struct text *error) {
  return list_has("yes,no", answer) || FAIL(error, "'emulated' takes yes or no, not '%s'", answer);
}

static bool add_values(struct words *list, const char *key, const char *values,
                       bool (*check)(const char *, struct text *), struct text *error) {
  if (list->count) return FAIL(error, "'%s' is given twice; list its values on one line", key);
  SCOPED_TEXT tidy = {0};
  for (const char *at = values; *at && *at != '#'; at++) {
    const bool in_comparison = tidy.length && strchr(COMPARISONS, tidy.bytes[tidy.length - 1]);
    if (*at != ' ' || !in_comparison) text_add(&tidy, "%c", tolower((unsigned char)*at));
  }
  // A comma needs its space: "6,2" may well be a version with a decimal comma.
  SCOPED_WORDS words = {0};
  words_split(&words, text_string(&tidy), check == check_version ? " " : " ,");
  for (size_t i = 0; i < words.count; i++) {
    char *word = words.items[i];
    if (ends_with(word, ",")) word[strlen(word) - 1] = '\0';
    if (!check(word, error)) return false;
    words_add(list, word);
  }
  return list->count || FAIL(error, "'%s' has no value", key);
}

bool scope_add(struct scope *scope, const char *key, const char *values, struct text *error) {
  if (strcasecmp(key, "backend") == 0) {
    return add_values(&scope->backends, key, values, check_backend, error);
  }
  if (strcasecmp(key, "architecture") == 0) {
    return add_values(&scope->architectures, key, values, check_architecture, error);
  }
  if (strcasecmp(key, "runtime") == 0) {
    return add_values(&scope->versions, key, values, check_version, error);
  }
  if (strcasecmp(key, "sdk") == 0) {
    return add_values(&scope->sdk_versions, key, values, check_version, error);
  }
  if (strcasecmp(key, "hiprtc") == 0) {
    return add_values(&scope->rtc_versions, key, values, check_version, error);
  }
  if (strcasecmp(key, "emulated") == 0) {
    return add_values(&scope->emulated, key, values, check_answer, error);
  }
  return FAIL(error,
              "unknown scope '%s'; use backend, architecture, runtime, sdk, hiprtc or emulated",
              key);
}

bool scope_depends_on_platform(const struct scope *scope) {
  return scope->architectures.count || scope->versions.count || scope->emulated.count;
}

// Compares only as many parts as `wanted` has, so that 6.2.41133 equals 6.2.
static int compare_versions(const char *actual, const char *wanted) {
  while (*wanted) {
    char *actual_end;
    char *wanted_end;
    const unsigned long actual_part = strtoul(actual, &actual_end, 10);
    const unsigned long wanted_part = strtoul(wanted, &wanted_end, 10);
    if (actual_part != wanted_part) return actual_part < wanted_part ? -1 : 1;
    actual = actual_end + (*actual_end == '.');
    wanted = wanted_end + (*wanted_end == '.');
  }
  return 0;
}

static bool allows_version(const struct words *terms, const char *version) {
  if (terms->count && !isdigit((unsigned char)version[0])) return false;
  bool has_choices = false;
  bool is_chosen = false;
  for (size_t i = 0; i < terms->count; i++) {
    const char *term = terms->items[i];
    const int order = compare_versions(version, term + strspn(term, COMPARISONS));
    if (term[0] == '<' || term[0] == '>') {
      const bool within = order == 0 ? term[1] == '=' : (order < 0) == (term[0] == '<');
      if (!within) return false;
    } else {
      has_choices = true;
      is_chosen |= order == 0;
    }
  }
  return is_chosen || !has_choices;
}

// Each term allows one stretch of versions. If they overlap, then they do where one of them starts.
static bool allows_some_version(const struct words *terms) {
  if (terms->count == 0 || allows_version(terms, "0")) return true;
  for (size_t i = 0; i < terms->count; i++) {
    const char *version = terms->items[i] + strspn(terms->items[i], COMPARISONS);
    const char *dot = strrchr(version, '.');
    const char *last = dot ? dot + 1 : version;
    SCOPED_TEXT next = {0};
    text_add(&next, "%.*s%lu", (int)(last - version), version, strtoul(last, NULL, 10) + 1);
    if (allows_version(terms, version) || allows_version(terms, text_string(&next))) return true;
  }
  return false;
}

bool scope_can_hold(const struct scope *scope) {
  return allows_some_version(&scope->versions) && allows_some_version(&scope->sdk_versions) &&
         allows_some_version(&scope->rtc_versions);
}

bool scope_allows_setup(const struct scope *scope, const struct setup *setup,
                        const struct target *target) {
  const char *rtc_version = target_uses_rtc(target) ? or_empty(setup->rtc_version) : "";
  return (scope->backends.count == 0 || words_contain(&scope->backends, setup->backend)) &&
         allows_version(&scope->sdk_versions, or_empty(setup->hip_version)) &&
         allows_version(&scope->rtc_versions, rtc_version);
}

bool scope_allows_platform(const struct scope *scope, const struct platform *platform) {
  const char *emulated = platform->emulated ? "yes" : "no";
  if (scope->emulated.count && !words_contain(&scope->emulated, emulated)) return false;
  bool has_architecture = scope->architectures.count == 0;
  for (size_t i = 0; i < platform->architectures.count; i++) {
    has_architecture |= words_contain(&scope->architectures, platform->architectures.items[i]);
  }
  return has_architecture && allows_version(&scope->versions, or_empty(platform->runtime_version));
}

void scope_free(struct scope *scope) {
  words_free(&scope->backends);
  words_free(&scope->architectures);
  words_free(&scope->versions);
  words_free(&scope->sdk_versions);
  words_free(&scope->rtc_versions);
  words_free(&scope->emulated);
}
