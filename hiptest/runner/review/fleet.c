#include "hiptest/runner/review/fleet.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/review/peers.h"
#include "hiptest/runner/review/variables.h"

enum { LISTED_DIFFERENCES = 20, HOSTS_NAMED = 4 };

struct survey {
  const struct report *report;
  json_t *nodes;  // By name.
  json_t *differences;
};

// Takes the text.
static void add_difference(struct survey *survey, const char *kind, const char *where, char *what) {
  json_array_append_new(survey->differences,
                        json_pack("{ss so so}", "kind", kind, "where", printable_json(where),
                                  "what", printable_json(what)));
  free(what);
}

static json_t *node_named(struct survey *survey, const char *name) {
  if (!json_object_get(survey->nodes, name)) {
    json_object_set_new_nocheck(
        survey->nodes, name,
        json_pack("{so s[] s[]}", "name", printable_json(name), "devices", "odd"));
  }
  return json_object_get(survey->nodes, name);
}

static void mark(json_t *node_or_device, const char *kind) {
  json_array_append_new(json_object_get(node_or_device, "odd"), json_string(kind));
}

static void add_hosts(struct text *text, const json_t *hosts) {
  const size_t count = json_array_size(hosts);
  for (size_t i = 0; i < count && i < HOSTS_NAMED; i++)
    text_add(text, "%s%s", i ? ", " : "", json_string_value(json_array_get(hosts, i)));
  if (count > HOSTS_NAMED) text_add(text, " and %zu more", count - HOSTS_NAMED);
}

static void add_missing(struct survey *survey) {
  const struct words *missing = &survey->report->missing_hosts;
  if (!missing->count) return;
  for (size_t i = 0; i < missing->count; i++)
    mark(node_named(survey, missing->items[i]), "missing");
  SCOPED_JSON *names = words_json(missing);
  SCOPED_TEXT where = {0};
  add_hosts(&where, names);
  add_difference(survey, "missing", where.bytes, copy_string("no results"));
}

static char *describe_oddity(const struct report *report, const struct unit *unit,
                             enum oddity oddity) {
  const size_t count = unit->odd[oddity].count;
  const struct result *example = unit->odd[oddity].example;
  const char *message = or_empty(example->message);
  struct text text = {0};
  if (oddity == ODD_SLOW) {
    text_add(&text, "%s is %.1f%% slower than on its peers: %.4g against %.4g %s", example->label,
             100 * unit->slowdown, unit->slowest->median, unit->peers_median, unit->slowest->unit);
    if (count > 1)
      text_add(&text, ", and %zu more figure%s slow", count - 1, count > 2 ? "s are" : " is");
    return text_take(&text);
  }
  text_add(&text, "%zu target%s %s here and not on most devices", count,
           count > 1 ? "s are" : " is", oddity == ODD_SKIP ? "skipped" : "red");
  if (example->cause) {
    text_add(&text, ": %s", report->causes[example->cause - 1].summary);
  } else {
    text_add(&text, ", such as %s: %.*s", example->label, (int)strcspn(message, "\n"), message);
  }
  return text_take(&text);
}

static const char *const kinds[ODDITY_COUNT] = {
    [ODD_FAILURE] = "failure", [ODD_SLOW] = "slow", [ODD_SKIP] = "skip"};

static void add_device_name(struct text *text, const struct unit *unit) {
  if (unit->ordinal >= 0) {
    text_add(text, "device %d (%s)", unit->ordinal, unit->bus_id);
  } else {
    text_add(text, "%s", unit->bus_id);
  }
}

static void add_oddities(struct survey *survey, const struct units *units, enum oddity oddity) {
  for (const struct unit *unit = units->items; unit < units->items + units->count; unit++) {
    if (!unit->odd[oddity].count) continue;
    SCOPED_TEXT where = {0};
    text_add(&where, "%s%s", unit->host, *unit->host && *unit->bus_id ? ", " : "");
    add_device_name(&where, unit);
    add_difference(survey, kinds[oddity], text_string(&where),
                   describe_oddity(survey->report, unit, oddity));
  }
}

static void add_device(struct survey *survey, const struct unit *unit) {
  SCOPED_TEXT name = {0};
  add_device_name(&name, unit);
  json_t *device = json_pack("{so si s{} s[]}", "name", printable_json(name.bytes), "ordinal",
                             unit->ordinal, "counts", "odd");
  for (enum status status = 0; status < STATUS_COUNT; status++) {
    if (!unit->by_status[status]) continue;
    json_object_set_new(json_object_get(device, "counts"), status_name(status),
                        json_integer((json_int_t)unit->by_status[status]));
  }
  for (enum oddity oddity = 0; oddity < ODDITY_COUNT; oddity++) {
    if (unit->odd[oddity].count) mark(device, kinds[oddity]);
  }
  json_array_append_new(json_object_get(node_named(survey, unit->host), "devices"), device);
}

// These give a fact of a host for the caller to free, or null if it is not known.
typedef char *fact_of(const json_t *environment, const char *key);

static char *version_of(const json_t *environment, const char *key) {
  const char *version = member_string(environment, key);
  return version && *version ? copy_string(version) : NULL;
}

static char *device_count_of(const json_t *environment, const char *key) {
  const json_t *devices = json_object_get(environment, key);
  return devices ? format_string("%zu", json_array_size(devices)) : NULL;
}

// Each different value among its devices. Memory is rounded, as a driver keeps a varying part.
static char *device_fact_of(const json_t *environment, const char *key) {
  const json_t *devices = json_object_get(environment, "devices");
  SCOPED_WORDS values = {0};
  for (size_t i = 0; i < json_array_size(devices); i++) {
    const json_t *value = json_object_get(json_array_get(devices, i), key);
    if (!value) continue;
    char *word = json_is_string(value) ? copy_string(json_string_value(value))
                 : ends_with(key, "_bytes")
                     ? format_string("%.0f GiB", json_number_value(value) / (1 << 30))
                     : format_string("%.0f", json_number_value(value));
    if (!words_contain(&values, word)) words_add(&values, word);
    free(word);
  }
  words_sort(&values);
  struct text text = {0};
  text_add_words(&text, &values, " and ");
  return values.count ? text_take(&text) : NULL;
}

static void compare_fact(struct survey *survey, const char *title, fact_of *fact, const char *key) {
  json_t *hosts = json_object_get(survey->report->environment, "hosts");
  SCOPED_JSON *by_value = must_have(json_object());
  const char *usual = NULL;
  for (void *at = json_object_iter(hosts); at; at = json_object_iter_next(hosts, at)) {
    char *value = fact(json_object_iter_value(at), key);
    if (!value) continue;
    if (!json_object_get(by_value, value)) json_object_set_new(by_value, value, json_array());
    json_t *having = json_object_get(by_value, value);
    json_array_append_new(having, json_string(json_object_iter_key(at)));
    if (!usual || json_array_size(having) > json_array_size(json_object_get(by_value, usual)))
      usual = json_object_iter_key(json_object_iter_at(by_value, value));
    free(value);
  }
  for (void *at = json_object_iter(by_value); at; at = json_object_iter_next(by_value, at)) {
    const json_t *having = json_object_iter_value(at);
    if (json_object_iter_key(at) == usual) continue;
    for (size_t i = 0; i < json_array_size(having); i++)
      mark(node_named(survey, json_string_value(json_array_get(having, i))), "setup");
    SCOPED_TEXT where = {0};
    add_hosts(&where, having);
    const size_t others = json_array_size(json_object_get(by_value, usual));
    add_difference(survey, "setup", where.bytes,
                   format_string("%s is %s, and %s on %zu other%s", title, json_object_iter_key(at),
                                 usual, others, plural(others)));
  }
}

static void compare_setups(struct survey *survey) {
  static const struct {
    const char *title;
    fact_of *fact;
    const char *key;
  } facts[] = {
      {"the number of devices", device_count_of, "devices"},
      {"the model", device_fact_of, "name"},
      {"the number of compute units", device_fact_of, "compute_units"},
      {"the memory", device_fact_of, "memory_bytes"},
      {"the driver", version_of, "driver_version"},
      {"the runtime", version_of, "runtime_version"},
      {"hiprtc", version_of, "hiprtc_version"},
      {"the build's HIP", version_of, "hip_version"},
      {"hiptest", version_of, "hiptest_version"},
  };
  for (size_t i = 0; i < COUNT_OF(facts); i++)
    compare_fact(survey, facts[i].title, facts[i].fact, facts[i].key);
  SCOPED_WORDS names = {0};
  json_t *hosts = json_object_get(survey->report->environment, "hosts");
  for (void *at = json_object_iter(hosts); at; at = json_object_iter_next(hosts, at))
    list_variables(json_object_iter_value(at), &names);
  for (size_t i = 0; i < names.count; i++)
    compare_fact(survey, names.items[i], describe_variable, names.items[i]);
}

json_t *survey_fleet(const struct report *report) {
  SCOPED(units_free) struct units units = {0};
  compare_peers(&units, report);
  if (!units.has_peers && !json_object_get(report->environment, "hosts") &&
      !report->missing_hosts.count)
    return NULL;
  struct survey survey = {report, must_have(json_object()), must_have(json_array())};
  for (size_t i = 0; i < units.count; i++) add_device(&survey, &units.items[i]);
  add_missing(&survey);
  add_oddities(&survey, &units, ODD_FAILURE);
  add_oddities(&survey, &units, ODD_SLOW);
  compare_setups(&survey);
  add_oddities(&survey, &units, ODD_SKIP);
  json_t *nodes = must_have(json_array());
  for (void *at = json_object_iter(survey.nodes); at; at = json_object_iter_next(survey.nodes, at))
    json_array_append(nodes, json_object_iter_value(at));
  json_decref(survey.nodes);
  return must_have(json_pack("{so so}", "differences", survey.differences, "nodes", nodes));
}

void print_differences(const json_t *fleet) {
  if (!fleet) return;
  const json_t *differences = json_object_get(fleet, "differences");
  const size_t count = json_array_size(differences);
  puts(count ? "What differs from the majority:" : "Nothing differs from the majority.");
  for (size_t i = 0; i < count && i < LISTED_DIFFERENCES; i++) {
    const json_t *difference = json_array_get(differences, i);
    printf("  %s: %s\n", member_string(difference, "where"), member_string(difference, "what"));
  }
  if (count > LISTED_DIFFERENCES) printf("  and %zu more\n", count - LISTED_DIFFERENCES);
}
