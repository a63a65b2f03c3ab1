#include "hiptest/reference/core/settings.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct {
  const char *name;
  int fallback;
  int lowest;
  int highest;
  int step;
  const char *allowed;
} number_setting;

static bool read_number(number_setting setting, int *value, char *error, size_t error_size) {
  *value = setting.fallback;
  const char *text = getenv(setting.name);
  if (!text) return true;
  char *end;
  long number = strtol(text, &end, 10);
  if (!isdigit((unsigned char)*text) || *end || number < setting.lowest ||
      number > setting.highest || number % setting.step != 0) {
    snprintf(error, error_size, "%s is \"%s\", but must be %s", setting.name, text,
             setting.allowed);
    return false;
  }
  *value = (int)number;
  return true;
}

// As on a GPU host, the list ends at the first entry that names no new device, such as -1.
static void select_devices(settings *result, int physical_count, const char *list) {
  bool taken[MAX_DEVICES] = {false};
  for (;;) {
    char *end;
    long device = strtol(list, &end, 10);
    if (end == list || (*end && *end != ',')) return;
    if (device < 0 || device >= physical_count || taken[device]) return;
    taken[device] = true;
    result->physical_device[result->device_count++] = (int)device;
    if (!*end) return;
    list = end + 1;
  }
}

// AMD's runtime reads its own variables this leniently.
static long amd_flag(const char *name) {
  const char *text = getenv(name);
  return text ? strtol(text, NULL, 10) : 0;
}

bool settings_read(settings *result, char *error, size_t error_size) {
  const number_setting devices = {"HIPTEST_REFERENCE_DEVICES", 1, 0, MAX_DEVICES, 1, "0 to 16"};
  const number_setting warp_size = {"HIPTEST_REFERENCE_WARP_SIZE", 64, 32, 64, 32, "32 or 64"};
  const number_setting images = {"HIPTEST_REFERENCE_IMAGES", 1, 0, 1, 1, "0 or 1"};
  const number_setting driver = {"HIPTEST_REFERENCE_DRIVER", 0, 0, INT_MAX, 1, "a whole number"};
  const number_setting queues = {"HIPTEST_REFERENCE_QUEUES", 0, 0, MAX_QUEUES, 1, "0 to 16"};
  const number_setting start = {"HIPTEST_REFERENCE_START_MS", 0, 0, 60000, 1, "0 to 60000"};
  const number_setting faulty = {"HIPTEST_REFERENCE_FAULTY", -1, 0, MAX_DEVICES - 1, 1, "0 to 15"};
  *result = (settings){0};
  int physical_count;
  int has_images;
  if (!read_number(devices, &physical_count, error, error_size) ||
      !read_number(warp_size, &result->warp_size, error, error_size) ||
      !read_number(queues, &result->queue_count, error, error_size) ||
      !read_number(driver, &result->driver_version, error, error_size) ||
      !read_number(start, &result->start_milliseconds, error, error_size) ||
      !read_number(faulty, &result->faulty_device, error, error_size) ||
      !read_number(images, &has_images, error, error_size)) {
    return false;
  }
  result->has_images = has_images;
  const long serialize = amd_flag("AMD_SERIALIZE_KERNEL");
  result->waits_before_launch = serialize & 1;
  result->waits_after_launch = (serialize & 2) || amd_flag("HIP_LAUNCH_BLOCKING");

  const char *visible = getenv("HIP_VISIBLE_DEVICES");
  if (visible) {
    select_devices(result, physical_count, visible);
  } else {
    result->device_count = physical_count;
    for (int i = 0; i < physical_count; i++) result->physical_device[i] = i;
  }
  return true;
}
