// The listed functions by number, and what their names say about them.
#ifndef HIPTEST_COMMON_JOURNAL_FUNCTIONS_H_
#define HIPTEST_COMMON_JOURNAL_FUNCTIONS_H_

#include <stdbool.h>

#define HT_API(name, ...) HT_FUNCTION_##name,
typedef enum {
#include "hiptest/common/api/all.def"
  HT_FUNCTION_COUNT
} ht_function;

extern const char *const HT_FUNCTION_NAMES[HT_FUNCTION_COUNT];

typedef enum {
  HT_ROLE_CHANGE,  // Makes, alters or releases something.
  HT_ROLE_QUERY,
  HT_ROLE_WORK,  // Writes memory, or puts such work into a graph.
  HT_ROLE_GRAPH_LAUNCH,
  HT_ROLE_RECORD,
  HT_ROLE_STREAM_WAIT,
  HT_ROLE_HOST_WAIT,
} ht_role;

ht_role ht_role_of(ht_function function);

// `parts` and `words` have '|' between them.
bool ht_text_has(const char *text, const char *parts);
bool ht_text_is(const char *text, const char *words);
// `parts` is a string literal.
bool ht_name_has(ht_function function, const char *parts);

// Returns HT_FUNCTION_COUNT unless the text starts with a whole name.
ht_function ht_function_at(const char *text);

#endif  // HIPTEST_COMMON_JOURNAL_FUNCTIONS_H_
