#include "hiptest/runner/warm/greeting.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define LEAD "hiptest="

void encode_greeting(struct text *message, uint64_t version, const char *phrase) {
  text_add(message, LEAD "%" PRIu64 "%c%s%c", version, '\0', phrase, '\0');
}

const char *decode_greeting(const struct text *message, uint64_t *version) {
  const char *first = text_string(message);
  if (!starts_with(first, LEAD) || strlen(first) == message->length) return NULL;
  *version = strtoull(first + strlen(LEAD), NULL, 10);
  return first + strlen(first) + 1;
}
