#include "hiptest/runner/suite/target.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "hiptest/common/execution.h"

enum { DEFAULT_TIMEOUT_SECONDS = 60 };

double family_timeout(const struct family *family) {
  const ht_family_attribute timeout = ht_find_attribute(family->attributes, "timeout");
  if (!*timeout.text) return DEFAULT_TIMEOUT_SECONDS;
  char *end;
  const double seconds = strtod(timeout.text, &end);
  return *end || !isfinite(seconds) ? 0 : seconds;
}

bool target_has_tag(const struct target *target, const char *tag) {
  return list_has(target->needs, tag) || list_has(or_empty(target->tags), tag);
}

bool target_is_premise(const struct target *target) {
  return *ht_find_attribute(target->family->attributes, "premise").text != '\0';
}

bool target_uses_rtc(const struct target *target) {
  return target_device_count(target) == 0 || target_has_tag(target, "hiprtc");
}

bool target_wants_device_alone(const struct target *target) {
  return target_has_tag(target, "exclusive-device") || target_has_tag(target, "perf");
}

int target_device_count(const struct target *target) {
  char tag[] = "device-count-N";
  for (int count = HT_MAX_SCENARIO_DEVICES; count >= 0; count--) {
    tag[sizeof tag - 2] = (char)('0' + count);
    if (target_has_tag(target, tag)) return count;
  }
  return -1;
}

static bool check_label(const char *label, struct text *error) {
  if (strlen(label) > MAX_LABEL_LENGTH) {
    return FAIL(error, "the label %.60s... is over %d bytes long", label, MAX_LABEL_LENGTH);
  }
  const char *package = strstr(label, "//");
  const char *colon = strchr(label, ':');
  bool valid = package && (package == label || label[0] == '@') && colon && colon > package &&
               colon[1] && !strchr(colon + 1, ':');
  for (const char *at = label; *at; at++) valid = valid && isgraph((unsigned char)*at);
  return valid || FAIL(error, "'%s' is not a label of the form //package:name", label);
}

bool target_validate(const struct target *target, struct text *error) {
  if (!check_label(target->family->label, error) || !check_label(target->label, error)) {
    return false;
  }
  if (target_device_count(target) < 0) {
    return FAIL(error, "%s has no tag from device-count-0 to device-count-%d", target->label,
                HT_MAX_SCENARIO_DEVICES);
  }
  if (family_timeout(target->family) <= 0) {
    return FAIL(error, "the timeout of %s must be a positive number", target->family->label);
  }
  return target->incompatible || target->family->library ||
         FAIL(error, "%s has no library", target->label);
}

void family_free(struct family *family) {
  free(family->label);
  free(family->library);
  free(family->mutant_library);
  free(family->attributes);
  words_free(&family->catches);
}

void target_free(struct target *target) {
  free(target->label);
  free(target->axes);
  free(target->needs);
  free(target->tags);
  free(target->incompatible);
  free(target->passes_without);
}

const char *label_name(const char *label) {
  const char *colon = strrchr(label, ':');
  return colon ? colon + 1 : label;
}
