#include "hiptest/runner/results/environment.h"

#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <time.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/supervisor/variables.h"

static json_t *devices_json(const ht_environment *environment) {
  json_t *devices = json_array();
  for (int i = 0; i < environment->device_count; i++) {
    const ht_device_info *device = &environment->devices[i];
    const size_t length = strcspn(device->architecture, ":");
    const char *features = device->architecture[length] ? device->architecture + length + 1 : NULL;
    json_array_append_new(
        devices, json_pack("{ss ss% ss* ss sI si si si}", "name", device->name, "architecture",
                           device->architecture, length, "features", features, "bus_id",
                           device->bus_id, "memory_bytes", (json_int_t)device->memory_bytes,
                           "compute_units", device->compute_units, "warp_size", device->warp_size,
                           "clock_khz", device->clock_khz));
  }
  return devices;
}

static void set_string(json_t *object, const char *key, const char *string) {
  json_object_set_new(object, key, printable_json(string));
}

static void set_words(json_t *object, const char *key, const struct words *words) {
  if (words->count) json_object_set_new(object, key, words_json(words));
}

// What --rerun-failed takes over, and what tells a part from the whole.
static void describe_options(json_t *object, const struct setup *setup,
                             const struct options *options) {
  json_object_set_new(object, "seed", json_integer((json_int_t)options->seed));
  json_object_set_new(object, "repeat", json_integer((json_int_t)options->repeat));
  set_string(object, "effort", effort_name(options->effort));
  if (options->time_scale > 0 || setup->time_scale != 1) {
    json_object_set_new(object, "time_scale", json_real(setup->time_scale));
  }
  if (options->timeout > 0) json_object_set_new(object, "timeout", json_real(options->timeout));
  if (options->budget > 0) json_object_set_new(object, "budget", json_real(options->budget));
  if (options->each_device) json_object_set_new(object, "each_device", json_true());
  if (options->runtime) set_string(object, "runtime_file", setup->runtime);
  set_words(object, "require", &options->require);
  SCOPED_WORDS files = {0};
  for (size_t i = 0; i < options->expectations.count; i++) {
    words_adopt(&files, absolute_path(options->expectations.items[i]));
  }
  set_words(object, "expectations", &files);
  if (options->shard.count > 1) {
    json_object_set_new(object, "shard", json_integer((json_int_t)options->shard.number));
    json_object_set_new(object, "shards", json_integer((json_int_t)options->shard.count));
  }
}

// One that the user started by hand is known only by its library.
static void describe_emulator(json_t *object, const struct setup *setup,
                              const struct probe *probe) {
  if (probe_is_emulated(probe)) json_object_set_new(object, "emulated", json_true());
  if (setup->emulator.library) {
    char *setting = emulator_setting(&setup->emulator);
    set_string(object, "emulator", setting);
    free(setting);
  } else if (probe_is_emulated(probe)) {
    set_string(object, "emulator", probe->emulator_path);
  }
}

// Results get shared, and vendors' services use the same prefixes for their credentials.
static bool is_runtime_variable(const char *name) {
  static const char *const prefixes[] = {"LD_PRELOAD",
                                         "LD_LIBRARY_PATH",
                                         "HIP_",
                                         "HIPRTC_",
                                         "HSA_",
                                         "ROC_",
                                         "ROCR_",
                                         "AMD_",
                                         "GPU_",
                                         "DEBUG_HIP_",
                                         "DEBUG_CLR_",
                                         "RJ_",
                                         "CUDA_",
                                         "NVRTC_",
                                         "NVIDIA_VISIBLE_DEVICES",
                                         "HIPTEST_REFERENCE_"};
  static const char *const secrets[] = {"KEY", "TOKEN", "SECRET", "PASSW", "CREDENTIAL", "AUTH"};
  for (size_t i = 0; i < COUNT_OF(secrets); i++) {
    if (strcasestr(name, secrets[i])) return false;
  }
  for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
    if (starts_with(name, prefixes[i])) return true;
  }
  return false;
}

static json_t *variables_json(void) {
  SCOPED_WORDS entries = {0};
  variables_inherit(&entries);
  words_sort(&entries);
  json_t *variables = must_have(json_object());
  for (size_t i = 0; i < entries.count; i++) {
    char *value = entries.items[i];
    SCOPED_JSON *name = printable_json(strsep(&value, "="));
    if (is_runtime_variable(json_string_value(name)))
      set_string(variables, json_string_value(name), value);
  }
  return variables;
}

static void describe_occasion(json_t *object) {
  struct utsname machine;
  if (uname(&machine) == 0) set_string(object, "host", machine.nodename);
  const time_t now = time(NULL);
  struct tm calendar;
  char started[32];
  strftime(started, sizeof started, "%Y-%m-%dT%H:%M:%SZ", gmtime_r(&now, &calendar));
  set_string(object, "started", started);
}

json_t *environment_json(const struct setup *setup, const struct probe *probe,
                         const struct options *options) {
  json_t *object = must_have(json_object());
  set_string(object, "backend", setup->backend);
  const bool on_gpu =
      probe->environment.device_count && !setup_is_reference(setup) && !probe_is_emulated(probe);
  json_object_set_new(object, "gpu", json_boolean(on_gpu));
  describe_emulator(object, setup, probe);
  set_string(object, "hiptest_version", setup->version);
  set_string(object, "hip_version", setup->hip_version);
  if (setup->rtc_version) set_string(object, "hiprtc_version", setup->rtc_version);
  set_string(object, "runtime", probe->runtime_path);
  set_string(object, "runtime_version", probe->environment.runtime_version);
  set_string(object, "driver_version", probe->environment.driver_version);
  json_object_set_new(object, "devices", devices_json(&probe->environment));
  json_object_set_new(object, "variables", variables_json());
  describe_options(object, setup, options);
  describe_occasion(object);
  return object;
}

static double time_scale_of(const json_t *environment) {
  const json_t *scale = json_object_get(environment, "time_scale");
  return scale ? json_number_value(scale) : 1;
}

bool inherit_options(struct options *options, const json_t *environment, struct text *error) {
  const struct words *given = &options->given;
  if (!words_contain(given, "effort")) {
    effort_parse(or_empty(member_string(environment, "effort")), &options->effort);
  }
  if (!words_contain(given, "time-scale") && json_object_get(environment, "time_scale")) {
    options->time_scale = time_scale_of(environment);
    if (options->time_scale <= 0 || options->time_scale > MAX_TIME_SCALE) {
      return FAIL(error, "\"time_scale\" must be above 0 and up to %d", MAX_TIME_SCALE);
    }
  }
  if (!words_contain(given, "timeout")) {
    options->timeout = json_number_value(json_object_get(environment, "timeout"));
  }
  options->each_device |= json_is_true(json_object_get(environment, "each_device"));
  if (!options->runtime) options->runtime = member_string(environment, "runtime_file");
  const char *emulator = or_empty(member_string(environment, "emulator"));
  if (!options->emulator && strchr(emulator, ':')) options->emulator = emulator;
  const char *fault = member_string(environment, "fault");
  if (fault && !options->faults.count) {
    words_split(&options->faults, fault, ",");
    text_add_words(&options->fault_names, &options->faults, ",");
  }
  return (options->require.count ||
          read_words_member(environment, "require", &options->require, error)) &&
         (options->expectations.count ||
          read_words_member(environment, "expectations", &options->expectations, error));
}

static const char *first_device(const json_t *environment, const char *key) {
  return or_empty(member_string(json_array_get(json_object_get(environment, "devices"), 0), key));
}

static void note_difference(struct words *differences, const char *what, const char *left,
                            const char *right) {
  if (strcmp(left, right) == 0) return;
  char *line = format_string("%s differs: '%s' and '%s'", what, left, right);
  if (!words_contain(differences, line)) words_add(differences, line);
  free(line);
}

// Which devices are visible is no difference in itself, and which runtime is found shows elsewhere.
static void compare_variables(json_t *left, json_t *right, struct words *differences) {
  if (!json_is_object(left) || !json_is_object(right)) return;
  SCOPED_JSON *both = must_have(json_copy(left));
  json_object_update(both, right);
  for (void *at = json_object_iter(both); at; at = json_object_iter_next(both, at)) {
    const char *name = json_object_iter_key(at);
    if (ends_with(name, "_VISIBLE_DEVICES") || ends_with(name, "PATH") ||
        ends_with(name, "_ORDINAL"))
      continue;
    note_difference(differences, name, or_empty(member_string(left, name)),
                    or_empty(member_string(right, name)));
  }
}

void list_differences(const json_t *left, const json_t *right, struct words *differences) {
  static const char *const keys[] = {"backend",       "hiptest_version", "hip_version",    "effort",
                                     "fault",         "runtime_version", "driver_version", "host",
                                     "hiprtc_version"};
  for (size_t i = 0; i < COUNT_OF(keys); i++) {
    const char *a = or_empty(member_string(left, keys[i])),
               *b = or_empty(member_string(right, keys[i]));
    // A run that opened no device knows no versions.
    if ((*a && *b) || strcmp(keys[i], "fault") == 0) note_difference(differences, keys[i], a, b);
  }
  compare_variables(json_object_get(left, "variables"), json_object_get(right, "variables"),
                    differences);
  SCOPED_TEXT left_scale = {0};
  SCOPED_TEXT right_scale = {0};
  text_add(&left_scale, "%g", time_scale_of(left));
  text_add(&right_scale, "%g", time_scale_of(right));
  const char *a = first_device(left, "name"), *b = first_device(right, "name");
  // A compile-only test beside emulated ones has a time scale of its own.
  if (!*a == !*b) note_difference(differences, "time_scale", left_scale.bytes, right_scale.bytes);
  if (!*a || !*b) return;
  note_difference(differences, "the device", a, b);
  note_difference(differences, "the emulator", or_empty(member_string(left, "emulator")),
                  or_empty(member_string(right, "emulator")));
}
