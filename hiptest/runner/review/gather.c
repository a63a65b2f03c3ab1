#include "hiptest/runner/review/gather.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/review/hosts.h"
#include "hiptest/runner/review/joining.h"
#include "hiptest/runner/review/test_xml.h"

enum { MAX_DEPTH = 32, MAX_RESULTS = 4000000, MAX_SHARDS_NAMED = 16 };

struct gathering {
  struct joining joining;
  const char *top;
  struct index visited;        // Files and folders, by their identity.
  struct index shards;         // As "I/N".
  struct words shard_counts;   // Each N, of the shards below the top.
  struct words losses;         // What could not be read.
  struct words empty_folders;  // The names of those right below the top that gave no result.
  const char *branch;          // The name of the one that is being searched.
  bool has_host_folders;       // One of them has the name of its results' host.
};

static void note_shard(struct gathering *all, const json_t *environment, int depth) {
  const json_int_t count = json_integer_value(json_object_get(environment, "shards"));
  if (count <= 0) return;
  SCOPED_TEXT name = {0};
  text_add(&name, "%lld/%lld", json_integer_value(json_object_get(environment, "shard")), count);
  index_set(&all->shards, name.bytes, 0);
  // Who names one shard's own file or folder wants that shard alone.
  const char *digits = strchr(name.bytes, '/') + 1;
  if (depth > 0 && !words_contain(&all->shard_counts, digits))
    words_add(&all->shard_counts, digits);
}

static void report_missing_shards(const struct gathering *all, struct words *problems) {
  for (size_t i = 0, missing = 0; i < all->shard_counts.count; i++) {
    const uint64_t count = strtoull(all->shard_counts.items[i], NULL, 10);
    for (uint64_t number = 1; number <= count && missing < MAX_SHARDS_NAMED; number++) {
      SCOPED_TEXT name = {0};
      text_add(&name, "%" PRIu64 "/%" PRIu64, number, count);
      if (index_find(&all->shards, name.bytes, NULL)) continue;
      words_adopt(problems, format_string("shard %s has no results here", name.bytes));
      missing++;
    }
  }
}

// Fails only at the limit. One bad file must not keep the others from being read.
static bool take_file(struct gathering *all, const char *path, int depth, struct text *error) {
  SCOPED_REPORT part = {0};
  SCOPED_TEXT cause = {0};
  const bool is_xml = ends_with(path, ".xml");
  if (!(is_xml ? read_test_xml(&part, path, &cause) : read_results_file(&part, path, &cause))) {
    words_adopt(&all->losses, text_take(&cause));
    return true;
  }
  note_shard(all, part.environment, depth);
  const char *host = member_string(part.environment, "host");
  all->has_host_folders |= depth > 0 && host && !is_xml && is_same_host(host, all->branch);
  joining_add(&all->joining, &part, depth);
  return all->joining.count <= MAX_RESULTS ||
         FAIL(error, "%s has over %d results, which is the limit", all->top, MAX_RESULTS);
}

// Links can lead to one place twice, or in a circle.
static bool is_first_visit(struct gathering *all, const char *path) {
  char *identity = file_identity(path);
  const bool is_first = identity && !index_find(&all->visited, identity, NULL);
  if (is_first) index_set(&all->visited, identity, 0);
  free(identity);
  return is_first;
}

static bool is_results_name(const char *name) {
  return strcmp(name, "results.json") == 0 || strcmp(name, "test.xml") == 0;
}

static int own_results_first(const struct dirent **a, const struct dirent **b) {
  const int order = is_results_name((*b)->d_name) - is_results_name((*a)->d_name);
  return order ? order : alphasort(a, b);
}

static bool search(struct gathering *all, const char *folder, int depth, struct text *error);

static bool descend(struct gathering *all, const char *folder, int depth, struct text *error) {
  const size_t before = all->joining.count;
  if (depth == 0) all->branch = base_name(folder);
  const bool valid = search(all, folder, depth + 1, error);
  if (depth == 0 && all->joining.count == before) words_add(&all->empty_folders, all->branch);
  return valid;
}

static bool visit(struct gathering *all, const char *path, int depth, struct text *error) {
  struct stat status;
  if (stat(path, &status) != 0) {
    const int cause = errno;
    // A running hiptest renames its files, and those are no loss. A link to nowhere is.
    if (cause != ENOENT || lstat(path, &status) == 0) {
      words_adopt(&all->losses, format_string("cannot reach %s: %s", path, strerror(cause)));
    }
    return true;
  }
  if (!is_results_name(base_name(path))) {
    return !S_ISDIR(status.st_mode) || !is_first_visit(all, path) ||
           descend(all, path, depth, error);
  }
  if (S_ISREG(status.st_mode))
    return !is_first_visit(all, path) || take_file(all, path, depth, error);
  words_adopt(&all->losses, format_string("%s is not a plain file", path));
  return true;
}

static bool search(struct gathering *all, const char *folder, int depth, struct text *error) {
  if (depth > MAX_DEPTH) return FAIL(error, "%s is nested over %d folders deep", folder, MAX_DEPTH);
  struct dirent **entries;
  const int count = scandir(folder, &entries, NULL, own_results_first);
  if (count < 0) {
    words_adopt(&all->losses, format_string("cannot read %s: %s", folder, strerror(errno)));
    return true;
  }
  bool valid = true;
  for (int i = 0; i < count; i++) {
    char *path = path_under(folder, entries[i]->d_name);
    if (valid && entries[i]->d_name[0] != '.') valid = visit(all, path, depth, error);
    free(path);
    free(entries[i]);
  }
  free(entries);
  return valid;
}

// A link to a folder that holds the top would bring in every run beside it.
static bool search_from_top(struct gathering *all, struct text *error) {
  SCOPED_TEXT above = {0};
  text_add(&above, "%s", all->top);
  while (is_first_visit(all, text_string(&above))) text_add(&above, "/..");
  return search(all, all->top, 0, error);
}

static void gathering_free(struct gathering *all) {
  index_free(&all->visited);
  index_free(&all->shards);
  words_free(&all->shard_counts);
  words_free(&all->losses);
  words_free(&all->empty_folders);
}

bool gather_results(struct report *report, const char *path, struct text *error) {
  SCOPED(gathering_free) struct gathering all = {.joining.report = report, .top = path};
  const bool valid =
      is_folder(path) ? search_from_top(&all, error) : take_file(&all, path, 0, error);
  joining_finish(&all.joining);
  if (!valid) return false;
  for (size_t i = 0; i < all.losses.count; i++) {
    words_adopt(&report->problems, format_string(LOST_RESULTS "%s", all.losses.items[i]));
  }
  report_missing_shards(&all, &report->problems);
  if (all.has_host_folders) report_missing_hosts(report, &all.empty_folders);
  report_check_gates(report);
  if (report->count) return true;
  if (all.losses.count) return FAIL(error, "%s", all.losses.items[0]);
  return FAIL(error, "%s holds no results: no results.json, and no test.xml of a scenario", path);
}
