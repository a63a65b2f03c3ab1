#include "hiptest/runner/warm/protocol.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/warm/fields.h"

static const char *const request_names[] = {"hello", "stop", "probe", "run"};
static const char *const reply_names[] = {"accepted", "refused", "done"};

void encode_bare_request(struct text *message, enum request_kind kind) {
  add_count_field(message, "hiptest", PROTOCOL_VERSION);
  add_field(message, "request", request_names[kind]);
}

void encode_request(struct text *message, const struct setup *setup, const struct words *variables,
                    const struct job *job, uint64_t stamp) {
  encode_bare_request(message, job->action == ACTION_RUN ? REQUEST_RUN : REQUEST_PROBE);
  add_count_field(message, "stamp", stamp);
  add_field(message, "backend", setup->backend);
  add_field(message, "worker", setup->worker);
  add_field(message, "harness", setup->harness);
  add_field(message, "runtime", setup->runtime);
  add_field(message, "device_harness", setup->device_harness);
  add_field(message, "emulator", setup->emulator.library);
  add_field(message, "emulator_config", setup->emulator.config);
  add_fields(message, "gpu_arch", &setup->gpu_archs);
  add_fields(message, "rtc", &setup->rtc);
  add_fields(message, "library_dir", &setup->library_dirs);
  add_real_field(message, "time_scale", setup->time_scale);
  add_fields(message, "variable", variables);
  if (job->action != ACTION_RUN) return;
  const struct target *target = job->target;
  add_field(message, "family", target->family->label);
  add_field(message, "library", target->family->library);
  add_field(message, "attributes", target->family->attributes);
  add_field(message, "label", target->label);
  add_field(message, "axes", target->axes);
  add_field(message, "needs", target->needs);
  add_field(message, "tags", target->tags);
  add_count_field(message, "seed", job->seed);
  add_count_field(message, "effort", job->effort);
  add_real_field(message, "timeout", job->timeout);
}

// The server's working folder means nothing to a client.
static void check_path(struct field_reader *reader, const char *key, const char *path,
                       bool may_be_soname) {
  if (!path || path[0] == '/' || (may_be_soname && *path && !strchr(path, '/'))) return;
  reject_field(reader, key, "is no absolute path");
}

static char *library_field(struct field_reader *reader, const char *key, bool required) {
  const char *path = required ? required_field(reader, key) : optional_field(reader, key);
  check_path(reader, key, path, true);
  return copy_string(path);
}

static void decode_setup(struct field_reader *reader, struct request *request) {
  struct setup *setup = &request->setup;
  request->stamp = count_field(reader, "stamp", UINT64_MAX);
  setup->backend = copy_string(required_field(reader, "backend"));
  setup->worker = copy_string(required_field(reader, "worker"));
  check_path(reader, "worker", setup->worker, false);
  setup->harness = library_field(reader, "harness", true);
  setup->runtime = library_field(reader, "runtime", false);
  setup->device_harness = library_field(reader, "device_harness", false);
  setup->emulator.library = library_field(reader, "emulator", false);
  if (setup->emulator.library)
    setup->emulator.config = library_field(reader, "emulator_config", true);
  read_fields(reader, "gpu_arch", &setup->gpu_archs);
  read_fields(reader, "rtc", &setup->rtc);
  read_fields(reader, "library_dir", &setup->library_dirs);
  setup->time_scale = real_field(reader, "time_scale");
  if (setup->time_scale <= 0) reject_field(reader, "time_scale", "is not positive");
  read_fields(reader, "variable", &request->variables);
  for (size_t i = 0; i < request->variables.count; i++) {
    if (!strchr(request->variables.items[i], '=')) reject_field(reader, "variable", "has no value");
  }
}

static void decode_scenario(struct field_reader *reader, struct request *request) {
  request->family.label = copy_string(required_field(reader, "family"));
  request->family.library = copy_string(required_field(reader, "library"));
  check_path(reader, "library", request->family.library, false);
  request->family.attributes = copy_string(optional_field(reader, "attributes"));
  request->target = (struct target){
      .family = &request->family,
      .label = copy_string(required_field(reader, "label")),
      .axes = copy_string(optional_field(reader, "axes")),
      .needs = copy_string(required_field(reader, "needs")),
      .tags = copy_string(optional_field(reader, "tags")),
  };
  request->job = (struct job){
      .action = ACTION_RUN,
      .target = &request->target,
      .seed = count_field(reader, "seed", UINT64_MAX),
      .effort = (ht_effort)count_field(reader, "effort", HT_EFFORT_LEAST),
      .timeout = real_field(reader, "timeout"),
      .rerun_alone = true,
  };
  if (request->job.timeout <= 0) reject_field(reader, "timeout", "is not positive");
}

bool decode_request(struct request *request, const struct text *message, struct text *error) {
  struct field_reader reader;
  if (!field_reader_start(&reader, message, error)) return false;
  const uint64_t version = count_field(&reader, "hiptest", UINT64_MAX);
  const char *kind = required_field(&reader, "request");
  if (!reader.failed && version != PROTOCOL_VERSION && !list_has("hello,stop", kind)) {
    return FAIL(error, "it is of another version; `hiptest serve --detach` replaces it");
  }
  request->kind = choice_field(&reader, "request", request_names, COUNT_OF(request_names));
  if (reader.failed || request->kind < REQUEST_PROBE) return !reader.failed;
  decode_setup(&reader, request);
  request->job.action = ACTION_PROBE;
  if (request->kind == REQUEST_PROBE) return !reader.failed;
  decode_scenario(&reader, request);
  return !reader.failed && target_validate(&request->target, error);
}

static void encode_attempt(struct text *message, const struct attempt *attempt) {
  add_count_field(message, "status", attempt->status);
  add_real_field(message, "seconds", attempt->seconds);
  add_count_field(message, "checks", attempt->checks);
  if (attempt->device >= 0) add_count_field(message, "device", (uint64_t)attempt->device);
  add_field(message, "missing_need", attempt->missing_need.bytes);
  add_field(message, "output", attempt->output.bytes);
  for (int i = 0; i < attempt->figure_count; i++) {
    const ht_figure *figure = &attempt->figures[i];
    SCOPED_TEXT columns = {0};
    text_add(&columns, "%s\t%s\t%s\t%d", figure->name, figure->unit, figure->timer,
             figure->samples);
#define ADD_COLUMN(member) text_add(&columns, "\t%.17g", figure->member);
    HT_FIGURE_NUMBERS(ADD_COLUMN)
    add_field(message, "figure", columns.bytes);
  }
}

static void encode_probe(struct text *message, const struct probe *probe) {
  const ht_environment *environment = &probe->environment;
  add_field(message, "runtime", probe->runtime_path);
  add_field(message, "emulator", probe->emulator_path);
  add_field(message, "runtime_version", environment->runtime_version);
  add_field(message, "driver_version", environment->driver_version);
  for (int i = 0; i < environment->device_count; i++) {
    const ht_device_info *device = &environment->devices[i];
    SCOPED_TEXT columns = {0};
    text_add(&columns, "%s\t%s\t%s\t%" PRIu64 "\t%d\t%d\t%d", device->name, device->architecture,
             device->bus_id, device->memory_bytes, device->compute_units, device->warp_size,
             device->clock_khz);
    add_field(message, "device_info", columns.bytes);
  }
}

void encode_reply(struct text *message, enum reply_kind kind, const struct attempt *attempt,
                  const struct probe *probe) {
  add_count_field(message, "hiptest", PROTOCOL_VERSION);
  add_field(message, "reply", reply_names[kind]);
  if (attempt) add_field(message, "message", attempt->message.bytes);
  if (attempt && kind == REPLY_DONE) encode_attempt(message, attempt);
  if (probe) encode_probe(message, probe);
}

static const char *next_column(char **columns) {
  return or_empty(strsep(columns, "\t"));
}

static void decode_figures(const struct field_reader *reader, struct attempt *attempt) {
  SCOPED_WORDS figures = {0};
  read_fields(reader, "figure", &figures);
  for (size_t i = 0; i < figures.count && i < HT_MAX_FIGURES; i++) {
    ht_figure *figure = &attempt->figures[attempt->figure_count++];
    char *columns = figures.items[i];
    SET_FIELD(figure->name, next_column(&columns));
    SET_FIELD(figure->unit, next_column(&columns));
    SET_FIELD(figure->timer, next_column(&columns));
    figure->samples = (int)strtol(next_column(&columns), NULL, 10);
#define READ_COLUMN(member) figure->member = strtod(next_column(&columns), NULL);
    HT_FIGURE_NUMBERS(READ_COLUMN)
  }
}

static void decode_device(char *columns, ht_device_info *device) {
  SET_FIELD(device->name, next_column(&columns));
  SET_FIELD(device->architecture, next_column(&columns));
  SET_FIELD(device->bus_id, next_column(&columns));
  device->memory_bytes = strtoull(next_column(&columns), NULL, 10);
  device->compute_units = (int)strtol(next_column(&columns), NULL, 10);
  device->warp_size = (int)strtol(next_column(&columns), NULL, 10);
  device->clock_khz = (int)strtol(next_column(&columns), NULL, 10);
}

static void decode_probe(const struct field_reader *reader, struct probe *probe) {
  ht_environment *environment = &probe->environment;
  SET_FIELD(probe->runtime_path, optional_field(reader, "runtime"));
  SET_FIELD(probe->emulator_path, optional_field(reader, "emulator"));
  SET_FIELD(environment->runtime_version, optional_field(reader, "runtime_version"));
  SET_FIELD(environment->driver_version, optional_field(reader, "driver_version"));
  SCOPED_WORDS devices = {0};
  read_fields(reader, "device_info", &devices);
  for (size_t i = 0; i < devices.count && i < HT_MAX_DEVICES; i++) {
    decode_device(devices.items[i], &environment->devices[environment->device_count++]);
  }
  probe_tidy(probe);
}

static void text_field(const struct field_reader *reader, const char *key, struct text *text) {
  text_add_printable(text, or_empty(optional_field(reader, key)), SIZE_MAX);
}

bool decode_reply(struct reply *reply, const struct text *message, struct text *error) {
  struct field_reader reader;
  if (!field_reader_start(&reader, message, error)) return false;
  struct attempt *attempt = &reply->attempt;
  reply->version = count_field(&reader, "hiptest", UINT64_MAX);
  reply->kind = choice_field(&reader, "reply", reply_names, COUNT_OF(reply_names));
  text_field(&reader, "message", &attempt->message);
  if (reply->kind != REPLY_DONE) return !reader.failed;
  attempt->status = (enum status)count_field(&reader, "status", STATUS_COUNT - 1);
  attempt->seconds = real_field(&reader, "seconds");
  attempt->checks = count_field(&reader, "checks", UINT64_MAX);
  attempt->device =
      optional_field(&reader, "device") ? (int)count_field(&reader, "device", HT_MAX_DEVICES) : -1;
  text_field(&reader, "missing_need", &attempt->missing_need);
  text_field(&reader, "output", &attempt->output);
  decode_figures(&reader, attempt);
  decode_probe(&reader, &reply->probe);
  return !reader.failed;
}

void request_free(struct request *request) {
  setup_free(&request->setup);
  words_free(&request->variables);
  family_free(&request->family);
  target_free(&request->target);
  *request = (struct request){0};
}

void reply_free(struct reply *reply) {
  attempt_free(&reply->attempt);
  reply->probe = (struct probe){0};
}
