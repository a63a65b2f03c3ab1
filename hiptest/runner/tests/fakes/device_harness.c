#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

#include "hiptest/runner/tests/fakes/fake.h"

// Hangs if the file that the variable names exists, and adds a line with its process to the file.
static void hang_on_request(const char *variable) {
  FILE *file = fopen(fake_setting(variable, ""), "r+e");
  if (!file) return;
  fseek(file, 0, SEEK_END);
  fprintf(file, "%d\n", (int)getpid());
  fclose(file);
  fake_hang();
}

void ht_probe(ht_environment *environment) {
  hang_on_request("HIPTEST_FAKE_HANG_LOADING");
  const char *devices = fake_setting("HIPTEST_FAKE_DEVICES", "1");
  if (strcmp(devices, "abort") == 0) abort();
  environment->device_count = (int)strtol(devices, NULL, 10);
  snprintf(environment->runtime_version, sizeof environment->runtime_version, "%s",
           (const char *)dlsym(RTLD_DEFAULT, "fake_runtime_version"));
  strcpy(environment->driver_version, "99.1");
  // Entries such as "GPU-2" stand for UUIDs.
  const char *visible = getenv("HIPTEST_FAKE_SEES_ALL") ? NULL : getenv("HIP_VISIBLE_DEVICES");
  int physical[HT_MAX_DEVICES], count = 0;
  for (const char *at = visible; at && (at = strpbrk(at, "0123456789")); at++)
    physical[count++] = *at - '0';
  if (visible && environment->device_count > 1) environment->device_count = count;
  if (environment->device_count == 0) strcpy(environment->error, "the driver is not loaded");
  for (int i = 0; i < environment->device_count; i++) {
    ht_device_info *device = &environment->devices[i];
    *device = (ht_device_info){.name = "Fake \"GPU\"",
                               .memory_bytes = 1 << 30,
                               .compute_units = 4,
                               .warp_size = 64,
                               .clock_khz = 1000000};
    const char *first = fake_setting("HIPTEST_FAKE_ARCHITECTURE", "gfx90a:xnack-");
    snprintf(device->architecture, sizeof device->architecture, "%s",
             i ? fake_setting("HIPTEST_FAKE_LATER_ARCHITECTURE", first) : first);
    snprintf(device->bus_id, sizeof device->bus_id, "fake:%d", i < count ? physical[i] : i);
  }
}

void ht_probe_capabilities(int device, char *tags, size_t size) {
  hang_on_request("HIPTEST_FAKE_HANG_OPENING");
  snprintf(tags, size, "%s", device == 0 ? "managed-memory" : "");
}
