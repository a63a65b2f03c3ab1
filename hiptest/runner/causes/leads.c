// A check names the call that showed the trouble. For some symptoms, another is likelier to have
// made it.
#include "hiptest/runner/causes/leads.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// `firm` is more than a bug costs, so a wrong status is never moved just to save a cause.
static const double firm = 20, usual = 1.5, weak = 0.1, for_later_places = 0.3;
// A scenario that names its subjects knows better than a rule of thumb.
static const double for_a_later_subject = 3, for_no_subject = 4.5;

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

// What is kept should have been given back by the last subject that releases something.
static size_t find_release(const struct words *suspects, const char *subjects) {
  for (size_t i = suspects->count; i-- > 0;) {
    const char *suspect = suspects->items[i];
    if (list_has(subjects, suspect) &&
        has_any(suspect, "Destroy,Free,Unload,Unregister,Close,Release,Unmap"))
      return i;
  }
  return 0;
}

static size_t find_likeliest(const struct words *suspects, const char *subjects,
                             const char *symptom) {
  if (*subjects) return strcmp(symptom, "leak") == 0 ? find_release(suspects, subjects) : 0;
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
static double cost_of_role(const char *function, const char *symptom) {
  if (is_routine(function)) return 1;
  if (!list_has("wrong-data,missing-write,stray-write", symptom)) return 0;
  if (starts_with(function, "hipGraphLaunch")) return -usual;
  return has_any(function, "BeginCapture,EndCapture,GraphCreate") ? 1 : 0;
}

void rank_suspects(const struct result *failure, struct words *suspects) {
  const char *symptom = or_empty(failure->symptom);
  words_split(suspects, or_empty(result_suspects(failure)), ",");
  if (!suspects->count) return;
  // A missing function leaves no doubt.
  while (strcmp(symptom, "absent") == 0 && suspects->count > 1)
    free(suspects->items[--suspects->count]);
  const size_t likeliest = find_likeliest(suspects, or_empty(failure->subjects), symptom);
  char *first = suspects->items[likeliest];
  memmove((void *)(suspects->items + 1), (void *)suspects->items, likeliest * sizeof first);
  suspects->items[0] = first;
}

static double cost_of_coming_second(const struct result *failure, const char *first,
                                    const char *suspect) {
  const char *symptom = or_empty(failure->symptom);
  if (ends_with(suspect, "LastError")) return for_no_subject;
  if (list_has("refused,accepted,wrong-status", symptom)) return firm;
  if (*or_empty(failure->subjects)) return for_no_subject;
  // A check that knows no better points to the last call.
  return is_routine(first) && list_has("wrong-value,wrong-data,stray-write", symptom) ? weak
                                                                                      : usual;
}

double cost_of_suspect(const struct result *failure, const struct words *suspects, size_t place) {
  if (!place) return 0;
  const char *suspect = suspects->items[place];
  const double cost_of_place = for_later_places * log((double)place);
  if (list_has(or_empty(failure->subjects), suspect)) return for_a_later_subject + cost_of_place;
  return fmax(0, cost_of_coming_second(failure, suspects->items[0], suspect) + cost_of_place +
                     cost_of_role(suspect, or_empty(failure->symptom)));
}
