// A check names the call that showed the trouble. For some symptoms, another is likelier to have
// made it.
#include "hiptest/runner/causes/leads.h"

#include <stdlib.h>
#include <string.h>

// `firm` is more than a bug costs, so a wrong status is never moved just to save a cause.
static const double firm = 20, usual = 1.5, weak = 0.1;

// `parts` has commas between them.
static bool has_any(const char *function, const char *parts) {
  SCOPED_WORDS words = {0};
  words_split(&words, parts, ",");
  for (size_t i = 0; i < words.count; i++) {
    if (strstr(function, words.items[i])) return true;
  }
  return false;
}

// These three return a position, which is 0 if no other suspect fits.
static size_t find(const struct words *suspects, const char *prefix, const char *parts) {
  for (size_t i = 0; i < suspects->count; i++) {
    if (starts_with(suspects->items[i], prefix) && has_any(suspects->items[i], parts)) return i;
  }
  return 0;
}

// A getter mostly tells the truth about what the call before it has done.
static size_t find_setter(const struct words *suspects) {
  const char *getter = suspects->items[0], *verb = strstr(getter, "Get");
  if (!verb) return 0;
  for (size_t i = 1; i < suspects->count; i++) {
    const char *next = suspects->items[i];
    if (has_any(next, "Set,Remove,DestroyNode,CopyAttributes,Advise,Prefetch,GraphClone")) return i;
    if (!has_any(next, "Synchronize,Find")) break;
  }
  SCOPED_TEXT setter = {0};
  text_add(&setter, "%.*sS%s", (int)(verb - getter), getter, verb + 1);
  return find(suspects, setter.bytes, "Set");
}

static size_t find_likeliest(const struct words *suspects, const char *symptom) {
  if (ends_with(suspects->items[0], "LastError")) return suspects->count > 1;
  if (strcmp(symptom, "wrong-value") == 0) return find_setter(suspects);
  if (list_has("wrong-data,missing-write,stray-write", symptom))
    return find(suspects, "hipGraphExec", "Update,SetParams");
  if (!list_has("too-early,too-late", symptom) || starts_with(suspects->items[0], "hipStreamWait"))
    return 0;
  const size_t wait = find(suspects, "hipStreamWait", "Wait");
  return wait ? wait : find(suspects, "hipGraphLaunch", "Launch");
}

bool is_routine(const char *function) {
  return ends_with(function, "Destroy") || ends_with(function, "Free") ||
         ends_with(function, "Synchronize");
}

// All of a graph's work passes through its launch. What prepares it is less often at fault.
double cost_of_role(const char *function, const char *symptom) {
  if (is_routine(function)) return 1;
  if (!list_has("wrong-data,missing-write,stray-write", or_empty(symptom))) return 0;
  if (starts_with(function, "hipGraphLaunch")) return -usual;
  return has_any(function, "BeginCapture,EndCapture,GraphCreate") ? 1 : 0;
}

double rank_suspects(const struct result *failure, struct words *suspects) {
  const char *symptom = or_empty(failure->symptom);
  words_split(suspects, or_empty(result_suspects(failure)), ",");
  if (!suspects->count || strcmp(symptom, "absent") == 0) return BEYOND_DOUBT;
  const size_t likeliest = find_likeliest(suspects, symptom);
  char *first = suspects->items[likeliest];
  memmove((void *)(suspects->items + 1), (void *)suspects->items, likeliest * sizeof first);
  suspects->items[0] = first;
  if (list_has("refused,accepted,wrong-status", symptom)) return firm;
  // A check that knows no better points to the last call.
  return is_routine(first) && list_has("wrong-value,wrong-data,stray-write", symptom) ? weak
                                                                                      : usual;
}
