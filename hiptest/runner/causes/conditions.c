#include "hiptest/runner/causes/conditions.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_CONDITIONS = 3, MAX_CHOICES = 3, MAX_PASSES = 2000 };

// True of every member: the axis has one of the values, or, with no values, it calls the function.
struct condition {
  const char *name;
  struct words values;
};

static void add_choices(struct text *text, const struct words *choices) {
  for (size_t i = 0; i < choices->count; i++) {
    text_add(text, "%s%s", i == 0 ? "" : i + 1 < choices->count ? ", " : " or ", choices->items[i]);
  }
}

// False if that makes too many to list.
static bool add_choice(struct words *choices, const char *choice) {
  if (!words_contain(choices, choice)) words_add(choices, choice);
  return choices->count <= MAX_CHOICES;
}

static bool find_values(struct condition *condition, const struct members *members) {
  for (size_t i = 0; i < members->count; i++) {
    const ht_family_attribute value = ht_find_attribute(members->items[i]->axes, condition->name);
    if (!*value.text || !add_choice(&condition->values, value.text)) return false;
  }
  words_sort(&condition->values);
  return true;
}

// The calls of a process that died are not known.
static bool knows_its_calls(const struct result *result) {
  return result->observed != STATUS_CRASH && result->observed != STATUS_TIMEOUT;
}

static bool is_shared_company(const char *function, const struct members *members) {
  for (size_t i = 0; i < members->count; i++) {
    const struct result *member = members->items[i];
    if (!knows_its_calls(member) || !list_has(or_empty(member->calls), function) ||
        strcmp(or_empty(member->culprit), function) == 0) {
      return false;
    }
  }
  return true;
}

static bool rules_out(const struct condition *condition, const struct result *pass) {
  if (!condition->values.count) return pass->calls && !list_has(pass->calls, condition->name);
  const ht_family_attribute value = ht_find_attribute(pass->axes, condition->name);
  return *value.text && !words_contain(&condition->values, value.text);
}

struct passes {
  const struct result *items[MAX_PASSES];
  size_t count;
};

static bool calls_any(const struct result *result, const struct words *functions) {
  for (size_t i = 0; i < functions->count; i++) {
    if (list_has(or_empty(result->calls), functions->items[i])) return true;
  }
  return false;
}

// Those of the members' families.
static void find_passes(struct passes *passes, const struct members *members,
                        const struct evidence *evidence) {
  SCOPED_INDEX seen = {0};
  for (size_t i = 0; i < members->count; i++) {
    const char *family = or_empty(members->items[i]->family);
    size_t at;
    if (index_find(&seen, family, NULL) || !index_find(&evidence->by_family, family, &at)) continue;
    index_set(&seen, family, 0);
    do {
      const struct result *pass = clean_pass(&evidence->witnesses[at]);
      if (pass && passes->count < MAX_PASSES) passes->items[passes->count++] = pass;
      at = evidence->witnesses[at].next_in_family;
    } while (at);
  }
}

// Where a family tries many functions, only the passes of the blamed ones tell anything.
static void keep_alike(struct passes *passes, const struct members *members) {
  SCOPED_WORDS culprits = {0};
  for (size_t i = 0; i < members->count; i++) {
    const char *culprit = members->items[i]->culprit;
    if (!culprit || words_contain(&culprits, culprit)) continue;
    if (list_has(or_empty(members->items[i]->calls), culprit)) words_add(&culprits, culprit);
  }
  if (!culprits.count) return;
  size_t kept = 0;
  for (size_t i = 0; i < passes->count; i++) {
    if (calls_any(passes->items[i], &culprits)) passes->items[kept++] = passes->items[i];
  }
  passes->count = kept;
}

// Takes the condition that rules out most passes, and those passes. The earlier one wins a tie.
static const struct condition *take_best(const struct condition *conditions, size_t count,
                                         struct passes *passes, size_t least) {
  const struct condition *best = NULL;
  for (size_t k = 0; k < count; k++) {
    size_t ruled_out = 0;
    for (size_t i = 0; i < passes->count; i++)
      ruled_out += rules_out(&conditions[k], passes->items[i]);
    if (ruled_out < least) continue;
    best = &conditions[k];
    least = ruled_out + 1;
  }
  size_t kept = 0;
  for (size_t i = 0; best && i < passes->count; i++) {
    if (!rules_out(best, passes->items[i])) passes->items[kept++] = passes->items[i];
  }
  if (best) passes->count = kept;
  return best;
}

static void add_condition(struct text *text, const struct condition *condition) {
  if (condition->values.count) {
    text_add(text, "when %s is ", condition->name);
    add_choices(text, &condition->values);
  } else if (starts_with(condition->name, "hipStreamBeginCapture")) {
    text_add(text, "when captured");
  } else {
    text_add(text, "with %s", condition->name);
  }
}

static void add_circumstances(struct text *text, const struct members *members,
                              const struct evidence *evidence) {
  struct passes passes;
  passes.count = 0;
  find_passes(&passes, members, evidence);
  keep_alike(&passes, members);
  if (!passes.count) return;
  SCOPED_WORDS axes = {0};
  SCOPED_WORDS calls = {0};
  words_split(&axes, or_empty(members->items[0]->axes), ",");
  words_split(&calls, or_empty(members->items[0]->calls), ",");
  struct condition *conditions = allocate(axes.count + calls.count, sizeof *conditions);
  size_t count = 0;
  for (size_t i = 0; i < axes.count; i++) {
    axes.items[i][strcspn(axes.items[i], "=")] = '\0';
    conditions[count].name = axes.items[i];
    if (find_values(&conditions[count], members)) {
      count++;
    } else {
      words_free(&conditions[count].values);
    }
  }
  for (size_t i = 0; i < calls.count; i++) {
    if (is_shared_company(calls.items[i], members)) conditions[count++].name = calls.items[i];
  }
  for (int taken = 0; taken < MAX_CONDITIONS; taken++) {
    const struct condition *best = take_best(conditions, count, &passes, 1 + passes.count / 5);
    if (!best) break;
    text_add(text, taken ? " and " : ", only ");
    add_condition(text, best);
  }
  for (size_t i = 0; i < count; i++) words_free(&conditions[i].values);
  free(conditions);
}

// `whole_hosts` leaves the devices out.
static bool list_places(struct words *places, const struct members *members, bool whole_hosts) {
  for (size_t i = 0; i < members->count; i++) {
    struct result where = *members->items[i];
    if (whole_hosts) where.bus_id = NULL;
    SCOPED_TEXT place = {0};
    text_add_place(&place, &where);
    if (!place.length || !add_choice(places, place.bytes + 1)) return false;
  }
  return true;
}

// If the same targets pass elsewhere.
static void add_places(struct text *text, const struct members *members,
                       const struct evidence *evidence) {
  size_t passing_elsewhere = 0;
  for (size_t i = 0; i < members->count; i++)
    passing_elsewhere += witness_of(evidence, members->items[i])->pass != NULL;
  if (2 * passing_elsewhere <= members->count) return;
  for (int whole_hosts = 0; whole_hosts < 2; whole_hosts++) {
    SCOPED_WORDS places = {0};
    if (!list_places(&places, members, whole_hosts)) continue;
    words_sort(&places);
    text_add(text, ", only ");
    add_choices(text, &places);
    return;
  }
  text_add(text, ", only on some devices");
}

void text_add_conditions(struct text *text, const struct members *members,
                         const struct evidence *evidence) {
  add_circumstances(text, members, evidence);
  add_places(text, members, evidence);
}
