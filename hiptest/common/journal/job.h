// A job stands in for a host function of the scenario, whose code no program can have. It is a
// list of deeds that have the same effect on memory.
#ifndef HIPTEST_COMMON_JOURNAL_JOB_H_
#define HIPTEST_COMMON_JOURNAL_JOB_H_

#include <stdint.h>

// A program has the same names, without "HT_".
typedef enum {
  HT_DEED_END,
  HT_DEED_SLEEP,        // For `amount` microseconds.
  HT_DEED_KEEP_STREAM,  // A callback stores its stream at `to`.
  HT_DEED_KEEP_STATUS,
  HT_DEED_COPY,     // `amount` bytes.
  HT_DEED_COMPUTE,  // With words of 4 bytes: `*to = *from * amount + addend`.
} ht_deed_kind;

typedef struct {
  uint64_t kind, to, from, amount, addend;
} ht_deed;

enum { HT_MAX_DEEDS = 16 };

// Its last deed is HT_DEED_END.
typedef struct {
  ht_deed deeds[HT_MAX_DEEDS];
  unsigned count;
} ht_job;

// A host function that is no callback gives zeros.
void ht_do_job(const ht_deed *deed, void *stream, int status);

#endif  // HIPTEST_COMMON_JOURNAL_JOB_H_
