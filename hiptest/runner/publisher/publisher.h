// Keeps results.json and junit.xml in --out up to date, so that even a killed run leaves the truth.
#ifndef HIPTEST_RUNNER_PUBLISHER_PUBLISHER_H_
#define HIPTEST_RUNNER_PUBLISHER_PUBLISHER_H_

#include "hiptest/runner/results/report.h"

struct publisher {
  const char *folder;  // With null, nothing is written.
  double next_due;
};

// Creates the folder and writes the report, in which nothing has run yet.
bool publisher_start(struct publisher *publisher, const struct report *report, struct text *error);
// Writes only now and then.
bool publisher_tick(struct publisher *publisher, const struct report *report, struct text *error);
// If the folder cannot take the report, saves it in a temporary one, and adds a problem that says
// so.
void publisher_finish(struct publisher *publisher, struct report *report);

#endif  // HIPTEST_RUNNER_PUBLISHER_PUBLISHER_H_
