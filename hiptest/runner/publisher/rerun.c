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
  take_member(whole, earlier, "each_device");
  take_member(whole, earlier, "left_out");
  SCOPED_JSON *promises = must_have(json_object());
  json_object_update(promises, json_object_get(earlier, "promises"));
  json_object_update(promises, json_object_get(rerun, "promises"));
  if (json_object_size(promises)) json_object_set(whole, "promises", promises);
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

// Where a run has a result for each device, only one from the same device can replace it.
static void add_key(struct text *key, const struct result *result, const json_t *environment,
                    bool by_device) {
  const json_t *device =
      json_array_get(json_object_get(environment, "devices"), (size_t)result->device);
  const char *bus_id = result->bus_id ? result->bus_id : member_string(device, "bus_id");
  text_add(key, "%s %s", result->label, by_device ? or_empty(bus_id) : "");
}

// Of several results for one, the worst counts.
static void index_rerun(struct index *by_key, const struct report *rerun, bool by_device) {
  for (size_t i = 0, other; i < rerun->count; i++) {
    SCOPED_TEXT key = {0};
    add_key(&key, &rerun->results[i], rerun->environment, by_device);
    if (!index_find(by_key, key.bytes, &other) || !status_is_red(rerun->results[other].status))
      index_set(by_key, key.bytes, i);
  }
}

void join_rerun(struct report *whole, struct report *earlier, const struct report *rerun) {
  whole->environment = join_environments(earlier->environment, rerun->environment);
  keep_remarks(whole, earlier, rerun);
  const bool by_device = json_is_true(json_object_get(earlier->environment, "each_device"));
  SCOPED_INDEX by_key = {0};
  index_rerun(&by_key, rerun, by_device);
  whole->count = earlier->count;
  whole->results = allocate(whole->count, sizeof *whole->results);
  for (size_t i = 0, position; i < earlier->count; i++) {
    struct result *old = &earlier->results[i];
    SCOPED_TEXT key = {0};
    add_key(&key, old, earlier->environment, by_device);
    const bool is_replaced =
        index_find(&by_key, key.bytes, &position) && replaces(&rerun->results[position], old);
    if (!is_replaced) mark_as_kept(old, earlier->environment, rerun->environment);
    whole->results[i] = is_replaced ? rerun->results[position] : *old;
    whole->results[i].bus_id = old->bus_id;
  }
  report_check_gates(whole);
}
