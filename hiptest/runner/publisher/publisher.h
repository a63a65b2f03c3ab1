// Keeps the files in --out up to date, so that even a killed run leaves the truth.
#ifndef HIPTEST_RUNNER_PUBLISHER_PUBLISHER_H_
#define HIPTEST_RUNNER_PUBLISHER_PUBLISHER_H_

#include "hiptest/runner/cli/options.h"
#include "hiptest/runner/results/report.h"

#define SCOPED_PUBLISHER SCOPED(publisher_close) struct publisher

// Zeroed, it writes nothing.
struct publisher {
  const char *folder;
  int lock;
  struct report *earlier;  // The folder's own run, if this one reruns a part of it.
  double next_due;
};

// Creates --out, and keeps other runs out of it. Fails if that would lose another shard's results.
// `earlier` is what --rerun-failed has read.
bool publisher_open(struct publisher *publisher, const struct options *options,
                    struct report *earlier, struct text *error);
// Writes the report of a run that is not over, with a problem that says so.
bool publisher_update(struct publisher *publisher, const struct report *report, struct text *error);
// The same, but only now and then.
bool publisher_tick(struct publisher *publisher, const struct report *report, struct text *error);
// If the folder cannot take the report, saves it in a temporary one, and adds a problem that says
// so.
void publisher_finish(struct publisher *publisher, struct report *report);
void publisher_close(struct publisher *publisher);

#endif  // HIPTEST_RUNNER_PUBLISHER_PUBLISHER_H_
