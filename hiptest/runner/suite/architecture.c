#include "hiptest/runner/suite/architecture.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

static const struct {
  const char *name, *members;
} generic_targets[] = {
    {"gfx9-generic", "gfx90[02469c]"}, {"gfx9-4-generic", "gfx9[45]?"},
    {"gfx10-1-generic", "gfx101?"},    {"gfx10-3-generic", "gfx103?"},
    {"gfx11-generic", "gfx11[05]?"},   {"gfx12-generic", "gfx120?"},
};

static bool processor_runs(const char *device, const char *code) {
  for (size_t i = 0; i < COUNT_OF(generic_targets); i++) {
    if (strcmp(code, generic_targets[i].name) == 0)
      return fnmatch(generic_targets[i].members, device, 0) == 0;
  }
  // A generic target that is newer than the table gets the benefit of the doubt.
  return strcmp(code, device) == 0 || ends_with(code, "-generic");
}

// Code that leaves a feature open runs either way. A device that names no feature may have any.
static bool amd_device_runs(const char *device, const char *code) {
  SCOPED_WORDS has = {0};
  SCOPED_WORDS needs = {0};
  words_split(&has, device, ":");
  words_split(&needs, code, ":");
  for (size_t i = 1; i < needs.count && has.count > 1; i++) {
    if (!words_contain(&has, needs.items[i])) return false;
  }
  return has.count && needs.count && processor_runs(has.items[0], needs.items[0]);
}

// The build adds PTX, which any later GPU compiles. That of sm_90a is for its own GPU alone, and
// that of sm_100f for its major version.
static bool nvidia_device_runs(const char *device, const char *code) {
  char *suffix;
  const long has = strtol(device + strlen("sm_"), NULL, 10);
  const long needs = strtol(code + strlen("sm_"), &suffix, 10);
  if (*suffix == 'a') return has == needs;
  return has >= needs && (*suffix != 'f' || has / 10 == needs / 10);
}

static bool has_code_for(const struct words *built, const char *device) {
  for (size_t i = 0; i < built->count; i++) {
    const char *code = built->items[i];
    const bool nvidia = starts_with(device, "sm_") && starts_with(code, "sm_");
    if (nvidia ? nvidia_device_runs(device, code) : amd_device_runs(device, code)) return true;
  }
  return false;
}

void add_processor(struct words *processors, const char *architecture) {
  SCOPED_TEXT name = {0};
  text_add_bytes(&name, architecture, strcspn(architecture, ":"));
  if (!words_contain(processors, text_string(&name))) words_adopt(processors, text_take(&name));
}

bool check_code_for_devices(const struct setup *setup, const ht_environment *environment,
                            struct text *error) {
  if (setup_is_reference(setup) || !setup->gpu_archs.count) return true;
  SCOPED_WORDS processors = {0};
  int lacking = 0, first = 0;
  for (int i = 0; i < environment->device_count; i++) {
    const char *architecture = environment->devices[i].architecture;
    add_processor(&processors, architecture);
    if (!has_code_for(&setup->gpu_archs, architecture) && lacking++ == 0) first = i;
  }
  if (!lacking) return true;
  text_add(error, "this build has no code for device %d, %s (%s): its kernels were built for ",
           first, environment->devices[first].name, environment->devices[first].architecture);
  text_add_words(error, &setup->gpu_archs, ", ");
  text_add(error, ". Build again with --gpu_archs=");
  text_add_words(error, &processors, ",");
  if (lacking < environment->device_count) {
    text_add(error, ", or hide the device with %s_VISIBLE_DEVICES",
             strcmp(setup->backend, "nvidia") == 0 ? "CUDA" : "HIP");
  }
  return false;
}
