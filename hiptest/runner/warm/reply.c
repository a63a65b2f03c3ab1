#include "hiptest/runner/warm/reply.h"

#include <string.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/results/results_file.h"
#include "hiptest/runner/warm/greeting.h"
#include "hiptest/runner/warm/protocol.h"

// Name, architecture, bus id, memory, compute units, warp size and clock. Keys for 64 devices would
// crowd the packet.
#define DEVICE_FORMAT "[sssIiii]"

void encode_acceptance(struct text *message) {
  encode_greeting(message, PROTOCOL_VERSION, GREETING_ACCEPTED);
}

void encode_refusal(struct text *message, const char *cause) {
  encode_message(message, json_pack("{so}", "refused", printable_json(cause)));
}

static json_t *probe_json(const struct probe *probe) {
  const ht_environment *environment = &probe->environment;
  json_t *devices = json_array();
  for (int i = 0; i < environment->device_count; i++) {
    const ht_device_info *device = &environment->devices[i];
    json_array_append_new(
        devices, json_pack(DEVICE_FORMAT, device->name, device->architecture, device->bus_id,
                           (json_int_t)device->memory_bytes, device->compute_units,
                           device->warp_size, device->clock_khz));
  }
  return json_pack("{so so ss ss so}", "runtime", printable_json(probe->runtime_path), "emulator",
                   printable_json(probe->emulator_path), "runtime_version",
                   environment->runtime_version, "driver_version", environment->driver_version,
                   "devices", devices);
}

static json_t *blame_json(const struct blame *blame) {
  json_t *object = json_object();
#define SET_TEXT(member) json_object_set_new(object, #member, printable_json(blame->member.bytes));
  HT_BLAME_TEXTS(SET_TEXT)
  return object;
}

void encode_outcome(struct text *message, const struct attempt *attempt,
                    const struct probe *probe) {
  encode_message(
      message,
      json_pack("{ss sf sI si sb so so so so so so*}", "status", status_name(attempt->status),
                "seconds", attempt->seconds, "checks", (json_int_t)attempt->checks, "device",
                attempt->device, "without_gates", attempt->without_gates, "missing_need",
                printable_json(attempt->missing_need.bytes), "message",
                printable_json(attempt->message.bytes), "output",
                printable_json(attempt->output.bytes), "figures",
                figures_json(attempt->figures, (size_t)attempt->figure_count), "blame",
                blame_json(&attempt->blame), "probe", probe ? probe_json(probe) : NULL));
}

static bool read_device(ht_device_info *device, json_t *row, struct text *error) {
  const char *name, *architecture, *bus_id;
  json_int_t memory_bytes;
  if (!unpack_message(row, error, DEVICE_FORMAT, &name, &architecture, &bus_id, &memory_bytes,
                      &device->compute_units, &device->warp_size, &device->clock_khz)) {
    return false;
  }
  SET_FIELD(device->name, name);
  SET_FIELD(device->architecture, architecture);
  SET_FIELD(device->bus_id, bus_id);
  device->memory_bytes = (uint64_t)memory_bytes;
  return true;
}

static bool read_probe(struct probe *probe, const json_t *object, struct text *error) {
  ht_environment *environment = &probe->environment;
  SET_FIELD(probe->runtime_path, member_string(object, "runtime"));
  SET_FIELD(probe->emulator_path, member_string(object, "emulator"));
  SET_FIELD(environment->runtime_version, member_string(object, "runtime_version"));
  SET_FIELD(environment->driver_version, member_string(object, "driver_version"));
  const json_t *devices = json_object_get(object, "devices");
  for (size_t i = 0; i < json_array_size(devices) && i < HT_MAX_DEVICES; i++) {
    if (!read_device(&environment->devices[i], json_array_get(devices, i), error)) return false;
    environment->device_count++;
  }
  probe_tidy(probe);
  return true;
}

static void read_text(struct text *text, const json_t *object, const char *key) {
  text_add_printable(text, or_empty(member_string(object, key)), SIZE_MAX);
}

static bool read_attempt(struct attempt *attempt, json_t *object, struct text *error) {
  const char *status;
  json_int_t checks;
  if (!unpack_message(object, error, "{ss sF sI si}", "status", &status, "seconds",
                      &attempt->seconds, "checks", &checks, "device", &attempt->device)) {
    return false;
  }
  attempt->checks = (uint64_t)checks;
  attempt->without_gates = json_is_true(json_object_get(object, "without_gates"));
  read_text(&attempt->missing_need, object, "missing_need");
  read_text(&attempt->message, object, "message");
  read_text(&attempt->output, object, "output");
#define READ_TEXT(member) \
  read_text(&attempt->blame.member, json_object_get(object, "blame"), #member);
  HT_BLAME_TEXTS(READ_TEXT)
  const json_t *figures = json_object_get(object, "figures");
  for (size_t i = 0; i < json_array_size(figures) && i < HT_MAX_FIGURES; i++) {
    attempt->figures[attempt->figure_count++] = figure_from_json(json_array_get(figures, i));
  }
  return status_parse(status, &attempt->status) || FAIL(error, MALFORMED "unknown status");
}

bool decode_reply(struct reply *reply, const struct text *message, struct text *error) {
  const char *phrase = decode_greeting(message, &reply->version);
  reply->kind = phrase ? REPLY_ACCEPTED : REPLY_DONE;
  // Only a server that reads no JSON refuses in the form of a greeting.
  if (phrase) return strcmp(phrase, GREETING_ACCEPTED) == 0 || FAIL(error, OTHER_VERSION);
  SCOPED_JSON *object = decode_message(message, error);
  if (!object) return false;
  const char *cause = member_string(object, "refused");
  if (cause) return FAIL(error, "%s", *cause ? cause : "it gave no cause");
  return read_attempt(&reply->attempt, object, error) &&
         read_probe(&reply->probe, json_object_get(object, "probe"), error);
}

void reply_free(struct reply *reply) {
  attempt_free(&reply->attempt);
  reply->probe = (struct probe){0};
}
