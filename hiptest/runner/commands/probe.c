#include <stdio.h>
#include <string.h>

#include "hiptest/runner/base/clock.h"
#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/batch/batch.h"
#include "hiptest/runner/commands/command.h"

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

static int probe(struct options *options, struct text *error) {
  const double started = monotonic_seconds();
  SCOPED_TESTBED testbed = {.options = options, .runs_self_tests = true};
  if (!testbed_open(&testbed, error)) return EXIT_WRONG_CALL;
  print_build(&testbed.manifest.setup);
  testbed_probe_rtc(&testbed);
  const char *rtc_version = testbed.manifest.setup.rtc_version;
  printf("hiprtc:    %s\n", rtc_version ? rtc_version : "none that loads and tells its version");
  if (!testbed_probe_devices(&testbed, error)) return EXIT_WRONG_CALL;

  struct job job = {.action = ACTION_LIST_CAPABILITIES};
  SCOPED_ATTEMPT capabilities = {0};
  pool_run(testbed.pool, &job, &capabilities);
  if (capabilities.status != STATUS_PASS) {
    text_add(error, "cannot read the capabilities: %s", text_string(&capabilities.message));
    return EXIT_NOT_AS_EXPECTED;
  }
  print_host(&testbed.probe, capabilities.message.bytes);

  const struct suite *self_tests = &testbed.manifest.self_tests;
  if (self_tests->target_count == 0) {
    for (size_t i = 0; i < testbed.notes.count; i++) printf("Note: %s\n", testbed.notes.items[i]);
    puts("This build has no self-test.");
    return EXIT_AS_EXPECTED;
  }
  puts("\nSelf-tests:");
  expectations_free(&testbed.expectations);  // Nothing excuses a broken gate or read-back.
  if (!select_patterns(&testbed.selection, self_tests, &options->operands, error)) {
    return EXIT_WRONG_CALL;
  }
  return run_batch(&testbed, started, error);
}

const struct command probe_command = {
    .name = "probe",
    .summary = "Show devices, versions and capabilities, and test the harness on them",
    .options = "seed,timeout,time-scale,runtime,emulator,help",
    .examples =
        "hiptest probe\n"
        "HIP_VISIBLE_DEVICES=1 hiptest probe --runtime build/lib/libamdhip64.so",
    .run = probe,
};
