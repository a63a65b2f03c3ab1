#include "hiptest/runner/batch/remarks.h"

#include <stdio.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/batch/node.h"
#include "hiptest/runner/results/console.h"

enum { MAX_NAMED_FUNCTIONS = 12, MAX_PROBLEM_LENGTH = 200 };

// A run does without a guide.
static bool has_guide(struct guide *guide, const struct manifest *manifest) {
  SCOPED_TEXT ignored = {0};
  return guide_load(guide, manifest, &ignored);
}

void add_promises(struct report *report, struct guide *guide, const struct manifest *manifest) {
  SCOPED_JSON *promises = must_have(json_object());
  for (const struct result *result = report->results; result < report->results + report->count;
       result++) {
    const bool wants_one = status_is_red(result->status) || result->status == STATUS_KNOWN_FAIL;
    if (!wants_one || json_object_get(promises, result->family) || !has_guide(guide, manifest))
      continue;
    const struct guide_entry *entry = guide_find(guide, result->family);
    if (!entry->defined_at) continue;
    json_object_set_new(
        promises, result->family,
        json_pack("{so so so}", "promise", printable_json(entry->promise), "source",
                  printable_json(entry->source), "defined_at", printable_json(entry->defined_at)));
  }
  if (json_object_size(promises)) json_object_set(report->environment, "promises", promises);
}

// The function that holds up most targets comes first.
static void note_missing_functions(struct report *report) {
  SCOPED_JSON *counts = must_have(json_object());
  for (const struct result *result = report->results; result < report->results + report->count;
       result++) {
    if (!result->missing_function || !status_is_red(result->status)) continue;
    const json_int_t count = json_integer_value(json_object_get(counts, result->missing_function));
    json_object_set_new(counts, result->missing_function, json_integer(count + 1));
  }
  if (!json_object_size(counts)) return;
  struct text note = {0};
  text_add(&note, "targets failed for want of");
  for (int named = 0; named < MAX_NAMED_FUNCTIONS && json_object_size(counts); named++) {
    void *most = json_object_iter(counts);
    for (void *at = most; at; at = json_object_iter_next(counts, at)) {
      if (json_integer_value(json_object_iter_value(at)) >
          json_integer_value(json_object_iter_value(most)))
        most = at;
    }
    text_add(&note, "%s %s (%lld)", named ? "," : "", json_object_iter_key(most),
             (long long)json_integer_value(json_object_iter_value(most)));
    json_object_del(counts, json_object_iter_key(most));
  }
  if (json_object_size(counts)) text_add(&note, " and %zu more", json_object_size(counts));
  text_add(&note,
           ". Export them with C linkage, or list their targets as known failures with "
           "--write-expectations FILE");
  words_adopt(&report->notes, text_take(&note));
}

// Adds nothing unless --each-device has found something.
static void name_bad_devices(struct text *text, const struct report *report,
                             const struct testbed *testbed) {
  if (!testbed->options->each_device) return;
  size_t unexpected[HT_MAX_DEVICES] = {0};
  for (const struct result *result = report->results; result < report->results + report->count;
       result++) {
    if (result->device >= 0) unexpected[result->device] += !status_is_expected(result->status);
  }
  for (int device = 0; device < testbed->probe.environment.device_count; device++) {
    if (!unexpected[device]) continue;
    text_add(text, "%s%zu on ", text->length ? ", " : "", unexpected[device]);
    text_add_device(text, testbed, device);
  }
}

void add_remarks(struct report *report, const struct testbed *testbed) {
  note_missing_functions(report);
  SCOPED_TEXT devices = {0};
  name_bad_devices(&devices, report, testbed);
  if (!devices.length) return;
  words_adopt(&report->notes,
              format_string("of %d devices, these have results that are not as expected: %s",
                            testbed->probe.environment.device_count, devices.bytes));
}

static const char *find_unforeseen_call(const struct guide *guide, const struct target *target,
                                        const struct words *calls) {
  SCOPED_WORDS foreseen = {0};
  if (!guide_list_calls(guide, target, &foreseen)) return NULL;
  for (size_t i = 0; i < calls->count; i++) {
    if (!words_contain(&foreseen, calls->items[i])) return calls->items[i];
  }
  return NULL;
}

void check_recorded_calls(struct report *report, struct testbed *testbed) {
  if (testbed->options->faults.count || !has_guide(&testbed->guide, &testbed->manifest)) return;
  const struct target **target = testbed->selection.targets;
  for (const struct result *result = report->results; result < report->results + report->count;
       result++) {
    while (strcmp((*target)->label, result->label) != 0) target++;
    if (result->status != STATUS_PASS) continue;
    SCOPED_WORDS calls = {0};
    words_split(&calls, or_empty(result->calls), ",");
    const char *function = find_unforeseen_call(&testbed->guide, *target, &calls);
    if (!function) continue;
    words_adopt(
        &report->notes,
        format_string("%s called %s, and --calls would not select it for that. In a checkout, "
                      "tools/record_calls mends the record of calls",
                      result->label, function));
    return;
  }
}

void print_verdict_line(const struct report *report, const struct testbed *testbed,
                        double seconds) {
  const struct tally tally = tally_results(report->results, report->count);
  SCOPED_TEXT counts = {0};
  SCOPED_TEXT devices = {0};
  name_bad_devices(&devices, report, testbed);
  if (tally.unexpected) text_add(&counts, "%zu not as expected", tally.unexpected);
  if (devices.length) text_add(&counts, ": %s", devices.bytes);
  if (tally.unexpected) text_add(&counts, "; ");
  if (report->problems.count) {
    const char *problem = report->problems.items[0];
    const size_t length = strcspn(problem, "\n");
    text_add_printable(&counts, problem, length < MAX_PROBLEM_LENGTH ? length : MAX_PROBLEM_LENGTH);
    text_add(&counts, "; ");
  }
  text_add(&counts, "%zu checked, %zu skipped, %zu known to fail,", tally.checked,
           tally.by_status[STATUS_SKIP], tally.by_status[STATUS_KNOWN_FAIL]);
  const json_int_t left_out = json_integer_value(json_object_get(report->environment, "left_out"));
  if (left_out) text_add(&counts, " %lld left out,", (long long)left_out);
  print_verdict(report_is_green(report), tally.telling, counts.bytes, seconds, report->environment);
}
