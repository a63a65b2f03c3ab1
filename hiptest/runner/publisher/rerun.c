#include "hiptest/runner/publisher/rerun.h"

#include <string.h>

#include "hiptest/runner/base/index.h"
#include "hiptest/runner/results/environment.h"

#define KEPT "between the kept results and the rerun, "

static void take_member(json_t *to, const json_t *from, const char *key) {
  json_t *value = json_object_get(from, key);
  if (value) {
    json_object_set(to, key, value);
  } else {
    json_object_del(to, key);
  }
}

static json_t *join_environments(const json_t *earlier, json_t *rerun) {
  static const char *const of_devices[] = {"gpu",     "emulated",        "devices",
                                           "runtime", "runtime_version", "driver_version"};
  json_t *whole = must_have(json_copy(rerun));
  take_member(whole, earlier, "shard");
  take_member(whole, earlier, "shards");
  if (!json_object_get(rerun, "hiprtc_version")) take_member(whole, earlier, "hiprtc_version");
  if (environment_has_devices(rerun) || !environment_has_devices(earlier)) return whole;
  for (size_t i = 0; i < COUNT_OF(of_devices); i++) take_member(whole, earlier, of_devices[i]);
  return whole;
}

// A problem such as a worker's bad exit belongs to no target, so no rerun shows that it is gone.
static void keep_remarks(struct report *whole, const struct report *earlier,
                         const struct report *rerun) {
  for (size_t i = 0; i < earlier->problems.count; i++) {
    const char *problem = earlier->problems.items[i];
    if (starts_with(problem, STOPPED_EARLY) || strcmp(problem, WITHOUT_GATES) == 0) continue;
    words_add(&whole->problems, problem);
  }
  for (size_t i = 0; i < earlier->notes.count; i++) {
    if (starts_with(earlier->notes.items[i], KEPT))
      words_add(&whole->notes, earlier->notes.items[i]);
  }
  SCOPED_WORDS differences = {0};
  list_differences(earlier->environment, rerun->environment, &differences);
  for (size_t i = 0; i < differences.count; i++) {
    words_adopt(&whole->notes, format_string(KEPT "%s", differences.items[i]));
  }
}

static void mark_as_kept(struct result *result, const json_t *earlier, const json_t *rerun) {
  if (!result->started) result->started = copy_string(member_string(earlier, "started"));
  const char *host = member_string(earlier, "host");
  if (!result->host && strcmp(or_empty(host), or_empty(member_string(rerun, "host"))) != 0) {
    result->host = copy_string(host);
  }
}

// Only a verdict shows that a failure is gone. Were it to become not-run, a later skip would do.
static bool replaces(const struct result *new, const struct result *old) {
  return !status_is_red(old->status) ||
         (new->status != STATUS_SKIP &&new->status != STATUS_NOT_RUN);
}

void join_rerun(struct report *whole, struct report *earlier, const struct report *rerun) {
  whole->environment = join_environments(earlier->environment, rerun->environment);
  keep_remarks(whole, earlier, rerun);
  SCOPED_INDEX by_label = {0};
  for (size_t i = 0; i < rerun->count; i++) index_set(&by_label, rerun->results[i].label, i);
  whole->count = earlier->count;
  whole->results = allocate(whole->count, sizeof *whole->results);
  for (size_t i = 0, position; i < earlier->count; i++) {
    struct result *old = &earlier->results[i];
    const bool is_replaced =
        index_find(&by_label, old->label, &position) && replaces(&rerun->results[position], old);
    if (!is_replaced) mark_as_kept(old, earlier->environment, rerun->environment);
    whole->results[i] = is_replaced ? rerun->results[position] : *old;
  }
  report_check_gates(whole);
}
