// What a check knows as it fails. Like an entry, it holds no pointer.
#ifndef HIPTEST_COMMON_JOURNAL_CLUE_H_
#define HIPTEST_COMMON_JOURNAL_CLUE_H_

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  HT_CLUE_WORDS,    // Only its message.
  HT_CLUE_STATUS,   // `got`, and `permitted`. With none of those, any error was due.
  HT_CLUE_VALUE,    // `got` and `due`, from wherever.
  HT_CLUE_MEMORY,   // The same, in the `size` bytes at `address`.
  HT_CLUE_BLOCKED,  // The gate `address` missed its deadline, in the call that `text` names.
  HT_CLUE_ABSENT,   // The runtime lacks the function that `text` names.
  HT_CLUE_DEATH,
  HT_CLUE_LEAK,  // The ht_gauge `address` rose by `got` in `size` rounds.
} ht_clue_kind;

enum { HT_MAX_PERMITTED = 12 };

typedef struct {
  ht_clue_kind kind;
  char symptom[32];  // If it is empty, the kind gives it.
  uint64_t address, size, got, due;
  bool is_due_constant;
  int permitted[HT_MAX_PERMITTED];
  unsigned permitted_count;
  uint32_t thread;
  char text[256];    // The expression that was checked.
  char words[1024];  // The message, without its place.
} ht_clue;

#endif  // HIPTEST_COMMON_JOURNAL_CLUE_H_
