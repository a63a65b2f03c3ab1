#include "hiptest/runner/warm/request.h"

#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/warm/greeting.h"
#include "hiptest/runner/warm/protocol.h"

// Paths and variables need not be UTF-8, so each byte travels as the character of that number.
static json_t *bytes_json(const char *bytes) {
  if (!bytes) return NULL;
  SCOPED_TEXT characters = {0};
  for (; *bytes; bytes++) text_add_utf8(&characters, (unsigned char)*bytes);
  return json_string(text_string(&characters));
}

static json_t *list_json(const struct words *words) {
  json_t *list = json_array();
  for (size_t i = 0; i < words->count; i++)
    json_array_append_new(list, bytes_json(words->items[i]));
  return list;
}

static void restore_string(json_t *value) {
  const char *rest = json_string_value(value);
  if (!rest) return;
  SCOPED_TEXT bytes = {0};
  for (const char *end = rest + json_string_length(value); rest < end;) {
    uint32_t character;
    rest += utf8_decode(rest, (size_t)(end - rest), &character);
    text_add_bytes(&bytes, &(char){(char)character}, 1);
  }
  json_string_set_nocheck(value, text_string(&bytes));
}

static void restore_bytes(json_t *object) {
  const char *key;
  json_t *member;
  json_object_foreach(object, key, member) {
    restore_string(member);
    for (size_t i = 0; i < json_array_size(member); i++) restore_string(json_array_get(member, i));
  }
}

// With the names that setup_from_json reads.
static json_t *setup_json(const struct setup *setup) {
  return json_pack(
      "{so so so so* so* so* so* so so so sf}", "backend", bytes_json(setup->backend), "worker",
      bytes_json(setup->worker), "harness", bytes_json(setup->harness), "runtime",
      bytes_json(setup->runtime), "device_harness", bytes_json(setup->device_harness), "emulator",
      bytes_json(setup->emulator.library), "emulator_config", bytes_json(setup->emulator.config),
      "gpu_archs", list_json(&setup->gpu_archs), "rtc", list_json(&setup->rtc), "library_dirs",
      list_json(&setup->library_dirs), "time_scale", setup->time_scale);
}

static json_t *scenario_json(const struct job *job) {
  const struct target *target = job->target;
  const struct family *family = target->family;
  return json_pack("{so so so* so so* so so* sI si sf sb}", "family", bytes_json(family->label),
                   "library", bytes_json(family->library), "attributes",
                   bytes_json(family->attributes), "label", bytes_json(target->label), "axes",
                   bytes_json(target->axes), "needs", bytes_json(target->needs), "tags",
                   bytes_json(target->tags), "seed", (json_int_t)job->seed, "effort",
                   (int)job->effort, "timeout", job->timeout, "should_fail", job->should_fail);
}

void encode_request(struct text *message, const struct setup *setup, const struct words *variables,
                    const struct job *job, uint64_t stamp) {
  json_t *object = json_pack("{si sI so}", "action", (int)job->action, "stamp", (json_int_t)stamp,
                             "variables", list_json(variables));
  json_object_update_new(object, setup_json(setup));
  if (job->action == ACTION_RUN) json_object_update_new(object, scenario_json(job));
  encode_message(message, object);
}

// The server's working folder means nothing to a client.
static bool check_paths(const json_t *object, const char *keys, bool may_be_sonames,
                        struct text *error) {
  SCOPED_WORDS names = {0};
  words_split(&names, keys, ",");
  for (size_t i = 0; i < names.count; i++) {
    const char *path = member_string(object, names.items[i]);
    if (!path || path[0] == '/' || (may_be_sonames && *path && !strchr(path, '/'))) continue;
    return FAIL(error, "\"%s\" is no absolute path", names.items[i]);
  }
  return true;
}

static bool read_positive(const json_t *object, const char *key, double *value,
                          struct text *error) {
  *value = json_number_value(json_object_get(object, key));
  return *value > 0 || FAIL(error, "\"%s\" must be a positive number", key);
}

static bool read_setup(struct setup *setup, const json_t *object, struct text *error) {
  struct emulator *emulator = &setup->emulator;
  return check_paths(object, "worker,library,emulator_config", false, error) &&
         check_paths(object, "harness,runtime,device_harness,emulator", true, error) &&
         setup_from_json(setup, object, "/", error) &&
         read_string_member(object, "emulator", false, &emulator->library, error) &&
         read_string_member(object, "emulator_config", emulator->library, &emulator->config,
                            error) &&
         read_positive(object, "time_scale", &setup->time_scale, error);
}

static bool read_variables(struct words *variables, const json_t *object, struct text *error) {
  if (!read_words_member(object, "variables", variables, error)) return false;
  for (size_t i = 0; i < variables->count; i++) {
    if (!strchr(variables->items[i], '=')) return FAIL(error, "a variable has no value");
  }
  return true;
}

static bool read_scenario(struct request *request, const json_t *object, struct text *error) {
  struct family *family = &request->family;
  struct target *target = &request->target;
  target->family = family;
  request->job.target = target;
  request->job.rerun_alone = true;
  request->job.should_fail = json_is_true(json_object_get(object, "should_fail"));
  return read_string_member(object, "family", true, &family->label, error) &&
         read_string_member(object, "library", true, &family->library, error) &&
         read_string_member(object, "attributes", false, &family->attributes, error) &&
         read_string_member(object, "label", true, &target->label, error) &&
         read_string_member(object, "axes", false, &target->axes, error) &&
         read_string_member(object, "needs", true, &target->needs, error) &&
         read_string_member(object, "tags", false, &target->tags, error) &&
         read_positive(object, "timeout", &request->job.timeout, error) &&
         target_validate(target, error);
}

static bool read_job(struct request *request, json_t *object, struct text *error) {
  int action, effort = 0;
  json_int_t stamp, seed = 0;
  if (!unpack_message(object, error, "{si sI s?I s?i}", "action", &action, "stamp", &stamp, "seed",
                      &seed, "effort", &effort)) {
    return false;
  }
  if (action != ACTION_RUN && action != ACTION_PROBE && action != ACTION_PROBE_RTC) {
    return FAIL(error, MALFORMED "unknown action %d", action);
  }
  if (effort < 0 || effort > HT_EFFORT_LEAST)
    return FAIL(error, MALFORMED "unknown effort %d", effort);
  request->stamp = (uint64_t)stamp;
  request->job = (struct job){
      .action = (enum action)action, .seed = (uint64_t)seed, .effort = (ht_effort)effort};
  SCOPED_TEXT cause = {0};
  const bool valid = read_setup(&request->setup, object, &cause) &&
                     read_variables(&request->variables, object, &cause) &&
                     (action != ACTION_RUN || read_scenario(request, object, &cause));
  return valid || FAIL(error, MALFORMED "%s", text_string(&cause));
}

bool decode_request(struct request *request, const struct text *message, struct text *error) {
  uint64_t version;
  const char *phrase = decode_greeting(message, &version);
  if (phrase) {
    request->kind = strcmp(phrase, GREETING_STOP) == 0 ? REQUEST_STOP : REQUEST_HELLO;
    return list_has(GREETING_HELLO "," GREETING_STOP, phrase) || FAIL(error, OTHER_VERSION);
  }
  request->kind = REQUEST_JOB;
  SCOPED_JSON *object = decode_message(message, error);
  if (!object) return false;
  restore_bytes(object);
  return read_job(request, object, error);
}

void request_free(struct request *request) {
  setup_free(&request->setup);
  words_free(&request->variables);
  family_free(&request->family);
  target_free(&request->target);
  *request = (struct request){0};
}
