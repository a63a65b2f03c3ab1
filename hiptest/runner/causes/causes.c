#include "hiptest/runner/causes/causes.h"

#include <stdlib.h>
#include <string.h>

#include "hiptest/runner/causes/conditions.h"
#include "hiptest/runner/causes/culprits.h"
#include "hiptest/runner/causes/groups.h"
#include "hiptest/runner/causes/kinship.h"
#include "hiptest/runner/causes/leads.h"
#include "hiptest/runner/suite/target.h"

enum { MAX_OTHER_SUSPECTS = 3 };

static const char *plain_culprit(const struct result *failure) {
  if (failure->missing_function) return failure->missing_function;
  const bool has_last_call = list_has("crash,timeout", symptom_of(failure)) && failure->calls &&
                             !strchr(failure->calls, ',');
  return has_last_call ? failure->calls : NULL;
}

// The value that most members have, and how many different ones there are.
static const char *commonest(const struct members *members,
                             const char *(*value_of)(const struct result *), size_t *different) {
  SCOPED_INDEX counts = {0};
  const char *best = "";
  *different = 0;
  for (size_t i = 0, most = 0; i < members->count; i++) {
    const char *value = value_of(members->items[i]);
    const size_t count = index_count(&counts, value);
    *different += count == 1;
    if (count < most || (count == most && strcmp(value, best) > 0)) continue;
    most = count;
    best = value;
  }
  return best;
}

static size_t count_calls(const struct result *result) {
  size_t count = 0;
  for (const char *at = or_empty(result->calls); *at; at++) count += *at == ',';
  return count;
}

// The simplest fails every time, in the cause's own way, with the fewest functions and checks.
static bool is_simpler(const struct result *a, const struct result *b, const char *call,
                       const char *symptom) {
  uint64_t keys[2][6];
  for (int side = 0; side < 2; side++) {
    const struct result *result = side ? b : a;
    const uint64_t own[] = {result->observed == STATUS_FLAKY,
                            strcmp(culprit_of(result), call) != 0,
                            strcmp(symptom_of(result), symptom) != 0,
                            count_calls(result),
                            result->checks,
                            strlen(result->label)};
    memcpy(keys[side], own, sizeof own);
  }
  for (size_t i = 0; i < COUNT_OF(keys[0]); i++) {
    if (keys[0][i] != keys[1][i]) return keys[0][i] < keys[1][i];
  }
  return false;
}

// The run cannot tell these from the culprit, as every member suspects them too.
static char *list_other_suspects(const struct members *members, const struct result *simplest) {
  SCOPED_WORDS suspects = {0};
  SCOPED_WORDS shared = {0};
  rank_suspects(simplest, &suspects);
  for (size_t k = 0; k < suspects.count && shared.count < MAX_OTHER_SUSPECTS; k++) {
    const char *suspect = suspects.items[k];
    bool is_shared = (!is_routine(suspect) || list_has(or_empty(simplest->subjects), suspect)) &&
                     strcmp(suspect, culprit_of(simplest)) != 0;
    for (size_t i = 0; i < members->count && is_shared; i++)
      is_shared = list_has(or_empty(result_suspects(members->items[i])), suspect);
    if (is_shared) words_add(&shared, suspect);
  }
  struct text list = {0};
  text_add_words(&list, &shared, ", ");
  return shared.count ? text_take(&list) : NULL;
}

static struct cause describe(const struct report *report, const struct members *members,
                             const struct evidence *evidence) {
  size_t calls, symptoms;
  const char *call = commonest(members, culprit_of, &calls);
  const char *symptom = commonest(members, symptom_of, &symptoms);
  const struct result *simplest = members->items[0];
  for (size_t i = 1; i < members->count; i++) {
    if (is_simpler(members->items[i], simplest, call, symptom)) simplest = members->items[i];
  }
  struct text summary = {0};
  if (*call) {
    text_add(&summary, "%s", call);
    if (calls > 1) text_add(&summary, " (like %zu other function%s)", calls - 1, plural(calls - 1));
  } else {
    text_add(&summary, "%s",
             simplest->family && *simplest->family ? simplest->family : simplest->label);
  }
  text_add(&summary, " %s", describe_symptom(symptom));
  text_add_conditions(&summary, members, evidence);
  return (struct cause){.call = *call ? copy_string(call) : NULL,
                        .summary = text_take(&summary),
                        .other_suspects = list_other_suspects(members, simplest),
                        .count = members->count,
                        .simplest = (size_t)(simplest - report->results)};
}

// The order in which a run happens to hold its results must not matter.
static int by_label(const void *left, const void *right) {
  const struct result *a = *(struct result *const *)left, *b = *(struct result *const *)right;
  const int order = strcmp(a->label, b->label);
  return order ? order : (a > b) - (a < b);
}

static int largest_first(const void *left, const void *right) {
  const struct members *a = left, *b = right;
  if (a->count != b->count) return a->count < b->count ? 1 : -1;
  return by_label((const void *)a->items, (const void *)b->items);
}

static void group(struct report *report, struct members *failures) {
  report_forget_causes(report);
  if (!failures->count) return;
  qsort((void *)failures->items, failures->count, sizeof *failures->items, by_label);
  SCOPED(evidence_free) struct evidence evidence = {0};
  evidence_collect(&evidence, report);
  choose_culprits(report, failures, &evidence);
  for (size_t i = 0; i < failures->count; i++) {
    struct result *failure = failures->items[i];
    if (!failure->culprit) failure->culprit = report_keep_text(report, plain_culprit(failure));
  }
  struct groups groups = {0};
  form_groups(&groups, failures, &evidence);
  qsort(groups.items, groups.count, sizeof *groups.items, largest_first);
  report->causes = allocate(groups.count, sizeof *report->causes);
  for (size_t k = 0; k < groups.count; k++) {
    struct members *members = &groups.items[k];
    report->causes[report->cause_count++] = describe(report, members, &evidence);
    for (size_t i = 0; i < members->count; i++) members->items[i]->cause = k + 1;
    members_free(members);
  }
  free(groups.items);
}

void group_chosen(struct report *report, const bool *chosen) {
  SCOPED(members_free) struct members failures = {0};
  for (size_t i = 0; i < report->count; i++) {
    if (chosen ? chosen[i] : status_is_failure(report->results[i].status))
      members_add(&failures, &report->results[i]);
  }
  group(report, &failures);
}

void group_failures(struct report *report) {
  group_chosen(report, NULL);
}
