#include "hiptest/runner/review/gather.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/index.h"
#include "hiptest/runner/results/environment.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/review/test_xml.h"

enum { MAX_DEPTH = 32, MAX_RESULTS = 200000, MAX_SHARDS_NAMED = 16 };

struct gathering {
  struct report *report;
  struct index by_label;
  const char *top;
  struct words shards;  // As "I/N".
  uint64_t shard_count;
};

// Where shards overlap, nothing that went wrong may be lost, and a verdict beats a skip.
static int weight(enum status status) {
  if (status == STATUS_NOT_RUN) return 0;
  return !status_is_expected(status) ? 3 : status == STATUS_SKIP ? 1 : 2;
}

static void take_result(struct gathering *all, struct result *result) {
  struct report *report = all->report;
  size_t position;
  if (!index_find(&all->by_label, result->label, &position)) {
    report->results = make_room(report->results, report->count, sizeof *result);
    index_set(&all->by_label, result->label, report->count);
    report->results[report->count++] = *result;
  } else if (weight(result->status) > weight(report->results[position].status)) {
    result_free(&report->results[position]);
    report->results[position] = *result;
  } else {
    return;
  }
  *result = (struct result){0};
}

// Which part describes the whole. One emulated part keeps the whole from passing for a GPU's.
static int precedence(const json_t *environment) {
  if (environment_is_emulated(environment)) return 2;
  return json_array_size(json_object_get(environment, "devices")) > 0;
}

static bool take_part(struct gathering *all, struct report *part, struct text *error) {
  struct report *report = all->report;
  if (report->environment && part->environment)
    list_differences(report->environment, part->environment, &report->notes);
  // The part that describes the whole may be one that loaded no hiprtc.
  SCOPED_JSON *rtc = json_incref(json_object_get(report->environment, "hiprtc_version"));
  if (!rtc) rtc = json_incref(json_object_get(part->environment, "hiprtc_version"));
  if (!report->environment || precedence(part->environment) > precedence(report->environment)) {
    json_decref(report->environment);
    report->environment = json_incref(part->environment);
  }
  if (rtc) json_object_set(report->environment, "hiprtc_version", rtc);
  words_add_all(&report->problems, &part->problems);
  for (size_t i = 0; i < part->notes.count; i++) {
    if (!words_contain(&report->notes, part->notes.items[i]))
      words_add(&report->notes, part->notes.items[i]);
  }
  for (size_t i = 0; i < part->count; i++) take_result(all, &part->results[i]);
  return report->count <= MAX_RESULTS ||
         FAIL(error, "%s has over %d results, which is the limit", all->top, MAX_RESULTS);
}

static char *shard_name(uint64_t number, uint64_t count) {
  return format_string("%" PRIu64 "/%" PRIu64, number, count);
}

static void note_shard(struct gathering *all, const json_t *environment) {
  const json_int_t count = json_integer_value(json_object_get(environment, "shards"));
  if (count <= 0) return;
  all->shard_count = (uint64_t)count;
  const json_int_t number = json_integer_value(json_object_get(environment, "shard"));
  words_adopt(&all->shards, shard_name((uint64_t)number, all->shard_count));
}

static void report_missing_shards(struct gathering *all) {
  size_t missing = 0;
  for (uint64_t number = 1; number <= all->shard_count && missing < MAX_SHARDS_NAMED; number++) {
    char *name = shard_name(number, all->shard_count);
    if (!words_contain(&all->shards, name)) {
      words_adopt(&all->report->problems, format_string("shard %s has no results here", name));
      missing++;
    }
    free(name);
  }
}

// Who names one shard's own file or folder wants that shard alone.
static bool take_file(struct gathering *all, const char *path, int depth, struct text *error) {
  SCOPED_REPORT part = {0};
  const bool is_xml = ends_with(path, ".xml");
  if (!(is_xml ? read_test_xml(&part, path, error) : read_results_file(&part, path, error)))
    return false;
  if (depth > 0) note_shard(all, part.environment);
  return take_part(all, &part, error);
}

// Links are followed only at the top, which is how bazel-testlogs is reached.
static bool search(struct gathering *all, const char *folder, int depth, struct text *error) {
  if (depth > MAX_DEPTH) return FAIL(error, "%s is nested over %d folders deep", folder, MAX_DEPTH);
  struct dirent **entries;
  const int count = scandir(folder, &entries, NULL, alphasort);
  if (count < 0) return FAIL(error, "cannot read %s: %s", folder, strerror(errno));
  bool valid = true;
  for (int i = 0; i < count; i++) {
    const char *name = entries[i]->d_name;
    char *path = path_under(folder, name);
    struct stat status;
    if (valid && (strcmp(name, "results.json") == 0 || strcmp(name, "test.xml") == 0)) {
      valid = take_file(all, path, depth, error);
    } else if (valid && *name != '.' && lstat(path, &status) == 0 && S_ISDIR(status.st_mode)) {
      valid = search(all, path, depth + 1, error);
    }
    free(path);
    free(entries[i]);
  }
  free(entries);
  return valid;
}

// Numbers in labels sort by their value.
static int compare_results(const void *left, const void *right) {
  const struct result *a = left, *b = right;
  const int by_family = strcmp(or_empty(a->family), or_empty(b->family));
  return by_family ? by_family : strverscmp(a->label, b->label);
}

bool gather_results(struct report *report, const char *path, struct text *error) {
  struct gathering all = {.report = report, .top = path};
  struct stat status;
  const bool is_folder = stat(path, &status) == 0 && S_ISDIR(status.st_mode);
  const bool valid = is_folder ? search(&all, path, 0, error) : take_file(&all, path, 0, error);
  report_missing_shards(&all);
  words_free(&all.shards);
  index_free(&all.by_label);
  if (!valid) return false;
  if (report->count == 0)
    return FAIL(error, "%s holds no results: no results.json, and no test.xml of a scenario", path);
  if (!report->environment) report->environment = must_have(json_object());
  qsort(report->results, report->count, sizeof *report->results, compare_results);
  return true;
}
