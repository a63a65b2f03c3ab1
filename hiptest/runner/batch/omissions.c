#include "hiptest/runner/batch/omissions.h"

#include <string.h>

#include "hiptest/runner/batch/node.h"

static void add_package(struct words *packages, const char *label) {
  SCOPED_TEXT package = {0};
  text_add_bytes(&package, label, strcspn(label, ":"));
  if (!words_contain(packages, package.bytes)) words_add(packages, package.bytes);
}

void omissions_add(struct omissions *omissions, const struct testbed *testbed,
                   const struct target *target, int device, double seconds) {
  omissions->count++;
  omissions->of_smoke += target_has_tag(target, "smoke");
  add_package(&omissions->packages, target->label);
  if (target_device_count(target) > 0) omissions->on_device[device < 0 ? 0 : device] = true;
  if (seconds <= omissions->slowest_seconds) return;
  omissions->slowest_seconds = seconds;
  text_truncate(&omissions->slowest, 0);
  text_add(&omissions->slowest, "%s", target->label);
  if (device < 0) return;
  text_add(&omissions->slowest, " on ");
  text_add_device(&omissions->slowest, testbed, device);
}

static bool has_verdict(const struct result *result) {
  return result->status != STATUS_SKIP && result->status != STATUS_NOT_RUN;
}

static void add_untouched_packages(struct text *note, const struct omissions *omissions,
                                   const struct report *report) {
  SCOPED_WORDS touched = {0};
  for (size_t i = 0; i < report->count; i++) {
    if (has_verdict(&report->results[i])) add_package(&touched, report->results[i].label);
  }
  const char *lead = ". Nothing was checked in ";
  for (size_t i = 0; i < omissions->packages.count; i++) {
    if (words_contain(&touched, omissions->packages.items[i])) continue;
    text_add(note, "%s%s", lead, omissions->packages.items[i]);
    lead = ", ";
  }
}

static void check_devices_finished(const struct omissions *omissions, const struct testbed *testbed,
                                   struct report *report) {
  if (!tally_results(report->results, report->count).telling) return;
  const bool apart = testbed->options->each_device;
  bool finished[HT_MAX_DEVICES] = {false};
  for (const struct result *result = report->results; result < report->results + report->count;
       result++) {
    if (result->device >= 0 && has_verdict(result)) finished[apart ? result->device : 0] = true;
  }
  for (int device = 0; device < HT_MAX_DEVICES; device++) {
    if (!omissions->on_device[device] || finished[device]) continue;
    struct text problem = {0};
    text_add(&problem, "within the budget, no target finished on %s", apart ? "" : "a device");
    if (apart) text_add_device(&problem, testbed, device);
    words_adopt(&report->problems, text_take(&problem));
  }
}

void omissions_report(const struct omissions *omissions, const struct testbed *testbed,
                      struct report *report) {
  json_object_set_new(report->environment, "left_out", json_integer((json_int_t)omissions->count));
  if (!omissions->count) return;
  struct text note = {0};
  text_add(&note, "--budget %g left out %zu of %zu targets, %zu of them in the smoke set",
           testbed->options->budget, omissions->count, omissions->count + report->count,
           omissions->of_smoke);
  add_untouched_packages(&note, omissions, report);
  if (omissions->slowest.length) {
    text_add(&note, ". When time was up, %s had run for %.1f s", omissions->slowest.bytes,
             omissions->slowest_seconds);
  }
  words_adopt(&report->notes, text_take(&note));
  check_devices_finished(omissions, testbed, report);
}

void omissions_free(struct omissions *omissions) {
  words_free(&omissions->packages);
  text_free(&omissions->slowest);
}
