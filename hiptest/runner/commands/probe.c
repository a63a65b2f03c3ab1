#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/base/interrupt.h"
#include "hiptest/runner/batch/batch.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/commands/json_output.h"
#include "hiptest/runner/results/results_file.h"

static void print_build(const struct setup *setup) {
  SCOPED_TEXT architectures = {0};
  text_add_words(&architectures, &setup->gpu_archs, ", ");
  const bool reference = setup_is_reference(setup);
  printf("backend:   %s%s\n", setup->backend, reference ? " (the CPU reference, not a GPU)" : "");
  printf("built:     hiptest %s, against HIP %s%s%s\n", or_empty(setup->version),
         or_empty(setup->hip_version), reference ? "" : ", for ",
         reference ? "" : text_string(&architectures));
}

static void print_host(const struct probe *probe, char *capability_lines) {
  const ht_environment *environment = &probe->environment;
  SCOPED_TEXT path = {0};
  text_add_printable(&path, probe->runtime_path, SIZE_MAX);
  printf("runtime:   %s (%s)\n", environment->runtime_version, text_string(&path));
  if (probe_is_emulated(probe)) {
    text_truncate(&path, 0);
    text_add_printable(&path, probe->emulator_path, SIZE_MAX);
    printf("emulator:  %s\n", text_string(&path));
  }
  printf("driver:    %s\n", environment->driver_version);
  for (int i = 0; i < environment->device_count; i++) {
    const ht_device_info *device = &environment->devices[i];
    printf("device %d:  %s (%s, bus %s)%s\n", i, device->name, device->architecture, device->bus_id,
           probe_is_emulated(probe) ? ", emulated and not a GPU" : "");
    printf("           %zu MiB, %d compute units at %d MHz, warp size %d\n",
           device->memory_bytes / MEBIBYTE, device->compute_units, device->clock_khz / 1000,
           device->warp_size);
    const char *capabilities = or_empty(strsep(&capability_lines, "\n"));
    printf("           capabilities: %s\n", *capabilities ? capabilities : "none");
  }
}

// What --json tells.
struct findings {
  const char *state;
  struct text capability_lines;
  struct report self_tests;
};

static void findings_free(struct findings *findings) {
  text_free(&findings->capability_lines);
  report_free(&findings->self_tests);
}

static int examine(struct testbed *testbed, struct findings *findings, struct text *error) {
  static const char *const states[] = {[PROBE_OTHER_FAILURE] = "error",
                                       [PROBE_NO_RUNTIME] = "no-runtime",
                                       [PROBE_BROKEN_RUNTIME] = "broken-runtime",
                                       [PROBE_NO_DEVICE] = "no-device",
                                       [PROBE_NO_CODE] = "no-code"};
  const double started = monotonic_seconds();
  const char *runtime = testbed->options->runtime;
  findings->state =
      states[runtime && access(runtime, F_OK) != 0 ? PROBE_NO_RUNTIME : PROBE_OTHER_FAILURE];
  if (!testbed_open(testbed, error)) return EXIT_WRONG_CALL;
  print_build(&testbed->manifest.setup);
  testbed_probe_rtc(testbed);
  const char *rtc_version = testbed->manifest.setup.rtc_version;
  printf("hiprtc:    %s\n", rtc_version ? rtc_version : "none that loads and tells its version");
  if (!testbed_probe_devices(testbed, error)) {
    findings->state = states[pool_probe_failure(testbed->pool)];
    return EXIT_WRONG_CALL;
  }

  struct job job = {.action = ACTION_LIST_CAPABILITIES};
  SCOPED_ATTEMPT capabilities = {0};
  pool_run(testbed->pool, &job, &capabilities);
  if (capabilities.status != STATUS_PASS) {
    if (!was_interrupted()) findings->state = states[PROBE_BROKEN_RUNTIME];
    text_add(error, "cannot read the capabilities: %s", text_string(&capabilities.message));
    return EXIT_NOT_AS_EXPECTED;
  }
  text_add(&findings->capability_lines, "%s", text_string(&capabilities.message));
  print_host(&testbed->probe, capabilities.message.bytes);

  const struct suite *self_tests = &testbed->manifest.self_tests;
  if (self_tests->target_count == 0) {
    for (size_t i = 0; i < testbed->notes.count; i++) printf("Note: %s\n", testbed->notes.items[i]);
    puts("This build has no self-test.");
    findings->state = "ok";
    return EXIT_AS_EXPECTED;
  }
  puts("\nSelf-tests:");
  expectations_free(&testbed->expectations);  // Nothing excuses a broken gate or read-back.
  if (!select_patterns(&testbed->selection, self_tests, &testbed->options->operands, error)) {
    return EXIT_WRONG_CALL;
  }
  const int status = run_batch(testbed, started, &findings->self_tests, error);
  if (!was_interrupted()) findings->state = status == EXIT_AS_EXPECTED ? "ok" : "failed-self-test";
  return status;
}

static json_t *host_json(const struct testbed *testbed, char *capability_lines) {
  json_t *environment = testbed_environment_json(testbed);
  const json_t *devices = json_object_get(environment, "devices");
  for (size_t i = 0; i < json_array_size(devices) && capability_lines; i++) {
    SCOPED_WORDS tags = {0};
    words_split(&tags, or_empty(strsep(&capability_lines, "\n")), ",");
    json_object_set_new(json_array_get(devices, i), "capabilities", words_json(&tags));
  }
  return environment;
}

static json_t *findings_json(struct findings *findings, const struct testbed *testbed,
                             const struct text *error) {
  const struct report *report = &findings->self_tests;
  json_t *results = must_have(json_array());
  for (size_t i = 0; i < report->count; i++)
    json_array_append_new(results, result_json(&report->results[i]));
  return json_pack("{si ss so so* so so so}", "schema", 1, "state", findings->state, "message",
                   printable_json(error->bytes), "environment",
                   testbed->pool ? host_json(testbed, findings->capability_lines.bytes) : NULL,
                   "results", results, "problems", words_json(&report->problems), "notes",
                   words_json(&testbed->notes));
}

static int probe(struct options *options, struct text *error) {
  FILE *json_file = options->json ? begin_json_output(error) : NULL;
  if (options->json && !json_file) return EXIT_WRONG_CALL;
  SCOPED_TESTBED testbed = {.options = options, .runs_self_tests = true};
  SCOPED(findings_free) struct findings findings = {0};
  const int status = examine(&testbed, &findings, error);
  if (!json_file) return status;
  SCOPED_JSON *document = findings_json(&findings, &testbed, error);
  return finish_json_output(json_file, document, error) ? status : EXIT_WRONG_CALL;
}

const struct command probe_command = {
    .name = "probe",
    .summary = "Show devices, versions and capabilities, and test the harness on them",
    .options = "seed,timeout,time-scale,runtime,emulator,json,help",
    .examples =
        "hiptest probe\n"
        "hiptest probe --json\n"
        "HIP_VISIBLE_DEVICES=1 hiptest probe --runtime build/lib/libamdhip64.so",
    .run = probe,
};
