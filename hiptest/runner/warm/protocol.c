#include "hiptest/runner/warm/protocol.h"

#include <stdlib.h>

void encode_message(struct text *message, json_t *object) {
  json_object_set_new(must_have(object), "hiptest", json_integer(PROTOCOL_VERSION));
  char *encoded = must_have(json_dumps(object, JSON_COMPACT));
  text_add(message, "%s", encoded);
  free(encoded);
  json_decref(object);
}

json_t *decode_message(const struct text *message, struct text *error) {
  json_error_t syntax;
  SCOPED_JSON *object = json_loadb(text_string(message), message->length, 0, &syntax);
  json_int_t version = 0;
  const bool valid = (object || FAIL(error, MALFORMED "%s", syntax.text)) &&
                     unpack_message(object, error, "{sI}", "hiptest", &version) &&
                     (version == PROTOCOL_VERSION || FAIL(error, OTHER_VERSION));
  return valid ? json_incref(object) : NULL;
}

bool unpack_message(json_t *object, struct text *error, const char *format, ...) {
  json_error_t cause;
  va_list members;
  va_start(members, format);
  const int status = json_vunpack_ex(object, &cause, 0, format, members);
  va_end(members);
  return status == 0 || FAIL(error, MALFORMED "%s", cause.text);
}
