#include <stdio.h>
#include <stdlib.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/batch/remarks.h"
#include "hiptest/runner/causes/causes.h"
#include "hiptest/runner/causes/draft.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/results/failures.h"
#include "hiptest/runner/review/fleet.h"
#include "hiptest/runner/review/gather.h"
#include "hiptest/runner/review/hosts.h"
#include "hiptest/runner/review/page.h"

static char *page_folder(const struct options *options) {
  const char *source = options->operands.items[0];
  if (options->out) return copy_string(options->out);
  if (is_folder(source)) return copy_string(source);
  char *file = absolute_path(source);
  char *folder = parent_folder(file);
  free(file);
  return folder;
}

static bool draft(struct report *results, const char *path, struct text *error) {
  SCOPED_MANIFEST manifest = {0};
  return check_draft_path(path, error) && manifest_load(&manifest, error) &&
         write_draft(results, &manifest.scenarios, path, error);
}

// Bazel's tests know no promises, so they come from this hiptest's own suite, if it has one.
static void add_missing_promises(struct report *results) {
  SCOPED_MANIFEST manifest = {0};
  SCOPED_GUIDE guide = {0};
  SCOPED_TEXT ignored = {0};
  if (results->cause_count && !json_object_get(results->environment, "promises") &&
      manifest_load(&manifest, &ignored))
    add_promises(results, &guide, &manifest);
}

static int report(struct options *options, struct text *error) {
  if (options->operands.count != 1) {
    text_add(error, "report takes one folder. For shards, name the folder that holds them all");
    return EXIT_WRONG_CALL;
  }
  SCOPED_REPORT results = {0};
  SCOPED_WORDS expected = {0};
  if ((options->hosts && !read_host_names(&expected, options->hosts, error)) ||
      !gather_results(&results, options->operands.items[0], error) ||
      (options->write_expectations && !draft(&results, options->write_expectations, error))) {
    return EXIT_WRONG_CALL;
  }
  report_missing_hosts(&results, &expected);
  group_failures(&results);
  add_missing_promises(&results);
  SCOPED_JSON *fleet = survey_fleet(&results);
  print_causes(&results);
  print_remarks("Problem", &results.problems);
  print_differences(fleet);
  char *folder = page_folder(options);
  const bool written = make_folders(folder, error) && write_page(&results, fleet, folder, error);
  if (written)
    printf("wrote %s/report.html, with %zu result%s\n", folder, results.count,
           plural(results.count));
  free(folder);
  return written ? EXIT_AS_EXPECTED : EXIT_WRONG_CALL;
}

const struct command report_command = {
    .name = "report",
    .operands = "DIR",
    .summary = "Write DIR/report.html from a run, its shards, a fleet, or Bazel's test logs",
    .options = "out,hosts,write-expectations,help",
    .examples =
        "hiptest report results\n"
        "hiptest report fleet --hosts hosts.txt\n"
        "hiptest report bazel-testlogs --out .",
    .run = report,
};
