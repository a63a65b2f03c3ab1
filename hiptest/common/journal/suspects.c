#include "hiptest/common/journal/suspects.h"

#include <fnmatch.h>

#include "hiptest/common/api/last_call.h"
#include "hiptest/common/core/context.h"
#include "hiptest/common/journal/arena.h"

enum { MAX_NAMES = 24, RECENT_CALLS = 12 };

typedef struct {
  const char *names[MAX_NAMES];
  size_t count;
} lineup;

static bool has(const lineup *list, const char *name) {
  size_t i = 0;
  while (i < list->count && strcmp(list->names[i], name) != 0) i++;
  return i < list->count;
}

static void add(lineup *list, const char *name) {
  if (*name && list->count < MAX_NAMES && !has(list, name)) list->names[list->count++] = name;
}

static void add_all(lineup *list, const lineup *more) {
  for (size_t i = 0; i < more->count; i++) add(list, more->names[i]);
}

static void join(const lineup *list, char *text, size_t size) {
  *text = '\0';
  for (size_t i = 0; i < list->count && strlen(text) + strlen(list->names[i]) + 2 <= size; i++)
    ht_append(text, size, "%s%s", i ? "," : "", list->names[i]);
}

static bool takes(const ht_step *step, const ht_object *object) {
  HT_FOR_EACH_FIELD(field, step) {
    if (object && field->piece->is_input && field->before.object == object) return true;
  }
  return false;
}

// Whether the step has made or changed an object that the query asks about.
static bool prepares(const ht_step *step, const ht_step *query) {
  HT_FOR_EACH_FIELD(field, step) {
    if (field->makes && takes(query, field->after.object)) return true;
    const bool changes = step->role == HT_ROLE_CHANGE && field->piece->is_input;
    if (changes && takes(query, field->before.object)) return true;
  }
  return false;
}

static void add_dependencies(lineup *list, const ht_story *story, const ht_step *shown) {
  for (int pass = shown && shown->role == HT_ROLE_QUERY ? 0 : 1; pass < 2; pass++) {
    for (size_t i = story->count; i-- > 0;) {
      const ht_step *step = story->steps[i];
      if (ht_is_call(step) && !step->entry->is_by_harness && step->is_kept &&
          (pass || prepares(step, shown)))
        add(list, ht_function_of(step));
    }
  }
}

static void add_recent(lineup *list, const ht_story *story, size_t most) {
  for (size_t i = story->count; i-- > 0 && most;) {
    if (!ht_is_call(story->steps[i]) || story->steps[i]->entry->is_by_harness) continue;
    add(list, ht_function_of(story->steps[i]));
    most--;
  }
}

// Of the functions that a wildcard stands for, only those that the check can have depended on
// count, if there are any. Returns whether the name stands for HIP's functions at all.
static bool add_matches(lineup *subjects, const char *pattern, const lineup *suspects) {
  bool is_suspected = false, is_listed = false;
  for (size_t i = 0; i < suspects->count; i++) {
    if (fnmatch(pattern, suspects->names[i], 0) != 0) continue;
    add(subjects, suspects->names[i]);
    is_suspected = true;
  }
  for (ht_function function = 0; function < HT_FUNCTION_COUNT && !is_suspected; function++) {
    if (fnmatch(pattern, HT_FUNCTION_NAMES[function], 0) != 0) continue;
    is_listed = true;
    if (ht_debut_of(function).stage) add(subjects, HT_FUNCTION_NAMES[function]);
  }
  return is_suspected || is_listed;
}

// These only frame the work, or measure it.
static bool is_bystander(ht_function function) {
  return ht_name_has(
      function,
      "Synchronize|Destroy|Free|Unload|LastError|MemGetInfo|BeginCapture|EndCapture|GraphCreate");
}

static void add_new_calls(lineup *subjects) {
  ht_function by_place[HT_FUNCTION_COUNT + 1];
  unsigned stage = 0;
  for (size_t i = 0; i < HT_COUNT(by_place); i++) by_place[i] = HT_FUNCTION_COUNT;
  for (ht_function function = 0; function < HT_FUNCTION_COUNT; function++) {
    const ht_debut debut = ht_debut_of(function);
    if (debut.place && debut.place < HT_COUNT(by_place)) by_place[debut.place] = function;
    if (debut.stage > stage && !is_bystander(function)) stage = debut.stage;
  }
  for (int takes_bystanders = 0; takes_bystanders < 2; takes_bystanders++) {
    for (const ht_function *at = by_place; at < by_place + HT_COUNT(by_place); at++) {
      if (*at != HT_FUNCTION_COUNT && ht_debut_of(*at).stage >= stage &&
          (takes_bystanders || !is_bystander(*at)))
        add(subjects, HT_FUNCTION_NAMES[*at]);
    }
  }
}

static lineup find_subjects(const char *subject, const lineup *suspects,
                            bool takes_device_function) {
  lineup subjects = {0};
  char *rest = ht_text("%s", subject);
  for (const char *name; (name = strsep(&rest, ","));) {
    if (strcmp(name, HT_NEW_CALLS) == 0) {
      add_new_calls(&subjects);
      continue;
    }
    const bool is_host_function =
        strncmp(name, "hip", strlen("hip")) == 0 && add_matches(&subjects, name, suspects);
    if (!is_host_function && takes_device_function) add(&subjects, name);
  }
  return subjects;
}

static bool is_query(const char *name) {
  const ht_function function = ht_function_at(name);
  return function != HT_FUNCTION_COUNT && ht_role_of(function) == HT_ROLE_QUERY;
}

// The call that showed the trouble keeps the blame if it is under test. A query passes it on to
// what it reports on or is compared with, if the scenario has named that first.
static const char *likeliest(const lineup *subjects, const char *shown, const lineup *relied_on) {
  if (!subjects->count) return shown;
  if (!has(subjects, shown)) return subjects->names[0];
  for (size_t i = 0; i < subjects->count && is_query(shown); i++) {
    if (has(relied_on, subjects->names[i])) return subjects->names[i];
  }
  return shown;
}

void ht_list_suspects(const ht_story *story, ht_showing shown, const char *subject,
                      ht_blame *blame) {
  const char *shown_name = ht_text("%s", blame->call);
  lineup relied_on = {0};
  add(&relied_on, shown_name);
  add_dependencies(&relied_on, story, shown.call);
  lineup suspects = relied_on;
  add_recent(&suspects, story, RECENT_CALLS);
  const lineup named = find_subjects(subject, &suspects, shown.is_result);

  lineup ranked = {0};
  add(&ranked,
      shown.is_guess && named.count ? named.names[0] : likeliest(&named, shown_name, &relied_on));
  join(&ranked, blame->call, sizeof blame->call);
  add_all(&ranked, &named);
  if (named.count) join(&ranked, blame->subjects, sizeof blame->subjects);
  add_all(&ranked, &suspects);
  join(&ranked, blame->suspects, sizeof blame->suspects);
}
