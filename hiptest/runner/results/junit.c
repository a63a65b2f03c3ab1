#include "hiptest/runner/results/junit.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/suite/target.h"

static const char *const elements[STATUS_COUNT] = {
    [STATUS_SKIP] = "skipped",  [STATUS_KNOWN_FAIL] = "skipped",      [STATUS_FAIL] = "failure",
    [STATUS_FLAKY] = "failure", [STATUS_UNEXPECTED_PASS] = "failure", [STATUS_CRASH] = "error",
    [STATUS_TIMEOUT] = "error", [STATUS_NOT_RUN] = "error",
};

static void add_attribute(struct text *xml, const char *name, const char *value) {
  text_add(xml, " %s=\"", name);
  text_add_xml(xml, or_empty(value));
  text_add(xml, "\"");
}

static size_t count_element(const struct tally *tally, const char *element) {
  size_t count = 0;
  for (enum status status = 0; status < STATUS_COUNT; status++) {
    if (strcmp(or_empty(elements[status]), element) == 0) count += tally->by_status[status];
  }
  return count;
}

static void add_totals(struct text *xml, const struct result *results, size_t count,
                       size_t problems) {
  const struct tally tally = tally_results(results, count);
  double seconds = 0;
  for (size_t i = 0; i < count; i++) seconds += results[i].seconds;
  text_add(xml, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\" time=\"%.6f\">\n",
           count + problems, count_element(&tally, "failure"),
           count_element(&tally, "error") + problems, count_element(&tally, "skipped"), seconds);
}

static void add_verdict(struct text *xml, const struct result *result) {
  const char *message = or_empty(result->message);
  SCOPED_TEXT headline = {0};
  text_add_bytes(&headline, message, strcspn(message, "\n"));
  text_add(xml, "<%s type=\"%s\"", elements[result->status], status_name(result->status));
  add_attribute(xml, "message", text_string(&headline));
  text_add(xml, ">");
  SCOPED_TEXT story = {0};
  text_add_failure(&story, result);
  text_add_xml(xml, text_string(&story));
  if (result->rerun) text_add_xml(xml, "\nRerun: ");
  text_add_xml(xml, or_empty(result->rerun));
  text_add(xml, "</%s>", elements[result->status]);
}

static void add_case(struct text *xml, const struct result *result) {
  text_add(xml, "    <testcase");
  add_attribute(xml, "classname", result->family);
  SCOPED_TEXT name = {0};
  text_add(&name, "%s", label_name(result->label));
  text_add_place(&name, result);
  add_attribute(xml, "name", text_string(&name));
  text_add(xml, " time=\"%.6f\">", result->seconds);
  if (elements[result->status]) add_verdict(xml, result);
  if (result->output && *result->output) {
    text_add(xml, "<system-out>");
    text_add_xml(xml, result->output);
    text_add(xml, "</system-out>");
  }
  text_add(xml, "</testcase>\n");
}

static void add_family(struct output *output, const struct result *results, size_t count,
                       const json_t *environment) {
  struct text *xml = &output->pending;
  text_add(xml, "  <testsuite");
  add_attribute(xml, "name", results->family);
  add_totals(xml, results, count, 0);
  text_add(xml, "    <properties><property name=\"backend\"");
  add_attribute(xml, "value", member_string(environment, "backend"));
  if (environment_is_emulated(environment))
    text_add(xml, "/><property name=\"emulated\" value=\"true\"");
  text_add(xml, "/></properties>\n");
  for (size_t i = 0; i < count; i++) {
    add_case(xml, &results[i]);
    output_spill(output);
  }
  text_add(xml, "  </testsuite>\n");
}

static void add_problems(struct text *xml, const struct words *problems) {
  text_add(xml, "  <testsuite name=\"hiptest\"");
  add_totals(xml, NULL, 0, problems->count);
  for (size_t i = 0; i < problems->count; i++) {
    SCOPED_TEXT name = {0};
    text_add(&name, "problem_%zu", i + 1);
    add_case(xml, &(struct result){.label = name.bytes,
                                   .family = "hiptest",
                                   .status = STATUS_NOT_RUN,
                                   .message = problems->items[i]});
  }
  text_add(xml, "  </testsuite>\n");
}

bool write_junit_file(const struct report *report, const char *folder, struct text *error) {
  char *backend = describe_backend(report->environment);
  struct output output;
  output_open(&output, folder, "junit.xml");
  struct text *xml = &output.pending;
  text_add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hiptest, backend ");
  text_add_xml(xml, backend);
  free(backend);
  text_add(xml, "\"");
  add_totals(xml, report->results, report->count, report->problems.count);
  for (size_t first = 0, size; first < report->count; first += size) {
    size = report_family_size(report, first);
    add_family(&output, &report->results[first], size, report->environment);
  }
  if (report->problems.count) add_problems(xml, &report->problems);
  text_add(xml, "</testsuites>\n");
  return output_commit(&output, error);
}
