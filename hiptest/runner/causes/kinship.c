#include "hiptest/runner/causes/kinship.h"

#include <ctype.h>
#include <string.h>

static const struct symptom {
  const char *name, *kind, *phrase;
} symptoms[] = {
    {"refused", "refusal", "refuses a valid call"},
    {"accepted", "acceptance", "accepts what it should refuse"},
    {"wrong-status", "acceptance", "returns the wrong status"},
    {"wrong-data", "effect", "leaves wrong data"},
    {"missing-write", "effect", "leaves data unwritten"},
    {"stray-write", "effect", "writes where it should not"},
    {"wrong-value", "effect", "gives a wrong value"},
    {"too-early", "effect", "acts too early"},
    {"too-late", "effect", "acts too late"},
    {"blocked", "wait", "blocks"},
    {"timeout", "wait", "hangs"},
    {"leak", "leak", "leaks"},
    {"absent", "absence", "is missing from the runtime"},
    {"crash", "crash", "crashes"},
};

static const struct symptom *find_symptom(const char *name) {
  static const struct symptom unknown = {"", "", "goes wrong"};
  for (size_t i = 0; i < COUNT_OF(symptoms); i++) {
    if (strcmp(symptoms[i].name, or_empty(name)) == 0) return &symptoms[i];
  }
  return &unknown;
}

const char *kind_of_symptom(const char *symptom) {
  return find_symptom(symptom)->kind;
}

const char *describe_symptom(const char *symptom) {
  return find_symptom(symptom)->phrase;
}

// Words that tell only which form of an operation a function is.
static const char forms[] =
    "hip,Async,Drv,Ext,Ex,Exec,With,Flags,Priority,Param,Params,Ptr,Module,D,v,spt,system,block";

static size_t word_length(const char *at) {
  size_t length = 1;
  while (isalpha((unsigned char)*at) && islower((unsigned char)at[length])) length++;
  return length;
}

bool is_device_function(const char *function) {
  return !starts_with(function, "hip");
}

static const char *transfer_of(const char *function) {
  const bool is_node = strstr(function, "Graph");
  if (strstr(function, "Memset")) return is_node ? "GraphMemset" : "Memset";
  if (strstr(function, "Memcpy")) return is_node ? "GraphMemcpy" : "Memcpy";
  return NULL;
}

static void text_add_sort(struct text *text, const char *function) {
  for (const char *at = function; *at; at += word_length(at)) {
    SCOPED_TEXT word = {0};
    text_add_bytes(&word, at, word_length(at));
    if (!list_has("Async,Drv,Exec,_,spt", word.bytes)) text_add(text, "%s", word.bytes);
  }
}

bool are_other_sorts(const char *a, const char *b) {
  if (!transfer_of(a) || strcmp(transfer_of(a), or_empty(transfer_of(b))) != 0 || strcmp(a, b) == 0)
    return false;
  SCOPED_TEXT sort_of_a = {0};
  SCOPED_TEXT sort_of_b = {0};
  text_add_sort(&sort_of_a, a);
  text_add_sort(&sort_of_b, b);
  return strcmp(text_string(&sort_of_a), text_string(&sort_of_b)) != 0;
}

void text_add_stem(struct text *text, const char *function) {
  if (transfer_of(function)) {
    text_add(text, "%s", transfer_of(function));
    return;
  }
  if (starts_with(function, "tex") || starts_with(function, "surf")) {
    text_add(text, "%.3s", function);
    return;
  }
  const size_t start = text->length;
  for (const char *at = function; *at; at += word_length(at)) {
    SCOPED_TEXT word = {0};
    text_add_bytes(&word, at, word_length(at));
    if (isalpha((unsigned char)*at) && !list_has(forms, word.bytes))
      text_add(text, "%s", word.bytes);
  }
  if (text->length == start) text_add(text, "%s", function);
}
