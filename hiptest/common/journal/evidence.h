// Finds, in the story, what a failed check had looked at.
#ifndef HIPTEST_COMMON_JOURNAL_EVIDENCE_H_
#define HIPTEST_COMMON_JOURNAL_EVIDENCE_H_

#include "hiptest/common/journal/clue.h"
#include "hiptest/common/journal/story.h"

typedef enum {
  HT_SEEN_STATUS,   // What a call returned.
  HT_SEEN_FIELD,    // One of its outputs.
  HT_SEEN_MEMORY,   // A part of what a step read.
  HT_SEEN_GATE,     // Whether a gate was open.
  HT_SEEN_BLOCKED,  // That a call outlasted a gate's deadline.
  HT_SEEN_DEATH,
  HT_SEEN_LEAK,  // That repeating the rounds which end here raises a gauge.
} ht_sighting_kind;

typedef struct {
  ht_sighting_kind kind;
  ht_step *step;
  const ht_field *field;
  uint64_t offset, size;  // In the field, or in what the step read.
  ht_value got, due;
  bool has_due;
  bool is_exact;  // Any other value than the due one is wrong. Otherwise only `got` is known to be.
  bool is_premise;  // It was not checked, but what was due or what was called came from it.
} ht_sighting;

enum { HT_MAX_SIGHTINGS = 16 };

// The failure is there when every sighting is.
typedef struct {
  const ht_clue *clue;
  ht_sighting sightings[HT_MAX_SIGHTINGS];
  size_t count;
} ht_evidence;

// It may add a step that reads memory. It finds nothing where it would have to guess.
ht_evidence *ht_find_evidence(ht_story *story, const ht_clue *clue);

#endif  // HIPTEST_COMMON_JOURNAL_EVIDENCE_H_
