#include "hiptest/runner/known_failures/excuse.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <strings.h>

#include "hiptest/runner/base/nearest.h"

static const char *const symptoms[] = {"refused",       "accepted",    "wrong-status", "wrong-data",
                                       "missing-write", "stray-write", "too-early",    "too-late",
                                       "blocked",       "wrong-value", "leak",         "absent",
                                       "crash",         "timeout"};

static const char *find_symptom(const char *word) {
  for (size_t i = 0; i < COUNT_OF(symptoms); i++) {
    if (strcasecmp(word, symptoms[i]) == 0) return symptoms[i];
  }
  return NULL;
}

bool is_symptom(const char *word) {
  return find_symptom(word) != NULL;
}

bool is_call_pattern(const char *word) {
  for (const char *at = word; *at; at++) {
    if (!isalnum((unsigned char)*at) && !strchr("_*:", *at)) return false;
  }
  return *word && !is_symptom(word);
}

static bool refuse(const char *word, struct text *error) {
  SCOPED_WORDS known = {0};
  for (size_t i = 0; i < COUNT_OF(symptoms); i++) words_add(&known, symptoms[i]);
  text_add(error, "'%s' is neither a function nor a symptom", word);
  text_add_nearest(error, word, &known);
  return false;
}

bool excuse_parse(struct excuse *excuse, const char *names, struct text *error) {
  SCOPED_WORDS words = {0};
  words_split(&words, names, ", ");
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.items[i], *symptom = find_symptom(word);
    if (!symptom && !is_call_pattern(word)) return refuse(word, error);
    words_add(symptom ? &excuse->symptoms : &excuse->calls, symptom ? symptom : word);
  }
  return words.count || FAIL(error, "the brackets must name a function or a symptom");
}

bool excuse_is_narrow(const struct excuse *excuse) {
  return excuse->calls.count || excuse->symptoms.count;
}

bool excuse_fits(const struct excuse *excuse, const char *suspects, const char *symptom) {
  if (excuse->symptoms.count && !words_contain(&excuse->symptoms, or_empty(symptom))) return false;
  if (!excuse->calls.count) return true;
  SCOPED_WORDS names = {0};
  words_split(&names, or_empty(suspects), ",");
  for (size_t i = 0; i < excuse->calls.count; i++) {
    for (size_t j = 0; j < names.count; j++) {
      if (fnmatch(excuse->calls.items[i], names.items[j], 0) == 0) return true;
    }
  }
  return false;
}

void text_add_excuse(struct text *text, const struct excuse *excuse) {
  if (!excuse_is_narrow(excuse)) return;
  text_add(text, "(");
  text_add_words(text, &excuse->calls, ",");
  if (excuse->calls.count && excuse->symptoms.count) text_add(text, ",");
  text_add_words(text, &excuse->symptoms, ",");
  text_add(text, ")");
}

void excuse_free(struct excuse *excuse) {
  words_free(&excuse->calls);
  words_free(&excuse->symptoms);
}
