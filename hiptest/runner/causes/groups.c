#include "hiptest/runner/causes/groups.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/causes/kinship.h"

enum { MANY_DEVICE_FUNCTIONS = 3, MANY_GROUPS = 3, MANY_GRAPHS = 50, PERCENT_OF_GRAPHS = 30 };
static const char graph_launch[] = "hipGraphLaunch";

// Results of the first release name no symptom and no call, but tell something of both.
const char *symptom_of(const struct result *failure) {
  if (failure->symptom) return failure->symptom;
  if (failure->missing_function) return "absent";
  const bool died = failure->observed == STATUS_CRASH || failure->observed == STATUS_TIMEOUT;
  return died ? status_name(failure->observed) : "";
}

const char *culprit_of(const struct result *failure) {
  return or_empty(failure->culprit);
}

static void count_device_functions(struct index *by_family, const struct members *failures) {
  SCOPED_INDEX seen = {0};
  for (size_t i = 0; i < failures->count; i++) {
    const struct result *failure = failures->items[i];
    if (!failure->culprit || !is_device_function(failure->culprit)) continue;
    SCOPED_TEXT key = {0};
    text_add(&key, "%s ", or_empty(failure->family));
    text_add_stem(&key, failure->culprit);
    if (!index_find(&seen, key.bytes, NULL)) index_count(by_family, or_empty(failure->family));
    index_set(&seen, key.bytes, i);
  }
}

// Many device functions that go wrong in one family mostly share the code that does it.
static void add_key(struct text *key, const struct result *failure,
                    const struct index *device_functions) {
  size_t in_family = 0;
  index_find(device_functions, or_empty(failure->family), &in_family);
  text_add(key, "%s ", kind_of_symptom(symptom_of(failure)));
  if (failure->culprit &&
      (!is_device_function(failure->culprit) || in_family < MANY_DEVICE_FUNCTIONS)) {
    text_add_stem(key, failure->culprit);
  } else {
    text_add(key, "in %s", failure->family ? failure->family : failure->label);
  }
}

static size_t add_group(struct groups *groups) {
  groups->items = make_room(groups->items, groups->count, sizeof *groups->items);
  groups->items[groups->count] = (struct members){0};
  return groups->count++;
}

static void group_by_key(struct groups *groups, const struct members *failures) {
  SCOPED_INDEX by_key = {0};
  SCOPED_INDEX device_functions = {0};
  count_device_functions(&device_functions, failures);
  for (size_t i = 0; i < failures->count; i++) {
    SCOPED_TEXT key = {0};
    add_key(&key, failures->items[i], &device_functions);
    size_t position;
    if (!index_find(&by_key, key.bytes, &position)) {
      position = add_group(groups);
      index_set(&by_key, key.bytes, position);
    }
    members_add(&groups->items[position], failures->items[i]);
  }
}

static bool third_sort_passes(const struct evidence *evidence, const char *a, const char *b) {
  for (size_t i = 0; i < evidence->count; i++) {
    const struct result *pass = clean_pass(&evidence->witnesses[i]);
    SCOPED_WORDS calls = {0};
    if (pass) words_split(&calls, or_empty(pass->calls), ",");
    for (size_t j = 0; j < calls.count; j++) {
      if (are_other_sorts(calls.items[j], a) && are_other_sorts(calls.items[j], b)) return true;
    }
  }
  return false;
}

// There are dozens of copies and fills. If just two sorts go wrong while others work, then what
// they all share is sound, and there are two bugs.
static void part_two_sorts(struct groups *groups, size_t position,
                           const struct evidence *evidence) {
  struct members all = groups->items[position];
  const char *first = culprit_of(all.items[0]), *second = NULL;
  for (size_t i = 1; i < all.count; i++) {
    const char *culprit = culprit_of(all.items[i]);
    if (!are_other_sorts(culprit, first)) continue;
    if (second && are_other_sorts(culprit, second)) return;
    second = culprit;
  }
  if (!second || !third_sort_passes(evidence, first, second)) return;
  const size_t added = add_group(groups);
  groups->items[position] = (struct members){0};
  for (size_t i = 0; i < all.count; i++) {
    const bool moves = are_other_sorts(culprit_of(all.items[i]), first);
    members_add(&groups->items[moves ? added : position], all.items[i]);
  }
  members_free(&all);
}

static bool goes_wrong_only_in_graphs(const struct members *members) {
  for (size_t i = 0; i < members->count; i++) {
    const struct result *failure = members->items[i];
    if (strcmp(kind_of_symptom(symptom_of(failure)), "effect") != 0 ||
        !list_has(or_empty(result_suspects(failure)), graph_launch))
      return false;
  }
  return true;
}

// When work of many kinds goes wrong in a large share of all graphs, and nowhere else, what runs
// them is at fault. Tells whether that changed any culprits.
static bool blame_graph_launch(const struct groups *groups, const struct evidence *evidence) {
  size_t group_count = 0, failures = 0, passes = 0;
  for (size_t k = 0; k < groups->count; k++) {
    if (!goes_wrong_only_in_graphs(&groups->items[k])) continue;
    group_count++;
    failures += groups->items[k].count;
  }
  if (group_count < MANY_GROUPS || failures < MANY_GRAPHS) return false;
  for (size_t i = 0; i < evidence->count; i++) {
    const struct result *pass = clean_pass(&evidence->witnesses[i]);
    passes += pass && list_has(or_empty(pass->calls), graph_launch);
  }
  if (100 * failures < PERCENT_OF_GRAPHS * (failures + passes)) return false;
  for (const struct members *group = groups->items; group < groups->items + groups->count;
       group++) {
    if (!goes_wrong_only_in_graphs(group)) continue;
    for (size_t i = 0; i < group->count; i++) group->items[i]->culprit = graph_launch;
  }
  return true;
}

void form_groups(struct groups *groups, const struct members *failures,
                 const struct evidence *evidence) {
  group_by_key(groups, failures);
  if (blame_graph_launch(groups, evidence)) {
    while (groups->count) members_free(&groups->items[--groups->count]);
    free(groups->items);
    groups->items = NULL;
    group_by_key(groups, failures);
  }
  for (size_t k = groups->count; k-- > 0;) part_two_sorts(groups, k, evidence);
}
