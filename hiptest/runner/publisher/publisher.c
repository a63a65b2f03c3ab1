#include "hiptest/runner/publisher/publisher.h"

#include <stdlib.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/results/benchmarks_file.h"
#include "hiptest/runner/results/junit.h"
#include "hiptest/runner/results/results_file.h"

enum { LEAST_INTERVAL_SECONDS = 1, WORK_PER_WRITE = 50 };

static bool write_all(const struct report *report, const char *folder, struct text *error) {
  return write_results_file(report, folder, error) && write_junit_file(report, folder, error) &&
         write_benchmarks_file(report, folder, error);
}

// A large report is written less often, so that writing takes a fixed share of the run.
static bool publish(struct publisher *publisher, const struct report *report, struct text *error) {
  const double start = monotonic_seconds();
  const bool written = write_all(report, publisher->folder, error);
  const double end = monotonic_seconds();
  publisher->next_due = end + LEAST_INTERVAL_SECONDS + WORK_PER_WRITE * (end - start);
  return written;
}

bool publisher_start(struct publisher *publisher, const struct report *report, struct text *error) {
  return !publisher->folder ||
         (make_folders(publisher->folder, error) && publish(publisher, report, error));
}

bool publisher_tick(struct publisher *publisher, const struct report *report, struct text *error) {
  return !publisher->folder || monotonic_seconds() < publisher->next_due ||
         publish(publisher, report, error);
}

static bool rescue(const struct report *report, const char *parent, struct text *problem) {
  if (!parent || !*parent) return false;
  char *folder = path_under(parent, "hiptest-results-XXXXXX");
  SCOPED_TEXT ignored = {0};
  const bool saved = mkdtemp(folder) && write_all(report, folder, &ignored);
  if (saved) {
    text_add(problem, "; the results are in %s instead", folder);
  } else {
    rmdir(folder);
  }
  free(folder);
  return saved;
}

void publisher_finish(struct publisher *publisher, struct report *report) {
  struct text problem = {0};
  if (!publisher->folder || publish(publisher, report, &problem)) return;
  // /dev/shm is memory, so it has room when the disks have none.
  if (!rescue(report, getenv("TMPDIR"), &problem) && !rescue(report, "/tmp", &problem) &&
      !rescue(report, "/dev/shm", &problem)) {
    text_add(&problem, "; no temporary folder could take the results either");
  }
  words_adopt(&report->problems, text_take(&problem));
}
