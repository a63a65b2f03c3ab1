// Runs the selection with no fault, to learn which targets reach which function.
#ifndef HIPTEST_RUNNER_MATRIX_SURVEY_H_
#define HIPTEST_RUNNER_MATRIX_SURVEY_H_

#include "hiptest/runner/testbed/testbed.h"

#define SCOPED_SURVEY SCOPED(survey_free) struct survey

struct sighting {
  struct job job;
  struct attempt attempt;  // Not-run for a target that was set aside.
  size_t rank;             // Among the targets of its family, with the smoke targets first.
};

// The first target of every family comes first, the quickest leading, and then every second one.
struct survey {
  struct sighting *sightings;
  size_t count;
};

// Adds a problem for each target that goes wrong and is no known failure.
void survey_take(struct survey *survey, struct testbed *testbed, struct words *problems);
void survey_free(struct survey *survey);

#endif  // HIPTEST_RUNNER_MATRIX_SURVEY_H_
