// The results that a page shows. Of a large fleet's, one stands for all that are like it.
#ifndef HIPTEST_RUNNER_REVIEW_SAMPLE_H_
#define HIPTEST_RUNNER_REVIEW_SAMPLE_H_

#include "hiptest/runner/results/report.h"

struct sample {
  struct result *results;  // Shallow copies.
  size_t *stands_for;      // How many results, itself included.
  bool *is_simplest;       // Of its cause.
  size_t count;
};

// The report is gathered, so the results of a target are neighbours.
void sample_results(struct sample *sample, const struct report *report);
// How many results from `first` on have its label.
size_t count_same_target(const struct report *report, size_t first);
void sample_free(struct sample *sample);

#endif  // HIPTEST_RUNNER_REVIEW_SAMPLE_H_
