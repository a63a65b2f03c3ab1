// Finds the job of a host function, by calling it on different inputs in a forked process.
#ifndef HIPTEST_COMMON_JOURNAL_TRIAL_H_
#define HIPTEST_COMMON_JOURNAL_TRIAL_H_

#include <stdbool.h>
#include <stddef.h>

#include "hiptest/common/journal/job.h"

enum { HT_MAX_TRIAL_PLACES = 64, HT_MAX_TRIAL_INPUTS = 16 };

typedef struct {
  uint64_t function, argument;
  bool is_callback;  // It takes a stream and a status too.
  // The memory that it may use. It must not touch a place that has no `bytes`.
  struct ht_trial_place {
    uint64_t address, size;
    const unsigned char *bytes;
  } places[HT_MAX_TRIAL_PLACES];
  size_t place_count;
  uint64_t inputs[HT_MAX_TRIAL_INPUTS];  // The addresses of the words that it may depend on.
  size_t input_count;
  double patience_seconds;
} ht_trial;

// Returns false if no job does what the function does. This process's memory stays as it is.
bool ht_find_job(const ht_trial *trial, ht_job *job);

#endif  // HIPTEST_COMMON_JOURNAL_TRIAL_H_
