#include "hiptest/runner/publisher/publisher.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/causes/causes.h"
#include "hiptest/runner/publisher/rerun.h"
#include "hiptest/runner/results/benchmarks_file.h"
#include "hiptest/runner/results/junit.h"
#include "hiptest/runner/results/results_file.h"

enum { LEAST_INTERVAL_SECONDS = 1, WORK_PER_WRITE = 50 };

static bool have_same_results_file(const char *left, const char *right) {
  SCOPED_WORDS files = {0};
  words_adopt(&files, results_file_path(left));
  words_adopt(&files, results_file_path(right));
  SCOPED_WORDS identities = {0};
  for (size_t i = 0; i < files.count; i++) {
    char *identity = file_identity(files.items[i]);
    if (identity) words_adopt(&identities, identity);
  }
  return identities.count == 2 && strcmp(identities.items[0], identities.items[1]) == 0;
}

static bool check_no_other_shard(const char *folder, struct shard shard, struct text *error) {
  SCOPED_REPORT held = {0};
  SCOPED_TEXT ignored = {0};
  if (shard.count == 1 || !read_results_file(&held, folder, &ignored)) return true;
  const uint64_t number = (uint64_t)json_integer_value(json_object_get(held.environment, "shard"));
  const uint64_t count = (uint64_t)json_integer_value(json_object_get(held.environment, "shards"));
  return count != shard.count || number == shard.number ||
         FAIL(error,
              "%s holds shard %" PRIu64 "/%" PRIu64
              ", whose results would be lost; give each shard its own folder, such as %s/%" PRIu64,
              folder, number, count, folder, shard.number);
}

bool publisher_open(struct publisher *publisher, const struct options *options,
                    struct report *earlier, struct text *error) {
  const char *folder = options->out;
  if (!folder) return true;
  if (!make_folders(folder, error)) return false;
  *publisher = (struct publisher){.folder = folder,
                                  .lock = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC)};
  // Some network file systems cannot lock a folder. That is no reason to refuse them.
  if (publisher->lock >= 0 && flock(publisher->lock, LOCK_EX | LOCK_NB) != 0 &&
      errno == EWOULDBLOCK) {
    return FAIL(error, "another run is writing to %s; give each run its own folder", folder);
  }
  if (options->rerun_failed && have_same_results_file(options->rerun_failed, folder)) {
    publisher->earlier = earlier;
    return true;
  }
  return check_no_other_shard(folder, options->shard, error);
}

// Its results belong to other reports.
static void free_view(struct report *view) {
  view->count = 0;
  report_free(view);
}

// The folder stays as it was unless it takes results.json. Once it has, the older files go.
static bool write_all(const struct publisher *publisher, const struct report *report, bool is_over,
                      const char *folder, struct text *error) {
  SCOPED(free_view) struct report view = {0};
  if (publisher->earlier) {
    join_rerun(&view, publisher->earlier, report);
  } else {
    view.environment = json_incref(report->environment);
    view.results = allocate(report->count, sizeof *view.results);
    for (; view.count < report->count; view.count++) {
      view.results[view.count] = report->results[view.count];
    }
  }
  words_add_all(&view.notes, &report->notes);
  words_add_all(&view.problems, &report->problems);
  if (!is_over) words_add(&view.problems, STOPPED_EARLY "it was killed, unless it is still going");
  group_failures(&view);
  if (!write_results_file(&view, folder, error)) return false;
  if (remove_file(folder, "report.html", error) && write_benchmarks_file(&view, folder, error) &&
      write_junit_file(&view, folder, error)) {
    return true;
  }
  SCOPED_TEXT ignored = {0};
  remove_file(folder, "benchmarks.json", &ignored);
  remove_file(folder, "junit.xml", &ignored);
  return false;
}

// A large report is written less often, so that writing takes a fixed share of the run.
bool publisher_update(struct publisher *publisher, const struct report *report,
                      struct text *error) {
  if (!publisher->folder) return true;
  const double start = monotonic_seconds();
  const bool written = write_all(publisher, report, false, publisher->folder, error);
  const double end = monotonic_seconds();
  publisher->next_due = end + LEAST_INTERVAL_SECONDS + WORK_PER_WRITE * (end - start);
  return written;
}

bool publisher_tick(struct publisher *publisher, const struct report *report, struct text *error) {
  return monotonic_seconds() < publisher->next_due || publisher_update(publisher, report, error);
}

static bool rescue(const struct publisher *publisher, const struct report *report,
                   const char *parent, struct text *problem) {
  if (!parent || !*parent) return false;
  char *folder = path_under(parent, "hiptest-results-XXXXXX");
  SCOPED_TEXT ignored = {0};
  const bool saved = mkdtemp(folder) && write_all(publisher, report, true, folder, &ignored);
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
  if (!publisher->folder || write_all(publisher, report, true, publisher->folder, &problem)) return;
  // /dev/shm is memory, so it has room when the disks have none.
  if (!rescue(publisher, report, getenv("TMPDIR"), &problem) &&
      !rescue(publisher, report, "/tmp", &problem) &&
      !rescue(publisher, report, "/dev/shm", &problem)) {
    text_add(&problem, "; no temporary folder could take the results either");
  }
  words_adopt(&report->problems, text_take(&problem));
}

void publisher_close(struct publisher *publisher) {
  if (publisher->folder && publisher->lock >= 0) close(publisher->lock);
  *publisher = (struct publisher){0};
}
