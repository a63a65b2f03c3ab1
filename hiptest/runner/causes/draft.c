#include "hiptest/runner/causes/draft.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/base/files.h"
#include "hiptest/runner/causes/causes.h"
#include "hiptest/runner/causes/evidence.h"
#include "hiptest/runner/known_failures/braces.h"
#include "hiptest/runner/known_failures/folding.h"
#include "hiptest/runner/results/platforms.h"
#include "hiptest/runner/results/verdict.h"

enum { MAX_REASON_LENGTH = 160, MAX_CALLS_NAMED = 3 };

// What all the results of one target come to.
struct subject {
  const struct result *failure;  // The first.
  enum status status;            // Flaky if the results disagree.
  bool passed, skipped;
};

// The entries for the failures of one cause that have one status.
struct bunch {
  size_t cause;
  enum status status;
  struct excuse excuse;
  struct members members;
};

struct drafting {
  const struct report *report;
  const struct suite *suite;
  struct subject *subjects;  // One for each target of the suite.
  struct index by_label;
  struct bunch *bunches;
  size_t bunch_count;
  size_t *bunch_of;  // For each target that went wrong.
  bool within_families;
};

bool check_draft_path(const char *path, struct text *error) {
  struct stat status;
  if (lstat(path, &status) == 0 && (status.st_size > 0 || !S_ISREG(status.st_mode))) {
    return FAIL(error, "%s exists, and a draft would replace it; name a new file", path);
  }
  char *folder = parent_folder(path);
  const int cause = access(folder, W_OK) == 0 ? 0 : errno;
  free(folder);
  return !cause || FAIL(error, "cannot write %s: %s", path, strerror(cause));
}

static void add_header(struct text *draft, const struct report *report) {
  SCOPED_PLATFORM host = {0};
  platform_of_run(&host, report->environment);
  text_add(draft, "# A draft. Replace each reason with the cause, or with a link to its report.\n");
  text_add(draft, "backend: %s\n", or_empty(member_string(report->environment, "backend")));
  if (host.emulated) text_add(draft, "emulated: yes\n");
  if (host.architectures.count) {
    text_add(draft, "# To narrow the file to where it was drafted:\n# architecture: ");
    text_add_words(draft, &host.architectures, " ");
    text_add(draft, "\n# runtime: %s\n", host.runtime_version);
  }
  const char *rtc_version = member_string(report->environment, "hiprtc_version");
  if (rtc_version) text_add(draft, "# For a file of hiprtc's bugs:\n# hiprtc: %s\n", rtc_version);
}

static bool is_listable(const struct result *result) {
  return status_is_failure(result->observed) && !result->breaks_requirement;
}

static void find_subjects(struct drafting *drafting) {
  const struct suite *suite = drafting->suite;
  for (size_t i = 0; i < suite->target_count; i++)
    index_set(&drafting->by_label, suite->targets[i].label, i);
  bool anything_passed = false;
  for (size_t i = 0, position; i < drafting->report->count; i++) {
    const struct result *result = &drafting->report->results[i];
    if (!index_find(&drafting->by_label, result->label, &position)) continue;
    struct subject *subject = &drafting->subjects[position];
    subject->passed |= result->observed == STATUS_PASS;
    subject->skipped |= result->observed == STATUS_SKIP && result->runs;
    anything_passed |= subject->passed && result->device >= 0;
    if (is_listable(result) && !subject->failure) {
      subject->failure = result;
      subject->status = result->observed;
    }
    const bool disagrees =
        subject->passed || (is_listable(result) && (result->observed != subject->status ||
                                                    result->cause != subject->failure->cause));
    if (subject->failure && disagrees) subject->status = STATUS_FLAKY;
  }
  // Wider patterns are blankets, which would leave such a run with nothing checked.
  drafting->within_families = !anything_passed;
}

static void form_bunches(struct drafting *drafting) {
  SCOPED_INDEX by_key = {0};
  for (size_t i = 0; i < drafting->suite->target_count; i++) {
    const struct subject *subject = &drafting->subjects[i];
    if (!subject->failure) continue;
    SCOPED_TEXT key = {0};
    text_add(&key, "%zu %d", subject->failure->cause, (int)subject->status);
    size_t position = drafting->bunch_count;
    if (!index_find(&by_key, key.bytes, &position)) {
      index_set(&by_key, key.bytes, position);
      drafting->bunches =
          make_room(drafting->bunches, drafting->bunch_count++, sizeof(struct bunch));
      drafting->bunches[position] =
          (struct bunch){.cause = subject->failure->cause, .status = subject->status};
    }
    drafting->bunch_of[i] = position;
  }
  for (size_t i = 0, position; i < drafting->report->count; i++) {
    struct result *result = &drafting->report->results[i];
    if (is_listable(result) && index_find(&drafting->by_label, result->label, &position))
      members_add(&drafting->bunches[drafting->bunch_of[position]].members, result);
  }
}

// Too many names become what they all start with, or none.
static void shorten_calls(struct words *calls) {
  if (calls->count <= MAX_CALLS_NAMED) return;
  const char *first = calls->items[0], *last = calls->items[calls->count - 1];
  int shared = 0;
  while (first[shared] && first[shared] == last[shared]) shared++;
  char *pattern = shared > (int)strlen("hip") ? format_string("%.*s*", shared, first) : NULL;
  words_free(calls);
  if (pattern) words_adopt(calls, pattern);
}

// A flaky target may go wrong in another way next time.
static void find_excuse(struct bunch *bunch) {
  if (bunch->status == STATUS_FLAKY) return;
  struct excuse *excuse = &bunch->excuse;
  bool has_calls = true, has_symptoms = bunch->status == STATUS_FAIL;
  for (size_t i = 0; i < bunch->members.count; i++) {
    const struct result *member = bunch->members.items[i];
    const char *call = or_empty(member->culprit), *symptom = or_empty(member->symptom);
    has_calls &= is_call_pattern(call) && list_has(or_empty(result_suspects(member)), call);
    has_symptoms &= is_symptom(symptom);
    if (!words_contain(&excuse->calls, call)) words_add(&excuse->calls, call);
    if (!words_contain(&excuse->symptoms, symptom)) words_add(&excuse->symptoms, symptom);
  }
  if (!has_calls) words_free(&excuse->calls);
  if (!has_symptoms) words_free(&excuse->symptoms);
  words_sort(&excuse->calls);
  words_sort(&excuse->symptoms);
  shorten_calls(&excuse->calls);
}

// Entries that name what they excuse may overlap, as each failure then finds its own.
static enum wish wish_for(const struct drafting *drafting, const struct bunch *bunch,
                          size_t target) {
  const struct subject *subject = &drafting->subjects[target];
  if (!subject->failure) {
    const bool never_runs = subject->skipped || drafting->suite->targets[target].incompatible;
    return never_runs && !subject->passed ? MAY_MATCH : MUST_NOT_MATCH;
  }
  const struct bunch *own = &drafting->bunches[drafting->bunch_of[target]];
  if (own == bunch) return MUST_MATCH;
  if (!excuse_is_narrow(&own->excuse) || !excuse_is_narrow(&bunch->excuse)) return MUST_NOT_MATCH;
  const struct failure failure = failure_of(subject->failure);
  const bool would_excuse = own->status == bunch->status &&
                            excuse_fits(&bunch->excuse, failure.suspects, failure.symptom);
  return would_excuse ? MUST_NOT_MATCH : MAY_MATCH;
}

// That of a known failure starts with the entry, which would be no reason to draft.
static void add_reason(struct text *draft, const struct result *result) {
  const char *message = or_empty(result->message);
  if (starts_with(message, "listed as ") && strchr(message, '\n'))
    message = strchr(message, '\n') + 1;
  const size_t length = strcspn(message, "\n");
  text_add(draft, " unexplained: ");
  text_add_printable(draft, message, length < MAX_REASON_LENGTH ? length : MAX_REASON_LENGTH);
}

static const struct result *first_match(const struct members *members, const char *word) {
  SCOPED_WORDS patterns = {0};
  SCOPED_TEXT ignored = {0};
  expand_braces(word, &patterns, &ignored);
  for (size_t i = 0; i < members->count && patterns.count; i++) {
    const struct result *member = members->items[i];
    if (pattern_matches(patterns.items[0], member->label, or_empty(member->family))) return member;
  }
  return members->items[0];
}

static void add_entries(struct text *draft, const struct drafting *drafting,
                        const struct bunch *bunch) {
  enum wish *wishes = allocate(drafting->suite->target_count, sizeof *wishes);
  for (size_t i = 0; i < drafting->suite->target_count; i++)
    wishes[i] = wish_for(drafting, bunch, i);
  SCOPED_WORDS patterns = {0};
  fold_targets(drafting->suite, wishes, drafting->within_families, &patterns);
  free(wishes);
  SCOPED_WORDS lines = {0};
  // The rest of a line is for the status, and for a reason that someone will write.
  join_in_braces(&patterns, MAX_LINE_LENGTH * 3 / 4, &lines);
  for (size_t i = 0; i < lines.count; i++) {
    text_add(draft, "%s %s", lines.items[i], status_name(bunch->status));
    text_add_excuse(draft, &bunch->excuse);
    add_reason(draft, first_match(&bunch->members, lines.items[i]));
    text_add(draft, "\n");
  }
}

static void add_causes(struct output *output, const struct drafting *drafting) {
  for (size_t cause = 1; cause <= drafting->report->cause_count; cause++) {
    const char *summary = drafting->report->causes[cause - 1].summary;
    for (size_t i = 0; i < drafting->bunch_count; i++) {
      if (drafting->bunches[i].cause != cause) continue;
      if (summary) {
        text_add(&output->pending, "\n# ");
        text_add_printable(&output->pending, summary, strcspn(summary, "\n"));
        text_add(&output->pending, "\n");
      }
      summary = NULL;
      add_entries(&output->pending, drafting, &drafting->bunches[i]);
    }
    output_spill(output);
  }
}

static void drafting_free(struct drafting *drafting) {
  for (size_t i = 0; i < drafting->bunch_count; i++) {
    excuse_free(&drafting->bunches[i].excuse);
    members_free(&drafting->bunches[i].members);
  }
  free(drafting->bunches);
  free(drafting->bunch_of);
  free(drafting->subjects);
  index_free(&drafting->by_label);
}

bool write_draft(struct report *report, const struct suite *suite, const char *path,
                 struct text *error) {
  bool *chosen = allocate(report->count, sizeof *chosen);
  for (size_t i = 0; i < report->count; i++) chosen[i] = is_listable(&report->results[i]);
  group_chosen(report, chosen);
  free(chosen);
  SCOPED(drafting_free)
  struct drafting drafting = {.report = report,
                              .suite = suite,
                              .subjects = allocate(suite->target_count, sizeof(struct subject)),
                              .bunch_of = allocate(suite->target_count, sizeof(size_t))};
  find_subjects(&drafting);
  form_bunches(&drafting);
  for (size_t i = 0; i < drafting.bunch_count; i++) find_excuse(&drafting.bunches[i]);
  struct output output;
  output_open(&output, NULL, path);
  add_header(&output.pending, report);
  add_causes(&output, &drafting);
  report_forget_causes(report);
  return output_commit(&output, error);
}
