#include "hiptest/runner/tests/fuzz/fuzz_target.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/causes/causes.h"
#include "hiptest/runner/cli/options.h"
#include "hiptest/runner/known_failures/expectations.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/suite/selection.h"
#include "hiptest/runner/warm/reply.h"
#include "hiptest/runner/warm/request.h"

#define PROMISE(condition) ((condition) ? (void)0 : broken(#condition))

struct fuzz_counts fuzz_accepted;

__attribute__((noreturn)) static void broken(const char *promise) {
  fprintf(stderr, "broken promise: %s\n", promise);
  abort();
}

// A parser either accepts, or says why not.
static bool note(bool accepted, struct text *error, size_t *count) {
  PROMISE(accepted == (error->length == 0));
  text_truncate(error, 0);
  *count += accepted;
  return accepted;
}

static void fuzz_escapes(const struct text *input) {
  SCOPED_TEXT printable = {0};
  text_add_printable_bytes(&printable, text_string(input), input->length);
  SCOPED_JSON *string = json_string(text_string(&printable));
  PROMISE(string && json_string_length(string) == printable.length);
}

static void fuzz_expectations(const struct text *input, struct text *error) {
  static const struct family family = {.label = "//a:b"};
  static const struct target target = {
      .family = &family, .label = "//a:b_c", .needs = "device-count-1"};
  const struct setup setup = {.backend = "amd"};
  const struct platform host = {.runtime_version = "6.2.1"};
  SCOPED_EXPECTATIONS expectations = {0};
  const bool parsed =
      expectations_parse(&expectations, "f", text_string(input), input->length, error);
  PROMISE(parsed || (starts_with(error->bytes, "f:") && strtol(error->bytes + 2, NULL, 10) > 0));
  if (!note(parsed, error, &fuzz_accepted.expectations)) return;
  const struct expectation *entry = expectations_find(&expectations, &setup, &host, &target);
  PROMISE(!entry || (*entry->reason && entry->status != STATUS_PASS));
  const struct failure failure = {target.label, family.label, STATUS_CRASH, "hipFree", "crash"};
  const struct expectation *excusing = expectation_excusing(entry, &failure);
  PROMISE(!excusing || excusing->status == STATUS_CRASH || excusing->status == STATUS_FLAKY);
}

static void fuzz_documents(const struct text *input, struct text *error) {
  SCOPED_JSON *document = json_loadb(text_string(input), input->length, 0, NULL);
  if (!document) return;
  SCOPED_REPORT report = {0};
  if (note(report_from_json(&report, document, error), error, &fuzz_accepted.reports)) {
    group_failures(&report);
    for (size_t i = 0; i < report.count; i++)
      PROMISE((report.results[i].cause != 0) == status_is_failure(report.results[i].status));
  }
  SCOPED_MANIFEST manifest = {0};
  if (!note(manifest_from_json(&manifest, document, "/", error), error, &fuzz_accepted.manifests)) {
    return;
  }
  for (size_t i = 0; i < manifest.scenarios.target_count; i++) {
    SCOPED_SELECTION selection = {0};
    const struct words own_label = {&manifest.scenarios.targets[i].label, 1};
    PROMISE(select_patterns(&selection, &manifest.scenarios, &own_label, error) && selection.count);
  }
}

static void fuzz_messages(const struct text *input, struct text *error) {
  SCOPED_REPLY reply = {0};
  note(decode_reply(&reply, input, error), error, &fuzz_accepted.replies);
  SCOPED(request_free) struct request request = {0};
  if (!note(decode_request(&request, input, error), error, &fuzz_accepted.requests)) return;
  if (request.kind != REQUEST_JOB || request.job.action != ACTION_RUN) return;
  PROMISE(request.setup.worker[0] == '/' && request.family.library[0] == '/');
  PROMISE(request.job.timeout > 0 && target_device_count(&request.target) >= 0);
}

static void fuzz_options(const struct text *input, struct text *error) {
  SCOPED_WORDS arguments = {0};
  words_split(&arguments, text_string(input), " ");
  if (arguments.count == 0 || arguments.items[0][0] != '-') return;
  SCOPED_OPTIONS options = {0};
  const char *accepted =
      "tags,shard,out,seed,repeat,effort,timeout,time-scale,expectations,isolate";
  if (!note(options_parse(&options, accepted, arguments.items, error), error,
            &fuzz_accepted.options)) {
    return;
  }
  PROMISE(options.repeat >= 1 && options.seed <= MAX_SEED && options.timeout >= 0);
  PROMISE(options.shard.number >= 1 && options.shard.number <= options.shard.count);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
  SCOPED_TEXT input = {0};
  SCOPED_TEXT error = {0};
  text_add_bytes(&input, (const char *)bytes, length);
  fuzz_escapes(&input);
  fuzz_expectations(&input, &error);
  fuzz_documents(&input, &error);
  fuzz_messages(&input, &error);
  fuzz_options(&input, &error);
  return 0;
}
