// Cuts the source of kernels into its declarations. It is no parser, and relies on formatted code.
#ifndef HIPTEST_COMMON_REPRODUCE_DECLARATIONS_H_
#define HIPTEST_COMMON_REPRODUCE_DECLARATIONS_H_

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  HT_PART_DECLARATION,
  HT_PART_FUNCTION,
  HT_PART_DIRECTIVE,
  HT_PART_EXPANSION,  // A line that calls a macro, and may define anything.
} ht_part_kind;

typedef struct ht_part {
  ht_part_kind kind;
  const char *text;
  const char *names;  // What it defines, with '|' between them.
  const char *file;
  bool is_wanted;
  struct ht_part *next;
} ht_part;

// Moves `*text` past the next part, and returns null at its end. Namespaces and linkage blocks are
// left out, and what is in them is not.
ht_part *ht_next_part(const char **text);

// Moves `*text` past the next identifier outside comments and literals, and returns it, or null.
const char *ht_next_identifier(const char **text);

#endif  // HIPTEST_COMMON_REPRODUCE_DECLARATIONS_H_
