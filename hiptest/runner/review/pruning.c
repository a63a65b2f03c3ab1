#include "hiptest/runner/review/pruning.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "hiptest/runner/base/files.h"
#include "hiptest/runner/known_failures/braces.h"
#include "hiptest/runner/known_failures/decode.h"
#include "hiptest/runner/known_failures/folding.h"
#include "hiptest/runner/results/platforms.h"
#include "hiptest/runner/results/verdict.h"

// What the run shows of one target, on all its devices.
struct finding {
  const struct expectation *entry;  // The one that applies.
  const struct result *failure;
  bool passed, skipped, unfinished;
};

struct pruning {
  const struct suite *suite;
  struct finding *findings;
  size_t removed, narrowed;
};

static void find_entries(struct pruning *pruning, const struct expectations *expectations,
                         const struct report *report, const struct manifest *manifest) {
  struct setup setup = manifest->setup;
  setup.backend = (char *)or_empty(member_string(report->environment, "backend"));
  setup.hip_version = (char *)member_string(report->environment, "hip_version");
  setup.rtc_version = (char *)member_string(report->environment, "hiprtc_version");
  SCOPED_PLATFORM host = {0};
  platform_of_run(&host, report->environment);
  SCOPED_INDEX by_label = {0};
  for (size_t i = 0; i < pruning->suite->target_count; i++) {
    const struct target *target = &pruning->suite->targets[i];
    index_set(&by_label, target->label, i);
    pruning->findings[i].entry = expectations_find(expectations, &setup, &host, target);
    pruning->findings[i].skipped = target->incompatible;
  }
  for (size_t i = 0, position; i < report->count; i++) {
    const struct result *result = &report->results[i];
    if (!index_find(&by_label, result->label, &position)) continue;
    struct finding *finding = &pruning->findings[position];
    if (status_is_failure(result->observed)) finding->failure = result;
    finding->unfinished |= result->status == STATUS_NOT_RUN;
    finding->passed |= result->observed == STATUS_PASS;
    finding->skipped |= result->observed == STATUS_SKIP && result->runs;
  }
}

// One that passes is no news of these.
static bool foretells_failure(const struct expectation *entry) {
  return entry && entry->status != STATUS_FLAKY && entry->status != STATUS_SKIP;
}

static bool has_passed(const struct finding *finding) {
  return finding->passed && !finding->failure && !finding->unfinished;
}

// The entry keeps each target for which it may still be needed, which includes those that did not
// run.
static enum wish wish_for(const struct expectation *entry, const struct finding *finding) {
  const bool may_stand_in =
      excuse_is_narrow(&entry->excuse) && excuse_is_narrow(&finding->entry->excuse);
  if (has_passed(finding) || (finding->entry != entry && !may_stand_in)) return MUST_NOT_MATCH;
  if (!finding->failure) return finding->skipped ? MAY_MATCH : MUST_MATCH;
  const struct failure failure = failure_of(finding->failure);
  const struct expectation *excusing = expectation_excusing(finding->entry, &failure);
  return (excusing ? excusing : finding->entry) == entry ? MUST_MATCH : MAY_MATCH;
}

// Tells whether the entry has to change, and then gives the patterns that replace its own.
static bool refold(const struct pruning *pruning, const struct expectation *entry,
                   struct words *patterns) {
  if (!foretells_failure(entry)) return false;
  const struct suite *suite = pruning->suite;
  enum wish *wishes = allocate(suite->target_count, sizeof *wishes);
  bool is_outdated = false, is_within_family = true;
  for (size_t i = 0; i < suite->target_count; i++) {
    const struct finding *finding = &pruning->findings[i];
    const struct target *target = &suite->targets[i];
    if (!finding->entry || !pattern_matches(entry->pattern, target->label, target->family->label))
      continue;
    is_outdated |= has_passed(finding) && foretells_failure(finding->entry);
    is_within_family &= pattern_is_within_family(entry->pattern, target->family->label);
    wishes[i] = wish_for(entry, finding);
  }
  if (is_outdated) fold_targets(suite, wishes, is_within_family, patterns);
  free(wishes);
  return is_outdated;
}

static size_t line_length(const char *line) {
  const size_t length = strcspn(line, "\r\n");
  return length + (starts_with(line + length, "\r\n") ? 2 : line[length] != '\0');
}

// Adds what is left of the entry's pattern, and tells whether that is a change.
static bool prune_entry(struct pruning *pruning, const struct expectation *entry,
                        struct words *left) {
  SCOPED_WORDS patterns = {0};
  if (!refold(pruning, entry, &patterns)) {
    words_add(left, entry->pattern);
    return false;
  }
  printf("%s:%zu: %s %s", entry->path, entry->line, patterns.count ? "narrowed" : "removed",
         entry->pattern);
  for (size_t i = 0; i < patterns.count; i++) printf("%s %s", i ? "" : " to", patterns.items[i]);
  puts("");
  *(patterns.count ? &pruning->narrowed : &pruning->removed) += 1;
  words_add_all(left, &patterns);
  return true;
}

static void replace_line(struct text *pruned, const struct expectation *entry,
                         const struct words *patterns, const char *line) {
  const size_t length = strcspn(line, "\r\n"), end_length = line_length(line) - length;
  SCOPED_TEXT verdict = {0};
  text_add_listed_status(&verdict, entry);
  text_add(&verdict, " %s", entry->reason);
  SCOPED_WORDS joined = {0};
  join_in_braces(patterns, MAX_LINE_LENGTH - 1 - verdict.length, &joined);
  for (size_t i = 0; i < joined.count; i++) {
    text_add(pruned, "%s %s%.*s", joined.items[i], text_string(&verdict),
             end_length ? (int)end_length : 1, end_length ? line + length : "\n");
  }
}

// Through a link, and with the same permissions.
static bool save(const char *path, const struct text *content, struct text *error) {
  SCOPED_EXPECTATIONS check = {0};
  if (!expectations_parse(&check, "the pruned file", text_string(content), content->length, error))
    return false;
  char *real = realpath(path, NULL);
  struct stat status;
  if (!real || stat(real, &status) != 0 || !S_ISREG(status.st_mode)) {
    free(real);
    return FAIL(error, "cannot change %s: it is no plain file", path);
  }
  struct output output;
  output_open(&output, NULL, real);
  free(real);
  if (output.descriptor >= 0) fchmod(output.descriptor, status.st_mode & 0777);
  text_add_bytes(&output.pending, text_string(content), content->length);
  return output_commit(&output, error);
}

// Lines that stay keep their bytes, unless the file is UTF-16, which has zeros among them.
static bool prune_file(struct pruning *pruning, const struct expectation_file *file,
                       struct text *error) {
  SCOPED_TEXT content = {0};
  SCOPED_TEXT decoded = {0};
  if (!read_file(file->path, MAX_EXPECTATIONS_MEBIBYTES, &content, error) ||
      !decode_text(text_string(&content), content.length, &decoded, error)) {
    return false;
  }
  const char *line =
      text_string(strlen(text_string(&content)) == content.length ? &content : &decoded);
  SCOPED_TEXT pruned = {0};
  const size_t changes_before = pruning->removed + pruning->narrowed;
  for (size_t number = 1, next = 0; *line; number++, line += line_length(line)) {
    SCOPED_WORDS left = {0};
    bool has_changed = false;
    while (next < file->count && file->entries[next].line == number)
      has_changed |= prune_entry(pruning, &file->entries[next++], &left);
    if (has_changed) {
      replace_line(&pruned, &file->entries[next - 1], &left, line);
    } else {
      text_add_bytes(&pruned, line, line_length(line));
    }
  }
  return pruning->removed + pruning->narrowed == changes_before || save(file->path, &pruned, error);
}

bool prune_files(const struct words *paths, const struct report *report,
                 const struct manifest *manifest, struct text *error) {
  const struct suite *suite = &manifest->scenarios;
  struct pruning pruning = {.suite = suite};
  SCOPED_EXPECTATIONS all = {0};
  bool valid = expectations_load(&all, paths, error);
  // Each by itself, as it may be used without the others.
  for (size_t i = 0; valid && i < all.count; i++) {
    pruning.findings = allocate(suite->target_count, sizeof *pruning.findings);
    find_entries(&pruning, &(struct expectations){.files = &all.files[i], .count = 1}, report,
                 manifest);
    valid = prune_file(&pruning, &all.files[i], error);
    free(pruning.findings);
  }
  if (valid) printf("hiptest: %zu removed, %zu narrowed\n", pruning.removed, pruning.narrowed);
  return valid;
}
