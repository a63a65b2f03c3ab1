#include <stdio.h>

#include "hiptest/runner/base/escape.h"
#include "hiptest/runner/commands/command.h"
#include "hiptest/runner/known_failures/expectations.h"
#include "hiptest/runner/results/console.h"
#include "hiptest/runner/review/gather.h"
#include "hiptest/runner/review/pruning.h"

static bool prune(const struct options *options, const struct manifest *manifest,
                  struct text *error) {
  if (!options->operands.count)
    return FAIL(error, "name the files to change: hiptest expectations --prune DIR FILE...");
  SCOPED_REPORT report = {0};
  return gather_results(&report, options->prune, error) &&
         prune_files(&options->operands, &report, manifest, error);
}

static int check(struct options *options, struct text *error) {
  SCOPED_MANIFEST manifest = {0};
  if (!manifest_load(&manifest, error)) return EXIT_WRONG_CALL;
  if (options->prune) return prune(options, &manifest, error) ? EXIT_AS_EXPECTED : EXIT_WRONG_CALL;
  const struct words *paths =
      options->operands.count ? &options->operands : &manifest.setup.expectations;
  SCOPED_EXPECTATIONS expectations = {0};
  if (!expectations_load(&expectations, paths, error)) return EXIT_WRONG_CALL;

  size_t entries = 0;
  for (size_t i = 0; i < expectations.count; i++) {
    const struct expectation_file *file = &expectations.files[i];
    entries += file->count;
    for (size_t j = 0; j < file->count; j++) {
      const struct expectation *entry = &file->entries[j];
      SCOPED_TEXT status = {0};
      text_add_listed_status(&status, entry);
      printf("%s %s %s\n", entry->pattern, text_string(&status), entry->reason);
    }
  }
  print_remarks("Note", &expectations.notes);
  SCOPED_WORDS stale = {0};
  expectations_find_stale(&expectations, &manifest, &stale);
  for (size_t i = 0; i < stale.count; i++) complain(stale.items[i]);
  printf("hiptest: %zu file%s, %zu entr%s, %zu naming no target\n", expectations.count,
         plural(expectations.count), entries, entries == 1 ? "y" : "ies", stale.count);
  return stale.count ? EXIT_NOT_AS_EXPECTED : EXIT_AS_EXPECTED;
}

const struct command expectations_command = {
    .name = "expectations",
    .operands = "[FILE...]",
    .summary = "Check files of known failures against the targets, or prune them",
    .options = "prune,help",
    .examples =
        "hiptest expectations\n"
        "hiptest expectations expectations/*.txt\n"
        "hiptest expectations --prune results known.txt",
    .run = check,
};
